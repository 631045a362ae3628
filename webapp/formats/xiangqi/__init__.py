"""Xiangqi positions and games as other programs and people write them."""
