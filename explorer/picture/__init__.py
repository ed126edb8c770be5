"""What a view returns: layers, panels, formulas, numbers as text, and their wire format."""
