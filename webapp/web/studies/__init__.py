"""Saved books: their pages and their API."""
