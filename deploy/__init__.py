"""Hosting for a class: nginx in front of several app processes."""
