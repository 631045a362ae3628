"""Checks, solves, analyses and reviews the positions and games in a text or a file."""

from webapp.checker.analysing import analyse
from webapp.checker.checking import check
from webapp.checker.report import Analysis, Report, Review, Solution
from webapp.checker.reviewing import review
from webapp.checker.solving import solve

__all__ = ["Analysis", "Report", "Review", "Solution", "analyse", "check", "review", "solve"]
