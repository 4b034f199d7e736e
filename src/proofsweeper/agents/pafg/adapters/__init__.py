"""Adapters for the presets, by the family that each is mostly about. All are model-written."""
