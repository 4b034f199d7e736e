import re
import textwrap

import pytest

from proofsweeper import Rules
from proofsweeper.evolve.check import claims
from proofsweeper.evolve.check import examine as examining
from proofsweeper.evolve.check.child import check_plugin
from proofsweeper.evolve.check.examine import examine
from proofsweeper.game.plugins.source import Plugin

COUNT = "board.grid[r][c].adjacent_mines"
OPEN_ONE = "def reveal(self, board, r, c):\n    board.grid[r][c].is_revealed = True\n"
OPEN_ABOVE = (
    OPEN_ONE
    + "    if r and not (board.grid[r - 1][c].is_mine or board.grid[r - 1][c].is_flagged):\n"
    "        board.grid[r - 1][c].is_revealed = True\n"
)
CONDITIONS = "def conditions(self, rules): return "
AFTER = "def on_post_action(self, board, game, action):\n    "


@pytest.fixture(autouse=True)
def _fewer_games(monkeypatch):
    monkeypatch.setattr(claims, "GAMES", 4)
    monkeypatch.setattr(examining, "BOARDS", examining.BOARDS[3:5])


def plugin(base, body):
    return Plugin("mine.py", f"class Mine({base}):\n{textwrap.indent(body, '    ')}\n")


def clue(label, constraint=None):
    declared = f"def constraints(self, clue):\n    return [{constraint}]" if constraint else ""
    return plugin("InfoStrategy", f"def encode(self, board, r, c):\n    return {label}\n{declared}")


def verdict(checked):
    """The gravest remarks, as one line."""
    remarks = list(examine(checked))
    level = max((remark.level for remark in remarks), key=["ok", "warning", "error"].index)
    return f"{level}: " + " / ".join(remark.text for remark in remarks if remark.level == level)


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        (f"{COUNT} % 3", "ok: .*derived constraints are exact"),
        ("r > 0 and board.grid[r - 1][c].is_mine", "ok: .*derived constraints are exact"),
        (f"{COUNT} + self._rng.randrange(2)", "warning: .*it uses randomness"),
        (f"vars(self).setdefault('first', {COUNT})", "warning: .*it keeps state"),
        (
            "sum(board.grid[y][x].adjacent_mines for y, x in board.cells[r:])",
            "warning: .*too many hidden",
        ),
        (f"1 / {COUNT}", r"error: .*mine\.py, line 3, in encode: ZeroDivisionError"),
        ("board.grid[c][r].is_mine", "error: .*line 3, in encode: IndexError"),
        ("random.random()", "error: two games on seed 0 differ"),
    ],
)
def test_a_clue_with_nothing_declared(label, expected):
    assert re.match(expected, verdict(clue(label)))


@pytest.mark.parametrize(
    ("constraint", "expected"),
    [
        ("Constraint.one_of(clue.neighbors, [N] if N < 2 else range(2, 9))", "ok: .*are exact"),
        ("Constraint.exactly(clue.neighbors, N)", "error: .*unsound"),
        ("Constraint.at_least(clue.neighbors, N)", "error: .*incomplete"),
        ("Constraint.at_least(clue.neighbors, N), Gap('the cap')", "warning: .*omit the cap"),
        ("3", "error: .*must give Constraints"),
    ],
)
def test_declared_constraints_of_a_clue(constraint, expected):
    declared = clue(f"min({COUNT}, 2)", constraint.replace("N", "int(clue.label)"))
    assert re.match(expected, verdict(declared))


def test_a_verdict_says_on_which_board_it_holds():
    row = clue("sum(square.is_mine for square in board.grid[r])")
    assert re.match("warning: on 16x16/40 risks are estimates", verdict(row))
    for board, expected in [
        (Rules(4, 5, 4), "exact on 4x5/4"),
        (Rules(20, 3, 9), "on 20x3/9, bec"),
    ]:
        assert expected in list(examine(row, board=board))[-1].text


def test_a_noisy_clue_is_not_called_incomplete():
    noisy = f"{COUNT} + (random.Random(self._seed + 99 * r + c).random() < 0.3)"
    near = "Constraint.one_of(clue.neighbors, [int(clue.label), max(0, int(clue.label) - 1)])"
    assert re.match("warning: .*are sound.*it is random", verdict(clue(noisy, near)))


@pytest.mark.parametrize(
    ("mines", "expected"),
    [
        ("[Constraint.exactly(above, 1)] if above else []", "ok: .*are exact"),
        ("[Constraint.exactly(above, 0)]", "error: .*unsound"),
        ("[]", "error: .*incomplete"),
    ],
)
def test_declared_constraints_of_a_reveal(mines, expected):
    declared = f"""
def constraints(self, sight, step):
    r, c = step.clicks[0]
    above = [(r - 1, c)] * (r > 0 and sight.could_open((r - 1, c)) and len(step.spread) == 1)
    return {mines}"""
    assert re.match(expected, verdict(plugin("RevealStrategy", OPEN_ABOVE + declared)))


@pytest.mark.parametrize(
    ("base", "body", "expected"),
    [
        ("RevealStrategy", OPEN_ONE, "ok: .*derived constraints are exact on 8x6/9"),
        ("RevealStrategy", OPEN_ABOVE, "ok: .*derived constraints are exact"),
        ("RevealStrategy", OPEN_ONE + "    self.last = r", "warning: .*keeps state"),
        ("MineBehavior", AFTER + "pass", "warning: it declares no constraints"),
        ("Placement", f"{CONDITIONS}[Constraint.at_least(rules.grid.cells[:30], 14)]", "ok"),
        ("Placement", f"{CONDITIONS}[Constraint.exactly(['A1'], 2)]", "error: no 10x7 layout"),
        ("Neighborhood", "def offsets(self): return [(0, 1), (2, 0)]", "ok"),
        ("RevealStrategy", "def reveal(self, _, r, c): return [(r, c)]", "error: no click ever"),
        ("MineBehavior", f"moves_mines = True\n{AFTER}pass", "warning: it moves mines"),
        ("Neighborhood", "def offsets(self): return 3", "error: .*no list of"),
        ("WinCondition", "def evaluate(self, *_): return 'maybe'", "error: .*must return"),
        ("RevealStrategy", OPEN_ONE + "def summary(self): 1 / 0", "error: .*line 4, in summary"),
        ("MineBehavior", AFTER + "board.lay([])", "warning: .*number of mines.*total proves"),
        (
            "MineBehavior",
            AFTER + "for s in board.squares.values(): s.adjacent_mines = 99",
            "warning: .*true counts",
        ),
        (
            "MineBehavior",
            AFTER + "for r, c in board.mines(): board.move_mine((r, c), (r, c + 1))",
            "warning: .*where the mines are.*moves_mines",
        ),
        ("Adapter", "mechanics = {}\ndef counts(self, *_): 1 / 0", "error: .*line 3, in counts"),
        ("Adapter", "mechanics = {'clue': 'distance'}", "ok: pafg-llm played"),
        ("object", "pass", "error: .*has no class"),
        ("InfoStrategy", "def encode(:", r"error: mine\.py, line 2"),
    ],
)
def test_each_family(base, body, expected):
    assert re.match(expected, verdict(plugin(base, body)))


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("sum(range(10**15))", "encode hangs: a turn took more than 1 s, at line 3"),
        ("__import__('os').abort()", "encode ended the process, at line 3"),
    ],
)
def test_a_hang_or_a_hard_crash_names_its_method_and_line(label, expected):
    (remark,) = check_plugin(clue(label), timeout=1)
    assert remark.level == "error"
    assert remark.text.startswith(expected)
