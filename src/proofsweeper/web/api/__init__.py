"""All that the page can ask of Python. It uses only the standard library, to load in Pyodide."""
