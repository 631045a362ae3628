"""Trains the xiangqi engine's network on its own games."""
