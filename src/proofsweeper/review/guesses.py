"""The guesses of a position, as JSON and in words: coin tosses, dead cells and the best few."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from proofsweeper.agents.lookahead.search import WinChance
from proofsweeper.agents.win_chances import win_chances
from proofsweeper.errors import BadInput, Remedy
from proofsweeper.game.cells import Cell, CellLike, in_words, names
from proofsweeper.play.hint import Hint
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.reasoning.notation import Risk, percent, risk_to_json
from proofsweeper.reasoning.tosses import dead_cells, tosses
from proofsweeper.review.audit_wording import chance_text

BEST_FEW = 5
MOST_NAMED = 12


class Guess(NamedTuple):
    """A `float` is an estimate. The last two are None where lookahead cannot play."""

    cell: Cell
    risk: Risk
    win_chance: WinChance | None
    cost: WinChance | None
    """The win chance that it gives up, against the best move."""

    def to_json(self) -> dict[str, str | None]:
        chances = {"risk": self.risk, "win_chance": self.win_chance, "cost": self.cost}
        written = {key: None if v is None else risk_to_json(v) for key, v in chances.items()}
        return {"cell": str(self.cell)} | written


@dataclass(frozen=True)
class Guesses:
    tosses: list[frozenset[Cell]]
    """Groups whose mines lie one of two ways, which no number can ever tell apart."""
    dead: list[Cell]
    """Unproved cells that can show only one number."""
    best: list[Guess]
    """The best few, by win chance."""
    tried: list[Guess]
    ran_out: bool = False
    """Whether an exact search was given up, which leaves an estimate in its place."""

    def to_json(self) -> dict[str, Any]:
        return {
            "tosses": [names(toss) for toss in self.tosses],
            "dead": names(self.dead),
            "guesses": [guess.to_json() for guess in self.best],
            "tried": [guess.to_json() for guess in self.tried],
            "search_ran_out": self.ran_out,
        }


def weigh_guesses(analysis: Analysis, tried: Iterable[CellLike] = ()) -> Guesses:
    """What there is to know of a position's guesses, and the price of each of the `tried` cells."""
    view = analysis.view
    cells = list(dict.fromkeys(map(view.rules.cell, tried)))
    if opened := view.labels.keys() & cells:
        raise BadInput(f"an open cell cannot be tried: {in_words(opened)}")
    if not view.total_known:
        if cells:
            raise BadInput("a guess has no price without the mine total", Remedy.GIVE_MINE_TOTAL)
        return Guesses([], [], [], [])
    # Beside a safe cell, nobody would wait for whole games to be played out.
    chances = win_chances(analysis, plays_out=bool(cells) or not analysis.safe)

    def weigh(cell: Cell) -> Guess:
        if not chances:
            return Guess(cell, analysis.risk(cell), None, None)
        chance = chances.of(cell)
        return Guess(cell, analysis.risk(cell), chance, chances.position - chance)

    best = [weigh(ranked.cell) for ranked in chances.best_guesses(BEST_FEW)] if chances else []
    weighed = list(map(weigh, cells))
    ran_out = bool(chances and chances.ran_out)
    return Guesses(tosses(analysis), dead_cells(analysis), best, weighed, ran_out)


def word_guesses(analysis: Analysis, guesses: Guesses) -> Iterator[Hint]:
    for toss in guesses.tosses[:MOST_NAMED]:
        cells = in_words(toss, MOST_NAMED)
        text = f"Coin toss: {cells}. No number can ever settle it, so there is no gain in waiting."
        yield Hint(text, min(toss))
    if rest := len(guesses.tosses[MOST_NAMED:]):
        yield Hint(f"Coin tosses not named here: {rest:,}.")
    if dead := guesses.dead:
        yield Hint(f"Dead cells, which can show only one number: {in_words(dead, MOST_NAMED)}.")
    if not analysis.safe and len(guesses.best) > 1:
        for rank, guess in enumerate(guesses.best, 1):
            yield Hint(f"Guess {rank} by win chance: {_word_guess(guess)}.", guess.cell)
    for guess in guesses.tried:
        yield Hint(f"Tried: {_word_guess(guess)}.", guess.cell)
    if guesses.ran_out:
        yield Hint("The search for perfect play ran out, so not every win chance is exact.")


def _word_guess(guess: Guess) -> str:
    text = f"{guess.cell} risks {chance_text(guess.risk)}"
    if guess.win_chance is None:
        return f"{text}; its win chance is beyond lookahead here"
    estimated = "an estimated " if isinstance(guess.win_chance, float) else ""
    behind = f", {percent(guess.cost)} less than the best move" if guess.cost else ""
    return f"{text} and wins {estimated}{percent(guess.win_chance)}{behind}"
