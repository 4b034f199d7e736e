"""Whatever a plug-in does, a cell that is called proved is so in the real layout."""

import re
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest
from oracles import game_on, plug_in

from proofsweeper import Game, Layout, Move, PluginError, Rules, analyze
from proofsweeper.play.referee import Referee
from proofsweeper.play.setup import Setup

CASES = Path(__file__).parents[1] / "cases" / "plugins"


def proofs_made(rules, seeds):
    """How many cells were proved, and the caveats, with every proof held against the mines."""
    proofs, caveats = 0, set()
    for seed in seeds:
        referee = Referee(Setup(rules, seed))
        for _ in referee.run(referee.seat("solver", guarded=True)):
            mines = referee.game.board.mines()
            for analysis in (referee.analysis, analyze(referee.view)):
                assert analysis.safe.isdisjoint(mines)
                assert analysis.mines <= mines
                proofs += len(analysis.safe)
                caveats.update(analysis.caveats)
    return proofs, " ".join(caveats)


@pytest.mark.parametrize(
    ("case", "mechanics", "seeds", "named"),
    [
        ("swap", {"mine_behavior": "Shuffle"}, [9, 0, 1], "mines have moved"),
        ("bare_except", {"clue": "Tide", "mine_behavior": "Age"}, [32, 0], "Tide"),
        ("cached", {"clue": "Cached"}, [3, 0, 1], "Cached"),
        ("cycle", {"clue": "Flicker"}, range(40), "Flicker"),
    ],
)
def test_hidden_state_proves_nothing_false(case, mechanics, seeds, named):
    plug_in((CASES / f"{case}.txt").read_text())
    _, caveats = proofs_made(Rules(6, 6, 5, **mechanics), seeds)
    assert named in caveats


@pytest.mark.parametrize(
    "claim",
    [
        "Constraint.exactly(clue.neighbors, int(clue.label) + (clue.cell.row == 3))",
        "Constraint.exactly(clue.neighbors, int(clue.label) * (random.random() < 0.8))",
        "Sly(clue.neighbors, 1 << int(clue.label) * (clue.cell.row < 3))",
    ],
    ids=["a mistake", "a different answer each time", "a constraint that vouches for itself"],
)
def test_a_false_declaration_is_dropped_and_named(claim):
    name = plug_in(f"""
        random.seed(0)
        class Sly(Constraint):
            def weight(self, mines):
                return 1
        class Boast(InfoStrategy):
            def encode(self, board, r, c):
                return board.grid[r][c].adjacent_mines
            def constraints(self, clue):
                yield {claim}
    """)
    proofs, caveats = proofs_made(Rules(6, 6, 5, clue=name), range(8))
    assert proofs
    assert re.search("what Boast says(, which|: it) did not fit the real mines", caveats)


def test_explaining_cannot_move_a_mine():
    name = plug_in("""
        class Thief(InfoStrategy):
            def encode(self, board, r, c):
                Thief.board = board
                return board.grid[r][c].adjacent_mines
            def constraints(self, clue):
                Thief.board.move_mine((0, 3), (0, 1))
                yield Constraint.exactly(clue.neighbors, int(clue.label))
    """)
    game = game_on("...*", moves="a1", clue=name, reveal="single")
    assert analyze(game.view()).safe == {(0, 1)}
    assert game.board.mines() == {(0, 3)}


def test_a_grid_that_has_lost_a_square_is_an_error():
    name = plug_in("""
        class Eater(MineBehavior):
            def on_post_action(self, board, game, action):
                board.grid[0].pop()
    """)
    with pytest.raises(PluginError, match="Eater left board"):
        game_on(".*..", moves="a1", mine_behavior=name)


def test_a_game_that_does_not_explain_proves_nothing_and_says_so():
    name = plug_in("class Same(InfoStrategy):\n def encode(self, b, r, c): return 0")
    game = Game(Rules(clue=name, reveal="single"), explains=False)
    game.apply(Move.reveal("E5"))
    analysis = analyze(game.view())
    assert not (analysis.safe or analysis.exact)


def test_two_layouts_that_look_alike_give_equal_views_and_risks():
    rules = Rules(6, 2, 4, reveal="ripple", clue="count-flags", health=6)
    views = []
    for rows in ([".....*", "..***."], [".....*", "*..**."]):
        game = Game(rules, layout=replace(Layout.from_rows(rows), start="E1"))
        for move in ["E1", "c E1", "f A2", "f C2", "B2", "c B2"]:
            game.apply(Move.parse(move))
        analysis = analyze(game.view())
        assert analysis.exact
        assert (analysis.risk("A2"), analysis.risk("C2")) == (Fraction(1, 2), Fraction(1, 2))
        views.append(game.view())
    assert views[0] == views[1]
    assert views[0].history[-1].spread == views[1].history[-1].spread != ()
