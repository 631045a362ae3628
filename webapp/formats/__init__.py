"""Reads and writes specified formats, exactly. Nothing here guesses at free text."""
