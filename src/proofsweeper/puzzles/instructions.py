"""What someone who has never played must be told, to solve a paper puzzle."""

from proofsweeper.game.board_clues import LINES
from proofsweeper.game.mechanics.base import Mechanic
from proofsweeper.game.plugins.calling import summary_of
from proofsweeper.game.view import View


def instructions(view: View) -> list[str]:
    """Sentences that hold for every puzzle of these rules, so they leave out the mine total."""
    rules, kinds = view.rules, view.rules.mechanics
    said = ["Find the mines: each blank cell holds one or none, and a cell with a clue holds none."]
    if kinds.clue in kinds.variants:
        said.append(_summary(kinds.clue))
    else:
        said.append("A number counts the mines among its cell's neighbours.")
    if rules.shape.tiles:
        said.append("Faint lines lead from each clue to its neighbours.")
    elif kinds.neighborhood in kinds.variants:
        said.append(f"A cell's neighbours are these. {_summary(kinds.neighborhood)}")
    elif kinds.clue.reads_neighbors:
        said.append("Cells are neighbours if they touch, by a side or a corner.")
    if rules.shape.wraps:
        said.append(rules.shape.sentence)
    elif rules.shape.holes:
        said.append("The holes in the board are no cells.")
    if not kinds.clue.fixed and kinds.clue.built_in:
        said.append("Here only the cells with clues count as open.")
    if kinds.placement in kinds.variants:
        said.append(_summary(kinds.placement))
    if any(clue.kind in LINES for clue in view.clues):
        said.append("A number outside the board counts the mines along its line.")
    if any(clue.kind == "region" for clue in view.clues):
        said.append("The mines in each coloured region are counted in the key to the colours.")
    if view.silent:
        said.append("A cell with ? holds no mine, and says no more.")
    return said


def _summary(kind: type[Mechanic]) -> str:
    return " ".join(summary_of(kind).split()) or f"The rule is {kind.name}."
