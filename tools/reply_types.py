"""Writes the scripts' types from the server's structs: python -m tools.reply_types"""

import json
from pathlib import Path
from typing import Any

from msgspec import inspect

from webapp.jobs import replies
from webapp.match.shown import GameState
from webapp.studies.answers import Answer

TARGET = Path(__file__).parents[1] / "types" / "server.d.ts"
_PLAIN: dict[type, str] = {
    inspect.BoolType: "boolean",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.NoneType: "null",
}


def _name_of(kind: Any, named: dict[str, Any]) -> str:
    """Each struct that it meets is added to `named`."""
    match kind:
        case inspect.StructType() | inspect.TypedDictType():
            named.setdefault(kind.cls.__name__, kind)
            return str(kind.cls.__name__)
        case inspect.UnionType():
            return " | ".join(_name_of(each, named) for each in kind.types)
        case inspect.ListType() | inspect.VarTupleType():
            return f"{_name_of(kind.item_type, named)}[]"
        case inspect.TupleType():
            return f"[{', '.join(_name_of(each, named) for each in kind.item_types)}]"
        case inspect.DictType():
            return f"Record<{_name_of(kind.key_type, named)}, {_name_of(kind.value_type, named)}>"
        case inspect.LiteralType():
            return " | ".join(map(json.dumps, kind.values))
        case inspect.EnumType():
            return " | ".join(json.dumps(each.value) for each in kind.cls)
    return _PLAIN[type(kind)]


def _interface(name: str, kind: Any, named: dict[str, Any]) -> str:
    may_omit = isinstance(kind, inspect.TypedDictType) or kind.cls.__struct_config__.omit_defaults
    lines = [f"  interface {name} {{"]
    for field in kind.fields:
        is_optional = may_omit and not field.required
        written = _name_of(field.type, named)
        if is_optional and field.default is None:  # It is left out, and so is never null.
            written = written.removesuffix(" | null")
        lines.append(f"    {field.encode_name}{'?' * is_optional}: {written};")
    return "\n".join([*lines, "  }\n"])


def declarations() -> str:
    own = [
        each
        for each in vars(replies).values()
        if getattr(each, "__module__", "") == replies.__name__
    ]
    named: dict[str, Any] = {}
    for kind in inspect.multi_type_info([*own, Answer, GameState]):
        _name_of(kind, named)
    written: dict[str, str] = {}
    while waiting := named.keys() - written.keys():
        written |= {name: _interface(name, named[name], named) for name in waiting}
    body = "".join(written[name] for name in sorted(written))
    return f"// Made by `python -m tools.reply_types`.\ndeclare namespace Server {{\n{body}}}\n"


if __name__ == "__main__":
    TARGET.write_text(declarations())
