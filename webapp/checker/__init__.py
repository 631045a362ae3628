"""Checks, solves, analyses and reviews the positions and games in a text or a file."""

from importlib import import_module
from typing import TYPE_CHECKING

from webapp.checker.checking import check, check_each
from webapp.checker.report import Analysis, Report, Review, Solution

__all__ = [
    "Analysis",
    "Report",
    "Review",
    "Solution",
    "analyse",
    "check",
    "check_each",
    "review",
    "solve",
]
_SEARCHES = {"solve": "solving", "analyse": "analysing", "review": "reviewing"}

if TYPE_CHECKING:
    from webapp.checker.analysing import analyse
    from webapp.checker.reviewing import review
    from webapp.checker.solving import solve
else:

    def __getattr__(name: str) -> object:
        """The engines are imported on first use, so that checking starts sooner."""
        if name not in _SEARCHES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_SEARCHES[name]}"), name)
