"""The compiled form of the mate search."""
