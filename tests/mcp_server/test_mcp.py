"""The server, through the SDK's own client."""

import asyncio
import json
import re
import sys

import pytest
from mcp import Client, StdioServerParameters

from proofsweeper import Game, Move, Rules, check_argument, parse_position
from proofsweeper.game.chance import Purpose, Stream
from proofsweeper.game.presets import PRESETS
from proofsweeper.mcp import tools
from proofsweeper.mcp.server import make_server
from proofsweeper.play.setup import Setup

POSITION = "5x2x3\n11HHH\nHHHHH"


def session(talk, server=None):
    """Runs `talk(call)`. A call gives a tool's answer, or the text of its error."""

    async def run():
        async with Client(server or make_server(Setup(Rules(6, 6, 6), seed=7))) as client:

            async def call(tool, **arguments):
                result = await client.call_tool(tool, arguments)
                return result.content[0].text if result.is_error else result.structured_content

            return await talk(call), (await client.list_tools()).tools

    return asyncio.run(run())


async def reckless_game(call):
    """Always asks for the riskiest cell. Returns all that the server said."""
    said = [await call("new_game")]
    while not said[-1]["outcome"]:
        found = await call("analyze", game=1)
        flagged = {each["decision"]["played"] for each in said if "decision" in each}
        cells = [cell for cell in found["risk"] if f"flag {cell}" not in flagged]
        worst = max(cells, key=lambda cell: (cell in found["mines"], found["risk"][cell] != "0"))
        said += [found, await call("move", game=1, move=f"reveal {worst}")]
    return said


def test_a_game_is_guarded_and_explained_and_its_seed_is_never_told():
    said, listed = session(reckless_game)
    seed = Stream(7, Purpose.BOARD).word()
    game, decisions = Game(Rules(6, 6, 6), seed), [s["decision"] for s in said if "decision" in s]
    for decision in decisions:
        for proof in decision["proofs"]:
            assert check_argument(game.view(), proof["argument"])[proof["cell"]] is proof["mine"]
        game.apply(Move.parse(decision["played"]))
    assert game.outcome == said[-1]["outcome"]
    assert any(decision["proposal_risk"] == "1" for decision in decisions)
    assert str(seed) not in json.dumps(said)
    arguments = {name for tool in listed for name in tool.input_schema["properties"]}
    assert arguments == {"rules", "size", "mines", "shape", "game", "move", "cell", "position"}


def test_games_that_look_alike_get_the_same_answers_wherever_their_mines_are():
    def answers(seed):
        own = tools.Tools(Setup(Rules(5, 5, 8), seed))
        own.new_game()
        said = own.move(1, "C3"), own.show_game(1), own.analyze(1), own.check_move("A1", 1)
        return said[0]["board"], json.dumps([*said, own.explain("B2", 1)])

    pairs = set(map(answers, range(12)))
    assert len(pairs) == len(dict(pairs)) < 8


def test_a_position_is_analysed_explained_and_gated():
    async def talk(call):
        return [
            await call("analyze", position=POSITION),
            await call("explain", position=POSITION, cell="c2"),
            await call("check_move", position=POSITION, move="reveal A2"),
        ]

    (found, why, decision), _ = session(talk)
    assert (found["safe"], found["risk"]["A2"]) == (["C1", "C2"], "1/2")
    assert check_argument(parse_position(POSITION), why["proof"]["argument"]) == {"C2": False}
    assert (decision["proposal_risk"], decision["played"]) == ("1/2", "reveal C1")


def test_every_rule_set_and_shape_is_played():
    own = tools.Tools(Setup())
    listed = own.list_rules()
    assert listed["rules"].keys() == PRESETS.keys()
    choices = [{"rules": name} for name in PRESETS] + [{"shape": s} for s in listed["shapes"]]
    for choice in choices:
        said = own.move(own.new_game(**choice)["game"], "reveal C3")
        assert json.loads(json.dumps(said))["decision"]["verdict"] == "act"


def test_bad_calls_are_told_the_cause_and_no_name_is_taken_for_a_file(tmp_path, monkeypatch):
    (rule_file := tmp_path / "own.toml").write_text("mines = 3")
    (board := tmp_path / "own.mine").write_text(POSITION)
    monkeypatch.setattr(tools, "MOST_GAMES", 2)

    async def talk(call):
        for _ in range(3):
            await call("new_game")
        return [
            (await call("new_game", rules=str(rule_file)), "unknown rule set"),
            (await call("new_game", shape=str(rule_file)), "shape"),
            (await call("analyze", position=str(board)), "^Error"),
            (await call("new_game", size="999x999"), "from 1 to 256"),
            (await call("move", game=1, move="A1"), "there is no game 1"),
            (await call("move", game=2, move="Z9"), "Z9 is outside"),
            (await call("move", game=2, move="jump"), "is not a cell"),
            (await call("analyze"), "either a game or a position"),
            (await call("analyze", position="3x1x1\n0H1"), "fit"),
            (await call("explain", position=POSITION, cell="A1"), "already open"),
        ]

    for said, cause in session(talk)[0]:
        assert re.search(cause, said)


@pytest.mark.full
def test_the_command_serves_a_plug_in_without_showing_its_file_or_its_code(tmp_path):
    (plugin := tmp_path / "secret.py").write_text(
        "class Touchy(InfoStrategy):\n"
        '    """A cell shows its count."""\n'
        "    def encode(self, board, r, c):\n"
        "        return board.grid[r][c].adjacent_mines // (len(board.grid) != 7)\n"
    )
    words = ["-m", "proofsweeper", "mcp", "--plugin", str(plugin), "--clue", "Touchy"]

    async def talk(call):
        said = [await call("new_game"), await call("move", game=1, move="C3")]
        return [*said, await call("new_game", size="7x7"), await call("move", game=2, move="C3")]

    said, _ = session(talk, StdioServerParameters(command=sys.executable, args=words))
    assert "A cell shows its count." in said[0]["rules"]
    assert said[1]["decision"]["played"] == "reveal C3"
    assert any("a plug-in of these rules has failed" in str(each) for each in said[2:])
    assert not re.search("secret|adjacent_mines", json.dumps(said))
