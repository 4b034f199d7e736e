import gc
from copy import deepcopy
from itertools import islice
from types import FunctionType, ModuleType

import pytest
from oracles import game_on

from proofsweeper import Cell, Game, IllegalMove, Move, Rules
from proofsweeper.game.board import Board, Square
from proofsweeper.game.cells import names
from proofsweeper.game.presets import preset

ROWS = ("....", "....", "..*.", "...*")


def test_a_cascade_stops_at_numbers_and_flags():
    assert names(game_on(*ROWS, moves="a1").view().closed) == ["C3", "D3", "C4", "D4"]
    walled = game_on(*ROWS, moves="f b1, f a3, a1").view()
    assert names(walled.labels) == ["A1", "A2", "B2", "B3"]


def test_opening_the_last_safe_cell_wins():
    game = game_on(*ROWS, moves="a1, d3")
    assert (game.outcome, game.progress) == (None, 13 / 14)
    game.apply(Move.reveal("C4"))
    assert (game.outcome, game.progress) == ("won", 1)


def test_a_mine_costs_health_and_is_no_progress():
    game = game_on(*ROWS, moves="a1, d3, c3", health=3, damage=2)
    assert (game.outcome, game.view().health, game.progress) == (None, 1, 13 / 14)
    game.apply(Move.reveal("D4"))
    assert (game.outcome, game.view().health) == ("lost", 0)


@pytest.mark.parametrize(
    ("moves", "closed", "outcome"),
    [
        ("a1, c c2", "C3 D3 C4 D4", None),
        ("a1, f c3, c c2", "C3 C4 D4", None),
        ("a1, f d3, c c2", "D3 C4 D4", "lost"),
    ],
)
def test_a_chord_goes_by_the_flags(moves, closed, outcome):
    game = game_on(*ROWS, moves=moves)
    assert (names(game.view().closed), game.outcome) == (closed.split(), outcome)


def test_a_chord_does_not_give_away_a_hidden_count():
    game = game_on(*ROWS, moves="a1, f c3, c c2", clue="parity")
    assert Cell.of("D3") in game.view().closed


def test_flags_may_come_before_the_first_reveal():
    game = Game(Rules(3, 3, 0))
    game.apply(Move.flag("C3"))
    game.apply(Move.reveal("A1"))
    assert names(game.view().closed) == ["C3"]


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("k3", "K3 is outside this 4x4 board"),
        ("a1", "already open"),
        ("f a1", "already open"),
        ("c3", "flagged"),
        ("f d4", "no flag is left"),
        ("u d4", "has no flag"),
        ("c d4", "closed"),
    ],
)
def test_an_illegal_move_changes_nothing(move, cause):
    game = game_on(*ROWS, moves="a1, f c3", flag_limit=1)
    before = game.view()
    with pytest.raises(IllegalMove, match=cause):
        game.apply(Move.parse(move))
    assert game.view() is before


def test_a_game_that_goes_nowhere_is_cut():
    game = game_on(*ROWS, moves="f a1, u a1, f a1", move_limit=3)
    assert game.outcome == "cut"
    with pytest.raises(IllegalMove, match="over"):
        game.apply(Move.unflag("A1"))


@pytest.mark.parametrize("reveal", ["cascade", "checkerboard"])
def test_one_click_opens_the_largest_board(reveal):
    game = Game(Rules(256, 256, 1, reveal=reveal), seed=1)
    assert len(game.apply(Move.reveal("A1")).opened) > 256 * 256 - 10


@pytest.mark.parametrize("name", ["classic", "noisy", "radius-drift"])
def test_nothing_in_a_view_leads_to_the_layout(name):
    seed = 987654321
    game = Game(preset(name), seed)
    game.apply(Move.reveal("A1"))
    reached, queue = set(), [game.view()]
    for item in queue:
        assert not isinstance(item, Game | Board | Square)
        assert item != seed
        for other in gc.get_referents(item):
            if id(other) not in reached and not isinstance(other, type | ModuleType | FunctionType):
                reached.add(id(other))
                queue.append(other)
    assert len(queue) > game.rules.area


def test_a_view_cannot_be_changed_and_does_not_change():
    game = game_on(*ROWS, moves="a1")
    view = game.view()
    with pytest.raises(TypeError):
        view.labels[Cell.of("C3")] = "0"
    game.apply(Move.reveal("D3"))
    assert Cell.of("D3") not in view.labels


def test_views_that_share_their_labels_stay_as_they_were(monkeypatch):
    def views(game):
        while not game.outcome:
            game.apply(Move.reveal(min(set(game.view().closed) - game.board.mines())))
            yield game.view()

    copied = list(views(Game(Rules(reveal="single"), 3)))
    monkeypatch.setattr("proofsweeper.game.shown.MOST_COPIED", 5)
    game = Game(Rules(reveal="single"), 3)
    early = list(islice(views(game), 20))
    twin, last = deepcopy(game), max(set(game.view().closed) - game.board.mines())
    shared = [*early, *views(game)]
    twin.apply(Move.reveal(last))
    assert [dict(view.labels) for view in shared] == [dict(view.labels) for view in copied]
    assert last not in early[-1].labels and early[-1].labels.get(last) is None
    assert dict(twin.view().labels) == {**early[-1].labels, last: copied[-1].labels[last]}
