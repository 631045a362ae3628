"""Whatever happens, what a client has seen is a prefix of the stored log."""

import json
import tempfile
from itertools import count

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from tests.live.harness import Harness
from webapp.match.terms import TimeControl

VISITORS = st.sampled_from(["x", "o", "x", "o", "watcher"])
PROPOSALS = st.sampled_from(["draw", "takeback", "takeback", "rematch"])


class Table(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.harness = Harness(f"sqlite:///{self.folder.name}/db", clock=TimeControl(8000, 500))
        self.harness.room.join("o", "")
        self.connections, self.inboxes, self.sent, self.ids = {}, [], [], count()

    def teardown(self):
        self.harness.close()
        self.folder.cleanup()

    def send(self, visitor, type_, fields):
        if visitor not in self.connections:
            self.connections[visitor] = self.harness.connect(visitor)
            self.inboxes.append(self.connections[visitor][1])
        self.harness.send(self.connections[visitor], type_, **fields)

    def command(self, visitor, type_, behind=0, **fields):
        version = max(self.harness.room.match.version - behind, 0)
        self.sent.append(
            (visitor, type_, {"id": str(next(self.ids)), "version": version, **fields})
        )
        self.send(*self.sent[-1])

    @rule(pick=st.integers(0, 8))
    def good_move(self, pick):
        state = self.harness.state()
        free = [f"{r},{c}" for r in range(3) for c in range(3) if f"{r},{c}" not in state["moves"]]
        self.command(state["to_move"], "move", move=(free * 9 or ["0,0"] * 9)[pick])

    @rule(
        visitor=VISITORS,
        move=st.sampled_from(["0,0", "1,1", "2,1", "9,9"]),
        behind=st.integers(0, 2),
    )
    def any_move(self, visitor, move, behind):
        self.command(visitor, "move", behind, move=move)

    @rule(visitor=VISITORS, type_=st.sampled_from(["offer", "accept", "decline"]), what=PROPOSALS)
    def negotiate(self, visitor, type_, what):
        self.command(visitor, type_, what=what)

    @precondition(lambda self: self.harness.room.match.offer)
    @rule(behind=st.integers(0, 1))
    def agree(self, behind):
        match = self.harness.room.match
        self.command(match.variant.other(match.offer.by), "accept", behind, what=match.offer.what)

    @precondition(lambda self: len(self.sent) > 12)
    @rule(visitor=VISITORS, type_=st.sampled_from(["resign", "abort", "claim"]))
    def end(self, visitor, type_):
        self.command(visitor, type_)

    @precondition(lambda self: self.sent)
    @rule(data=st.data())
    def resend(self, data):
        self.send(*data.draw(st.sampled_from(self.sent)))

    @rule(visitor=VISITORS)
    def disconnect(self, visitor):
        if visitor in self.connections:
            self.harness.registry.leave(self.harness.room, self.connections.pop(visitor)[0])

    @rule(down=st.sampled_from([0, 500, 60_000]))
    def restart(self, down):
        self.harness.now += down
        self.harness.restart()
        self.connections.clear()

    @rule(seconds=st.integers(1, 4))
    def wait(self, seconds):
        self.harness.wind(seconds)

    @invariant()
    def clients_have_seen_only_the_log_in_order(self):
        log = [json.loads(text) for text in self.harness.store.games.news("game", 0, 0).events]
        assert [event["version"] for event in log] == [*range(1, len(log) + 1)]
        commands = [(event["side"], event["id"]) for event in log if "id" in event]
        assert len(commands) == len(set(commands))
        for inbox in self.inboxes:
            seen = inbox[0]["state"]["version"]
            assert inbox[0]["state"]["moves"] == moves_of(log[:seen])
            for event in (message for message in inbox if message["type"] == "event"):
                stored = log[event["version"] - 1]
                assert all(event[key] == stored[key] for key in stored.keys() - {"undone"})
                assert event["version"] <= seen + 1
                seen = max(seen, event["version"])
            if any(inbox is open_inbox for _, open_inbox in self.connections.values()):
                assert seen == len(log)


def moves_of(log):
    moves = []
    for event in log:
        moves = [*moves, event["move"]] if "move" in event else event.get("moves", moves)
    return moves


TestTable = Table.TestCase
TestTable.settings = settings(max_examples=40, stateful_step_count=40)
