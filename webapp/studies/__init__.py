"""Books of records: mending them, their problems' answers, and practice."""
