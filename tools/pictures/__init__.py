"""Draws boards in many looks, and trains and measures the picture reader on them."""
