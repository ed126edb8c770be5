"""A static site: the whole app as files, with the engine in each visitor's browser."""
