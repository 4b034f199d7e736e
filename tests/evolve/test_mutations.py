import pytest
from scripted_model import clue, marked

from proofsweeper import Game, Move, Rules, analyze
from proofsweeper.evolve.compose import RECIPES
from proofsweeper.evolve.export import plugin_text
from proofsweeper.evolve.fingerprint import built_in_twin, fingerprint
from proofsweeper.evolve.genome import Genome, Part
from proofsweeper.evolve.mutate import mutate
from proofsweeper.game.chance import Purpose, Stream
from proofsweeper.game.library import install
from proofsweeper.game.mechanics.plugins import Plugin

SMALL = {"width": 7, "height": 6, "mines": 7}


def stream(seed):
    return Stream(seed, Purpose.MECHANICS)


@pytest.mark.parametrize("name", RECIPES)
def test_composed_mechanics_pass_the_screen_and_disturb_no_proof(name):
    recipe, sources = RECIPES[name], {}
    for seed in range(40):
        part = Part.composed(name, *recipe.draw(stream(seed)))
        assert sources.setdefault(part.name, part.source) == part.source
        assert not part.model_written
        install(Plugin("composed.py", marked(part.screenable), trusted=True))
        game = Game(Rules(**SMALL, first_click="opening", **{recipe.family: part.name}), seed)
        game.apply(Move.reveal("D3"))
        assert game.view().labels
        assert not (game.view().broken or game.view().exploded)
    assert len(sources) >= 4


@pytest.mark.parametrize("function", range(6))
def test_what_a_composed_clue_declares_is_what_would_be_derived(function):
    part, risks = Part.composed("function", function, 2), []
    for source in (part.source, part.screenable):
        install(Plugin("composed.py", source))
        game = Game(Rules(**SMALL, first_click="opening", clue=part.name), seed=function)
        game.apply(Move.reveal("D3"))
        risks.append(list(map(analyze(game.view()).risk, game.view().closed)))
    assert part.source != part.screenable
    assert risks[0] == risks[1]
    assert len(set(risks[0])) > 1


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
        for plugin in child.plugins:
            install(plugin)
        Rules(**child.settings).check_room()
        line.append(child)
    fixed = {key for key in line[0].settings if len({g.settings[key] for g in line}) == 1}
    assert fixed == {"damage", "flag_limit", "move_limit"}


def test_rule_sets_are_told_apart_by_behaviour_not_by_name():
    hexagon = "[(r, c) for c in (1, 0, -1) for r in (1, 0, -1)] * 2"
    install(Plugin("a.py", f"class Hex(Neighborhood):\n def offsets(self): return {hexagon}"))
    install(Plugin("b.py", clue("return 'ABCDEFGHI'[board.grid[r][c].adjacent_mines]")))
    assert built_in_twin(Rules(neighborhood="Hex"), "neighborhood") == "moore"
    assert built_in_twin(Rules(clue="Odd"), "clue") == "count-mines"

    alike = [{}, {"neighborhood": "Hex"}, {"clue": "Odd"}, {"health": 2, "damage": 2}]
    assert len({fingerprint(Rules(**SMALL, **changes)) for changes in alike}) == 1
    unlike = [
        {},
        {"health": 2},
        {"first_click": "opening"},
        {"reveal": "ripple"},
        {"clue": "parity"},
        {"neighborhood": "knight"},
        {"mine_behavior": "telegraphed"},
        {"win": "flag-all-mines"},
    ]
    assert len({fingerprint(Rules(**SMALL, **changes)) for changes in unlike}) == len(unlike)
