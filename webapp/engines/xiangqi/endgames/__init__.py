"""Endgame tables: the exact value of every position with some small material."""
