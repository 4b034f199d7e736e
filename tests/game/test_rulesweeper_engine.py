"""What classes that were written for RuleSweeper's engine expect of this one."""

from itertools import combinations

import pytest

from proofsweeper import Cell, Constraint, Game, Layout, Move, PluginError, Rules
from proofsweeper.game.plugins.calling import summary_of
from proofsweeper.game.plugins.library import Library
from proofsweeper.game.plugins.source import MARK, Plugin

LAYOUT = Layout.from_rows(["**..", "....", "...*"])


def rules_with(source, **settings):
    return Rules(**settings, library=Library().with_plugins(Plugin("theirs.py", source, True)))


def test_a_win_condition_can_ask_for_the_metrics_and_whether_the_board_is_solved():
    source = """class Done(WinCondition):
    def evaluate(self, board, game, action):
        return "won" if board.is_solved() and board.flags_placed() == 1 else None"""
    game = Game(rules_with(source, win="Done", health=3), layout=LAYOUT)
    for move in ("a1", "f b1", "a3", "c1"):
        game.apply(Move.parse(move))
        assert not game.outcome
    game.apply(Move.parse("d1"))
    assert game.outcome == "won"
    assert game.player.metrics() == {
        "moves": 4,
        "cells_revealed": 9,
        "mines_hit": 1,
        "health_remaining": 2,
        "efficiency": 9 / 4,
    }


@pytest.mark.parametrize(("trait", "before", "after"), [(False, "1", "0"), (True, "0", "0")])
def test_a_mechanic_can_have_a_mine_s_own_count_be_zero(trait, before, after):
    source = f"""class Corner(InfoStrategy):
    mines_count_zero = {trait}
    def encode(self, board, r, c):
        return board.grid[0][0].adjacent_mines"""
    game = Game(rules_with(source, clue="Corner"), layout=LAYOUT)
    assert game.apply(Move.reveal("D1")).labels[Cell.of("D1")] == before
    game.board.move_mine((0, 1), (2, 0))
    assert (str(game.board.grid[0][0].adjacent_mines), game.board.grid[0][1].adjacent_mines) == (
        after,
        1,
    )


def test_a_summary_may_be_a_dictionary():
    source = """class Quota(WinCondition):
    "Open some."
    def summary(self): return {"share": 0.5}
    def evaluate(self, board, game, action): pass"""
    assert summary_of(rules_with(source, win="Quota").mechanics.win) == "Open some. (share: 0.5)"


def test_the_screen_allows_format_only_on_a_literal_that_looks_inside_nothing():
    source = MARK + "\nclass A(InfoStrategy):\n def encode(self, board, r, c): return {}.format(r)"
    rules_with(source.format('"{}!"'))
    for template in ('"{0.real}"', '"{0[0]}"', "str(c)"):
        with pytest.raises(PluginError, match="format is not allowed"):
            rules_with(source.format(template))


def test_a_constraint_on_overlapping_groups_agrees_with_brute_force():
    groups = [["A1", "B1", "C1"], ["C1", "D1"], [], ["A2", "B2"]]
    cells = sorted({Cell.of(name) for group in groups for name in group})
    constraint = Constraint.on_groups(groups, lambda n: n[0] - n[1] == n[3] + n[2])
    for mines in (frozenset(c) for size in range(7) for c in combinations(cells, size)):
        first, second, _, last = (len(mines & set(map(Cell.of, group))) for group in groups)
        assert constraint.weight(mines) == (first - second == last)
