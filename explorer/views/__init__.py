"""The views of each topic."""
