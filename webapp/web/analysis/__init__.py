"""The Analysis page and API."""
