"""Marking homework from the command line."""
