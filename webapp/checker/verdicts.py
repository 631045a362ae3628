"""The verdicts, in a word each."""

from webapp.text import msg

VERDICTS = {"valid": msg("Valid"), "impossible": msg("Impossible"), "unreadable": msg("Unreadable")}
