"""Reading people's own files, and writing tables for them."""
