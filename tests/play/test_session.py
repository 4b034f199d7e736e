from dataclasses import replace

import pytest

from proofsweeper import BadInput, Cell, IllegalMove, Layout, Move, Rules
from proofsweeper.game.presets import PRESETS, adjust
from proofsweeper.play import saved
from proofsweeper.play.record import Undo
from proofsweeper.play.session import Gesture, Session
from proofsweeper.play.setup import Setup
from proofsweeper.play.worlds import World

CROWDED = Rules(7, 7, 12, health=4)
GAMES = [
    ("random", Setup(CROWDED, world=World("kind", 0.5))),
    ("rules", Setup(CROWDED, world=World("adversarial", 0.3))),
    ("pafg", Setup(CROWDED, start=Cell(3, 3))),
    ("gated", Setup(adjust(PRESETS["drifting"].rules, {"size": "6x6", "health": 3}))),
    ("solver", Setup(world=World("no_guess"))),
]


def played(session, turns=999):
    for _ in range(turns):
        if session.can_advance:
            session.advance()
    return session


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("player", "setup"), GAMES)
def test_a_loaded_game_and_an_undone_one_go_on_as_if_never_stopped(player, setup, seed):
    setup = replace(setup, seed=seed)
    expected = played(Session(setup, player)).save()

    loaded = Session.resume(saved.loads(played(Session(setup, player), 3).save()))
    loaded.hand_to(player)
    assert played(loaded).save() == expected

    undone = played(Session(setup, player), 5)
    marks = [undone.undo() for _ in range(2)]
    record = played(undone).record()
    assert saved.dumps(replace(record, undone=())) == expected
    assert [mark.move for mark in record.undone] == [mark.move for mark in marks]


def test_undo_is_marked_in_the_saved_game():
    session = Session(Setup(seed=6))
    for move in ("e5", "f a1", "b5"):
        session.propose(Move.parse(move))
    session.undo()
    session.undo()
    marks = (Undo(1, Move.reveal("B5"), hit=True), Undo(1, Move.flag("A1"), hit=False))
    assert saved.loads(session.save()).undone == marks
    assert session.scene.summary.endswith("2 moves taken back.")
    with pytest.raises(BadInput, match="after move 9, of 1"):
        saved.loads(session.save().replace('"after": 1', '"after": 9'))


def test_taking_back_the_first_click_takes_up_the_mines():
    session = Session(Setup(seed=6))
    session.propose(Move.reveal("E5"))
    session.undo()
    assert session.record().mines is None
    session.propose(Move.reveal("B5"))
    assert not session.scene.view.exploded


@pytest.mark.parametrize(
    ("clue", "chords"), [("count-mines", True), ("distance", False), ("count-flags", False)]
)
def test_a_click_chords_only_where_the_label_is_a_count(clue, chords):
    rules = Rules(clue=clue, reveal="single")
    session = Session(Setup(rules, layout=Layout.from_rows(["*..", "...", "..*"])))
    session.propose(Move.flag("A1"))
    session.propose(Move.reveal("B1"))
    assert session.scene.view.labels[Cell.of("B1")] == "1"
    move = session.meaning(Gesture.OPEN, Cell.of("B1"))
    assert move == (Move.chord("B1") if chords else None)


def test_a_fixed_first_click_stays():
    with pytest.raises(IllegalMove, match="no move to take back"):
        played(Session(Setup(start=Cell(4, 4)))).undo()


def test_undo_is_typed_and_shown_again_in_a_replay(cli, tmp_path):
    run = cli("play", "--you", "--record", tmp_path / "game", stdin="c5\nf a2\nundo\na1\n")
    assert "Took back flag A2." in run.out
    lines = cli("play", "--replay", tmp_path / "game").out.splitlines()
    assert [line.split()[:2] for line in lines[1:4]] == [
        ["1", "PROVED"],
        ["UNDONE", "flag"],
        ["2", "PROVED"],
    ]
