"""From a screenshot or a scan to a position. Imported only when a picture comes."""
