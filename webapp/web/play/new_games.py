"""Making a game, for the lobby's form and the API alike."""

from webapp.live.room import Room
from webapp.match.new_game import NewGameRequest, terms_for
from webapp.store.ids import new_id
from webapp.text import msg
from webapp.web.http.errors import HttpError
from webapp.web.http.quotas import OPEN_GAMES
from webapp.web.http.visitors import known_visitor, spend, visitor
from webapp.web.services import services


def create_game(asked: NewGameRequest) -> Room:
    registry = services().registry
    spend("games")
    terms = terms_for(asked, new_id(), registry.now())
    if terms.public and not services().settings.public_lobby:
        raise HttpError(403, "forbidden", msg("This server has no public games."))
    counted = services().quotas.enforced and known_visitor() and not terms.full
    if counted and registry.store.lists.count_open(visitor()) >= OPEN_GAMES:
        said = msg("You have {n} invitations open. Withdraw one first.", n=OPEN_GAMES)
        raise HttpError(429, "too_many_games", said)
    return registry.create(terms, visitor())
