"""Searching for rule sets that separate skill from luck, and adapting a player to them."""
