"""A transcript finds a reply by its prompt, so it must know a prompt that has been reworded."""

from proofsweeper.game.mechanics.families import FAMILIES
from proofsweeper.models.prompt import summary

_EARLIER = {
    ("reveal", "cascade"): (
        "A zero opens its neighbours, and those that are zeros open theirs, as far as that goes."
    ),
    ("reveal", "single"): ("A click opens one cell, even if it is a zero."),
    ("reveal", "ripple"): (
        "A zero opens the cells around it, ring after ring. Each ring opens whole, and the "
        "first ring that holds any number is the last, in every direction. A ripple never "
        "spreads through flags or through cells that were opened earlier."
    ),
    ("reveal", "checkerboard"): (
        "Like a cascade, but only zeros on the clicked cell's colour of a chessboard spread."
    ),
    ("reveal", "side-ripple"): (
        "A zero opens the neighbours that share its sides, ring after ring. The first ring "
        "that holds a cell with a mine beside it is the last, in every direction."
    ),
    ("clue", "folded"): (
        "A cell shows how far its count is from 1. So a 1 stands for no mine, or for two."
    ),
    ("neighborhood", "moore"): ("The eight cells that touch a cell, by a side or a corner."),
    ("neighborhood", "von-neumann"): ("The four cells that share a side with a cell."),
    ("mine_behavior", "chain-reaction"): (
        "A mine that is hit sets off the unflagged mines next to it, and they theirs. Each hurts."
    ),
    ("placement", "no-triples"): (
        "No three mines lie side by side in a row, a column or a diagonal."
    ),
}
"""What the first release said of each mechanic that is now put in other words."""

_IMPLIED = (
    "- A zero is a cell with no mine among its neighbours, whatever it shows.\n",
    "- The cells are shaded like a chessboard, and A1 is light.\n",
    "- The placement holds only until the mines first move.\n",
)
"""Lines that follow from the mechanics, and that not every release gave under the same ones."""

_CHANGES = {
    f": {words}\n": f": {summary(FAMILIES[family].built_ins[name])}\n"
    for (family, name), words in _EARLIER.items()
} | dict.fromkeys(_IMPLIED, "")


def gist(prompt: str) -> str:
    """The same for one question, whichever release asked it."""
    for before, after in _CHANGES.items():
        prompt = prompt.replace(before, after)
    return prompt
