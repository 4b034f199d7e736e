"""No-guess boards and puzzles, against known levels and against every layout of small boards."""

from dataclasses import replace
from itertools import combinations

import pytest
from oracles import cases, finished, plug_in

from proofsweeper import BadInput, BudgetExceeded, Game, Layout, Move, Rules, analyze, generate
from proofsweeper.game.mechanics.families import FAMILIES
from proofsweeper.game.presets import adjust, preset
from proofsweeper.play import saved
from proofsweeper.play.match import Match
from proofsweeper.play.setup import Setup
from proofsweeper.play.worlds import World
from proofsweeper.puzzles import no_guess
from proofsweeper.puzzles.playthrough import GamePlaythrough
from proofsweeper.reasoning import backend


@pytest.mark.parametrize("case", cases("levels"), ids=lambda c: f"{c['size']}-{c['seed']}")
def test_a_seed_keeps_its_board_and_has_the_known_level(case):
    board = generate(adjust(Rules(), {"size": case["size"]}), case["seed"])
    assert (board.layout.rows(), board.level, board.uniform) == (
        case["layout"],
        case["level"],
        True,
    )
    in_a_game = GamePlaythrough(board.rules, board.layout, 0)
    assert (in_a_game.run(), in_a_game.level) == (True, case["level"])


def hardest_needed(board):
    """The level of the board, by always opening the easiest cell that the analysis offers."""
    game, hardest = board.game(), 1
    while not game.outcome:
        analysis = analyze(game.view())
        cell = min(analysis.safe, key=analysis.level)
        hardest = max(hardest, analysis.level(cell))
        game.apply(Move.reveal(cell))
    assert game.outcome == "won"
    return hardest


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_a_board_has_just_the_level_asked_for(level):
    rules = Rules(9, 9, 16)
    for board in (generate(rules, level=level), generate(rules, level=level, puzzle=True)):
        assert board.level == hardest_needed(board) == level
    played = finished("gated", rules, world=World("no_guess", level=level), start="E5")
    assert played.game.board.mines() == generate(rules, level=level).layout.mines


@pytest.mark.parametrize("size", [(30, 16, 170), (16, 16, 99), (9, 18, 72)], ids=str)
def test_a_dense_board_is_repaired_into_a_game(size):
    board = generate(Rules(*size), 1)
    result = finished("gated", layout=board.layout).result
    assert (board.uniform, len(board.layout.mines)) == (False, size[2])
    assert (result.outcome, result.guesses) == ("won", 0)
    assert board.to_json()["3bv"] > size[0] * size[1] / 4
    game = board.game()
    for cell in board.reveals:
        assert analyze(game.view()).proved(cell) is False
        game.apply(Move.reveal(cell))
    assert game.outcome == "won"


def test_both_back_ends_make_the_same_boards(monkeypatch):
    monkeypatch.setattr(no_guess, "SEARCH_CELLS", 2000)

    def boards():
        dense = generate(Rules(12, 12, 50), 3)
        return dense, generate(Rules(5, 5, 9, clue="wall"), puzzle=True), generate(level=2)

    with backend.using("python"):
        slow = boards()
    assert boards() == slow


def clears_by_brute_force(rules, layout, seed):
    """Open any cell that is safe in every layout that could show what has been shown."""
    game, lies = Game(rules, seed, layout), rules.clue == "liar"
    plain = replace(rules, clue="count-mines") if lies else rules
    others = []
    for mines in map(frozenset, combinations(rules.grid.cells, rules.mines)):
        if mines.isdisjoint(layout.given) and all(f[0].weight(mines) for f in rules.conditions):
            others.append(Game(plain, seed, replace(layout, mines=mines), explains=False))

    def fits(other):
        shown, real = other.view().labels, game.view().labels
        return all(abs(int(shown[c]) - int(real[c])) == 1 for c in real) if lies else shown == real

    while not game.outcome:
        others = list(filter(fits, others))
        safe = set(game.view().closed).difference(*(other.board.mines() for other in others))
        if not safe:
            return False
        for each in (game, *others):
            each.apply(Move.reveal(min(safe)))
    return True


SIDES = """
    class Sides(InfoStrategy):
        def encode(self, board, r, c):
            near = board.neighbors(r, c)
            return sum(board.grid[y][x].is_mine for y, x in near if y == r or x == c)
"""
VARIANTS = [
    *({"placement": name} for name in FAMILIES["placement"].built_ins if name != "balanced"),
    {"placement": "balanced", "width": 3, "mines": 3},
    *({"clue": name} for name in ("liar", "multiple", "negation", "wall", "partition", "eyesight")),
    {"neighborhood": "cross"},
    {"clue": "ranked"},
    {"clue": "parity", "reveal": "cascade"},
    {"clue": "Sides"},
]


@pytest.mark.parametrize("changes", VARIANTS, ids=str)
@pytest.mark.full
def test_proof_clears_a_puzzle_and_no_given_cell_can_be_spared(changes, each_backend):
    plug_in(SIDES)
    rules = replace(Rules(4, 3, 4, reveal="single"), **changes)
    seed = len(each_backend)
    layout = generate(rules, seed, puzzle=True).layout
    assert clears_by_brute_force(rules, layout, seed)
    for cell in layout.given:
        assert not clears_by_brute_force(rules, replace(layout, given=layout.given - {cell}), seed)


@pytest.mark.parametrize("name", ["no-triples", "balanced", "liar", "eyesight"])
@pytest.mark.full
def test_the_gate_wins_a_full_size_puzzle_with_no_guess_and_the_game_can_be_saved(name):
    board = generate(preset(name), 5, puzzle=True)
    result = finished("gated", board.rules, 5, layout=board.layout).result
    assert (result.outcome, result.guesses) == ("won", 0)
    record = Match(Setup(board.rules, 5, layout=board.layout)).record()
    assert saved.loads(saved.dumps(record)).setup.layout == board.layout


@pytest.mark.parametrize(
    ("rules", "more", "error", "why"),
    [
        (preset("drifting"), {}, BadInput, "the mines move"),
        (Rules(4, 4, 5, reveal="single", clue="count-flags"), {}, BudgetExceeded, "say so little"),
        (Rules(3, 1, 1), {"level": 3}, BudgetExceeded, "level 3, only of 1"),
        (Rules(4, 4, 14, placement="no-triples"), {}, BadInput, "no 4x4/14 layout obeys"),
    ],
)
def test_where_no_puzzle_exists_it_says_why(rules, more, error, why):
    with pytest.raises(error, match=why):
        generate(rules, puzzle=True, **more)


def test_a_cell_that_is_given_must_be_safe():
    with pytest.raises(BadInput, match="B1 is open at the start, but holds a mine"):
        Layout.from_rows([".*."], given=["B1"])
