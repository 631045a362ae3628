"""What the views work with."""

from dataclasses import dataclass

from flask import current_app

from webapp.live.registry import RoomRegistry
from webapp.web.quotas import Quotas
from webapp.web.settings import Settings
from webapp.workers.pools import Pools


@dataclass(frozen=True)
class Services:
    settings: Settings
    registry: RoomRegistry
    pools: Pools
    quotas: Quotas


def services() -> Services:
    found: Services = current_app.extensions["qipan"]
    return found
