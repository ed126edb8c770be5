"""What follows from a scene: its rows, window and fits, with their cache and budget."""
