"""Measurements of speed. Each module has a `run` that returns a Markdown table."""
