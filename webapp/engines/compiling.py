"""Compiles annotated functions with Numba. Where it is not installed they run as they are.

Compiled code allocates nothing. Its state is a `Struct`, which is a NumPy record, and its lookup
tables are global arrays, which Numba takes as constants. Numba cannot infer the type of `:=`.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    Generic,
    TypeVar,
    cast,
    get_args,
    get_origin,
    overload,
)

import numpy as np

from webapp.engines.code_cache import can_compile, code_folder

if can_compile():
    import numba

Item = TypeVar("Item")
Function = TypeVar("Function", bound=Callable[..., Any])

Int8 = Annotated[int, np.int8]
UInt8 = Annotated[int, np.uint8]
Int16 = Annotated[int, np.int16]
Int32 = Annotated[int, np.int32]
_CACHE_LINE = 64
_PLAIN = {int: np.int64, float: np.float32, bool: np.bool_}


class Struct:
    """Declares a record's fields. An array field is `Annotated[Array[item], *shape]`."""


Fields = TypeVar("Fields", bound=Struct)


class Array(Generic[Item]):
    """A NumPy array, as compiled code uses it."""

    if TYPE_CHECKING:

        @overload
        def __getitem__(self, index: int) -> Item: ...
        @overload
        def __getitem__(self, index: slice) -> "Array[Item]": ...
        def __getitem__(self, index: Any) -> Any: ...
        def __setitem__(self, index: int, value: Item) -> None: ...
        def __iter__(self) -> Iterator[Item]: ...
        def __len__(self) -> int: ...


@cache
def dtype_of(hint: Any) -> np.dtype[Any]:
    if get_origin(hint) is Array:
        return dtype_of(*get_args(hint))
    if get_origin(hint) is Annotated:
        base, *extras = get_args(hint)
        return np.dtype((dtype_of(base), tuple(extras)) if get_origin(base) is Array else extras[0])
    if issubclass(hint, Struct):
        fields = [(name, dtype_of(field)) for name, field in hint.__annotations__.items()]
        return np.dtype((np.record, fields), align=True)
    return np.dtype(_PLAIN[hint])


def new(struct: type[Fields]) -> Fields:
    """All zeros. It begins on a cache line, which vector instructions like."""
    dtype = dtype_of(cast(Any, struct))
    memory = np.zeros(dtype.itemsize + _CACHE_LINE, np.uint8)
    return cast(Fields, np.ndarray(1, dtype, memory, -memory.ctypes.data % _CACHE_LINE)[0])


def constant(values: object, dtype: type = np.int16) -> Any:
    return np.ascontiguousarray(values, dtype)


def variable(value: Item) -> Item:
    """A value that is no literal: a function that calls itself with one cannot be cached."""
    return cast(Item, np.array(value)[()])


def single(value: float) -> float:
    """A plain float would turn the arithmetic around it to double precision."""
    return cast(float, np.float32(value))


def _numba_type(hint: Any) -> Any:
    if hint is None:
        return numba.void
    if get_origin(hint) is Array:
        return numba.from_dtype(dtype_of(hint))[::1]
    return numba.from_dtype(dtype_of(hint))


def compiled(function: Function) -> Function:
    """Compile for exactly the annotated types, which also lets a function call itself."""
    if not can_compile():
        return function
    *arguments, result = map(_numba_type, function.__annotations__.values())
    # Without the undocumented `_nrt`, every call would count references to its arrays.
    options: dict[str, Any] = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}
    decorate = numba.njit(result(*arguments), cache=True, nogil=True, fastmath=True, **options)
    config: Any = numba.config
    usual, config.CACHE_DIR = config.CACHE_DIR, str(code_folder())
    try:
        return cast(Function, decorate(function))
    finally:
        config.CACHE_DIR = usual  # The program that imports Qipan may use Numba too.
