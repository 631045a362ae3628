"""What the operator chooses. docs/operating.md describes each."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    host: str = "127.0.0.1"
    port: int = 8000
    database: str | None = None
    trusted_proxies: int = 0
    workers: int = 2
    rate_limits: bool = True
