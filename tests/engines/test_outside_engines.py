import os
import shlex
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import psutil
import pytest

from tests.support.forking import Server
from tests.support.waiting import eventually, require
from tests.support.xiangqi import CHARIOT_FOR_NOTHING, LOOSE, played
from tools.client import PATIENCE, Visitor
from tools.match import OURS, STOCKFISH
from webapp.checker import analyse, review
from webapp.engines.limits import Limit
from webapp.engines.xiangqi.uci import client
from webapp.engines.xiangqi.uci.command import EngineCommand

FAULTY = Path(__file__).parents[1] / "support" / "faulty_engine.py"
QUIET = "r1bakabr1/9/1cn3nc1/p1p1p3p/6p2/2P6/P3P1P1P/1CN1C1N2/9/R1BAKABR1 w"


def faulty(fault):
    return shlex.join([sys.executable, str(FAULTY), fault])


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
        (faulty("crash"), "it has exited. It said: Out of memory."),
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


@pytest.fixture
def patient_server(tmp_path, monkeypatch):
    """`patience` for a server and its workers."""
    code = (
        "from webapp.engines.xiangqi.uci import client\n"
        f"client._START_SECONDS = client._GRACE_SECONDS = {PATIENCE}"
    )
    (tmp_path / "sitecustomize.py").write_text(code)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    return partial(Server, tmp_path, code=code, forks_workers=False)


def test_only_the_operator_chooses_the_servers_engine(stockfish, patient_server, alice):
    asked = {"text": LOOSE, "seconds": 0.05, "engine": stockfish}
    assert alice.post("/api/analyse", asked).json["engine"] == "Qipan"
    with patient_server("--engine", stockfish) as server:
        visitor = Visitor(server.port)
        assert visitor.post("/api/analyse", asked).json["engine"].startswith("Fairy")
        with visitor.connect(visitor.create("xiangqi", computer=8, clock={"initial": 20})) as me:
            me.ask("move", move="h2e2")
            assert me.wait_for("event", kind="move")["side"] == "black"
    assert "failed" not in server.log.read_text()


def test_options_large_counters_and_bounds_as_pikafish_has_them():
    late, options = f"{QUIET} - - 150 200000", {"EvalFile": __file__}
    engine = client.UciClient(EngineCommand.of(faulty("pikafish"), options))
    with closing(engine):
        assert engine.search(played(late), Limit(0.01)).lines[0].score == 30


def test_an_engine_and_its_files_are_found_from_the_servers_folder(tmp_path, patient_server):
    (tmp_path / "net.nnue").touch()
    (tmp_path / "fish").write_text(f"#!/bin/sh\nexec {faulty('pikafish')}")
    (tmp_path / "fish").chmod(0o755)
    with patient_server("--engine", "./fish", "--engine-option", "EvalFile=net.nnue") as server:
        reply = Visitor(server.port).post("/api/analyse", {"text": QUIET, "seconds": 0.05})
        assert reply.json["engine"] == "Faulty"


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--engine", faulty("pikafish")], "The network file was not loaded"),
        (["--engine", faulty("none"), "--engine-option", "Hash=1"], "no option 'Hash'.*EvalFile"),
        (["--engine", "./no-such-engine"], "cannot be started"),
        (["--engine", faulty("none"), "--engine-option", "Hash"], "NAME=VALUE"),
        (["--engine-option", "Hash=1"], "need an engine"),
    ],
)
def test_a_bad_engine_stops_the_server_at_its_start(tmp_path, options, said):
    with pytest.raises(RuntimeError, match=said):
        Server(tmp_path, *options).start()


def test_a_hung_engine_ends_with_its_worker(tmp_path):
    def is_gone(pid):
        with suppress(psutil.NoSuchProcess):
            return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
        return True

    hung = tmp_path / "hung"
    with Server(tmp_path, "--engine", faulty("hang")) as server, ThreadPoolExecutor() as threads:
        threads.submit(Visitor(server.port).post, "/api/analyse", {"text": QUIET, "seconds": 10})
        engine, worker = map(int, eventually(lambda: hung.exists() and hung.read_text().split()))
        os.kill(worker, signal.SIGKILL)
        eventually(lambda: is_gone(engine))
