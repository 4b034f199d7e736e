"""What a model is told when it is asked for a mechanic or an adapter."""

import inspect
import json

from proofsweeper.agents.pafg.adapted import variant_mechanics
from proofsweeper.agents.pafg.hooks import Adapter
from proofsweeper.evolve.archive import Archive
from proofsweeper.evolve.candidate import Candidate
from proofsweeper.evolve.genome import Genome
from proofsweeper.evolve.score import Fitness
from proofsweeper.game.mechanics.families import FAMILIES
from proofsweeper.game.plugins.screen import BUILTINS
from proofsweeper.game.rules import Rules

RECENT = 5

_ANY_SHAPE = (
    "So find cells only through board.cells and board.neighbors, or rules.grid.cells and "
    'rules.grid.neighbors, and give the class the line: needs = "cells"'
)
_FORM = f"""Reply with one short Python class in a ```python block, and nothing outside the class.
Give it a new name, and a docstring of one sentence.
Use no imports, no getattr, no str.format and no names with double underscores but __init__.
You have deque, random and only these builtins: {", ".join(BUILTINS)}."""

_MECHANIC = """You design variants of Minesweeper in which thought counts for more than luck.

board.grid[r][c] has is_mine, is_revealed, is_flagged and adjacent_mines.
board has neighbors(r, c), in_bounds(r, c), reveal_mine(r, c) and move_mine(src, dst).
board.config has rows, cols and mine_count. game.player has take_damage() and is_alive().
action is a dict of "action" (reveal, flag or unflag), "coords", "hit_mine" and "newly_revealed".
Draw random numbers from self._rng. Any __init__(self, seed=None) must call super().__init__(seed).
Never add or remove a mine, close an open cell or write to adjacent_mines."""

_TASKS = {
    "reveal": "reveal(self, board, r, c) is called for a click on a safe cell. It sets is_revealed "
    "on that cell and on any other safe, unflagged cells to open, and returns their (r, c)",
    "clue": "encode(self, board, r, c) returns the short label that an open cell shows",
    "neighborhood": "offsets(self) returns the list of (down, right) steps to a cell's neighbours",
    "mine_behavior": "on_post_action(self, board, game, action) is called after each move. If it "
    "moves mines, the class must have moves_mines = True",
    "win": 'evaluate(self, board, game, action) returns "won", "lost", or None to play on. '
    "game.progress is the share of the safe cells that are open",
    "placement": "conditions(self, rules) yields what every layout must obey, each as "
    "Constraint.one_of(cells, counts): these (r, c) hold one of these numbers of mines. "
    "rules has height, width and mines",
}

_MEANINGS = {
    Fitness.GAIN: (
        "Gain is how much further short arguments lead than single clues, less the same figure "
        "for plain Minesweeper on that board"
    ),
    Fitness.DEPTH: "Depth is a solver's progress less that of play by one clue at a time",
    Fitness.SPREAD: "Spread is a solver's progress less random play's",
    Fitness.LIFT: "Lift is how much further a solver gets once it is adapted to the rules",
}


def for_mechanic(archive: Archive, parent: Candidate, family: str) -> str:
    lineage = [
        f"- {c.change}: {_fitness(c, archive.fitness)}" for c in archive.lineage(parent)[-RECENT:]
    ]
    rejected = [f"- {c.change}: {c.rejection}" for c in archive.candidates.values() if c.rejection]
    return _paragraphs(
        _MECHANIC,
        f"The parent rule set is {parent.genome}. Its mechanics:",
        *(_describe(parent.genome, key) for key in FAMILIES),
        "\n".join([f"Its lineage. {_MEANINGS[archive.fitness]}:", *lineage]),
        "\n".join(["Rejected lately:", *rejected[-RECENT:]]) if rejected else "",
        f"Write a new subclass of {FAMILIES[family].base.__name__}, to replace the parent's. "
        f"Its method {_TASKS[family]}.",
        "" if parent.genome.shape.is_plain else f"{parent.genome.shape.sentence} {_ANY_SHAPE}",
        _FORM,
    )


def for_adapter(rules: Rules) -> str:
    mechanics = variant_mechanics(rules)
    shown = [rules.members[family].source() for family in mechanics]
    return _paragraphs(
        "PAFG is a Minesweeper player. It is fitted to other rules by a subclass of this:",
        _fenced(inspect.getsource(Adapter)),
        f"The rules in play are {rules}.",
        "These mechanics are not classic:" if shown else "",
        *map(_fenced, shown),
        "Write a subclass of Adapter that plays these rules well. It must have the line",
        f"    mechanics = {json.dumps(mechanics)}",
        _FORM,
    )


def for_repair(error: str) -> str:
    return f"That did not work: {error}\nReply with the whole class again, mended."


def _describe(genome: Genome, family: str) -> str:
    if part := genome.parts.get(family):
        return _fenced(part.screenable)
    kind = FAMILIES[family].built_ins[genome.settings[family]]
    return f"{kind.name}: {' '.join((kind.__doc__ or '').split())}"


def _fitness(candidate: Candidate, fitness: Fitness) -> str:
    return f"{fitness} {fitness.of(candidate.score)[0]:.2f}" if candidate.score else "not measured"


def _fenced(source: str) -> str:
    return f"```python\n{source.strip()}\n```"


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))
