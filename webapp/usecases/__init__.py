"""What a request does with the store and the workers, where that is more than one call."""
