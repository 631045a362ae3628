"""Boards that are typed as grids of signs: tic-tac-toe and the capture puzzle."""
