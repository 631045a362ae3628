"""Xiangqi's engine, prover, tables and computer player."""
