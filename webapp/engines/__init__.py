"""Provers, engines, endgame tables and computer players."""
