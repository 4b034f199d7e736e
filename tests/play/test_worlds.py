from collections import Counter

import pytest
from oracles import consistent_layouts, finished, game_on, touching
from scipy.stats import chisquare

from proofsweeper import BadInput, BudgetExceeded, Cell, Game, Layout, Move, Rules, analyze
from proofsweeper.game.chance import Purpose, Stream
from proofsweeper.play.referee import Referee
from proofsweeper.play.setup import Setup
from proofsweeper.play.worlds import World, redraw
from proofsweeper.puzzles.no_guess import certificate, find_no_guess


@pytest.mark.parametrize("world", ["adversarial", "kind", "kind:0.5", "adversarial:0.5"])
@pytest.mark.parametrize(
    "changes", [{}, {"clue": "parity", "reveal": "ripple"}, {"clue": "ranked"}], ids=str
)
def test_a_redrawn_layout_would_have_given_the_same_game(world, changes):
    rules, redraws = Rules(6, 6, 7, health=3, **changes), 0
    for seed in range(12):
        referee = Referee(Setup(rules, seed, World.parse(world)))
        for turn in referee.run(referee.seat("random")):
            if turn.layout and turn.analysis.view.history:
                redraws += 1
                again = Game(rules)
                again.lay(turn.layout)
                for step in referee.view.history:
                    assert again.apply(step.move) == step
    assert redraws > 3


@pytest.mark.parametrize("mode", ["adversarial", "kind"])
def test_lazy_worlds_keep_their_word_and_their_layout_when_it_suits(mode):
    for seed in range(25):
        referee = Referee(Setup(Rules(6, 6, 7, health=4), seed, World(mode)))
        player = referee.seat("random")
        first = referee.step(player)
        assert first.layout == Game(Rules(6, 6, 7), seed).deal(first.proposal.cell)
        mines = first.layout
        for turn in referee.run(player):
            cell = turn.proposal.cell
            risk, hit = turn.analysis.risk(cell), cell in referee.view.exploded
            assert hit == (risk > 0 if mode == "adversarial" else risk == 1)
            assert (turn.layout is None) == (hit == (cell in mines))
            mines = turn.layout or mines


@pytest.mark.parametrize(
    ("mode", "click", "mined"), [("kind", "C1", False), ("adversarial", "D2", True)]
)
def test_redraws_are_uniform(mode, click, mined):
    game = game_on("..*..", "*...*", ".....", moves="b2, e1")
    analysis, cell, stream = analyze(game.view()), Cell.of(click), Stream(0, Purpose.WORLD)
    fitting = [mines for mines in consistent_layouts(game.view()) if (cell in mines) == mined]
    seen = Counter(redraw(mode, analysis, game.board.mines(), (cell,), stream) for _ in range(1500))
    assert seen.keys() == set(fitting)
    assert chisquare(list(seen.values())).pvalue > 0.001


def test_a_kind_chord_spares_every_cell_that_it_can():
    layout = Layout.from_rows([".*.", "...", "..*"], "A1")
    referee = Referee(Setup(world=World("kind"), layout=layout))
    for move in ("a1", "f a2", "c a1"):
        referee.play(referee.seat("you"), Move.parse(move))
    assert not referee.view.exploded
    assert Cell.of("A2") in referee.game.board.mines()


def test_a_mixture_tosses_its_coin_at_every_reveal():
    rules = Rules(3, 1, 1)  # After the middle cell, the last move is an even guess.
    world, start = World("kind", 0.5), Cell(0, 1)
    wins = sum(
        finished("solver", rules, s, world=world, start=start).result.score == 1 for s in range(800)
    )
    assert wins / 800 == pytest.approx(0.75, abs=0.05)


def test_a_no_guess_mixture_tosses_its_coin_once():
    tossed = [
        Referee(Setup(seed=seed, world=World("no_guess", 0.3))).no_guess for seed in range(800)
    ]
    assert sum(tossed) / 800 == pytest.approx(0.3, abs=0.05)
    plain = tossed.index(False)
    mixed = finished("solver", seed=plain, world=World("no_guess", 0.3))
    assert mixed.view.history == finished("solver", seed=plain).view.history


@pytest.mark.parametrize("seed", range(10))
def test_a_certificate_is_proved_at_every_step_by_brute_force(seed):
    rules = Rules(5, 4, 3)
    layout = find_no_guess(rules, Cell.of("B2"), seed).layout
    first, *rest = certificate(rules, layout)
    assert not any(touching(mine, layout.start) for mine in layout.mines)
    game = Game(layout=layout)
    game.apply(Move.reveal(first))
    for cell in rest:
        assert not any(cell in mines for mines in consistent_layouts(game.view()))
        game.apply(Move.reveal(cell))
    assert (first, game.outcome) == (layout.start, "won")


def test_the_search_for_a_no_guess_board_is_bounded():
    with pytest.raises(BadInput, match="room for 0 mines"):
        find_no_guess(Rules(2, 2, 1), Cell(0, 0), seed=0)
    with pytest.raises(BudgetExceeded, match="attempts"):
        find_no_guess(Rules(9, 9, 60), Cell(4, 4), seed=0, attempts=50)


@pytest.mark.parametrize(
    ("world", "changes", "cause"),
    [
        ("kind", {"mine_behavior": "drifting"}, "the mines move"),
        ("adversarial:0.1", {"clue": "noisy-count"}, "noise"),
        ("no_guess", {"mine_behavior": "drifting"}, "the mines move"),
        ("kind", {"clue": "ranked", "neighborhood": "knight"}, "far neighbours"),
        ("kind", {"clue": "direction", "width": 16}, "this large"),
        ("kinde", {}, "did you mean 'kind'"),
        ("kind:2", {}, "from 0 to 1"),
        ("kind:nan", {}, "from 0 to 1"),
        ("kind:half", {}, "'half'"),
    ],
)
def test_a_world_that_cannot_be_honest_is_refused(world, changes, cause):
    with pytest.raises(BadInput, match=cause):
        Setup(Rules(**changes), world=World.parse(world))
