"""Cuts free text into positions and games. All guessing at prose, chats and typed grids is here."""
