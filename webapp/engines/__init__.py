"""Search: provers and computer players. Pure: a search is handed `should_stop`."""
