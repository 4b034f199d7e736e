import re
from dataclasses import replace

import pytest
from scripted_model import clue, marked

from proofsweeper import Game, Layout, Move, Rules, analyze
from proofsweeper.evolve import trial
from proofsweeper.evolve.export import plugin_text
from proofsweeper.evolve.genome import Genome, Part
from proofsweeper.evolve.mutate import MOST_TWISTS, RECIPE_SHARES, mutate
from proofsweeper.evolve.recipes import RECIPES
from proofsweeper.evolve.twins import THINKERS, built_in_twin, fingerprint
from proofsweeper.game.chance import Purpose, Stream
from proofsweeper.game.plugins.library import install
from proofsweeper.game.plugins.source import Plugin

SMALL = {"width": 7, "height": 6, "mines": 7}


def stream(seed):
    return Stream(seed, Purpose.MECHANICS)


@pytest.mark.parametrize("name", RECIPE_SHARES)
def test_composed_mechanics_pass_the_screen_and_disturb_no_proof(name):
    recipe, sources = RECIPES[name], {}
    for seed in range(15):
        part = Part.composed(name, *recipe.draw(stream(seed)))
        assert sources.setdefault(part.name, part.source) == part.source
        assert not part.model_written
        install(Plugin("composed.py", marked(part.screenable), trusted=True))
        game = Game(Rules(4, 4, 4, **{recipe.family: part.name}), seed)
        game.apply(Move.reveal("D3"))
        assert game.view().labels
        assert not (game.view().broken or game.view().exploded)
    assert len(sources) >= 4
    assert all(re.fullmatch("([A-Z][a-z]+)+[0-9]*", name) for name in sources)


@pytest.mark.parametrize(
    "recipe",
    [
        *(("function", function, 2) for function in range(6)),
        *(("tally", groups, groups % 6) for groups in range(7)),
        *(("balance", pair, pair % 5) for pair in range(6)),
    ],
)
def test_what_a_composed_clue_declares_is_what_would_be_derived(recipe):
    part, risks = Part.composed(*recipe), []
    for source, declares in ((part.source, True), (marked(part.source), False)):
        (kind,) = install(Plugin("composed.py", source, trusted=True))
        assert kind.declares == declares
        game = Game(Rules(**SMALL, first_click="opening", clue=part.name), seed=recipe[1])
        game.apply(Move.reveal("D3"))
        risks.append(list(map(analyze(game.view()).risk, game.view().closed)))
    assert risks[0] == risks[1]
    assert len(set(risks[0])) > 1


@pytest.mark.parametrize(
    ("recipe", "name", "label"),
    [
        (("tally", 0, 0), "Mined Lines", "2"),
        (("tally", 0, 1), "Lone Lines", "1"),
        (("tally", 1, 4), "Fullest Row", "2"),
        (("tally", 2, 3), "Crowded Flanks", "1"),
        (("tally", 3, 2), "Odd Blocks", "2"),
        (("balance", 0, 0), "Double Corners With Sides", "5"),
        (("balance", 3, 1), "Above Less Below", "1"),
    ],
)
def test_a_composed_clue_shows_what_its_sentence_says(recipe, name, label):
    genome = Genome(Rules().settings()).with_mechanic("clue", Part.composed(*recipe))
    game = Game(genome.rules(), layout=Layout.from_rows(["**.", "...", "..*"]))
    assert (genome.name, game.apply(Move.reveal("B2")).labels[1, 1]) == (name, label)
    assert genome.sentence.startswith("A cell ")


def test_a_recipe_s_clue_plays_the_same_when_it_is_not_watched():
    genome = Genome(Rules(**SMALL).settings()).with_mechanic("clue", Part.composed("tally", 2, 0))
    watched, not_watched = (
        trial.play(genome.rules(), c, THINKERS, range(5)) for c in (False, True)
    )
    assert watched == not_watched


def test_a_composed_clue_can_be_exported_beside_a_model_s_class():
    written = Part(clue("return 1"))
    text = plugin_text([Part.composed("function", 0, 2), written])
    assert Plugin("both.py", text).model_written
    kinds = install(Plugin("both.py", text, trusted=True))
    assert [kind.name for kind in kinds] == ["CappedAt2", "Odd"]


def test_the_recipe_for_rings_can_write_ripple():
    part = Part.composed("spread", 0, 0, 2, 1)
    install(part.plugin)
    assert built_in_twin(Rules(reveal=part.name), "reveal") == "ripple"


@pytest.mark.parametrize(
    "part",
    [
        Part(clue("return 1")),
        Part(clue("return 1"), ("function", 0, 2)),
        Part(RECIPES["quota"].write("1 / 0"), ("quota", "1 / 0")),
        Part(clue("return 1"), ("function", 99, 2)),
    ],
)
def test_source_that_no_recipe_writes_counts_as_model_written(part):
    assert part.model_written
    assert part.plugin.model_written


def test_a_long_line_of_mutants_stays_playable_and_changes_everything():
    line = [Genome(Rules().settings())]
    for seed in range(300):
        child = mutate(line[-1], line[-8:], stream(seed))
        assert child == mutate(line[-1], line[-8:], stream(seed))
        assert child.settings != line[-1].settings
        assert len(child.mechanics) <= MOST_TWISTS
        replace(child.rules(), placement="uniform").check_room()
        line.append(child)
    fixed = {key for key in line[0].settings if len({g.settings[key] for g in line}) == 1}
    assert fixed == {"damage", "flag_limit", "move_limit"}


def test_rule_sets_are_told_apart_by_behaviour_not_by_name():
    hexagon = "[(r, c) for c in (1, 0, -1) for r in (1, 0, -1)] * 2"
    install(Plugin("a.py", f"class Hex(Neighborhood):\n def offsets(self): return {hexagon}"))
    install(Plugin("b.py", clue("return 'ABCDEFGHI'[board.grid[r][c].adjacent_mines]")))
    assert built_in_twin(Rules(neighborhood="Hex"), "neighborhood") == "moore"
    assert built_in_twin(Rules(clue="Odd"), "clue") == "count-mines"


def test_a_change_that_a_thinking_player_would_not_notice_leaves_the_fingerprint():
    def of(**changes):
        genome = Genome(Rules(**SMALL, **changes).settings())
        return fingerprint(genome, trial.play(genome.rules(), True, THINKERS, range(8)))

    alike = [{}, {"reveal": "single"}, {"reveal": "ripple"}, {"mine_behavior": "chain-reaction"}]
    assert len({of(**changes) for changes in alike}) == 1
    unlike = [
        {},
        {"health": 2},
        {"first_click": "opening"},
        {"clue": "noisy-count"},
        {"clue": "noisy-count", "reveal": "single"},
        {"neighborhood": "knight"},
        {"mine_behavior": "telegraphed"},
    ]
    assert len({of(**changes) for changes in unlike}) == len(unlike)


def test_a_placement_is_no_twin_of_one_that_does_not_fit_the_board():
    rules = (
        Genome(Rules().settings()).with_mechanic("placement", Part.composed("spacing", 4)).rules()
    )
    assert built_in_twin(rules, "placement") is None
