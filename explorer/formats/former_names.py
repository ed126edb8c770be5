"""What stored lessons call the examples. A lesson must find the same picture in every later release."""

# By view: an example's name in an earlier release, and its name now.
RENAMED_EXAMPLES: dict[str, dict[str, str]] = {
    "hyperplane": {"Part them": "Separate by hand", "3, 4, 5": "Distance to a line"},
    # A step that names no example gets the one on which its view opened when the format was fixed.
    "discriminative": {"": "Moons", "Two clouds": "As a surface"},
}
