"""What joins the engine to the stage."""
