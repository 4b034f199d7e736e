"""Every command and stored form, on each shape."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from proofsweeper import BadInput, Game, Layout, Move, Rules, Shape, analyze, parse_position
from proofsweeper.agents.players import PLAYERS
from proofsweeper.formats.known import read_layout
from proofsweeper.formats.rule_file import format_rules, load_rules, parse_rules
from proofsweeper.game.presets import PRESETS
from proofsweeper.gym import HOLE, MinesweeperEnv
from proofsweeper.terminal.board import ASCII, draw_board
from proofsweeper.web.api import board_json, link

_BRICKS = Rules(5, 5, 0, shape="hex without C3").grid
FILE = json.dumps({"cells": {str(c): {"polygon": p} for c, p in _BRICKS.polygons.items()}})
SHAPES = ["hex without A1 C3", "triangle", "torus", "own.json"]


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(params=SHAPES)
def board(request):
    """The options for a small board of some shape, and its rules."""
    Path("own.json").write_text(FILE)
    shape = FILE if request.param == "own.json" else request.param
    return ("--shape", request.param, "--size", "5x5", "--mines", 5), Rules(5, 5, 5, shape=shape)


def test_a_game_is_saved_audited_and_its_printed_board_is_read_back(cli, board):
    options, rules = board
    start = ("play", "--you", *options, "--seed", 1, "--record", "game.json")
    printed = cli(*start, stdin="b2\nf e5\n").out
    Path("board.txt").write_text(printed)
    assert cli("audit", "game.json").code == 0
    assert json.loads(Path("game.json").read_text())["rules"] == rules.settings()
    own = options[:2] if rules.shape.tiles else ()
    read = cli("analyze", "board.txt", *own, "--json").json()
    assert read["risk"] == cli("analyze", "game.json", "--at", 2, "--json").json()["risk"]


def test_a_view_prints_as_it_is_read(board):
    game = Game(rules := board[1], seed=1)
    game.apply(Move.reveal("B2"))
    given = rules if rules.shape.tiles else None
    view = parse_position(str(game.view()), mines=5, rules=given)
    assert (view.rules, view.labels) == (rules, game.view().labels)
    assert analyze(view).chances == pytest.approx(analyze(game.view()).chances)


def test_a_board_file_s_view_has_the_shape_among_its_rules():
    view = parse_position('mines: 1\nrules: {"shape": "torus without C1"}\n[view]\n1?~\n???\n???')
    assert (view.rules.shape, analyze(view).risk("C3")) == ("torus without C1", Fraction(1, 7))


def test_hexagons_are_printed_staggered():
    view = parse_position("1 # ~\n 1 # #\n", mines=1, rules=Rules(shape="hex"))
    assert str(view) == "shape: hex\n  A B C\n1 1 # ~\n2  1 # #"
    with pytest.raises(BadInput, match="has the shape hex, not torus"):
        parse_position(str(view), rules=Rules(shape="torus"))


@pytest.mark.parametrize("kind", [(), ("--puzzle",)])
def test_a_generated_board_keeps_its_shape_and_needs_no_guess(cli, board, kind):
    options, rules = board
    made = cli("generate", *options, *kind, "--output", "made.board", "--json")
    Path("made.json").write_text(made.out)
    layout = read_layout("made.board")
    assert (layout, layout.shape) == (read_layout("made.json"), rules.shape)
    played = cli("play", "--board", "made.board", "--agents", "solver").out
    assert "Won after" in played
    assert ": 0 guesses" in played
    settings = {**link.rule_settings(rules), "board": link.write_board(layout)}
    setup = link.read_setup(settings, PRESETS)
    assert (setup.rules, setup.layout.mines) == (rules, layout.mines)
    assert "use .board" in cli("generate", *options, "--output", "made.mbf").err


def test_every_player_plays_in_each_world_or_says_why_not(cli, board):
    options = (*board[0], "--seeds", 2, "--jobs", 1, "--json")
    agents = [n for n, p in PLAYERS.items() if p.build and n != "llm"]
    results = cli("compare", *options, "--agents", ",".join(agents)).json()["results"]
    assert len(results) == len(agents)
    every_world = ("--agents", "solver", "--world", "kind,adversarial,no_guess")
    worlds = cli("compare", *options, *every_world).json()
    assert [each["win_rate"] for each in worlds["results"]][::2] == [1, 1]


def test_a_rule_file_holds_a_shape_or_names_its_file(board, tmp_path):
    rules = board[1]
    assert parse_rules(format_rules(rules)) == rules
    (folder := tmp_path / "levels").mkdir()
    (folder / "Cells.json").write_text(rules.shape)
    (folder / "own.toml").write_text('shape = "Cells.json"\nsize = "5x5"\nmines = 5')
    assert load_rules(folder / "own.toml") == rules


def test_a_long_shape_still_fits_in_a_rule_file():
    polygons = Rules(16, 16, 0, shape="triangle").grid.polygons
    rules = Rules(shape=Shape.drawn({str(c): {"polygon": p} for c, p in polygons.items()}))
    assert parse_rules(format_rules(rules)) == rules


def test_the_page_is_sent_each_cell_s_polygon_and_neighbours(board):
    cells = board_json.shape(rules := board[1])["tiling"]["cells"]
    assert {c["name"]: c["neighbors"] for c in cells} == {
        str(cell): list(map(str, around)) for cell, around in rules.grid.neighbors.items()
    }
    assert {len(c["polygon"]) for c in cells} <= {3, 4, 6}


def test_a_gymnasium_episode_keeps_its_array_and_masks_the_holes(board):
    env = MinesweeperEnv(rules := board[1])
    (seen, info), ended = env.reset(seed=3), False
    while not ended:
        holes = (seen == HOLE).ravel()
        assert env.observation_space.contains(seen)
        assert holes.sum() == 25 - rules.area
        assert not info["action_mask"].reshape(2, 25)[:, holes].any()
        seen, _, ended, _, info = env.step(info["action_mask"].argmax())
        assert info["legal"]


def test_spread_and_the_search_stay_on_their_shape(cli):
    Path("hex.toml").write_text('shape = "hex without A1"\nsize = "5x5"\nmines = 5')
    common = ("--rules", "hex.toml", "--seeds", 4, "--jobs", 1, "--json")
    spread = cli("spread", *common).json()
    assert spread["plain"]["spread"] == spread["spread"]
    found = cli("evolve", *common, "--archive", "a.db", "--iterations", 2).json()
    assert {e["rules"]["shape"] for e in found["entries"] + found["rejected"]} == {"hex without A1"}


@pytest.mark.parametrize("shape", ["square", "hex"])
def test_totals_are_printed_by_their_lines_and_read_back(shape):
    clues = ["row 2 holds 2 apart", "row 3 holds 0", *["column C holds 1"] * (shape == "square")]
    layout = Layout.from_rows(["...", "*.*", "..."], shape=shape).marked(clues)
    view = Game(layout.board, layout=layout).view()
    printed = draw_board(view, ASCII).plain
    assert "# # #  = -2-\n3 # # #  = 0\n" in printed
    assert ("\n=     1\n" in printed) == (shape == "square")
    read = parse_position(printed, mines=2)
    assert (read.rules.grid, read.clues) == (view.rules.grid, view.clues)
