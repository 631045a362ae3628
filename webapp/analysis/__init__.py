"""Searches a record: evaluations, reviews, and the sentences that describe them."""
