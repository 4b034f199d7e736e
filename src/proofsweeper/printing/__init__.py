"""Puzzles on pages, to print."""
