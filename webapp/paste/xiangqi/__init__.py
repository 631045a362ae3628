"""Xiangqi as people paste it: diagrams, links, tables and JSON."""
