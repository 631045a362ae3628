"""Pairings and standings, by the library gacrux. It numbers players from 1, and a bye is 0."""

from typing import Any, NamedTuple

from gacrux.berger import bergertablesGeneric
from gacrux.chessjson import chessjson
from gacrux.gacruxexeptions import GacruxNoLegalPairing
from gacrux.tiebreak import tiebreak

from webapp.clubs.tournament import Pair, Pairing, Tournament

_LETTERS = {"first": "WL", "second": "LW", "draw": "DD", "neither": "LL"}
_TIE_BREAKS = {"swiss": "BH", "round_robin": "SB"}


class Standing(NamedTuple):
    member: str
    rank: int  # Shared by those whom no tie-break parts.
    points: int
    tie_break: float  # Buchholz in a Swiss, and Sonneborn-Berger in a round robin.


def _game(board: Pairing, numbers: dict[str, int], *, is_played: bool) -> dict[str, Any]:
    if not board.second:
        return {
            "played": True,
            "white": {"cid": numbers[board.first], "result": "P"},
            "black": None,
        }
    letters = _LETTERS[board.result or "neither"].replace("L", "L" if is_played else "Z")
    return {
        "played": is_played,
        "white": {"cid": numbers[board.first], "result": letters[0]},
        "black": {"cid": numbers[board.second], "result": letters[1]},
    }


def as_gacrux(tournament: Tournament, *, forfeits_are_games: bool) -> dict[str, Any]:
    """It has the results so far."""
    numbers = {member: number for number, member in enumerate(tournament.players, 1)}
    made: dict[str, Any] = chessjson().add_tournament(1, False, tournament.length)
    made["currentRound"] = len(tournament.rounds)
    made["topColor"] = "w"
    made["tournamentType"] = tournament.system
    made["competitors"] = [
        {"cid": n, "rank": n, "random": n, "present": member not in tournament.withdrawn}
        for member, n in numbers.items()
    ]
    made["gameList"] = [
        _game(board, numbers, is_played=forfeits_are_games or not board.is_forfeit)
        | {"id": 1000 * round_ + number, "round": round_, "board": number}
        for round_, boards in enumerate(tournament.rounds, 1)
        for number, board in enumerate(boards, 1)
        if board.result
    ]
    return made


def _swiss(tournament: Tournament) -> list[tuple[int, int]]:
    """By FIDE's Dutch system. A forfeit counts as a meeting, so that no pair is made twice."""
    from gacrux.pairingdutch import pairing_dutch  # It loads NetworkX, which only a worker needs.

    so_far = as_gacrux(tournament, forfeits_are_games=True)
    engine = pairing_dutch(so_far, len(tournament.rounds) + 1, {"experimental": [], "verbose": 0})
    pairs = (pair for bracket in engine.compute_pairing(False) for pair in bracket["pairs"])
    return [(pair["w"], pair["b"]) for pair in sorted(pairs, key=lambda pair: pair["board"])]


def _named(tournament: Tournament, numbered: list[tuple[int, int]]) -> list[Pair]:
    """A bye comes last."""
    members = dict(enumerate(tournament.players, 1))
    seated = [[members[number] for number in pair if number in members] for pair in numbered]
    games: list[Pair] = [(each[0], each[1]) for each in seated if len(each) == 2]
    alone = (each[0] for each in seated if len(each) == 1)
    return games + [(each, None) for each in alone if each in tournament.present]


def _round_robin(tournament: Tournament) -> list[Pair] | None:
    """The first of Berger's rounds that is unplayed. One paired by hand may have spoilt them."""
    for boards in bergertablesGeneric(len(tournament.players))["pairing"].values():
        pairs = _named(tournament, [(board["white"], board["black"]) for board in boards.values()])
        if not tournament.repeats(pairs):
            return pairs
    return None


def next_pairs(tournament: Tournament) -> list[Pair] | None:
    """None if no pairing keeps the rules."""
    if tournament.system == "round_robin":
        return _round_robin(tournament)
    try:
        return _named(tournament, _swiss(tournament))
    except GacruxNoLegalPairing:
        return None


def standings(tournament: Tournament) -> list[Standing]:
    """Best first. After the first tie-break come the tied players' own games, and then wins."""
    if not tournament.rounds:
        return [Standing(member, 1, 0, 0) for member in tournament.players]
    so_far = as_gacrux(tournament, forfeits_are_games=False)
    so_far["numRounds"] = len(tournament.rounds)
    wanted = {"tiebreak": ["PTS", _TIE_BREAKS[tournament.system], "DE", "WIN"], "check": False}
    ranked = tiebreak(so_far, len(tournament.rounds), wanted).compute_tiebreaks(so_far, wanted)
    found = []
    for each in ranked["competitors"]:
        points, tie_break = (2 * (score or 0) for score in each["tiebreakScore"][:2])
        member = tournament.players[each["cid"] - 1]
        found.append(Standing(member, each["rank"], int(points), float(tie_break)))
    return sorted(found, key=lambda each: each.rank)
