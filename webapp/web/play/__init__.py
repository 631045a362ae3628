"""The lobby, games' pages, their API and sockets."""
