"""The compiled search for large boards."""
