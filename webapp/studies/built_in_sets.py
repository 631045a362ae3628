"""The sets of problems that come with Qipan: the ladder's rungs, and the daily one."""

from datetime import UTC, datetime, timedelta

from webapp.records.flat import FlatNode, FlatRecord
from webapp.studies.ladder import RUNGS, ProvedWin, daily, ladder

DAILY = "daily"


def items_of(problems: list[ProvedWin]) -> list[FlatRecord]:
    return [FlatRecord("xiangqi", start=each.position, nodes=[FlatNode(-1)]) for each in problems]


def todays(days_ago: int = 0) -> ProvedWin:
    return daily(datetime.now(UTC).date() - timedelta(days_ago))


def items_named(name: str) -> list[FlatRecord]:
    """Empty for any other name. A page may stay open past midnight."""
    if name == DAILY:
        return items_of([todays(), todays(1)])
    return items_of(ladder()[name]) if name in RUNGS else []
