"""Worker processes, for what would stall the event loop."""
