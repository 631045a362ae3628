"""The tree of a game, and its move text. Nothing here knows a game's rules."""
