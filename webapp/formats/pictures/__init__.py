"""Boards as SVG: for downloads, and for the page where there is no script."""
