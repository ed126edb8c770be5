"""One thin script for each route."""
