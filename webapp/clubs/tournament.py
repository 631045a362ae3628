"""A tournament as it is stored, and what an organiser may do to it. A change makes a new one."""

import math
from collections.abc import Mapping
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from webapp.match.terms import Terms
from webapp.text import ExplainedError, Message, Refusal, msg

System = Literal["swiss", "round_robin"]
Result = Literal["first", "second", "draw", "neither"]
Pair = tuple[str, str | None]
POINTS: dict[Result, tuple[int, int]] = {
    "first": (2, 0),
    "draw": (1, 1),
    "second": (0, 2),
    "neither": (0, 0),
}
MOST_PLAYERS: dict[System, int] = {"swiss": 300, "round_robin": 30}
MOST_ROUNDS = 20  # Of a Swiss.
CHANGED = msg("The tournament has just changed. Look at it again.")
_OVER = msg("This tournament is over.")


class OwnResult(NamedTuple):
    opponent: str | None
    is_first: bool
    points: int | None
    is_forfeit: bool


class Pairing(Struct, frozen=True, omit_defaults=True):
    first: str  # Members.
    second: str | None  # None for a bye.
    game: str | None = None
    result: Result | None = None
    is_forfeit: bool = False
    is_corrected: bool = False  # The organiser's result stands in place of another.

    def seen_by(self, member: str) -> OwnResult:
        is_first = member == self.first
        points = POINTS[self.result][not is_first] if self.result else None
        return OwnResult(self.second if is_first else self.first, is_first, points, self.is_forfeit)


Ended = Mapping[str, tuple[Result, bool]]  # By game: its result, and whether that was a forfeit.


