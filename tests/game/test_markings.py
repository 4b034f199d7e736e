"""Clues of the board, cells that show `?` and binding flags, against brute force."""

import json
import random
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, groupby

import pytest
from oracles import risks_over, shrunk

from proofsweeper import (
    BadInput,
    BoardClue,
    Cell,
    Game,
    IllegalMove,
    Layout,
    Move,
    Rules,
    analyze,
    check_argument,
    load_game,
    parse_position,
    save_game,
)
from proofsweeper.formats.known import parse_board
from proofsweeper.formats.layout_file import format_layout
from proofsweeper.game.presets import PRESETS
from proofsweeper.models.prompt import prompt
from proofsweeper.play.from_position import play_on
from proofsweeper.play.hint import hint, must_guess
from proofsweeper.play.referee import Referee
from proofsweeper.play.session import Session
from proofsweeper.play.setup import Setup
from proofsweeper.play.worlds import World
from proofsweeper.review.audit import audit_record
from proofsweeper.web.api import link
from proofsweeper.web.api.entry import Api

ROWS = ["*..*", ".*..", "...*"]
LINES = [
    "row 1 holds 2 apart",
    "column B holds 1",
    "diagonal A1 to C3 holds 2 together @ -0.5 -0.5 -45.0",
    "dark red region holds 1: C2 D2 D3",
    "silent: B1 A3",
]
HIDDEN = ["flags are binding", "around A2 holds 2 apart", "near D3 holds 1: C1 D1", "flagged: A1"]


def marked(*lines, given=()):
    return Layout.from_rows(ROWS, given=given).marked(lines)


def runs(cells, mines):
    return sum(mined for mined, _ in groupby(cell in mines for cell in cells))


def fits(view, mines):
    """On squares, where a ring runs by sides: in one piece if all but one join an earlier one."""
    for cell in view.labels.keys() - view.silent - view.exploded:
        if len(mines.intersection(view.neighbors(cell))) != int(view.labels[cell]):
            return False
    for clue in view.clues:
        held = mines.intersection(clue.cells)
        pieces = runs(clue.cells, mines)
        if clue.kind == "around":
            sides = sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in combinations(held, 2))
            pieces = len(held) - sides
        if len(held) != clue.mines or clue.together not in (None, pieces <= 1):
            return False
    return not view.flags_bind or view.flags <= mines


def check_against_brute_force(view):
    hidden = view.rules.mines - len(view.exploded)
    every = (view.exploded.union(mines) for mines in combinations(view.closed, hidden))
    expected = risks_over(((mines, 1) for mines in every if fits(view, mines)), view.closed)
    analysis = analyze(view)
    assert {cell: analysis.risk(cell) for cell in view.closed} == expected
    assert analysis.safe | analysis.mines == {c for c in expected if expected[c] in (0, 1)}
    for cell in analysis.safe | analysis.mines:
        assert check_argument(view, analysis.proof(cell).argument)[str(cell)] == expected[cell]


def random_layout(chance):
    rules = Rules(4, 3, 4)
    grid, mines = rules.grid, frozenset(chance.sample(rules.grid.cells, 4))
    safe = sorted(set(grid.cells) - mines)
    ring, *silent = chance.sample(safe, 4)
    clues = [
        BoardClue("row", chance.choice(grid.lines["row"]), together=True),
        BoardClue("column", chance.choice(grid.lines["column"])),
        BoardClue("region", tuple(sorted(chance.sample(grid.cells, 5))), colour="red"),
        BoardClue("around", grid.neighbors[ring], together=True, at=ring),
        BoardClue("near", tuple(sorted(chance.sample(grid.cells, 4))), at=min(mines)),
    ]
    blank = Layout.of(rules, mines)
    true = tuple(clue.true_of(mines, grid) for clue in clues)
    binds = chance.random() < 0.6
    markings = replace(blank.markings, clues=true, silent=frozenset(silent), flags_bind=binds)
    return replace(blank, markings=markings)


