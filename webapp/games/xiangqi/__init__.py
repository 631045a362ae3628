"""Xiangqi, by the rules of the World Xiangqi Federation."""
