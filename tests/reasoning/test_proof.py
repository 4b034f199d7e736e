import pytest

from proofsweeper import Game, Move, Rules, analyze, load_rules, parse_position
from proofsweeper.game.cells import names
from proofsweeper.play.hint import hint, hint_steps, must_guess
from proofsweeper.reasoning.arguments.cards import cards


def position(text):
    return analyze(parse_position(text.replace(" ", "\n")))


@pytest.mark.parametrize(
    ("board", "cell", "basis", "level", "clues", "reason"),
    [
        ("3x1x1 0HH", "B1", "number", 1, "A1", "A1 shows 0"),
        ("3x1x1 1HH", "B1", "number", 1, "A1", "the 1 on A1 has room only on B1"),
        ("5x1x2 1H1HH", "D1", "number", 1, "C1", "the 1 on C1 has its mine on B1"),
        ("5x2x3 11HHH HHHHH", "C2", "numbers", 2, "A1 B1", "the 1 on A1 has one mine among A2 and"),
        (
            "4x1x1 H1HH",
            "D1",
            "total",
            4,
            "B1",
            "the 1 on B1 has one mine among A1 and C1. One mine",
        ),
        ("3x1x1 1FH", "C1", "total", 1, "", "no mine is still to place"),
        ("3x1x1 1HH", "C1", "total", 1, "", "the counter shows 1, and B1 is a mine with no flag"),
    ],
)
def test_a_proof_gives_the_easiest_reason(board, cell, basis, level, clues, reason, each_backend):
    proof = position(board).proof(cell)
    assert (proof.basis, proof.level, names(proof.clues)) == (basis, level, clues.split())
    assert proof.reason.startswith(reason)


@pytest.mark.parametrize(
    ("board", "cell", "pattern"),
    [
        ("5x2x3 11HHH HHHHH", "C2", "1-1"),
        ("8x3x6 HHHHHHHH H212212H H100001H", "A1", "1-2"),
        ("5x2x2 HHHHH 11211", "B1", "1-2-1"),
        ("4x2x2 HHHH 1221", "B1", "1-2-2-1"),
        ("4x3x4 HHHH 2332 H11H", "B1", "1-2-2-1"),
        ("5x4x3 HHHHH HH1HH 11111 00000", "C1", "1-1 at a hole"),
        ("4x1x1 H1HH", "D1", "counting mines"),
    ],
)
def test_a_pattern_has_the_name_that_players_give_it(board, cell, pattern):
    proof = position(board).proof(cell)
    assert proof.pattern == pattern
    assert any(pattern in card.text for card in cards(proof))


@pytest.mark.parametrize(
    ("board", "cell", "ending"),
    [
        ("5x2x3 11HHH HHHHH", "C2", "That mine must lie among A2 and B2, so C2 is safe"),
        ("4x2x2 HHHH 1221", "C1", "Only one of those can lie among A1 and B1, so C1 is a mine"),
        ("4x1x1 H1HH", "D1", "Outside the group, that leaves no mine for D1, so D1 is safe"),
    ],
)
def test_a_step_takes_its_groups_in_turn_and_then_says_how_they_join(board, cell, ending):
    (card,) = cards(position(board).proof(cell))
    assert " ".join(beat.text for beat in card.beats) == card.text
    assert [len(beat.groups) for beat in card.beats] == [1, 2, 2]
    assert [bool(beat.settled) for beat in card.beats] == [False, False, True]
    assert card.beats[-1].text.startswith(ending)


def test_many_groups_are_taken_from_the_total_in_one_step():
    proof = position("34x1x8 " + "H1HH" * 8 + "HH").proof("AH1")
    assert (proof.length, len(proof.argument[-1].sources)) == (1, 9)


def test_the_steps_for_a_flagged_mine_are_folded_away():
    bare, flagged = (position(board) for board in ("5x1x2 1H1HH", "5x1x2 1F1HH"))
    assert len(cards(bare.proof("D1"), bare.view.flags)) == 2
    assert len(cards(flagged.proof("D1"), flagged.view.flags)) == 1


def test_a_hint_offers_a_mine_if_that_is_the_easiest_step_and_then_goes_on():
    assert hint(position("5x1x2 1H1HH")).text.startswith("B1 is a mine")
    assert hint(position("5x1x2 1F1HH")).text.startswith("D1 is safe")


def test_a_hint_has_the_level_of_the_step_that_is_left():
    analysis = position("5x2x2 HFHFH 11211")
    assert "(level 1)" in hint_steps(analysis)[0].text
    assert analysis.level("A1") == 2


def test_a_proof_says_when_a_label_was_shown():
    game, past = Game(load_rules("ranked"), 1), 0
    game.apply(Move.reveal("H8"))
    for _ in range(12):
        view, analysis = game.view(), analyze(game.view())
        for cell in sorted(analysis.safe)[:6]:
            for step in analysis.proof(cell).argument:
                if step.kind == "clue" and step.label != view.labels[step.at]:
                    past += 1
                    assert step.text.startswith("After move ")
        game.apply(Move.reveal(analysis.best))
    assert past


@pytest.mark.parametrize("seed", range(12))
def test_where_flags_win_and_can_be_tried_the_hints_win_for_certain(seed):
    game = Game(Rules(4, 3, 3, win="flag-all-mines"), seed)
    game.apply(Move.reveal("A1"))
    while not game.outcome:
        analysis = analyze(game.view())
        assert must_guess(analysis).startswith("No") or analysis.layouts > 20
        if not must_guess(analysis).startswith("No"):
            game.apply(Move.reveal(min(set(game.view().revealable) - game.board.mines())))
            continue
        advice = hint(analysis)
        if advice.cell in game.view().flags:
            game.apply(Move.unflag(advice.cell))
        else:
            safe = advice.cell in analysis.safe
            game.apply(Move.reveal(advice.cell) if safe else Move.flag(advice.cell))
    assert game.outcome == "won"
