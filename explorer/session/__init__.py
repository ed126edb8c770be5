"""One visitor: commands, history, controls and previews."""
