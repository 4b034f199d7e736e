"""Files: positions, layouts and rule sets."""
