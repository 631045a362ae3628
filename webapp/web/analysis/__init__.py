"""The checker's page and API."""
