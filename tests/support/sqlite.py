"""An empty database, copied from one that was migrated once. Migrating takes 50 ms."""

import tempfile
from functools import cache
from pathlib import Path

from webapp.store.store import Store


@cache
def _migrated():
    with tempfile.TemporaryDirectory() as folder:
        Store(f"sqlite:///{folder}/db").close()
        return Path(folder, "db").read_bytes()


def migrate_if_new(url):
    path = Path(url.removeprefix("sqlite:///"))
    if url.startswith("sqlite:///") and not path.exists():
        path.write_bytes(_migrated())
