"""Moves as people write them: among remarks, in chats, and with mistakes."""
