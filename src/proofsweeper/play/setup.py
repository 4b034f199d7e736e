"""Everything that fixes a game, apart from who plays it."""

from dataclasses import dataclass, field, replace

from proofsweeper.errors import BadInput
from proofsweeper.game.cells import Cell
from proofsweeper.game.chance import check_seed
from proofsweeper.game.layout import Layout
from proofsweeper.game.rules import Rules
from proofsweeper.play.worlds import World
from proofsweeper.reasoning.problem import BUDGET


@dataclass(frozen=True)
class Setup:
    rules: Rules = field(default_factory=Rules)
    seed: int = 0
    world: World = field(default_factory=World)
    start: Cell | None = None
    """The first click, whoever plays."""
    layout: Layout | None = None
    """Mines to play on, instead of the seed's. They replace the size and mines of `rules`."""
    budget: int = BUDGET
    estimate: bool | None = None
    """Whether estimates may stand in for counts that are over budget. None: under variant rules."""

    def __post_init__(self) -> None:
        check_seed(self.seed)
        if self.rules.needs_sandbox:
            return  # The checks would run its code. They are made on the copy that is trusted.
        if self.layout:
            object.__setattr__(self, "rules", self.layout.fit(self.rules))
            if self.world.mode == "no_guess":
                raise BadInput("the no_guess world draws its own layout; it cannot be given one")
            markings = self.layout.markings
            if self.world.is_lazy and (markings.flags_bind or any(c.at for c in markings.clues)):
                raise BadInput(
                    f"the {self.world.mode} world cannot be honest on this board: "
                    "its cells hide clues that were written for these very mines"
                )
        else:
            self.rules.check_room()
        if self.start:
            object.__setattr__(self, "start", self.rules.cell(self.start))
            if self.layout:
                object.__setattr__(self, "layout", replace(self.layout, start=self.start))
        self.world.check(self.rules)
