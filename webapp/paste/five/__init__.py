"""Five in a row in free text."""
