"""The replay files of other Minesweeper programs."""
