"""Risks under every mechanic, against a brute force that replays the game on every layout."""

from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from math import comb, prod

import pytest
from oracles import game_on, plug_in, risks_over, wander

from proofsweeper import Game, Move, PluginError, Rules, analyze, check_argument
from proofsweeper.game.cells import names
from proofsweeper.game.mechanics.families import FAMILIES
from proofsweeper.reasoning.analysis import Reasoner

SMALL = Rules(4, 4, 3, health=3)


NOISE = {
    "noisy-count": lambda count: [max(0, count + off) for off in [-1, 1] + [0] * 8],
    "liar": lambda count: [abs(count - 1), count + 1],
}
"""For each random clue, the equally likely labels of a count."""


def noise_weight(clue, shown, counts):
    safe = (cell for cell in shown if counts[cell] != "*")
    return prod(NOISE[clue](int(counts[cell])).count(int(shown[cell])) for cell in safe)


def warning_weight(warnings, loose):
    drawn = min(len(loose), max(1, len(loose) // 5))
    return Fraction(warnings <= loose and len(warnings) == drawn, comb(len(loose), drawn))


def replays(rules, seed):
    """After each move of a game: its view, and each layout that gives just that game, weighted.

    Random mechanics are replaced by their plain twins, and weighted by their chances instead.
    """
    noisy, warned = rules.clue in NOISE, rules.mine_behavior == "telegraphed"
    plain = replace(rules, clue="count-mines") if noisy else rules
    plain = replace(plain, mine_behavior="static") if warned else plain
    game = Game(rules, seed)
    first = Move.reveal(rules.grid.cells[seed * 5 % rules.area])
    game.apply(first)
    twins = {}
    for mines in combinations(
        sorted(set(rules.grid.cells) - rules.spared(first.cell)), rules.mines
    ):
        twin = Game(plain, explains=False)
        twin.lay(mines)
        twins[twin] = 1

    def seen(view):
        return view.labels.keys() if noisy else view.labels, view.exploded, view.outcome

    # A chord goes by labels and warnings, which a plain twin does not share.
    moves, move = wander(game, seed, chord_chance=0.5 * (plain == rules)), first
    while move and not game.outcome:
        view = game.view()
        for twin in list(twins):
            twin.apply(move)
            if warned:
                twins[twin] *= warning_weight(view.warnings, set(twin.board.loose_mines()))
            if seen(twin.view()) != seen(view) or not twins[twin]:
                del twins[twin]
        yield (
            view,
            [
                (
                    t.board.mines(),
                    weight
                    * (noise_weight(rules.clue, view.labels, t.view().labels) if noisy else 1),
                )
                for t, weight in twins.items()
            ],
        )
        move = next(moves, None)


def compare_with_brute_force(rules, seeds):
    """Checks every proof and every exact risk. Returns whether each view's risks were exact."""
    exact = []
    for seed in seeds:
        reasoner = Reasoner()
        for view, layouts in replays(rules, seed):
            analysis, risks = reasoner.analyze(view), risks_over(layouts, view.closed)
            analysis.next_safe()
            assert all(risks[cell] == 0 for cell in analysis.safe)
            assert all(risks[cell] == 1 for cell in analysis.mines)
            proved, facts = (
                sorted(analysis.safe | analysis.mines),
                analysis.knowledge.evidence.closure.facts,
            )
            for proof in map(analysis.proof, proved[len(exact) % 3 :][:1]):
                settled = check_argument(view, proof.argument, facts)
                assert (settled, proof.level) == (
                    {str(proof.cell): proof.mine},
                    analysis.level(proof.cell),
                )
            if analysis.exact:
                assert {cell: analysis.risk(cell) for cell in view.closed} == risks
            exact.append(analysis.exact)
    assert exact
    return exact


@pytest.mark.parametrize("clue", FAMILIES["clue"].built_ins)
@pytest.mark.full
def test_every_clue_is_exact(clue, each_backend):
    first = 2 * (each_backend == "kernel")
    assert all(compare_with_brute_force(replace(SMALL, clue=clue), range(first, first + 2)))


@pytest.mark.full
@pytest.mark.parametrize("reveal", FAMILIES["reveal"].built_ins)
@pytest.mark.parametrize("clue", ["count-mines", "parity", "noisy-count", "ranked", "count-flags"])
def test_every_reveal_is_exact(clue, reveal):
    rules = replace(SMALL, width=6, mines=2, clue=clue, reveal=reveal)
    assert all(compare_with_brute_force(rules, range(2, 7)))


@pytest.mark.parametrize(
    "changes",
    [
        {"first_click": "opening", "clue": "noisy-count", "reveal": "single"},
        {"mine_behavior": "telegraphed", "clue": "count-flags"},
        {"mine_behavior": "telegraphed", "width": 5, "height": 3, "mines": 11},
        {"mine_behavior": "chain-reaction", "clue": "parity", "mines": 4, "height": 3},
        {"win": "flag-all-mines", "clue": "count-flags", "mines": 1},
        {"win": "reveal-quota", "clue": "parity"},
        *({"neighborhood": name, "clue": "ranked"} for name in FAMILIES["neighborhood"].built_ins),
    ],
    ids=str,
)
@pytest.mark.full
def test_the_other_families_are_exact(changes):
    assert all(compare_with_brute_force(replace(SMALL, **changes), range(6)))


def clue_class(body):
    return plug_in(f"""
        CACHE = {{}}
        class Generated(InfoStrategy):
            calls = []
            def __init__(self, seed=None):
                super().__init__(seed)
            def encode(self, board, r, c):
                me = board.grid[r][c]
                near = [(y, x, board.grid[y][x]) for y, x in board.neighbors(r, c)]
                every = [(y, x, s) for y, row in enumerate(board.grid) for x, s in enumerate(row)]
                {body}
    """)


@pytest.mark.parametrize(
    "body",
    [
        "return 'lo' if me.adjacent_mines < 2 else 'hi'",
        "return sum(s.is_mine * (2 if y == r or x == c else 1) for y, x, s in near)",
        "return me.adjacent_mines and min(x - c for y, x, s in near if s.is_mine)",
        "return sum(s.is_mine and not s.is_flagged for y, x, s in near)",
        "return sum(s.adjacent_mines > me.adjacent_mines for y, x, s in near[:2] if s.is_revealed)",
        "self.calls.append(r); return me.adjacent_mines",
    ],
    ids=["count", "which", "count and which", "flags", "neighbours' counts", "harmless state"],
)
@pytest.mark.full
def test_a_plug_in_clue_is_derived_exactly(body):
    assert all(compare_with_brute_force(replace(SMALL, clue=clue_class(body)), range(4)))


@pytest.mark.parametrize(
    "body",
    [
        "return sum(s.is_mine for y, x, s in every if max(abs(y - r), abs(x - c)) < 3)",
        "return sum(s.adjacent_mines for y, x, s in near)",
        "return sum(s.is_mine * (y < r) for y, x, s in every)",
    ],
    ids=["window", "neighbours' counts", "whole board"],
)
@pytest.mark.full
def test_a_wide_plug_in_clue_is_sound_and_owns_up(body):
    exact = compare_with_brute_force(replace(SMALL, clue=clue_class(body)), range(3))
    assert not all(exact)


@pytest.mark.parametrize(
    ("body", "obstacle"),
    [
        ("return me.adjacent_mines + (self._rng.random() < 0.1)", "randomness"),
        ("return me.adjacent_mines + (random.random() < 0)", "randomness"),
        ("return me.adjacent_mines + random.Random(self._seed).randrange(2)", "randomness"),
        ("return me.adjacent_mines + hash((self._seed, r)) % 2", "randomness"),
        ("return me.adjacent_mines + len(f'{self._seed}') % 2", "randomness"),
        ("import random as real; return me.adjacent_mines + (real.random() < 0)", "randomness"),
        ("return me.adjacent_mines + isinstance(self._seed, int)", "randomness"),
        ("return me.adjacent_mines + (self._seed // 2 > 9)", "randomness"),
        ("return CACHE.setdefault((r, c), id(board))", "state"),
        ("me.seen = True; return me.adjacent_mines", "state"),
        ("return getattr(board, 'bias', 0) + me.adjacent_mines", "state"),
        ("return sum(s.is_mine for y, x, s in every)", "too many"),
    ],
)
def test_a_clue_that_cannot_be_derived_proves_nothing_and_says_why(body, obstacle):
    game = Game(Rules(reveal="single", clue=clue_class(body)), seed=3)
    game.apply(Move.reveal("A1"))
    analysis = analyze(game.view())
    assert not (analysis.safe or analysis.mines)
    assert obstacle in analysis.caveats[0]
    assert isinstance(analysis.risk("B2"), float)


def test_a_plug_in_may_declare_its_constraints():
    name = plug_in("""
        class Row(InfoStrategy):
            def encode(self, board, r, c):
                return sum(square.is_mine for square in board.grid[r])
            def constraints(self, clue):
                row = [(clue.cell.row, c) for c in range(clue.rules.width)]
                yield Constraint.exactly(row, int(clue.label))
    """)
    assert all(compare_with_brute_force(replace(SMALL, clue=name), range(3)))


def test_a_malformed_declaration_is_refused():
    name = plug_in("""
        class Astray(InfoStrategy):
            def encode(self, board, r, c):
                return "?"
            def constraints(self, clue):
                yield Constraint.exactly([(-1, -1)], 0)
    """)
    with pytest.raises(PluginError, match="cells of the board"):
        compare_with_brute_force(replace(SMALL, clue=name), [0])


def test_an_undeclared_reveal_is_derived():
    name = plug_in("""
        class Line(RevealStrategy):
            def reveal(self, board, r, c):
                for square in board.grid[r]:
                    square.is_revealed |= not (square.is_mine or square.is_flagged)
    """)
    assert all(compare_with_brute_force(replace(SMALL, reveal=name), range(3)))


def test_only_the_first_click_is_spared_even_if_it_opened_nothing():
    name = plug_in("""
        class Stuck(RevealStrategy):
            def reveal(self, board, r, c):
                board.grid[r][c].is_revealed = r > 0
    """)
    rules = replace(SMALL, first_click="opening", clue="parity", reveal=name, move_limit=9)
    assert all(compare_with_brute_force(rules, [0, 13]))


def test_a_subclass_does_not_inherit_a_declaration_about_other_code():
    class Inflated(FAMILIES["clue"].built_ins["count-mines"]):
        def encode(self, board, r, c):
            return board.grid[r][c].adjacent_mines + 1

    class Shy(FAMILIES["reveal"].built_ins["cascade"]):
        def reveal(self, board, r, c):
            board.grid[r][c].is_revealed = True

    assert all(compare_with_brute_force(replace(SMALL, clue=Inflated), range(3)))
    assert all(compare_with_brute_force(replace(SMALL, clue="parity", reveal=Shy), range(3)))


@pytest.mark.full
def test_estimates_are_calibrated_against_the_same_brute_force(each_backend):
    """A budget this small forces the narrowest sweeps, even on a tiny board."""
    errors = []
    for seed in range(3):
        for view, layouts in replays(Rules(5, 4, 3, reveal="single", clue="noisy-count"), seed):
            analysis, risks = analyze(view, budget=10), risks_over(layouts, view.closed)
            assert all(risks[cell] == 0 for cell in analysis.safe)
            if not analysis.exact:
                errors += [abs(analysis.risk(cell) - risks[cell]) for cell in view.closed]
    assert errors
    assert sum(errors) / len(errors) < 0.05


def test_a_flag_that_a_reveal_leaves_on_an_open_cell_is_seen_by_nobody():
    reveal = plug_in("""
        class Careless(RevealStrategy):
            def reveal(self, board, r, c):
                for y, x in [(r, c), *board.neighbors(r, c)[:2]]:
                    board.grid[y][x].is_revealed |= not board.grid[y][x].is_mine
    """)
    clue = clue_class("return me.adjacent_mines - sum(s.is_flagged for y, x, s in near)")
    assert any(compare_with_brute_force(replace(SMALL, reveal=reveal, clue=clue), range(12)))


def test_a_clue_that_reads_another_classs_state_proves_nothing_once_that_changes():
    plug_in("""
        class Dusk(MineBehavior):
            night = False
            def on_post_action(self, board, game, action):
                Dusk.night = action["action"] == "flag"
        class Dim(InfoStrategy):
            def encode(self, board, r, c):
                return board.grid[r][c].adjacent_mines - Dusk.night
    """)
    game = game_on(".*..", moves="a1, f d1, u d1, c1", clue="Dim", mine_behavior="Dusk")
    analysis = analyze(game.view())
    assert (names(analysis.mines), names(analysis.safe)) == (["B1"], ["D1"])
    assert "what Dim says, which did not fit the real mines" in analysis.caveats[-1]


@pytest.mark.parametrize("width", [12, 13, 15])
def test_a_label_that_reads_too_much_is_explained_once_enough_is_open(width):
    name = clue_class("return sum(s.is_mine for s in board.grid[r]) if c == 0 else 0")
    game = game_on("." * (width - 1) + "*", "*" * width, moves="a1", clue=name, reveal="single")
    last = game.rules.grid.cells[width - 1]
    assert analyze(game.view()).chances[last] > 1 / 2
    for cell in game.rules.grid.cells[1 : width - 10]:
        game.apply(Move.reveal(cell))
    assert analyze(game.view()).chances[last] == pytest.approx(1 / 10)


def test_a_clue_may_read_its_count_as_well_as_all_eight_neighbours():
    name = clue_class("return sum(s.is_mine * (y + 1) for y, x, s in near) * me.adjacent_mines")
    analysis = analyze(game_on("*..", "...", "...", moves="b2", clue=name).view())
    assert analysis.risk("B1") == Fraction(1, 3)


@pytest.mark.parametrize("seed", range(3))
def test_a_derived_clue_follows_drifting_mines_as_the_plain_count_does(seed):
    name = clue_class("return sum(s.is_mine for y, x, s in near)")
    plain = Rules(6, 5, 6, mine_behavior="drifting", health=3)
    game, twin = Game(plain, seed), Game(replace(plain, clue=name), seed)
    for move in wander(game, seed, chord_chance=0):
        twin.apply(move)
        assert analyze(twin.view()).chances == pytest.approx(analyze(game.view()).chances)


@pytest.mark.parametrize("seed", range(2))
def test_arrows_prove_only_what_is_so_while_mines_drift(seed):
    game, proofs = Game(Rules(7, 7, 6, clue="direction", mine_behavior="drifting"), seed), 0
    for _ in wander(game, seed):
        analysis, mines = analyze(game.view()), game.board.mines()
        assert analysis.mines <= mines
        assert analysis.safe.isdisjoint(mines)
        proofs += len(analysis.safe)
    assert proofs


def test_what_bars_a_derivation_in_one_game_does_not_carry_over_to_the_next():
    name = clue_class("n = me.adjacent_mines; return n if n < 6 else self._rng.random()")
    rows = ("...", "...", "..*")
    assert not analyze(game_on(*rows, moves="b2", clue=name).view()).exact
    assert analyze(game_on(*rows, moves="c2", clue=name).view()).exact
