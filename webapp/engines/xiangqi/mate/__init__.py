"""Proving mates."""
