"""The build's hook that lists Qipan's dependencies.

Numba has no wheel for musl, the C library of Alpine, and no environment marker can name that.
"""

from typing import Any

from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging import tags


class Dependencies(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        is_musl = any(platform.startswith("musllinux") for platform in tags.platform_tags())
        marker = self.config["compiler-marker"]
        compiler = self.config["compiler"]
        compiling = [] if is_musl else [f"{package}; {marker}" for package in compiler]
        metadata["dependencies"] = [*self.config["dependencies"], *compiling]
