from contextlib import closing

from tests.live.harness import Harness


def test_a_line_sent_again_is_said_once_even_across_a_restart_but_like_lines_all_are(tmp_path):
    with closing(Harness(f"sqlite:///{tmp_path}/db")) as harness:
        for _ in range(2):
            x = harness.connect("x")
            for chat_id, text in (("a", "ok"), ("b", "wait"), ("a", "ok"), ("c", "ok")):
                assert harness.send(x, "chat", id=chat_id, text=text, after=0)["id"] == chat_id
            assert [line.text for line in harness.room.chat] == ["ok", "wait", "ok"]
            harness.restart()
