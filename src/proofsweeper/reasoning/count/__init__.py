"""Counting layouts, which puts a price on each guess."""
