"""Judging a finished game or a position: grades, costs and reports."""
