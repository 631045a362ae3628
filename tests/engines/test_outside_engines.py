import shlex
import sys

import pytest

from tests.support.waiting import require
from tests.support.xiangqi import CHARIOT_FOR_NOTHING, LOOSE, played
from tools.client import PATIENCE, Visitor
from tools.match import OURS, STOCKFISH
from tools.server import Server
from webapp.checker import analyse, review
from webapp.engines.xiangqi.uci import client

QUIET = "r1bakabr1/9/1cn3nc1/p1p1p3p/6p2/2P6/P3P1P1P/1CN1C1N2/9/R1BAKABR1 w"


def faulty(fault):
    return shlex.join([sys.executable, "-m", "tests.support.faulty_engine", fault])


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """A busy machine must not pass for a faulty engine."""
    monkeypatch.setattr(client, "_START_SECONDS", PATIENCE)
    monkeypatch.setattr(client, "_GRACE_SECONDS", PATIENCE)


@pytest.fixture
def stockfish():
    return require(STOCKFISH, "fairy-stockfish")


def test_ranks_from_one_and_another_scale_of_scores(stockfish):
    (analysis,) = analyse(CHARIOT_FOR_NOTHING, seconds=0.5, lines=3, engine=stockfish)
    assert analysis.engine.startswith("Fairy-Stockfish")
    assert (analysis.best, len(analysis.lines), analysis.value) == ("h7h1", 3, "unknown")
    assert 600 < analysis.score < 1600
    for line in analysis.lines:
        played(analysis.position, " ".join(line.moves))
    (reviewed,) = review(CHARIOT_FOR_NOTHING, seconds=0.2, engine=stockfish)
    assert (reviewed.engine, reviewed.moves[-1].judgement) == (analysis.engine, "blunder")


def test_ranks_from_zero():
    (analysis,) = analyse(CHARIOT_FOR_NOTHING, seconds=0.1, engine=OURS)
    assert (analysis.best, analysis.engine) == ("h7h1", "Qipan 1.0.0")


def test_an_engines_word_is_no_proof_and_its_line_ends_at_an_illegal_move():
    (analysis,) = analyse(QUIET, seconds=0.05, engine=faulty("none"))
    assert (analysis.engine, analysis.value, len(analysis.lines[0].moves)) == (
        "Faulty",
        "unknown",
        1,
    )
    assert "not proved" in analysis.summary[0]


@pytest.mark.parametrize(
    ("command", "said"),
    [
        (faulty("crash"), "it has exited"),
        (faulty("illegal"), "'a0a9' is not legal"),
        (faulty("noise"), "'' is not legal"),
        (faulty("silent"), "did not say “bestmove”"),
        (faulty("flood"), "did not say “bestmove”"),
        (faulty("mute"), "did not say “uciok”"),
        ("no-such-engine", "cannot be started"),
    ],
    ids=lambda value: value.split()[-1],
)
def test_a_failure_is_logged_once_and_the_built_in_engine_answers(
    command, said, caplog, monkeypatch
):
    if command.endswith("mute"):
        monkeypatch.setattr(client, "_START_SECONDS", 0.2)
    if "bestmove" in said:
        monkeypatch.setattr(client, "_GRACE_SECONDS", 0.2)
    for _ in range(2):
        (analysis,) = analyse(QUIET, seconds=0.02, engine=command)
        assert analysis.engine == "Qipan"
    (message,) = caplog.messages
    assert said in message


def test_only_the_operator_chooses_the_servers_engine(stockfish, tmp_path, alice):
    asked = {"text": LOOSE, "seconds": 0.05, "engine": stockfish}
    assert alice.post("/api/analyse", asked).json["engine"] == "Qipan"
    with Server(tmp_path, "--engine", stockfish) as server:
        visitor = Visitor(server.port)
        assert visitor.post("/api/analyse", asked).json["engine"].startswith("Fairy")
        with visitor.connect(visitor.create("xiangqi", computer=8, clock={"initial": 20})) as me:
            me.ask("move", move="h2e2")
            assert me.wait_for("event", kind="move")["side"] == "black"
    assert "failed" not in server.log.read_text()
