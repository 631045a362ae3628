"""Puzzles to solve: rated ones, the ladder, the daily one, a study, or one position."""
