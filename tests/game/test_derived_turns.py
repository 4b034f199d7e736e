"""What is derived from a reveal or a win condition, against playing every layout."""

from copy import deepcopy
from itertools import combinations

import pytest
from oracles import plug_in, risks_over, wander

from proofsweeper import Game, Layout, Move, Rules, analyze

RINGS = """
class Rings(RevealStrategy):
    def reveal(self, board, r, c):
        ring = [(r, c)]
        while ring:
            for y, x in ring:
                board.grid[y][x].is_revealed = True
            if any(board.grid[y][x].adjacent_mines for y, x in ring):
                return
            near = {(y, x): board.grid[y][x] for cell in ring for y, x in board.neighbors(*cell)}
            ring = [at for at, s in near.items() if not (s.is_revealed or s.is_flagged)]
"""
SLIDE = """
class Slide(RevealStrategy):
    def reveal(self, board, r, c):
        for square in board.grid[r][c:]:
            if square.is_mine or square.is_flagged:
                return
            square.is_revealed = True
"""
MARK_BELOW = """
class MarkBelow(RevealStrategy):
    def reveal(self, board, r, c):
        board.grid[r][c].is_revealed = True
        if r == 0 and board.grid[1][c].is_mine:
            board.reveal_mine(1, c)
        if r == 1 and board.grid[2][c].adjacent_mines > 1 and not board.grid[2][c].is_revealed:
            board.grid[2][c].is_flagged = True
"""
TOP_ROW = """
class TopRow(WinCondition):
    def evaluate(self, board, game, action):
        return "won" if all(s.is_mine or s.is_revealed for s in board.grid[0]) else None
"""
SOLVED = """
class Solved(WinCondition):
    def evaluate(self, board, game, action):
        return "won" if board.is_solved() or game.progress > 0.9 else None
"""
CORNERED = """
class Cornered(WinCondition):
    def evaluate(self, board, game, action):
        r, c = action["coords"]
        return "lost" if board.grid[2 - r][3 - c].is_mine and board.grid[0][0].is_mine else None
"""


def seen(game):
    view = game.view()
    return dict(view.labels), view.flags, view.health, view.outcome


@pytest.mark.parametrize("clue", ["count-mines", "parity"])
@pytest.mark.parametrize("source", [RINGS, SLIDE, MARK_BELOW, TOP_ROW, SOLVED, CORNERED])
def test_risks_are_those_of_every_layout_that_would_have_shown_the_same(source, clue):
    family = "reveal" if "RevealStrategy" in source else "win"
    rules = Rules(4, 3, 2, clue=clue, health=9, **{"reveal": "single", family: plug_in(source)})
    layouts, compared = list(map(frozenset, combinations(rules.grid.cells, 2))), 0
    for seed in range(3):
        games = {m: Game(rules, layout=Layout(4, 3, m), explains=False) for m in layouts}
        game = Game(rules, layout=Layout(4, 3, layouts[25 * seed + 7]))
        for move in wander(game, seed):
            for other in games.values():
                other.apply(move)
            games = {mines: other for mines, other in games.items() if seen(other) == seen(game)}
            if not game.outcome:
                analysis, closed = analyze(game.view()), game.view().closed
                expected = risks_over(((mines, 1) for mines in games), closed)
                assert analysis.exact, analysis.caveats
                assert {cell: analysis.risk(cell) for cell in closed} == expected
                compared += 1
    assert compared >= 3


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("self.turns = vars(self).get('turns', 0) + 1", "keeps state"),
        ("self.SEEN.append(1)", "keeps state"),
        ("self._rng.random()", "uses randomness"),
        ("game.player.is_alive()", "asks about the player"),
        ("sum(square.is_mine for row in board.grid for square in row)", "too many hidden cells"),
    ],
)
def test_what_cannot_be_derived_is_never_called_exact(line, cause):
    source = (
        f"class Odd(WinCondition):\n SEEN = []\n def evaluate(self, board, game, action): {line}"
    )
    game = Game(Rules(win=plug_in(source), reveal="single"))
    game.apply(Move.reveal("E5"))
    analysis = analyze(deepcopy(game).view())
    assert (analysis.exact, cause in " ".join(analysis.caveats)) == (False, True)


def test_where_a_rule_can_punish_a_safe_move_the_record_says_what_was_checked(cli, tmp_path):
    (tmp_path / "cornered.py").write_text(CORNERED)
    record, board = tmp_path / "game.json", ("--size", "4x3", "--mines", 2)
    run = cli(
        "play",
        *board,
        "--plugin",
        tmp_path / "cornered.py",
        "--win",
        "Cornered",
        "--record",
        record,
    )
    assert "Only mines are checked" in run.out
    assert "Cornered may punish" in record.read_text()
    assert "Only mines" not in cli("play", *board).out
