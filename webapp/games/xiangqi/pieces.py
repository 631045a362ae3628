"""Sides and pieces as small integers: a piece is its kind, plus 8 for Black."""

from webapp.text import Message, msg

RED, BLACK = 0, 1
SIDES = ("red", "black")
GENERAL, ADVISOR, ELEPHANT, HORSE, CHARIOT, CANNON, PAWN = KINDS = range(1, 8)
LETTERS = ".KABNRCP.kabnrcp"
FULL_SET = {GENERAL: 1, ADVISOR: 2, ELEPHANT: 2, HORSE: 2, CHARIOT: 2, CANNON: 2, PAWN: 5}

# WXF writes the elephant E and the horse H.
BY_LETTER = {letter: piece for piece, letter in enumerate(LETTERS) if letter != "."}
BY_LETTER |= {wxf: BY_LETTER[fen] for wxf, fen in zip("EHeh", "BNbn", strict=True)}

_GLYPHS = ("帅帥将將", "仕士", "相象", "马馬傌码碼㐷", "车車俥硨砗伡", "炮砲包", "兵卒")
KIND_BY_GLYPH = {glyph: kind for kind in KINDS for glyph in _GLYPHS[kind - 1]}

SIDE_NAMES = (msg("Red"), msg("Black"))
_NAMES = {
    "K": msg("red general"),
    "A": msg("red advisor"),
    "B": msg("red elephant"),
    "N": msg("red horse"),
    "R": msg("red chariot"),
    "C": msg("red cannon"),
    "P": msg("red pawn"),
    "k": msg("black general"),
    "a": msg("black advisor"),
    "b": msg("black elephant"),
    "n": msg("black horse"),
    "r": msg("black chariot"),
    "c": msg("black cannon"),
    "p": msg("black pawn"),
}


def piece_of(side: int, kind: int) -> int:
    return side << 3 | kind


def piece_name(piece: int) -> Message:
    return _NAMES[LETTERS[piece]]


def side_name(side: int) -> Message:
    return SIDE_NAMES[side]
