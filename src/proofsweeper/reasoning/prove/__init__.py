"""Finding the cells that are the same in every layout, and how hard each is to find."""