@pytest.mark.parametrize("seed", range(8))
def test_each_view_and_its_text_have_the_risks_of_brute_force(seed, each_backend):
    chance = random.Random(seed)
    game = Game(Rules(health=20), layout=random_layout(chance))
    while not game.outcome:
        check_against_brute_force(view := game.view())
        again = parse_position(str(view), mines=4)
        assert (again.clues, again.silent) == (view.clues, view.silent)
        assert analyze(again).chances == pytest.approx(analyze(view).chances)
        game.apply(chance.choice([Move.reveal, Move.flag])(chance.choice(view.revealable)))
        if not game.view().revealable:
            break


@pytest.mark.parametrize("length", [5, 12])
@pytest.mark.parametrize("together", [True, False])
def test_the_constraints_of_a_line_allow_just_its_patterns(length, together):
    grid = Rules(length, 1, 0).grid
    for count in 2, 3, length - 1:
        said = list(BoardClue("row", grid.cells, count, together).constraints(grid))
        for size in count - 1, count:
            for mines in map(frozenset, combinations(grid.cells, size)):
                allowed = size == count and (runs(grid.cells, mines) == 1) == together
                assert all(each.weight(mines) for each in said) == allowed


def test_a_long_line_is_one_clue_for_levels():
    view = parse_position("#" * 13 + "\nrow 1 holds 7 together", mines=7)
    proof = analyze(view).proof("G1")
    assert (analyze(view).mines, proof.level) == ({Cell.of("G1")}, 1)
    assert check_argument(view, proof.argument) == {"G1": True}


def test_a_proof_names_the_clue():
    view = parse_position("####\n####\n####\nRow 3 holds 4 mines", mines=5)
    assert analyze(view).proof("A3").reason.startswith("row 3 holds four mines")


def test_a_view_holds_nothing_that_is_still_hidden():
    game = Game(layout=marked(*LINES, *HIDDEN))
    assert [clue.at for clue in game.view().clues if clue.at] == []
    assert not game.view().silent and "near" not in prompt(game.view())
    game.apply(Move.reveal("A3"))
    assert dict(game.view().labels) == {Cell.of("A3"): "?"}
    game.apply(Move.flag("D3"))
    assert "near D3 holds 1: C1 D1" in prompt(game.view())
    assert "row 1 holds 2 apart: A1 B1 C1 D1" in prompt(game.view())


def test_a_binding_flag_stays_or_costs_a_life():
    game = Game(Rules(health=2), layout=marked(*HIDDEN))
    game.apply(Move.flag("D3"))
    with pytest.raises(IllegalMove, match="its flag stays"):
        game.apply(Move.unflag("D3"))
    game.apply(Move.flag("C1"))
    view = game.view()
    assert (view.health, view.labels[Cell.of("C1")], len(view.flags)) == (1, "2", 2)
    game.apply(Move.flag("C2"))
    assert game.outcome == "lost"


def test_no_guess_is_forced_while_a_flag_may_show_a_number():
    lines = "flags are binding", "column A holds 1", "near A1 holds 0: B1"
    setup = Setup(layout=Layout.from_rows(["*.*"]).marked(lines))
    referee = Referee(setup)
    assert must_guess(referee.analysis).startswith("Not yet")
    assert "guess" not in hint(referee.analysis).text
    for gamble in Move.flag("B1"), Move.reveal("C1"):
        referee = Referee(setup)
        assert referee.play(referee.seat("you", True), gamble).steps[0].move == Move.flag("A1")
    referee = Referee(setup)
    assert referee.play(referee.seat("you"), Move.flag("C1")).guess


def test_an_audit_takes_an_unproved_binding_flag_for_a_guess():
    layout = Layout.from_rows(["*.*."]).marked(["flags are binding", "column A holds 1"])
    session = Session(Setup(layout=layout))
    session.propose(Move.flag("B1"))
    report = audit_record(session.record(), check_claims=True)
    (move,) = report.moves
    assert (move.grade, move.risk, str(move.best)) == ("needless guess", Fraction(2, 3), "A1")
    assert (report.lost_to, report.objections) == ("mistake", ())


