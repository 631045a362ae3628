"""The Universal Chess Interface, in both directions."""
