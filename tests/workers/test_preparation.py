from contextlib import closing

import gevent

from tools.client import PATIENCE
from webapp.engines import cache
from webapp.engines.xiangqi.endgames.ending import Ending
from webapp.workers.preparation import Preparer

LARGE = ["KNPkaabb", "KCPkaabb", "KRPkaabb", "KRNkaab", "KRCkaab", "KNCkaab", "KRkcaab", "KRknaab"]


def test_one_address_cannot_ask_for_tables_without_end():
    tables = [Ending.named(name) for name in LARGE]
    with closing(Preparer()) as preparer:
        taken = [table for table in tables if preparer.request(table, "greedy")]
        assert 400_000_000 < sum(table.entries for table in taken) <= 500_000_000
        refused = next(table for table in tables if table not in taken)
        assert preparer.request(refused, "polite")
        assert preparer.request(refused, "greedy"), "it is on its way now"


def test_a_table_that_cannot_be_kept_is_not_promised_again(tmp_path, monkeypatch, caplog):
    (tmp_path / "code").symlink_to(cache.folder() / "code")
    (tmp_path / "tables").touch()
    monkeypatch.setenv("QIPAN_CACHE", str(tmp_path))
    with closing(Preparer()) as preparer, gevent.Timeout(PATIENCE):
        while preparer.request(Ending.named("KRk")):
            gevent.sleep(0.05)
    assert "KRk could not be prepared" in caplog.text
