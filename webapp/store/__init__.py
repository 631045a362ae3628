"""Keeps everything in SQLite or PostgreSQL. A game's log of events is the truth about it."""
