"""The compiled steps of building a table."""
