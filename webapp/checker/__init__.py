"""Reads whatever was pasted, and tells the truth about it."""

from webapp.checker.checking import check
from webapp.checker.report import Report, Solution
from webapp.checker.solving import solve

__all__ = ["Report", "Solution", "check", "solve"]
