"""An outside engine, as its operator names it."""

import shlex
from collections.abc import Mapping
from typing import NamedTuple


class EngineCommand(NamedTuple):
    command: str
    options: tuple[tuple[str, str], ...] = ()  # UCI's, each a name and a value.

    @classmethod
    def of(
        cls, command: str | None, options: Mapping[str, object] | None
    ) -> "EngineCommand | None":
        """Raises ValueError."""
        pairs = tuple((name.strip(), str(value)) for name, value in (options or {}).items())
        if pairs and not command:
            raise ValueError("An engine's options need an engine.")
        if not all(name and (name + value).isprintable() for name, value in pairs):
            raise ValueError("An engine's option is NAME=VALUE, on one line.")
        try:
            shlex.split(command or "", posix=False)
        except ValueError as error:
            raise ValueError(f"The engine's command cannot be read: {error}.") from None
        return cls(command, pairs) if command else None
