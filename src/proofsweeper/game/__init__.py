"""The game itself: cells, rules, mechanics, the turn loop and what a player sees."""
