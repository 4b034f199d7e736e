"""New mechanics without a model: recipes that write a class as readable plug-in source.

A recipe's arguments are all whole numbers, so no archive can make one write anything else.
"""

from proofsweeper.evolve.recipes import borrowed, clues, neighborhoods, placements, turns

RECIPES = (
    clues.RECIPES | neighborhoods.RECIPES | placements.RECIPES | turns.RECIPES | borrowed.RECIPES
)