def test_markings_come_back_from_every_store(tmp_path):
    layout = marked(*LINES, *HIDDEN, 'caption: "[real] \\u001b[2J <b>"', given=["A2"])
    assert layout.markings.caption == ("[real] ?[2J <b>",)
    assert parse_board(format_layout(layout, tmp_path / "a.board")).layout == layout
    settings = {"size": "4x3", "mines": "4", **link.layout_settings(layout)}
    assert link.read_setup(settings, PRESETS).layout == layout
    game = Game(layout=layout)
    game.apply(Move.flag("D3"))
    save_game(game, tmp_path / "game.json")
    assert load_game(tmp_path / "game.json").view() == game.view()
    assert play_on(game.view(), 1).scene.view.markings == game.view().markings
    with pytest.raises(BadInput, match="holds only mines"):
        format_layout(layout, tmp_path / "a.mbf")


def test_an_earlier_board_has_only_the_clues_of_its_time():
    session = Session(Setup(layout=marked(*LINES, *HIDDEN)))
    before = session.scene.view
    session.propose(Move.flag("D3"))
    assert session.board_before(1).markings == before.markings != session.scene.view.markings


def test_the_page_is_told_where_each_clue_is_drawn():
    settings = {"size": "4x3", "mines": "4", **link.layout_settings(marked(*LINES))}
    answer = json.loads(Api()(json.dumps({"op": "new", "settings": settings})))
    row, column, diagonal, region = answer["scene"]["board"]["clues"]
    assert (row["text"], diagonal["text"], region["colour"]) == ("-2-", "{2}", "dark red")
    assert -1 < row["place"]["x"] < 0 and (row["place"]["y"], row["place"]["turn"]) == (0.5, 0)
    assert -1 < column["place"]["y"] < 0 and column["place"]["x"] == 1.5
    assert diagonal["place"] == {"x": -0.5, "y": -0.5, "turn": -45}


@pytest.mark.parametrize("world", ["kind", "adversarial"])
def test_a_world_keeps_the_clues_true(world):
    layout, redrawn = marked("row 1 holds 2 apart", "column B holds 1", "silent: B1 A3"), 0
    for seed in range(6):
        referee = Referee(Setup(Rules(health=9), seed, World(world), layout=layout))
        for turn in referee.run(referee.seat("random")):
            redrawn += turn.layout is not None
            assert fits(referee.view, referee.game.board.mines())
    assert redrawn
    with pytest.raises(BadInput, match="cannot be honest"):
        Setup(world=World(world), layout=marked(*HIDDEN))


@pytest.mark.parametrize("name", PRESETS)
def test_no_proof_is_wrong_under_any_preset(name):
    rules = shrunk(replace(PRESETS[name].rules, first_click="safe"), 5, 5, 5)
    mines = Game(rules, 3).deal(first := rules.grid.cells[0])
    row = rules.grid.lines["row"][2]
    silent = " ".join(map(str, rules.grid.cells[::3]))
    lines = f"row 3 holds {len(mines.intersection(row))}", f"silent: {silent}"
    setup = Setup(rules, layout=Layout.of(rules, mines, first).marked(lines))
    if rules.mechanics.mine_behavior.moves_mines:
        with pytest.raises(BadInput, match="would not stay true"):
            Referee(setup)
        return
    referee = Referee(setup)
    for turn in referee.run(referee.seat("solver")):
        assert turn.analysis.mines <= mines and mines.isdisjoint(turn.analysis.safe)
    assert referee.view.labels[first] == "?"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("row 1 holds 3", "row 1 is marked 3, but holds 2 mines"),
        ("row 1 holds 2 together", "but holds 2 mines apart"),
        ("row 2 holds 1 apart", "two mines or more"),
        ("row 9 holds 1", "no such line"),
        ("row 1 holds 99999", "no room"),
        ("row 1 holds 1: A1 B1", "not the cells of row 1"),
        ("red region holds 1: A1 Z9", "Z9, which is not on the board"),
        ("red region holds 1: A1 A1", "each named once"),
        ("red region holds 1 together: A1 B1", "only a line, or a ring"),
        ("row one holds two", "cannot read"),
        ("flagged: A1", "only where flags are binding"),
        ("silent: Q7", "not on the board"),
    ],
)
def test_a_bad_marking_is_refused_with_its_cause(line, cause):
    with pytest.raises(BadInput, match=cause):
        marked(line)


def test_clues_that_clash_are_named():
    with pytest.raises(Exception, match=r"row 1.*column A|column A.*row 1"):
        analyze(parse_position("##\n##\n##\nrow 1 holds 2\ncolumn A holds 0", mines=3))
