"""Compiles annotated functions with Numba. Where it is not installed they run as they are.

Compiled code allocates nothing. Its state is a `NativeStruct`, which is a NumPy record. Its lookup
tables are global arrays, which Numba takes as constants. Numba cannot infer the type of `:=`.
An index must not be negative.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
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
    import numba.np.arrayobj
    from llvmlite import ir

Item = TypeVar("Item")
Function = TypeVar("Function", bound=Callable[..., Any])

Int8 = Annotated[int, np.int8]
UInt8 = Annotated[int, np.uint8]
Int16 = Annotated[int, np.int16]
Int32 = Annotated[int, np.int32]
_CACHE_LINE = 64
_PLAIN = {int: np.int64, float: np.float32, bool: np.bool_}


class NativeStruct:
    """Declares a record's fields. An array field is `Annotated[Array[item], *shape]`."""


Fields = TypeVar("Fields", bound=NativeStruct)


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
    if issubclass(hint, NativeStruct):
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


@contextmanager
def _numba_settings() -> Iterator[None]:
    """They are put back, since the program that imports Qipan may use Numba too."""
    config: Any = numba.config
    arrays: Any = numba.np.arrayobj
    usual_folder = config.CACHE_DIR
    usual_index = arrays.fix_integer_index

    def index(context: Any, builder: Any, kind: Any, value: Any, size: Any) -> Any:
        """Testing each index for a negative value would cost a search a tenth of its time."""
        if "webapp" in builder.function.name:
            return context.cast(builder, value, kind, numba.intp)
        return usual_index(context, builder, kind, value, size)

    config.CACHE_DIR = str(code_folder())
    arrays.fix_integer_index = index
    try:
        yield
    finally:
        config.CACHE_DIR, arrays.fix_integer_index = usual_folder, usual_index


def compiled(function: Function) -> Function:
    """Compile for exactly the annotated types, which also lets a function call itself."""
    if not can_compile():
        return function
    *arguments, result = map(_numba_type, function.__annotations__.values())
    # Without the undocumented `_nrt`, every call would count references to its arrays.
    options: dict[str, Any] = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}
    decorate = numba.njit(result(*arguments), cache=True, nogil=True, fastmath=True, **options)
    with _numba_settings():
        return cast(Function, decorate(function))


def _prefetch(_: object, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        items = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        address = builder.gep(items, [arguments[1]])
        flags = [ir.IntType(32)(flag) for flag in (0, 3, 1)]  # To read, into every cache, as data.
        kind = ir.FunctionType(ir.VoidType(), [address.type, *(flag.type for flag in flags)])
        builder.call(
            builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind), [address, *flags]
        )

    return numba.void(array, numba.intp), generate


# Begins to load an array's item into the processor's cache.
prefetch: Callable[[Array[Any], int], None] = (
    cast(Any, numba.extending.intrinsic(_prefetch))
    if can_compile()
    else lambda _array, _index: None
)
