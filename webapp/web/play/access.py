"""Who may see a game, and chat in it."""

from webapp.live.room import Room
from webapp.match.terms import Terms
from webapp.store.lists import Summary
from webapp.text import msg
from webapp.web.clubs.access import require_member
from webapp.web.http.errors import HttpError
from webapp.web.services import Services, services


def require_room(game_id: str) -> Room:
    """A tournament's game is for its club alone."""
    if room := services().registry.room(game_id):
        if fixture := room.match.terms.fixture:
            require_member(fixture.club)
        return room
    raise HttpError(404, "not_found", msg("There is no such game. Is the link complete?"))


def public_games() -> dict[str, list[Summary]]:
    listed = services().registry.lobby.public()
    is_shown = services().settings.public_lobby
    return {name: games if is_shown else [] for name, games in listed.items()}


def has_chat(found: Services, terms: Terms) -> bool:
    """In a tournament its club decides."""
    if not terms.fixture:
        return found.settings.chat
    club = found.registry.store.clubs.find(terms.fixture.club)
    return bool(club and club.has_chat)
