"""The players by name."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from proofsweeper.agents import baselines, own, solver
from proofsweeper.agents.context import Agent, AgentContext
from proofsweeper.agents.gate import Decision
from proofsweeper.agents.lookahead import player as lookahead
from proofsweeper.agents.pafg.adapted import adapted_player
from proofsweeper.agents.pafg.player import pafg_player
from proofsweeper.errors import BadInput, Remedy, unknown


class Player(NamedTuple):
    name: str
    regime: str
    """What its results rest on: baseline, probabilistic, worst-case, adapted, benchmark or own."""
    summary: str
    details: str
    build: Callable[[AgentContext], Agent] | None
    """Makes the agent for one game, or raises if it cannot play those rules. None for a person."""
    guarded: bool = False
    """Whether it is always behind the gate."""
    keeps_guess: bool = False
    """Whether it is its own fallback behind the gate."""
    sees_layout: bool = False
    in_kernel: bool = False
    """Whether the kernel has a twin of it, which plays classic games whole."""
    needs_adapter: bool = False
    needs_model: bool = False
    reasons: bool = True
    """Whether it may ask for proofs. A game with plug-ins is quicker if nobody does."""
    edition: int = 1
    """Rises whenever its moves change."""
    listener: Callable[[Decision], None] | None = None
    """Hears of each of its proposals that the gate replaces."""

    @property
    def is_person(self) -> bool:
        return self.build is None


PLAYERS: dict[str, Player] = {}


def register(player: Player) -> Player:
    PLAYERS[player.name] = player
    return player


def find_player(name: str) -> Player:
    """A registered player, or the user's own `package.module:function`, which it imports."""
    if ":" in name or name.endswith(".py"):
        function = own.import_agent(name)
        details = " ".join((function.__doc__ or "").split())
        return Player(name, "own", "Your own agent.", details, partial(own.own_player, function))
    if name not in PLAYERS:
        raise unknown("agent", name, PLAYERS)
    return PLAYERS[name]


def _without_model(context: AgentContext) -> Agent:
    raise BadInput("the player llm needs a model", Remedy.NAME_MODEL)


register(
    Player(
        "random",
        "baseline",
        "Clicks any closed cell.",
        "Every closed cell is as likely as any other, and it never flags. "
        "Its progress shows how far luck alone goes.",
        baselines.random_player,
        reasons=False,
    )
)
register(
    Player(
        "rules",
        "baseline",
        "Reads one number at a time, and clicks at random when that fails.",
        "It opens A1, then applies two rules until they give nothing new. If all of a number's "
        "mines are known, its other neighbours are safe. If it has as many closed neighbours as "
        "missing mines, they are all mines. It reveals, then flags, what they give. Otherwise it "
        "clicks any closed unflagged cell, even when two numbers together would have proved one.",
        baselines.rules_player,
    )
)
register(
    Player(
        "solver",
        "probabilistic",
        "Counts every layout: plays what is proved, else the safest cell.",
        "It opens A1, then any cell that is proved safe, then flags the proved mines. When nothing "
        "is proved it opens the least risky cell. Ties go to the cell with the fewest closed "
        "neighbours that are not proved mines, then to reading order. Its risks are true chances "
        "only if the mines were laid at random.",
        solver.solver_player,
        in_kernel=True,
    )
)
register(
    Player(
        "gated",
        "worst-case",
        "The rules player behind the gate: it guesses only when it must.",
        "The rules player proposes each move, and the gate looks for a proof of it. Without one, "
        "the gate plays a proved move instead. Only when there is none does it guess, as the "
        "solver would, and it records the price. Its proofs hold however the mines were laid.",
        baselines.rules_player,
        guarded=True,
        in_kernel=True,
    )
)
register(
    Player(
        "pafg",
        "baseline",
        "A fixed solver in four stages, which reads plain mine counts only.",
        "First, it opens a corner. Primary: it applies the single-number rules until they give "
        "nothing new. Advanced: it runs Gaussian elimination on the frontier, then enumerates "
        "groups of up to 20 cells. Guess: it opens the cell with the lowest estimated risk, and "
        "ties go to the most closed neighbours. Any other kind of clue tells it nothing.",
        pafg_player,
        reasons=False,
    )
)
register(
    Player(
        "pafg-llm",
        "adapted",
        "PAFG with a short model-written adapter for the rules in play.",
        "The adapter can change the opening move, which cells a label speaks of, what it says "
        "about their count, whether flags come first, the risks and the choice of guess. It sees "
        "only the view, and no model runs during play. Every preset has one; rules without one "
        "are refused.",
        adapted_player,
        needs_adapter=True,
        reasons=False,
    )
)
register(
    Player(
        "lookahead",
        "probabilistic",
        "Plays what is proved, then guesses to win the game, not to survive the move.",
        "It plays proved moves as the solver does. When it must guess, it searches a small "
        "endgame exactly. Otherwise it tries the promising cells, and weighs each label that "
        "one could show by what would follow from it. It needs the compiled kernel, and "
        "mines that stay put.",
        lookahead.lookahead_player,
        edition=lookahead.EDITION,
        keeps_guess=True,
        in_kernel=True,
    )
)
register(
    Player(
        "clairvoyant",
        "benchmark",
        "Is shown the mines, and opens the other cells.",
        "The only player that sees the layout. The gap between it and the solver is what hidden "
        "mines cost. Its unproved moves still count as guesses.",
        baselines.clairvoyant_player,
        sees_layout=True,
    )
)
LLM = register(
    Player(
        "llm",
        "baseline",
        "A language model is shown the board, and proposes each move.",
        "It needs --llm-url and --model. Each move is one request, with the rules, the mine total "
        "and the board. If the reply names no legal move, a closed cell is clicked at random "
        "instead. compare grades each reply by what could be proved, not by how it turned out.",
        _without_model,
        needs_model=True,
    )
)
YOU = register(
    Player(
        "you",
        "person",
        "You play.",
        "Type c5 to reveal a cell, f c5 to flag it, u c5 to unflag it, h for a hint and q to quit. "
        "Where numbers count mines, c c5 chords. "
        "Behind the gate, a needless guess is replaced by a safe move, and "
        "a forced guess is yours to make.",
        None,
    )
)
