"""Shares a limit between short exhaustive proofs, continuous fours, and the engine's claims."""

from functools import cache
from typing import Any, cast

from webapp.engines.compiling import new
from webapp.engines.evaluation import Continuation, Evaluation, Method, Value
from webapp.engines.five.core.board import pop, push, threat_at
from webapp.engines.five.core.loading import name_of
from webapp.engines.five.core.patterns import LONE_FOUR
from webapp.engines.five.core.prover import ALL, FOURS, MOST_MOVES, SUGGESTED, Prover, prove
from webapp.engines.five.engine import NO_LIMIT, StoneEngine
from webapp.engines.limits import NODES_A_SECOND, Limit
from webapp.engines.scores import DECIDED, MATE

_SHORT = 3  # Moves. Every win so short is found at once.
# Shares of the limit.
_FOURS_SHARE = 0.1
_ENGINE_SHARE = 0.9
_SHORTENING_SHARE = 0.1
_METHODS = [*Method]


@cache
def _prover() -> Prover:
    return new(Prover)


class Solver:
    """It is made and used within `StoneEngine.run`."""

    def __init__(self, engine: StoneEngine, limit: Limit) -> None:
        self.engine = engine
        self.s = engine.state
        self.p = _prover()
        self.p.root = self.s.board.ply
        self.p.step_count = 0
        cast(Any, self.p.facts)["key"] = -1
        self.budget = limit.usual_seconds * NODES_A_SECOND
        self.proof = Evaluation()

    def solve(self) -> Evaluation:
        self._settle_quickly()
        if not self.proof.is_proved:
            self._estimate(1, _ENGINE_SHARE)
        self._refine(NO_LIMIT)
        return self.proof

    def analyse(self, lines: int) -> Evaluation:
        """A proved line goes before any estimate."""
        self._settle_quickly()
        found = self._estimate(lines, None)
        self._refine(_SHORTENING_SHARE * self.budget * self.proof.is_proved)
        if line := self.proof.line:
            sign = 1 if self.proof.value == Value.WIN else -1
            others = [each for each in found.lines if each.moves[0] != line[0]]
            found.lines = [Continuation(line, sign * (MATE - len(line))), *others][:lines]
        return self.proof.with_estimate(found)

    def _try(self, most: int, breadth: int, value: Value = Value.WIN) -> bool:
        """Tell whether a proof takes at most so many moves. The shortest so far is kept."""
        step = prove(self.s, self.p, most, breadth, 0, value == Value.WIN)
        proof = self.proof
        first = self.p.steps[step]
        if step and not 0 < len(proof.line) <= first.plies:
            proof.value = value
            proof.line = []
            proof.method = _METHODS[first.method]
            while step:
                proof.line.append(name_of(int(self.p.steps[step].move)))
                step = self.p.steps[step].following
            proof.moves = (len(proof.line) + 1) // 2
            proof.keys = proof.line[:1] if value == Value.WIN else []
        return bool(first.plies)

    def _shorten(self, breadth: int) -> None:
        while self._try((self.proof.moves or 0) - 1, breadth, self.proof.value):
            pass

    def _rule_out(self, most: int) -> None:
        """Try every move, for ever longer wins."""
        proof = self.proof
        while proof.ruled_out < min(most, (proof.moves or most + 1) - 1):
            if self._try(proof.ruled_out + 1, ALL) or self.s.is_stopped:
                break
            proof.ruled_out += 1
            if proof.ruled_out < _SHORT and self._try(proof.ruled_out, ALL, Value.LOSS):
                break

    def _settle_quickly(self) -> None:
        self._rule_out(_SHORT)
        self.engine.allow(_FOURS_SHARE * self.budget)
        if not self.proof.is_proved and self._try(MOST_MOVES, FOURS):
            self.engine.allow(_FOURS_SHARE * self.budget)
            self._shorten(FOURS)

    def _estimate(self, lines: int, share: float | None) -> Evaluation:
        """Deepen, and put each claim of a win or a loss to the prover."""
        self.engine.allow(share * self.budget if share else NO_LIMIT)
        for found in self.engine.deepening(lines):
            score = found.score or 0
            was_proved = self.proof.is_proved
            if abs(score) >= DECIDED and not was_proved:
                self.p.depth = min(found.depth + 4, 50)
                self._try(MOST_MOVES, SUGGESTED, Value.WIN if score > 0 else Value.LOSS)
            if self.proof.is_proved and (lines == 1 or found.depth > 8):
                break
        return found

    def _refine(self, nodes: float) -> None:
        proof = self.proof
        end = self.s.nodes + nodes
        if proof.method not in (None, Method.VCF):
            self.engine.allow(min(nodes / 2, 3 * _SHORTENING_SHARE * self.budget))
            self.p.depth = max(self.p.depth, 10)
            self._shorten(SUGGESTED)
        self.engine.allow(end - self.s.nodes)
        if proof.value == Value.WIN and proof.method == Method.VCF:
            self._find_keys(FOURS)
        if proof.value != Value.LOSS:
            self._rule_out(min((self.s.board.free + 1) // 2, MOST_MOVES))
        proof.shortest = proof.value == Value.WIN and proof.moves == proof.ruled_out + 1
        if proof.shortest:
            proof.keys_complete = self._find_keys(ALL)
        elif not proof.is_proved and 2 * proof.ruled_out >= self.s.board.free:
            self._settle_draw()

    def _settle_draw(self) -> None:
        """The mover cannot win before the board is full."""
        if not (self._try(self.s.board.free // 2, ALL, Value.LOSS) or self.s.is_stopped):
            self.proof.value = Value.DRAW

    def _find_keys(self, breadth: int) -> bool:
        """The first moves that win as fast. Tell whether all were tried."""
        engine = self.engine
        proof = self.proof
        fives = self.engine.fives()
        keys = {*proof.keys, *map(name_of, fives)}
        for move in [] if fives else engine.guesses():
            if breadth == ALL or threat_at(engine.own, move) >= LONE_FOUR:
                push(self.s.board, move)
                if prove(self.s, self.p, (proof.moves or 0) - 1, breadth, 0, False):
                    keys.add(name_of(move))
                pop(self.s.board)
        proof.keys = sorted(keys)
        return bool(fives) or not self.s.is_stopped
