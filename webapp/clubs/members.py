"""A club and its members."""

from typing import Literal, NamedTuple

from webapp.text import ExplainedError, msg
from webapp.text.user_input import one_line

# A former member is kept only for the name in a tournament's table.
Role = Literal["organiser", "pupil", "former"]
MOST_CLUBS = 30
MOST_MEMBERS = 600
MOST_HOMEWORK = 300
MOST_TOURNAMENTS = 200
LONGEST_TITLE = 60


class Club(NamedTuple):
    id: str
    name: str
    invite: str
    has_chat: int


class Member(NamedTuple):
    id: str
    name: str
    role: Role
    visitor: str | None  # None for one with no device.

    @property
    def is_organiser(self) -> bool:
        return self.role == "organiser"

    @property
    def is_pupil_with_device(self) -> bool:
        return self.role == "pupil" and self.visitor is not None


def require_name(text: str, most: int) -> str:
    if not (name := one_line(text, most)):
        raise ExplainedError(msg("Type a name."))
    return name


def duplicate_joins(members: list[Member]) -> list[tuple[Member, Member]]:
    """Each pupil who has joined under an earlier one's name, with that one."""
    first: dict[str, Member] = {}
    pupils = (each for each in members if each.role == "pupil")
    pairs = ((each, first.setdefault(each.name.casefold(), each)) for each in pupils)
    return [(new, old) for new, old in pairs if new is not old and new.visitor]
