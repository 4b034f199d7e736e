"""Paper puzzles: nothing opens, so the printed clues alone must leave just one solution."""

from dataclasses import replace

from proofsweeper.game.chance import Stream
from proofsweeper.game.game import Game
from proofsweeper.game.layout import Layout
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import View
from proofsweeper.puzzles.playthrough import PaperPlaythrough

_OF_TURNS = ("first_click", "reveal", "mine_behavior", "win", "health", "damage", "flag_limit")


def on_paper(rules: Rules) -> Rules:
    """These rules without all that concerns turns, since paper has none."""
    return replace(rules, move_limit=None, **{key: getattr(Rules, key) for key in _OF_TURNS})


def is_paper(layout: Layout) -> bool:
    """Whether playing it would bring nothing to light."""
    markings = layout.markings
    quiet = len(layout.mines | layout.given | markings.silent) == layout.board.area
    return quiet and all(clue.at in layout.given for clue in markings.clues if clue.at)


def silenced(layout: Layout) -> Layout:
    """With every other safe cell silent, so that it stays a paper puzzle wherever it is played."""
    rest = frozenset(layout.board.grid.cells) - layout.mines - layout.given
    return replace(layout, markings=replace(layout.markings, silent=layout.markings.silent | rest))


def printed(rules: Rules, layout: Layout, seed: int, total: bool = True) -> View:
    """What is on the page."""
    view = Game(on_paper(rules), seed, layout).view()
    return view if total else replace(view, total_known=False)


class PaperMaker:
    def __init__(self, rules: Rules, seed: int, most: int, total: bool) -> None:
        self._rules, self._seed, self._most, self._total = on_paper(rules), seed, most, total
        self.gaps: dict[str, None] = {}
        clue = rules.mechanics.clue
        self._clues_stand_alone = clue.built_in and clue.fixed
        """Whether a clue says the same whichever others are printed."""

    def playthrough(self, layout: Layout) -> PaperPlaythrough:
        view = printed(self._rules, layout, self._seed, self._total)
        return PaperPlaythrough(view, self._most)

    def puzzle(self, blank: Layout, silences: bool, stream: Stream) -> Layout | None:
        """Print every clue, and rub out each that can be spared. None if none can."""
        safe = [cell for cell in self._rules.grid.cells if cell not in blank.mines]
        order, markings = stream.sample(safe, len(safe)), blank.markings
        # No layout has every safe cell open, so `blank` stands for that one.
        layout, given = blank, frozenset(safe)
        while True:
            before = layout
            for cell in filter(given.__contains__, order):
                if self._is_enough(thinner := replace(layout, given=given - {cell})):
                    layout, given = thinner, thinner.given
            if layout is blank:
                return None
            for clue in stream.sample(markings.clues, len(markings.clues)):
                fewer = replace(markings, clues=tuple(c for c in markings.clues if c != clue))
                if self._is_enough(thinner := replace(layout, markings=fewer)):
                    layout, markings = thinner, fewer
            for cell in sorted(given - markings.silent) if silences else ():
                fewer = replace(markings, silent=markings.silent | {cell})
                if self._is_enough(thinner := replace(layout, markings=fewer)):
                    layout, markings = thinner, fewer
            if layout is before or self._clues_stand_alone:
                return layout

    def _is_enough(self, layout: Layout) -> bool:
        playthrough = self.playthrough(layout)
        self.gaps |= dict.fromkeys(playthrough.gaps)
        return playthrough.has_one_solution()
