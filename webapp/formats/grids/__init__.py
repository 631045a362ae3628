"""Grids of letters in text: what the readers of tic-tac-toe and of the capture puzzle share."""
