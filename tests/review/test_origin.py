import json
from dataclasses import replace
from pathlib import Path

import pytest
from oracles import shrunk
from recorder import record_replay

from proofsweeper import BadInput, Layout, Move, Rules
from proofsweeper.game.presets import PRESETS
from proofsweeper.lab.audits import audit_all
from proofsweeper.play import saved
from proofsweeper.play.match import Match
from proofsweeper.play.session import Session
from proofsweeper.play.setup import Setup
from proofsweeper.play.worlds import World
from proofsweeper.review.audit import audit_record
from proofsweeper.review.audit_wording import word_verdict
from proofsweeper.review.origin import origin_objections
from proofsweeper.review.replay_files import read_replay
from proofsweeper.review.verify import verify

FIXTURES = Path(__file__).parents[1] / "fixtures"
WORLDS = ["random", "no_guess", "kind", "adversarial", "kind:0.5"]


def played(setup, agent="random"):
    match = Match(setup)
    match.finish(match.referee.seat(agent))
    return match.record()


def is_caught(record, **edit):
    """Whether the edited save is refused, or has a wrong claim."""
    try:
        edited = saved.loads(json.dumps(json.loads(saved.dumps(record)) | edit))
    except BadInput:
        return True
    return any(objection.wrong for objection in origin_objections(edited))


@pytest.mark.parametrize("name", PRESETS)
def test_an_edited_seed_is_caught(name):
    record = played(Setup(shrunk(PRESETS[name].rules, 8, 8, 9), 2))
    assert [is_caught(record, seed=seed) for seed in (2, 3, 0)] == [False, True, True]


@pytest.mark.parametrize("seed", range(3))
def test_an_edited_world_is_caught_unless_the_game_is_the_same_there(seed):
    games = {name: played(Setup(Rules(6, 6, 6), seed, World.parse(name))) for name in WORLDS}
    for record in games.values():
        for name, there in games.items():
            differs = replace(there, setup=record.setup) != record
            assert is_caught(record, world=name) == differs


def test_an_edited_certificate_is_caught():
    record = played(Setup(seed=1, world=World("no_guess")))
    whole = list(map(str, record.certificate))
    edits = (whole, whole[:-1], whole[::-1], [*whole, whole[0]])
    assert [is_caught(record, certificate=each) for each in edits] == [False, True, True, True]


def test_every_front_end_hears_of_an_edited_seed():
    record = replace(played(Setup(seed=1)), setup=Setup(seed=2))
    expected = ["WRONG at move 1: seed 2 lays other mines in the random world."]
    assert list(map(str, verify(record).objections)) == expected
    assert list(map(str, audit_record(record, check_claims=True).objections)) == expected


def test_a_replay_that_was_saved_with_seed_0_is_only_unconfirmed():
    record = played(Setup(seed=1))
    entries = tuple(replace(entry, player="someone") for entry in record.entries)
    (objection,) = origin_objections(replace(record, setup=Setup(), entries=entries))
    assert not objection.wrong


def test_a_replay_keeps_its_mines_when_every_move_is_taken_back():
    layout = Layout.from_rows(["...*.", ".....", "*....", "...*."])
    replay = read_replay(record_replay(layout, map(Move.reveal, ["A1", "A4", "D1"])))
    record = saved.loads(saved.dumps(verify(replay.record).record))
    assert not verify(record).objections
    session = Session.resume(record)
    while session.can_undo:
        session.undo()
    session.propose(Move.reveal("E4"))
    assert session.record().mines == layout.mines


def test_a_win_with_aid_is_no_plain_win(tmp_path):
    undone = saved.loads((FIXTURES / "game-v1-won-after-undo.json").read_text())
    plain = replace(undone, undone=())
    games = {
        "a-plain": plain,
        "b-seen-at-the-end": plain.with_mines_seen(len(plain.entries)),
        "c-undone": undone,
        "d-seen": plain.with_mines_seen(0).with_mines_seen(3),
    }
    for name, record in games.items():
        (tmp_path / f"{name}.json").write_text(saved.dumps(record))
        assert saved.loads(saved.dumps(record)) == record
    cheat = record_replay(Layout.from_rows(["..*"]), [Move.reveal("A1")], 2)
    (tmp_path / "e-cheat.evf").write_bytes(cheat)

    audits = audit_all(tmp_path)
    report, summary = audits.to_json(), audits.to_json()["summary"]
    aids = [None, None, "taking back 1 move", "seeing the mines", "turning on cheats"]
    assert [game["aid"] for game in report["games"]] == aids
    assert (summary["won"], summary["won_with_aid"], summary["luck"]["games"]) == (2, 3, 2)
    assert word_verdict(list(audits.games.values())[3]).startswith("Won after seeing the mines,")
