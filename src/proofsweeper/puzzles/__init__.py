"""Boards and puzzles that proof alone can clear."""
