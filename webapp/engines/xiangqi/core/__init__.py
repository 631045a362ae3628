"""The compiled search. Importing it compiles it, or loads it from the cache."""
