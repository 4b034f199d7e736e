"""Positions to train and test agents on, and the scoring of their answers."""
