"""Qipan: play, analyse and teach xiangqi, five in a row and tic-tac-toe."""