class Tournament(Struct, frozen=True):
    name: str
    system: System
    terms: Terms  # Each game has a copy, with its own id and names.
    is_over_the_board: bool
    players: list[str]  # In the order of their seeds.
    length: int  # Rounds.
    withdrawn: list[str] = []
    rounds: list[list[Pairing]] = []

    @property
    def present(self) -> list[str]:
        return [each for each in self.players if each not in self.withdrawn]

    @property
    def games(self) -> list[str]:
        return [board.game for boards in self.rounds for board in boards if board.game]

    @property
    def unfinished(self) -> list[Pairing]:
        return [board for boards in self.rounds[-1:] for board in boards if not board.result]

    @property
    def is_over(self) -> bool:
        return len(self.rounds) >= self.length and not self.unfinished

    @property
    def can_undo_round(self) -> bool:
        """Only before any game of the round has a result that was played for."""
        boards = (board for boards in self.rounds[-1:] for board in boards if board.second)
        return bool(self.rounds) and all(each.is_forfeit or not each.result for each in boards)

    def without_round(self, number: int, last_game: str) -> "Tournament":
        """The number, and any game, keep a late tap from undoing another round."""
        _require(number == len(self.rounds) and last_game in ("", *self.games[-1:]), CHANGED)
        _require(self.can_undo_round, msg("This round has results, so it cannot be undone."))
        return replace(self, rounds=self.rounds[:-1])

    def with_results(self, ended: Ended) -> "Tournament":
        """Of the games that have ended since it was stored."""

        def settled(board: Pairing) -> Pairing:
            if board.result or not board.game or board.game not in ended:
                return board
            result, is_forfeit = ended[board.game]
            return replace(board, result=result, is_forfeit=is_forfeit)

        latest = [[*map(settled, boards)] for boards in self.rounds[-1:]]
        return replace(self, rounds=self.rounds[:-1] + latest)

    def with_result(
        self, round_: int, number: int, result: Result | None, *, is_forfeit: bool
    ) -> "Tournament":
        """Both are counted from 1. None clears a result that was entered by mistake."""
        rounds = [boards[:] for boards in self.rounds]
        if not (0 < round_ <= len(rounds) and 0 < number <= len(rounds[round_ - 1])):
            raise ExplainedError(msg("Round {round} has no board {n}.", round=round_, n=number))
        board = rounds[round_ - 1][number - 1]
        if not board.second:
            raise ExplainedError(msg("A bye has no result to enter."))
        is_forfeit = result == "neither" or (is_forfeit and result != "draw")
        if result is None:
            may_clear = self.is_over_the_board and round_ == len(rounds)
            _require(
                may_clear, msg("Only a result of the latest round over the board can be cleared.")
            )
            rounds[-1][number - 1] = Pairing(board.first, board.second)
        elif (board.result, board.is_forfeit) != (result, is_forfeit):
            is_corrected = bool(board.game or board.result)
            rounds[round_ - 1][number - 1] = replace(
                board, result=result, is_forfeit=is_forfeit, is_corrected=is_corrected
            )
        return replace(self, rounds=rounds)

    def without_game(self, game: str) -> "Tournament":
        """Its result stays."""
        rounds = [
            [replace(board, game=None) if board.game == game else board for board in boards]
            for boards in self.rounds
        ]
        return replace(self, rounds=rounds)

    def has_played(self, member: str) -> bool:
        """In a game that has a result, and not by forfeit."""
        results = self.results_by_player().get(member, {}).values()
        return any(
            each.opponent and each.points is not None and not each.is_forfeit for each in results
        )

    def exchanged(self, member: str, other: str) -> "Tournament":
        """Each takes the other's entry, if there is one."""
        names = {each: {member: other, other: member}.get(each, each) for each in self.players}
        rounds = [
            [
                replace(each, first=names[each.first], second=each.second and names[each.second])
                for each in boards
            ]
            for boards in self.rounds
        ]
        withdrawn = [names[each] for each in self.withdrawn]
        return replace(self, players=[*names.values()], withdrawn=withdrawn, rounds=rounds)

    def with_player(self, member: str) -> "Tournament":
        """A late entry has no points for the rounds that they missed."""
        _require(not self.is_over, _OVER)
        if member in self.players:
            return replace(self, withdrawn=[each for each in self.withdrawn if each != member])
        _require_size(self.system, players := [*self.players, member], least=1)
        if self.system == "swiss":
            return replace(self, players=players)
        _require(not self.rounds, msg("Nobody can enter a round robin once it has begun."))
        return replace(self, players=players, length=_round_robin_length(players))

    def without(self, member: str) -> "Tournament":
        """From the next round on."""
        if member not in self.present:
            return self
        if self.rounds:
            return replace(self, withdrawn=[*self.withdrawn, member])
        players = [each for each in self.players if each != member]
        is_swiss = self.system == "swiss"
        return replace(
            self, players=players, length=self.length if is_swiss else _round_robin_length(players)
        )

    def ended(self) -> "Tournament":
        self._require_results()
        return replace(self, length=len(self.rounds))

    def _require_results(self) -> None:
        said = msg("Results are still missing: {n}.", n=len(self.unfinished))
        _require(not self.unfinished, said)

    def require_next_round(self) -> None:
        self._require_results()
        _require(not self.is_over, _OVER)
        _require(len(self.present) > 1, msg("A round needs at least two players."))

    def results_by_player(self) -> dict[str, dict[int, OwnResult]]:
        """By the number of each round in which they were paired."""
        results: dict[str, dict[int, OwnResult]] = {member: {} for member in self.players}
        for number, boards in enumerate(self.rounds, 1):
            for board in boards:
                for member in filter(None, (board.first, board.second)):
                    results[member][number] = board.seen_by(member)
        return results

    def repeats(self, pairs: list[Pair]) -> list[Pair]:
        """Those that have met before. A second bye is one."""
        met = {frozenset([board.first, board.second]) for boards in self.rounds for board in boards}
        return [pair for pair in pairs if frozenset(pair) in met]

    def require_sound(self, pairs: list[Pair]) -> None:
        """Of pairs made by hand."""
        named = [each for pair in pairs for each in pair if each is not None]
        if sorted(named) != sorted(self.present):
            raise ExplainedError(msg("Each player must be on exactly one board."))

    def with_round(self, pairs: list[Pair], game_ids: list[str]) -> "Tournament":
        boards = [self._board(*pair, game) for pair, game in zip(pairs, game_ids, strict=True)]
        return replace(self, rounds=[*self.rounds, boards])

    def _board(self, first: str, second: str | None, game: str) -> Pairing:
        if not second:
            return Pairing(first, None, result="first")
        if first in self.withdrawn or second in self.withdrawn:
            stays: dict[Result, str] = {"first": first, "second": second}
            won = (result for result, each in stays.items() if each not in self.withdrawn)
            return Pairing(first, second, result=next(won, "neither"), is_forfeit=True)
        return Pairing(first, second, None if self.is_over_the_board else game)


def _round_robin_length(players: list[str]) -> int:
    """The rounds in which everyone meets everyone."""
    return max(len(players) - 1 + len(players) % 2, 1)


def _require_size(system: System, players: list[str], least: int) -> None:
    if not least <= len(players) <= MOST_PLAYERS[system]:
        said = msg("This kind of tournament has 2 to {most} players.", most=MOST_PLAYERS[system])
        raise ExplainedError(said)


def length_of(system: System, players: list[str], rounds: int | None) -> int:
    """By default a Swiss has enough rounds for one winner. Raises ExplainedError."""
    _require_size(system, players, least=2)
    if system == "round_robin":
        return _round_robin_length(players)
    if rounds is not None and not 1 <= rounds <= MOST_ROUNDS:
        raise ExplainedError(msg("A Swiss has 1 to {most} rounds.", most=MOST_ROUNDS))
    return rounds or math.ceil(math.log2(len(players)))


def _require(allowed: bool, why_not: Message) -> None:
    if not allowed:
        raise Refusal("conflict", why_not)
