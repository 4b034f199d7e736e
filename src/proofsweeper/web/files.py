"""The files that the page is made of, whether it is served or exported."""

from pathlib import Path

STATIC = Path(__file__).parent / "static"
DOCUMENTS = {"catalog.json": '{"op": "catalog"}', "demo.json": '{"op": "demo"}'}
"""Answers of the API that never change, and that the page reads as files: each with its request."""
RUNTIME = "runtime.json"
"""Tells the page where its Python is."""
