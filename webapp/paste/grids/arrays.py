"""Boards written as arrays, in JSON or as programming languages print them."""

import re
from collections.abc import Iterator
from math import isqrt
from typing import NamedTuple

_BRACKETS = str.maketrans("{}()", "[][]")
_INNER = r"\[[^\[\]]*+\]"
_SIBLINGS = re.compile(rf"{_INNER}(?:\s*+,?\s*+{_INNER})*+")
_ITEM = re.compile(r""""([^"\n]*)"|'([^'\n]*)'|([^\s,\[\]]+)""")
_UNCLOSED = re.compile(r"""\[\s*+["'][^\[\]]*+\Z""")
_NOTHING = {"null", "None", "nil"}
_KEY = re.compile(r"""["']\s*:""")


class TypedArray(NamedTuple):
    start: int
    end: int
    rows: list[str] | list[list[str]]
    closed: bool = True


def _items(text: str) -> list[str]:
    return [a or b or ("" if bare in _NOTHING else bare) for a, b, bare in _ITEM.findall(text)]


def _are_cells(items: list[str], rows: int = 0) -> bool:
    """A padded cell looks like a row with one mark, so padding is allowed only in a square."""
    signs = {item.strip() if len(items) == rows else item for item in set(items)}
    return all(len(sign) <= 1 or sign == "-1" for sign in signs)


def _is_flat_board(items: list[str]) -> bool:
    return len(items) >= 9 and isqrt(len(items)) ** 2 == len(items) and _are_cells(items)


def find_arrays(text: str, *, square: bool) -> Iterator[TypedArray]:
    """Yield every array that could be a board. With `square`, nine cells in a list are 3×3."""
    text = text.translate(_BRACKETS)
    for group in _SIBLINGS.finditer(text):
        if _KEY.search(group[0]) or re.match(r"\[[^\]]?\] ?\[[^\]]?\]", group[0]):
            continue
        inner = [
            (group.start() + found.start(), group.start() + found.end(), items)
            for found in re.finditer(_INNER, group[0])
            if (items := _items(found[0]))
        ]
        rows = [items for _, _, items in inner]
        flat = square and all(len(row) != len(rows) and _is_flat_board(row) for row in rows)
        nested = len(rows) > 1 or "[" in text[max(group.start() - 8, 0) : group.start()]
        has_cells = sum(_are_cells(row, len(rows)) for row in rows) * 2 > len(rows)
        if nested and has_cells and not flat:
            yield TypedArray(group.start(), group.end(), rows)
            continue
        for start, end, items in inner:
            if square and _is_flat_board(items):
                size = isqrt(len(items))
                square_rows = [items[i : i + size] for i in range(0, len(items), size)]
                yield TypedArray(start, end, square_rows)
            elif re.search("[\"']", text[start:end]) or (len(items) > 1 and "," in text[start:end]):
                yield TypedArray(start, end, items)
    if cut := _UNCLOSED.match(text, max(text.rfind("["), 0)):
        yield TypedArray(*cut.span(), [item.strip("\"'") for item in _items(cut[0])], False)
