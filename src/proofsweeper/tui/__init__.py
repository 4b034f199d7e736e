"""Playing and watching one game in a terminal."""
