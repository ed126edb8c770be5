"""Each model's derivations. A line is written once, and gives its symbols, its numbers and its value."""
