"""Measurements of speed and load. `python -m benchmarks` runs them; docs/performance.md gives the method."""
