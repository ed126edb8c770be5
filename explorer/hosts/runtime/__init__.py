"""The engine in the browser, under Pyodide. Streamlit uses it for previews, and the static site for all."""
