"""One game from start to end: its world, its referee, its record and its audit."""
