"""A visitor's past games: pages of them, and their records."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from cachetools import LRUCache

from webapp.formats.pgn import result_tag
from webapp.games.names import Name
from webapp.games.registry import VARIANTS
from webapp.jobs.played_games import write_game
from webapp.live.pacing import paced
from webapp.match import events
from webapp.match.played import PlayedGame, from_log
from webapp.match.terms import BOTH, Terms
from webapp.store.lists import Cursor, Summary
from webapp.store.store import Store
from webapp.text import msg, render_all
from webapp.text.search import matches

KINDS = {key: variant.name for key, variant in VARIANTS.items() if variant.is_played}
RESULTS = {
    "won": msg("Won"),
    "lost": msg("Lost"),
    "drawn": msg("Drawn"),
    "unfinished": msg("Unfinished"),
}
_openings: LRUCache[tuple[str, int], Name | None] = LRUCache(20_000)  # By game and version.


class Page(NamedTuple):
    games: list[Summary]
    older: Cursor | None


class GameFilter(NamedTuple):
    kind: str | None = None
    result: str = ""  # A key of RESULTS.
    query: str = ""
    language: str = "en"

    def accepts(self, store: Store, game: Summary) -> bool:
        """An invitation that nobody took is never listed."""
        if not game.joined or self.kind not in (None, game.terms.variant.key):
            return False
        if self.result not in ("", result := _result_of(game)):
            return False
        if not self.query or matches(self.query, words := self._words_for(game, result)):
            return True
        opening = opening_of(store, game)
        named = [opening.code, *render_all(opening.name).values()] if opening else []
        return matches(self.query, words + named)

    def _words_for(self, game: Summary, result: str) -> list[str]:
        terms = game.terms
        said = [terms.variant.title, *([RESULTS[result]] if result else [])]
        said += [msg("Computer, level {n}", n=terms.computer.level)] if terms.computer else []
        said += [msg("On one device")] if terms.local else []
        if terms.odds:
            said.append(msg("Red gives {odds}", odds=terms.variant.odds[terms.odds]))
        names = [*game.names.values(), *["Swap2"] * terms.swap2]
        score = result_tag(game.outcome, terms.variant.sides[0])
        return [*names, score, *(each.render(self.language) for each in said)]


def _result_of(game: Summary) -> str:
    """Empty for an aborted game, and for a win on one device."""
    if not game.outcome.over:
        return "unfinished"
    if not game.outcome.winner:
        return "" if game.outcome.reason == "aborted" else "drawn"
    return "" if game.you == BOTH else "won" if game.outcome.winner == game.you else "lost"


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


def write_games(store: Store, visitor: str, wanted: GameFilter) -> Iterator[str]:
    """Each game's record, straight from its log."""
    for game in store.lists.history(visitor, Cursor()):
        if wanted.accepts(store, game):
            with paced():
                text = write_game(_played(store, game), wanted.language)
            yield text + "\n"


def opening_of(store: Store, game: Summary) -> Name | None:
    """From its log, so that every stored game has one, however old."""
    terms = game.terms
    if not (terms.variant.named_plies and terms.variant.is_usual_start(terms.start)):
        return None
    if (key := (terms.id, game.last.version if game.last else 0)) not in _openings:
        with paced():
            _openings[key] = terms.variant.opening_of(terms.start, _played(store, game).moves)
            return _openings[key]
    return _openings[key]


def _played(store: Store, game: Summary) -> PlayedGame:
    logged = played_game(store, game.terms)
    return logged._replace(names=game.names, guest=game.guest, outcome=game.outcome)


def played_game(store: Store, terms: Terms) -> PlayedGame:
    return from_log(terms, map(events.decode, store.games.events(terms.id)))
