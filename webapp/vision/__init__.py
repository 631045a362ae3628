"""From a screenshot or a scan to a xiangqi position. Imported only when a picture comes."""
