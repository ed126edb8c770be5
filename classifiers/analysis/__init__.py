"""What can be worked out about a model or its data, beyond predicting."""
