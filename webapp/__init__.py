"""Qipan: play tic-tac-toe and xiangqi, and check any position."""
