"""Where UCI and UCCI differ. UCCI is what most Chinese programs speak."""

from importlib.metadata import version

from webapp.engines.evaluation import BUILT_IN, Continuation
from webapp.engines.limits import MOST_THREADS, USUAL_MEGABYTES
from webapp.engines.scores import DECIDED, MATE
from webapp.engines.xiangqi.searching import MOST_LINES

# By their names in UCI: the least, the usual and the greatest value.
SPINS = {
    "Threads": (1, 1, MOST_THREADS),
    "Hash": (1, USUAL_MEGABYTES, 16_384),
    "MultiPV": (1, 1, MOST_LINES),
}


def _identity() -> list[str]:
    return [f"id name {BUILT_IN} {version('qipan')}", "id author the Qipan project"]


class Uci:
    no_move, remark, farewell = "bestmove (none)", "info string", ""

    def introduction(self) -> list[str]:
        spins = [
            f"option name {name} type spin default {usual} min {least} max {most}"
            for name, (least, usual, most) in SPINS.items()
        ]
        return [*_identity(), *spins, "option name Ponder type check default false", "uciok"]

    def option_in(self, words: list[str]) -> tuple[str, str]:
        """Its name, in lower case, and its value."""
        name, _, value = " ".join(words[1:]).lower().partition(" value ")
        return name, value

    def line(self, depth: int, place: int, line: Continuation, pace: str) -> str:
        score = line.score or 0
        moves = (MATE - score + 1) // 2 if score > 0 else -((MATE + score) // 2)
        written = f"cp {score}" if abs(score) < DECIDED else f"mate {moves}"
        return (
            f"info depth {depth} multipv {place} score {written} {pace} pv {' '.join(line.moves)}"
        )


class Ucci(Uci):
    no_move, remark, farewell = "nobestmove", "info message", "bye"

    def introduction(self) -> list[str]:
        spins = [
            f"option {name} type spin min {least} max {most} default {usual}"
            for name, (least, usual, most) in (
                ("threads", SPINS["Threads"]),
                ("hashsize", SPINS["Hash"]),
            )
        ]
        others = ["usemillisec type check default true", "ponder type check default false"]
        others.append("newgame type button")
        return [*_identity(), *spins, *(f"option {each}" for each in others), "ucciok"]

    def option_in(self, words: list[str]) -> tuple[str, str]:
        name, _, value = " ".join(words).lower().partition(" ")
        return "hash" if name == "hashsize" else name, value

    def line(self, depth: int, place: int, line: Continuation, pace: str) -> str:
        return f"info {pace}\ninfo depth {depth} score {line.score} pv {' '.join(line.moves)}"
