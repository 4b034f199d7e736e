from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import cases, consistent_layouts, game_on, risks_over, touching, wander

from proofsweeper import (
    Cell,
    Game,
    ImpossiblePosition,
    Move,
    Rules,
    analyze,
    parse_position,
)
from proofsweeper.game.cells import names
from proofsweeper.reasoning import backend
from proofsweeper.reasoning.analysis import Reasoner
from proofsweeper.reasoning.notation import percent, risk_from_json, risk_to_json, short

POSSIBLE = [case for case in cases("positions") if case["layouts"] != "0"]


def position(header, *rows):
    return parse_position("\n".join([header, *rows]))


def test_the_corner_one():
    analysis = analyze(position("9x9x10", "1" + "H" * 8, *["H" * 9] * 8))
    assert analysis.layouts == 483_967_678_425
    assert analysis.risk("I1") == Fraction(56_567_650_725, 483_967_678_425) == Fraction(9, 77)
    assert str(analysis.best) == "I1"


@pytest.mark.parametrize("case", POSSIBLE, ids=lambda case: case["name"])
def test_each_back_end_gives_the_known_answers_by_itself(case, each_backend):
    analysis = analyze(parse_position(case["position"]))
    assert names(analysis.safe) == case["safe"].split()
    assert names(analysis.mines) == case["mines"].split()
    assert analysis.layouts == int(case["layouts"])
    assert {name: str(analysis.risk(name)) for name in case["risk"]} == case["risk"]
    for cell, chance in analysis.chances.items():
        assert chance == pytest.approx(analysis.risk(cell), abs=1e-9)


@pytest.mark.parametrize("name", ["expert", "large-60x35", "wide-frontier"])
def test_the_back_ends_agree_on_public_positions(public, name):
    view = parse_position((public / "positions" / f"{name}.mine").read_text())
    with backend.using("python"):
        exact = analyze(view)
    with backend.using("kernel"):
        fast = analyze(view)
    assert (fast.safe, fast.mines, fast.best) == (exact.safe, exact.mines, exact.best)
    assert fast.chances == pytest.approx(exact.chances, abs=1e-9)


@st.composite
def small_positions(draw):
    """Numbers from a real layout, but with any total and now and then one number changed."""
    width, height = draw(st.integers(1, 5)), draw(st.integers(1, 3))
    cells = list(product(range(height), range(width)))
    mines = draw(st.sets(st.sampled_from(cells), max_size=5))
    symbols = [
        draw(st.sampled_from("HHF" if cell in mines else f"HF{n}{n}{n}"))
        for cell in cells
        for n in [sum(touching(cell, mine) for mine in mines)]
    ]
    if draw(st.integers(0, 9)) == 0:
        symbols[draw(st.integers(0, len(cells) - 1))] = str(draw(st.integers(0, 3)))
    total = min(len(cells), len(mines) + draw(st.sampled_from([0, 0, 0, 1])))
    rows = ["".join(symbols[at : at + width]) for at in range(0, len(cells), width)]
    return position(f"{width}x{height}x{total}", *rows)


@settings(max_examples=300)
@given(small_positions(), st.sampled_from(["python", "kernel"]))
def test_counts_equal_brute_force_and_include_the_single_number_rules(view, name):
    layouts = list(consistent_layouts(view))
    with backend.using(name):
        if not layouts:
            with pytest.raises(ImpossiblePosition):
                analyze(view)
            return
        analysis = analyze(view)
    risks = risks_over([(mines, 1) for mines in layouts], view.closed)
    assert analysis.layouts == len(layouts)
    assert {cell: analysis.risk(cell) for cell in view.closed} == risks
    assert analysis.safe == {cell for cell, risk in risks.items() if risk == 0}
    assert analysis.mines == {cell for cell, risk in risks.items() if risk == 1}
    safe, mines = analysis.by_single_numbers
    assert all(risks[cell] == 0 for cell in safe)
    assert all(risks[cell] == 1 for cell in mines)

    some = view.closed[::2]
    hit = sum(not layout.isdisjoint(some) for layout in layouts)
    assert analysis.risk_of_any(some) == Fraction(hit, len(layouts))


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (("5x1x3", "H1H1H"), "total of 3: this position needs 1 to 2"),
        (("3x2x1", "1H0", "0H0"), r"\(1\) and .*\(0\) contradict"),
        (("9x2x4", "1HHHHHH1H", "HHHH8HHHH"), r": E2 \(8\) cannot be satisfied"),
        (("7x2x3", "HH2HHH1", "HH4HHHH"), r": C1 \(2\) and C2 \(4\) contradict"),
    ],
)
def test_an_impossible_position_names_its_cause(rows, cause, each_backend):
    with pytest.raises(ImpossiblePosition, match=cause):
        analyze(position(*rows))


@pytest.mark.parametrize("seed", range(5))
def test_following_a_game_equals_starting_afresh(seed):
    game, reasoner, earlier = Game(Rules(health=3), seed), Reasoner(), []
    for _ in wander(game, seed):
        followed, fresh = reasoner.analyze(game.view()), analyze(game.view())
        assert followed.next_safe() in (fresh.safe or [None])
        assert followed.chances == pytest.approx(fresh.chances)
        earlier.append((followed, fresh))
    for stale, fresh in earlier:
        assert stale.layouts == fresh.layouts


def test_the_first_click_is_proved_only_if_mines_are_laid_after_it():
    assert analyze(Game().view()).risk("E5") == 0
    assert analyze(game_on("..*.").view()).risk("A1") == Fraction(1, 4)


def test_a_flag_is_never_evidence():
    game = game_on(".*", "..", moves="a1")
    before = analyze(game.view()).chances
    game.apply(Move.flag("A2"))
    assert analyze(game.view()).chances == before == dict.fromkeys(before, pytest.approx(1 / 3))


def test_an_exploded_mine_is_evidence():
    assert analyze(game_on(".*", "..", moves="a1, b1", health=2).view()).safe == {
        Cell(1, 0),
        Cell(1, 1),
    }


def test_long_numbers_are_shortened_in_text_and_whole_in_json():
    risk = Fraction(10**5000 + 1, 3 * 10**5000)
    assert short(123 * 10**4998) == "about 1.23e5000 (5,001 digits)"
    assert risk_from_json(risk_to_json(risk)) == risk
    assert [percent(Fraction(n, 10**6)) for n in (1, 10**6 - 1)] == ["<0.1%", ">99.9%"]
