"""The tactics of xiangqi: a mate, or a gain of material."""

from collections import Counter

from webapp.analysis.reasons.exchanges import (
    PlayedMove,
    balance,
    gaining_part,
    net_captures,
    settled_balance,
    steps_of,
    worth,
)
from webapp.analysis.reasons.motifs import hollow_cannon, motif_of, pinned_defender
from webapp.analysis.reasons.tactic import STRONG_ATTACK, Tactic, unproved_win, winning_line
from webapp.engines.evaluation import Evaluation
from webapp.games.xiangqi.geometry import NAMES, move_name, named_move, origin_of, target_of
from webapp.games.xiangqi.notation.moves import spellings
from webapp.games.xiangqi.notation.points import piece_at
from webapp.games.xiangqi.pieces import piece_name, side_name
from webapp.games.xiangqi.play import XiangqiPlay
from webapp.text import Message, Notated, msg, msgn

_LONGEST_READ = 18  # Plies. Further on, an engine's line is hardly searched.


def tactics_in(play: XiangqiPlay, lead_in: list[str], found: Evaluation) -> list[Tactic]:
    line = [*lead_in, *found.lines[0].moves[:_LONGEST_READ]]
    steps = steps_of(play.board, [*map(named_move, line)])
    first = len(lead_in)
    attack = _hollow_cannon(steps[first:]) if (found.score or 0) >= STRONG_ATTACK else None
    with play.after(lead_in):
        return [*filter(None, (_win(play, found), _gain(steps, first), attack))]


def material_after(play: XiangqiPlay, line: list[str]) -> int:
    """What the mover has gained by the end of a line."""
    steps = steps_of(play.board, [*map(named_move, line[:_LONGEST_READ])])
    return settled_balance(steps, play.board.side)


def _win(play: XiangqiPlay, found: Evaluation) -> Tactic | None:
    general = [NAMES[play.board.generals[1 - play.board.side]]]
    if not (line := winning_line(play, found)):
        return unproved_win(found, general)
    with play.after(line):
        n = (len(line) + 1) // 2
        ending = play.outcome().reason
        patterns = play.patterns()
    if not (found.is_proved or n == 1):
        return unproved_win(found, general)
    if ending == "checkmate":
        does = msg("mates at once") if n == 1 else msg("mates in {n} moves", n=n)
    elif ending == "stalemate":
        does = msgn("wins by stalemate in {n} move", "wins by stalemate in {n} moves", n)
    elif ending == "perpetual_check":
        does = msg("wins by the rule against perpetual check")
    else:
        does = msg("wins by the rule against perpetual chase")
    if patterns:
        does = msg("{does} ({pattern})", does=does, pattern=patterns[0].name)
    theme = "mate" if ending in ("checkmate", "stalemate") else "repetition"
    return Tactic("win", theme, does, line, general)


def _hollow_cannon(steps: list[PlayedMove]) -> Tactic | None:
    if not (plies := hollow_cannon(steps)):
        return None
    board = steps[0].board
    does = msg(
        "aims a cannon at the {general} on an open file, where any screen would give check",
        general=piece_name(board.points[general := board.generals[1 - board.side]]),
    )
    line = [move_name(step.move) for step in steps[:plies]]
    return Tactic("attack", "hollow_cannon", does, line, [NAMES[general]])


def _counted(pieces: list[int]) -> Message:
    *rest, last = (
        msg("{n} {piece}s", n=n, piece=name) if n > 1 else msg("a {piece}", piece=name)
        for name, n in ((piece_name(piece), n) for piece, n in Counter(pieces).items())
    )
    return msg("{first} and {last}", first=rest, last=last) if rest else last


def _notated(step: PlayedMove) -> Notated:
    return Notated(move_name(step.move), spellings(step.board, step.move))


def _gain(whole: list[PlayedMove], first: int) -> Tactic | None:
    """For the side that makes step `first`. A step before it is the move that allows the gain."""
    side = whole[first].board.side
    if not (steps := gaining_part(whole, side)):
        return None
    won, lost = net_captures(steps, side)
    prize = _counted(won)
    prize = msg("{won} for {lost}", won=prize, lost=_counted(lost)) if lost else prize
    at = next(n for n, step in enumerate(steps) if step.taken == won[0])
    line = [move_name(step.move) for step in steps[first:]]
    point = _traced(steps[first:at], target_of(steps[at].move))
    does = msg("wins {prize}", prize=prize)
    tactic = Tactic("material", "combination", does, line, [NAMES[point]], balance(steps, side))
    if at == first:
        return _taken_at_once(tactic, steps, first, prize)
    motif = motif_of(*steps[at - 2 : at + 1]) if at - 2 >= first else None
    if motif and at - 2 == first:
        does = msg("{does}, and wins {prize}", does=motif.does, prize=prize)
        return tactic._replace(theme=motif.theme, does=does, cells=[NAMES[p] for p in motif.points])
    n = (len(line) + 1) // 2
    return tactic._replace(does=msg("wins {prize} within {n} moves", prize=prize, n=n))


def _traced(steps: list[PlayedMove], point: int) -> int:
    """Where the piece that is on a point after these steps stood before them."""
    for step in reversed(steps):
        point = origin_of(step.move) if target_of(step.move) == point else point
    return point


def _taken_at_once(tactic: Tactic, steps: list[PlayedMove], first: int, prize: Message) -> Tactic:
    capture = steps[first]
    after = steps[first].after
    point = target_of(capture.move)
    victim = piece_at(capture.board, point)
    move = _notated(capture)
    taken = {"piece": victim, "taker": piece_name(capture.piece), "move": move}
    if first and steps[0].taken and target_of(steps[0].move) == point:
        blame = msg(
            "The piece that this takes was protected. "
            "{side} takes back with {move}, and wins {prize}.",
            side=side_name(capture.board.side),
            move=move,
            prize=prize,
        )
        return tactic._replace(theme="bad_exchange", blame=blame)
    if (defender := pinned_defender(capture)) is not None:
        names = {"piece": victim, "defender": piece_name(after.points[defender])}
        does = msg("takes {piece}, as the {defender} that guards it is pinned", **names)
        return tactic._replace(theme="pin", does=does, cells=[NAMES[point], NAMES[defender]])
    is_whole = not any(step.taken for step in steps[first + 1 :])
    if not after.attackers(point, after.side):
        blame = msg("This leaves {piece} unprotected. The {taker} takes it with {move}.", **taken)
        does = msg("takes {piece} for nothing", piece=victim) if is_whole else tactic.does
        return tactic._replace(theme="hanging", does=does, blame=blame)
    if worth(capture.piece) < worth(capture.taken):
        blame = msg(
            "This leaves {piece} where the {taker}, which is worth less, takes it with {move}.",
            **taken,
        )
        return tactic._replace(theme="hanging", blame=blame)
    blame = msg(
        "This leaves {piece} without enough protection. "
        "{side} takes it with {move}, and wins {prize}.",
        side=side_name(capture.board.side),
        piece=victim,
        move=move,
        prize=prize,
    )
    return tactic._replace(theme="hanging", blame=blame)
