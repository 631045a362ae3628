"""Compiled parts that the engines share."""
