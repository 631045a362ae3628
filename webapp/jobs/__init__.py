"""What the worker processes run. Nothing here imports the server."""
