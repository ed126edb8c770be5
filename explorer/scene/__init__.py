"""What a picture is of: settings, data sources, model specifications and the Scene."""
