"""The library does what the commands do, and gives the same answers."""

import json
import subprocess
import sys

import pytest

import proofsweeper
from proofsweeper import BadInput, Game, Layout, Move, Rules


def test_every_public_name_exists_and_needs_only_the_standard_library():
    script = (
        "import sys; before = set(sys.modules); import proofsweeper; "
        "assert 'proofsweeper.lab' not in sys.modules; "
        "[getattr(proofsweeper, n) for n in proofsweeper.__all__ if n != 'read_screenshot']; "
        "print(*{name.partition('.')[0] for name in set(sys.modules) - before})"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    others = {name for name in loaded if not name.startswith("_")} - sys.stdlib_module_names
    assert others == {"proofsweeper"}


@pytest.mark.parametrize("name", ["random", "rules", "solver", "gated", "pafg"])
def test_a_player_moves_as_it_does_on_the_command_line_in_game_after_game(cli, tmp_path, name):
    cli("play", "--agents", name, "--seed", 3, "--record", tmp_path / "game.json")
    turns = json.loads((tmp_path / "game.json").read_text())["turns"]
    agent = proofsweeper.player(name, seed=3)
    for game in (Game(seed=3), Game(seed=3)):
        while not game.outcome:
            game.apply(agent(game.view()))
        played = [str(step.move) for step in game.view().history]
        assert played == [move for turn in turns for move in turn["played"]]
    assert proofsweeper.play_game(name, seed=3) == proofsweeper.load_record(tmp_path / "game.json")


@pytest.mark.parametrize("name", ["you", "clairvoyant", "solvr"])
def test_a_player_that_cannot_be_a_function_is_refused(name):
    with pytest.raises(BadInput, match=name):
        proofsweeper.player(name)


@pytest.mark.parametrize(
    "start",
    [
        lambda: Game(Rules(clue="noisy-count", mine_behavior="drifting", health=9), seed=5),
        lambda: Game(Rules(health=9), layout=Layout.from_rows([".*..*..*", "*..*..*."], "A1")),
    ],
)
def test_a_saved_game_goes_on_as_the_original_does(cli, tmp_path, start):
    game, path = start(), tmp_path / "game.json"
    for _ in range(3):
        game.apply(Move.reveal(game.view().revealable[0]))
    proofsweeper.save_game(game, path)
    assert cli("audit", path).code == 0
    loaded = proofsweeper.load_game(path)
    while not game.outcome:
        move = Move.reveal(game.view().revealable[-1])
        assert loaded.apply(move).labels == game.apply(move).labels
    assert loaded.outcome == game.outcome


def test_a_game_that_would_not_load_as_it_is_is_not_saved(tmp_path):
    proofsweeper.save_game(
        proofsweeper.play_game("random", seed=2, world="kind"), tmp_path / "kind.json"
    )
    with pytest.raises(BadInput, match="save its record"):
        proofsweeper.save_game(proofsweeper.load_game(tmp_path / "kind.json"), tmp_path / "b.json")


def test_generate_gives_the_commands_board(cli):
    board = proofsweeper.generate(Rules(mines=12), seed=4, start="B2", proofs=True)
    run = cli("generate", "--mines", 12, "--seed", 4, "--start", "B2", "--proofs", "--json")
    assert run.json()["boards"] == [board.to_json()]


def test_compare_and_spread_give_the_commands_figures(cli):
    quick = ("--mines", 12, "--seeds", 5, "--jobs", 1, "--json")
    comparison = proofsweeper.compare(["rules", "gated"], Rules(mines=12), 5, worlds="kind")
    run = cli("compare", "--agents", "rules,gated", "--world", "kind", *quick)
    assert comparison.to_json() == run.json()
    assert (comparison["gated"].won, comparison["gated"].progress) == (5, 1)
    spread = proofsweeper.spread(Rules(mines=12), 5, agents="pafg").to_json()
    assert spread.items() <= cli("spread", "--agents", "pafg", *quick).json().items()


def test_any_function_is_an_agent_even_in_worker_processes():
    agents = {"first": lambda view: Move.reveal(view.revealable[0]), "other": "solver"}
    here, there = (proofsweeper.compare(agents, seeds=4, guarded=True, jobs=n) for n in (1, 2))
    assert here == there
    assert here["first"].won == here["other"].won
    with pytest.raises(BadInput, match="two agents are called '<lambda>'"):
        proofsweeper.compare([lambda view: 1, lambda view: 2])
