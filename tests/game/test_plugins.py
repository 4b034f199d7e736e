"""Plug-ins misbehave in every way that real generated ones do. The engine believes the board."""

import pytest
from oracles import game_on, plug_in

from proofsweeper import Layout, Move, PluginError, Rules, analyze
from proofsweeper.game.cells import names
from proofsweeper.game.view import BrokenInvariant
from proofsweeper.play.referee import Referee
from proofsweeper.play.setup import Setup

ROW = ".*..*"


def reveal(body):
    return plug_in(f"""
        class Odd(RevealStrategy):
            def reveal(self, board: "Board", r: Row, c) -> List[Pair]:
                row = board.grid[r]
                row[c].is_revealed = True
                {body}
    """)


def behavior(body, declaration=""):
    return plug_in(f"""
        class Restless(MineBehavior):
            {declaration}
            def __init__(self, seed=None):
                super().__init__(seed)
            def on_post_action(self, board, game, action):
                squares = [square for row in board.grid for square in row]
                {body}
    """)


@pytest.mark.parametrize(
    "returned", ["[(r, c)] * 9", "[]", "None", "[(0, 2), (0, 3), (7, 7)]", "'nonsense'"]
)
def test_what_a_reveal_returns_counts_for_nothing(returned):
    game = game_on(ROW, moves="a1", reveal=reveal(f"return {returned}"))
    assert (game.outcome, game.progress, names(game.view().labels)) == (None, 1 / 3, ["A1"])


def test_cells_opened_and_flags_set_in_silence_are_seen():
    name = reveal("row[2].is_revealed = row[4].is_flagged = True")
    game = game_on(ROW, moves="a1", reveal=name)
    assert (game.progress, names(game.view().flags)) == (2 / 3, ["E1"])
    game.apply(Move.reveal("D1"))
    assert game.outcome == "won"


def test_a_mine_that_a_reveal_opens_is_no_progress_and_does_no_damage():
    game = game_on(ROW, moves="a1", reveal=reveal("row[1].is_revealed = row[4].is_revealed = True"))
    assert (game.outcome, game.progress) == (None, 1 / 3)
    assert names(game.view().exploded) == ["B1", "E1"]
    assert names(analyze(game.view()).safe) == ["C1", "D1"]


def test_a_removed_mine_is_a_cell_to_open_and_voids_the_total():
    name = behavior("squares[4].is_mine = False; board.recompute_adjacency()")
    game = game_on(ROW, moves="a1", mine_behavior=name, reveal="single")
    assert (game.progress, game.view().broken) == (
        1 / 4,
        {BrokenInvariant.TOTAL, BrokenInvariant.PLACES},
    )
    for cell in ("C1", "D1"):
        game.apply(Move.reveal(cell))
    analysis = analyze(game.view())
    assert (game.outcome, analysis.exact) == (None, False)
    assert (names(analysis.safe), names(analysis.mines)) == (["E1"], ["B1"])
    game.apply(Move.reveal("E1"))
    assert game.outcome == "won"


@pytest.mark.parametrize("odd", ["0", "-3", "'?'", "None", "1.0"])
def test_odd_counts_are_shown_but_prove_nothing(odd):
    name = behavior(f"for square in squares: square.adjacent_mines = {odd}")
    game = game_on(ROW, moves="a1, c1", mine_behavior=name)
    analysis = analyze(game.view())
    assert (game.outcome, game.progress) == (None, 2 / 3)
    assert "did not fit the real mines under Restless" in analysis.caveats[-1]
    assert not (analysis.safe or analysis.mines or analysis.exact)


@pytest.mark.parametrize(
    ("declaration", "broken"), [("", {BrokenInvariant.PLACES}), ("moves_mines = True", set())]
)
def test_moved_mines_leave_only_the_current_labels(declaration, broken):
    name = behavior("action['action'] == 'flag' and board.move_mine((0, 1), (0, 2))", declaration)
    game = game_on(".*...*", moves="a1", mine_behavior=name)
    assert names(analyze(game.view()).mines) == ["B1"]
    game.apply(Move.flag("F1"))
    assert (game.view().broken, names(analyze(game.view()).safe)) == (broken, ["B1"])


