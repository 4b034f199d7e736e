"""The page: its API, a server for it, and an export that runs it in Pyodide."""
