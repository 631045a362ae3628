"""All that a use case knows of its request."""

from collections.abc import Callable
from typing import NamedTuple

from webapp.store.store import Store
from webapp.workers.pool import Caller
from webapp.workers.pools import Pools


class RequestContext(NamedTuple):
    store: Store
    pools: Pools
    caller: Caller
    visitor: Callable[[], str]  # Only on request, since it takes the database to tell.
    language: str
    notation: str
    now: int
