"""The tags and results of Portable Game Notation, which every game's downloads use."""

import re

from webapp.games.outcome import Outcome

_VALUE = r"(?:\\.|[^\n\\]){0,500}?|.{0,500}?"  # Real files also leave quotes unescaped.
TAG = rf'\[[ \t]*(?P<name>[A-Za-z]\w{{0,40}})[ \t]+"(?P<value>{_VALUE})"[ \t]*\]'


def write_tags(tags: dict[str, str]) -> str:
    return "".join(f'[{name} "{_escape(value)}"]\n' for name, value in tags.items())


def _escape(value: str) -> str:
    # Quotes that the readers fold into ASCII ones need the same care.
    return re.sub(r'([\\"“”„＂＼])', r"\\\1", " ".join(value.split())[:500])


def unescape(value: str) -> str:
    return re.sub(r'\\([\\"“”„＂＼])', r"\1", value).strip()


def result_tag(outcome: Outcome, first_side: str) -> str:
    if outcome.winner:
        return "1-0" if outcome.winner == first_side else "0-1"
    return "1/2-1/2" if outcome.over and outcome.reason != "aborted" else "*"


def title_from(tags: dict[str, str], sides: tuple[str, str]) -> str:
    known = {name.lower(): value for name, value in tags.items() if value.strip("?-")}
    players = " – ".join(known[side] for side in sides if side in known)
    event = known.get("title") or known.get("event") or known.get("opening")
    return " · ".join(filter(None, (players, event)))
