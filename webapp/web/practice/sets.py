"""Where the problems of a set come from."""

from datetime import UTC, datetime, timedelta

from webapp.records.flat import FlatNode, FlatRecord
from webapp.store.studies import Heading
from webapp.studies.ladder import RUNGS, ProvedWin, daily, ladder
from webapp.web.services import store
from webapp.web.studies import access

DAILY = "daily"


def items_of(problems: list[ProvedWin]) -> list[FlatRecord]:
    return [FlatRecord("xiangqi", start=each.position, nodes=[FlatNode(-1)]) for each in problems]


def todays(days_ago: int = 0) -> ProvedWin:
    return daily(datetime.now(UTC).date() - timedelta(days_ago))


def built_in(name: str) -> list[FlatRecord]:
    """Empty for any other name. A page may stay open past midnight."""
    if name == DAILY:
        return items_of([todays(), todays(1)])
    return items_of(ladder()[name]) if name in RUNGS else []


def require_study(practice_id: str) -> tuple[Heading, bytes]:
    study_id = store().studies.id_for_practice(practice_id) if practice_id.isalnum() else None
    return access.require_study(study_id or "")
