"""Checks and solves the positions and games in a text or a file."""

from webapp.checker.checking import check
from webapp.checker.report import Report, Solution
from webapp.checker.solving import solve

__all__ = ["Report", "Solution", "check", "solve"]
