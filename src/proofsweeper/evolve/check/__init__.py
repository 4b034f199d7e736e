"""Checking a plug-in by playing it: `examine` in this process, `child` in one that may hang."""
