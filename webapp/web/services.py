"""What the views work with."""

from dataclasses import dataclass, field

from flask import current_app

from webapp.engines.choice import BUILT_IN_ALONE, EngineChoice
from webapp.live.registry import RoomRegistry
from webapp.live.reviews import ReviewQueue
from webapp.store.store import Store
from webapp.web.http.quotas import Quotas
from webapp.web.http.transfers import Transfers
from webapp.workers.pools import Pools


@dataclass(frozen=True)
class Settings:
    """What the operator chooses. docs/operating.md describes each."""

    host: str = "127.0.0.1"
    port: int = 8000
    database: str | None = None
    trusted_proxies: int = 0
    workers: int = 2
    rate_limits: bool = True
    engine: EngineChoice = BUILT_IN_ALONE
    public_lobby: bool = True
    chat: bool = True


@dataclass(frozen=True)
class Services:
    settings: Settings
    registry: RoomRegistry
    pools: Pools
    reviews: ReviewQueue
    quotas: Quotas
    transfers: Transfers = field(default_factory=Transfers)


def services() -> Services:
    found: Services = current_app.extensions["qipan"]
    return found


def store() -> Store:
    return services().registry.store


def now() -> int:
    return services().registry.now()
