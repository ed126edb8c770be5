"""Streamlit widgets, and the stage with its JavaScript."""