@pytest.mark.parametrize(
    "body",
    [
        "board.move_mine(self._rng.choice(board.cells), self._rng.choice(board.cells))",
        "self._rng.choice(squares).is_mine = False; board.recompute_adjacency()",
        "self._rng.choice(squares).is_mine = True; board.recompute_adjacency()",
        "self._rng.choice(squares).adjacent_mines = 0",
        "self._rng.choice(squares).is_revealed = self._rng.random() < 0.5",
        "self._rng.choice(squares).is_flagged = True",
    ],
)
@pytest.mark.parametrize("clue", ["count-mines", "ranked"])
def test_no_misbehaviour_makes_a_proof_wrong(body, clue):
    rules = Rules(6, 6, 5, clue=clue, mine_behavior=behavior(body), health=3, move_limit=40)
    proofs = 0
    for seed in range(6):
        referee = Referee(Setup(rules, seed))
        for _ in referee.run(referee.seat("solver")):
            analysis, mines = referee.analysis, referee.game.board.mines()
            assert analysis.safe.isdisjoint(mines)
            assert analysis.mines <= mines
            proofs += len(analysis.safe)
    assert proofs


def test_a_mine_moves_only_to_a_vacant_cell():
    board = game_on(".**..", moves="a1, f d1").board
    for target in [(0, 0), (0, 2), (0, 3), (0, 5), (-1, 0), (0, -1)]:
        assert not board.move_mine((0, 1), target)
    assert board.move_mine((0, 1), (0, 4))
    assert names(board.mines()) == ["C1", "E1"]


def test_losing_all_health_loses_whatever_the_win_condition_says():
    name = plug_in("""
        class Generous(WinCondition):
            def evaluate(self, board, game, action):
                return "won"
    """)
    assert game_on(ROW, moves="b1", win=name).outcome == "lost"
    assert (
        game_on(ROW, moves="a1", mine_behavior=behavior("game.player.take_damage()")).outcome
        == "lost"
    )


def test_offsets_lose_their_repeats_and_may_be_lopsided():
    name = plug_in("""
        class Right(Neighborhood):
            def offsets(self):
                return [(0, 1), (0, 1), (0, 0)]
    """)
    assert game_on(ROW, moves="a1, c1", neighborhood=name).view().labels == {
        (0, 0): "1",
        (0, 2): "0",
        (0, 3): "1",
    }


def test_a_label_cannot_steer_a_terminal():
    name = plug_in(r"""
        class Loud(InfoStrategy):
            def encode(self, board, r, c):
                return "\x1b[2J\n"
    """)
    assert game_on(ROW, moves="a1", clue=name).view().labels[0, 0] == "?[2J?"


def test_a_crash_names_its_line():
    with pytest.raises(PluginError, match=r"Odd failed: plug.py, line 6, in reveal: ZeroDivision"):
        game_on(ROW, moves="a1", reveal=reveal("1 / 0"))


@pytest.mark.parametrize(
    ("source", "cause"),
    [("class A(:", "line 1"), ("\nundefined", "line 2.*NameError"), ("x = 1", "no class")],
)
def test_a_bad_file_names_its_cause(source, cause):
    with pytest.raises(PluginError, match=cause):
        plug_in(source)


def test_the_source_shown_is_the_class_and_the_helpers_that_it_calls():
    source = Rules(reveal="ripple").members["reveal"].source()
    assert source.startswith("class Ripple(")
    assert "def rings(" in source
    assert "def flood(" not in source
    assert "def encode(" in Rules(clue="odd-blocks").members["clue"].source()
    assert "row[c].is_revealed" in Rules(reveal=reveal("pass")).members["reveal"].source()


@pytest.mark.parametrize("clue", ["parity", "noisy-count", "ranked"])
def test_built_in_mechanics_play_on_over_counts_that_are_no_numbers(clue):
    name = reveal("for square in row: square.adjacent_mines = '?'")
    settings = {"clue": clue, "mine_behavior": "drifting", "moves": "f b1, a1" + ", f c1, u c1" * 5}
    game = game_on(".*.....*.", reveal=name, **settings)
    assert game.view().labels == game_on(".*.....*.", reveal="single", **settings).view().labels


def test_a_reveals_own_generator_repeats_for_a_seed():
    name = reveal("row[self._rng.randrange(200)].is_revealed = True")
    first, second = (game_on("." * 200 + "*", moves="a1", reveal=name) for _ in range(2))
    assert first.view().labels == second.view().labels


def test_a_proof_does_not_outlast_an_unflag_on_which_a_mine_moves_undeclared():
    name = behavior("action['action'] == 'unflag' and board.move_mine((0, 3), (0, 1))")
    referee = Referee(Setup(Rules(mine_behavior=name), layout=Layout.from_rows(["...*."], "A1")))
    you = referee.seat("you", guarded=True)
    for move in ("f b1", "a1", "e1"):
        turn = referee.play(you, Move.parse(move))
    assert ([str(step.move) for step in turn.steps], referee.view.outcome) == (["unflag B1"], None)
