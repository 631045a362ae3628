"""Tic-tac-toe boards and games as people write them."""
