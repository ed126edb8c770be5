"""The app without its interface: scenes, and the pictures that follow from them. Internal."""
