"""The pages and files that belong to no game."""
