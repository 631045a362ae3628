"""Benchmarks. docs/performance.md has their method and their figures."""
