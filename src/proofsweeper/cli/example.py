"""`example`: one real game, explained, and then five players compared."""

import textwrap
from collections.abc import Callable
from itertools import count

from rich.text import Text

from proofsweeper.agents.gate import Verdict
from proofsweeper.cli.output import glyphs, progress, show
from proofsweeper.game.moves import Action
from proofsweeper.game.view import Outcome
from proofsweeper.play.match import Match
from proofsweeper.play.record import Entry
from proofsweeper.play.setup import Setup
from proofsweeper.play.wording import word_entry, word_result
from proofsweeper.terminal.board import draw_board
from proofsweeper.terminal.record import LABEL_STYLES, draw_heading

SEEDS = 200
PLAYERS = ("random", "rules", "solver", "gated", "clairvoyant")

INTRODUCTION = (
    "Ten mines are hidden on this board. An open cell shows how many of the cells around it are "
    "mines, and opening every other cell wins. A simple player proposes each move, and the gate "
    "plays it only if it can prove it. Here is one decision of each kind, with the board before it."
)

DECISIONS: dict[str, Callable[[Entry], bool]] = {
    "A proposal has a proof, so it is played.": lambda entry: (
        entry.verdict is Verdict.ACT
        and entry.move.action is Action.REVEAL
        and bool(entry.proof and entry.proof.given)
    ),
    "A flag needs a proof too.": lambda entry: (
        entry.verdict is Verdict.ACT and entry.move.action is Action.FLAG
    ),
    "The proposer clicks at random, but the gate can prove another cell safe.": lambda entry: (
        entry.overridden and not entry.guess and entry.move.action is Action.REVEAL
    ),
    "Nothing can be proved, so the gate takes the cheapest guess and gives its price.": lambda e: (
        e.overridden and e.guess
    ),
}


def example() -> None:
    """See what Proofsweeper does: one game explained, then five players compared."""
    from proofsweeper.lab.compare import compare
    from proofsweeper.terminal.tables import compare_table

    _report(next(filter(_shows_everything, map(_gated_game, count()))))

    show("", Text(f"Five players on the same {SEEDS} boards", "bold"))
    with progress(len(PLAYERS) * SEEDS) as tick:
        comparison = compare(PLAYERS, seeds=SEEDS, on_game=tick)
    show(compare_table(comparison.results), "")
    _paragraph(
        "gated is the rules player behind the gate, and clairvoyant is shown the mines. Moves and "
        "guesses are means for a game; progress is the share of the safe cells that were "
        "opened. Next, try `proofsweeper play --you --guarded` or `proofsweeper web`."
    )


def _gated_game(seed: int) -> Match:
    match = Match(Setup(seed=seed))
    match.finish(match.referee.seat("gated"))
    return match


def _shows_everything(match: Match) -> bool:
    every_kind = all(any(map(fits, match.entries)) for fits in DECISIONS.values())
    return every_kind and match.referee.view.outcome is Outcome.WON


def _report(match: Match) -> None:
    record, waiting = match.record(), dict(DECISIONS)
    show(draw_heading(record.players, record.setup))
    _paragraph(INTRODUCTION)
    for number, (entry, before, _) in enumerate(Match(record.setup).replay(record), 1):
        if title := next((title for title, fits in waiting.items() if fits(entry)), None):
            del waiting[title]
            label, move, fields, _ = word_entry(entry, record.setup.world)
            show("", Text(f"Move {number}. {title}", "bold"), draw_board(before.view, glyphs()))
            show(Text.assemble("  ", (label, LABEL_STYLES[label]), f" {move}"))
            show(*(f"    {name}={value}" for name, value in fields.items()))
    show("", Text(word_result(match.referee.result), "bold"))
    show(draw_board(match.referee.view, glyphs()))


def _paragraph(text: str) -> None:
    show(*textwrap.wrap(text, 79))
