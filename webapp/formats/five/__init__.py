"""The files of five in a row."""
