"""A visitor's past games: pages of them, and their records."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from webapp.games.registry import VARIANTS
from webapp.jobs.played_games import PlayedGame, write_game
from webapp.live.pacing import paced
from webapp.match import events
from webapp.store.lists import Cursor, Summary
from webapp.store.store import Store

KINDS = {key: variant.name for key, variant in VARIANTS.items() if variant.is_played}


class Page(NamedTuple):
    games: list[Summary]
    older: Cursor | None


def is_played(game: Summary, kind: str | None = None) -> bool:
    """Whether it is more than an invitation, and of that kind if one is named."""
    return game.joined and kind in (None, game.terms.variant.key)


def page_of(
    games: Iterator[Summary], wanted: Callable[[Summary], bool], size: int, scan_limit: int
) -> Page:
    """Up to `size` wanted games among the next `scan_limit`, so that no page is slow."""
    found: list[Summary] = []
    last = None
    for game in islice(games, scan_limit):
        if wanted(game):
            if len(found) == size:
                return Page(found, last)
            found.append(game)
        last = game.cursor
    return Page(found, last if next(games, None) else None)


def write_games(store: Store, visitor: str, kind: str | None, language: str) -> Iterator[str]:
    """Each game's record, straight from its log."""
    for game in store.lists.history(visitor, Cursor()):
        with paced():
            text = _write_stored(store, game, language) if is_played(game, kind) else ""
        if text:
            yield text + "\n"


def _write_stored(store: Store, game: Summary, language: str) -> str:
    moves, opening = list[str](), 0
    for event in map(events.decode, store.games.events(game.terms.id)):
        if event.move is not None:
            moves.append(event.move)
        elif event.kind == "takeback":
            del moves[event.moves_kept(len(moves)) :]
        if event.opening_actor:
            opening = len(moves)
    played = PlayedGame(game.terms, game.names, game.guest, moves, opening, game.outcome)
    return write_game(played, language)
