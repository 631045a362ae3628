"""Reads and writes specified formats. Prose, chats and typed grids are for `paste`."""
