"""The record of a game, its encodings as data, and PGN's move text."""
