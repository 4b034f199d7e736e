"""Many games: comparisons, statistics and plots."""
