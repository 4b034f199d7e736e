import base64
import inspect
import json
from fractions import Fraction
from pathlib import Path
from urllib.parse import parse_qsl

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proofsweeper import Game, Move, Rules
from proofsweeper.game.mechanics.reveal import Ripple
from proofsweeper.game.plugins import library
from proofsweeper.game.plugins.source import Plugin
from proofsweeper.game.presets import PRESETS
from proofsweeper.play import saved
from proofsweeper.reasoning import backend
from proofsweeper.web.api.entry import MOST_GAMES, Api
from proofsweeper.web.api.extras import pack, unpack

TESTS = Path(__file__).parents[1]
INPUTS = list(map(json.loads, (TESTS / "cases/inputs.jsonl").read_text("utf-8").splitlines()))


def encoded(data):
    return base64.b64encode(data).decode()


def finish(ask, game, agent, **fields):
    while not (scene := ask("step", game=game, agent=agent, seen=999, **fields))["result"]:
        pass
    return scene


@pytest.mark.parametrize(
    "options",
    [
        {"seed": "6"},
        {"seed": str(2**64 - 1), "size": "8x6", "mines": "9", "world": "kind:0.5"},
        {"seed": "2", "rules": "drifting", "size": "beginner", "flag-limit": "3"},
    ],
)
def test_settings_mean_what_they_do_on_the_command_line(ask, cli, tmp_path, options):
    flags = [word for key, value in options.items() for word in (f"--{key}", value)]
    assert cli("play", "--agents", "gated", "--record", tmp_path / "game", *flags).code == 0
    game = ask("new", settings=options)["game"]
    finish(ask, game, "gated", risks=True)
    assert ask("save", game=game)["text"] == (tmp_path / "game").read_text()


def test_a_link_plays_a_shared_game_again(ask):
    options = {"seed": "3", "size": "intermediate", "world": "kind", "first-click": "opening"}
    game = ask("new", settings=options)["game"]
    for gesture, cell in [("mark", "P1"), ("open", "H8"), ("mark", "P1")]:
        ask("move", game=game, gesture=gesture, cell=cell, risks=True)
    for agent in ["rules", "random", "solver", "pafg", "rules"]:
        ask("step", game=game, agent=agent, guarded=agent == "random")
        ask("hint", game=game)
    link = ask("step", game=game, agent="rules")["link"]
    assert link.endswith("moves=f.P1,H8,u.P1,rules*1,!random*1,solver*1,pafg*1,rules*2")
    again = ask("new", settings=dict(parse_qsl(link)))
    assert again["scene"]["link"] == link
    assert ask("save", game=again["game"]) == ask("save", game=game)


def test_a_released_link_with_an_unproved_guarded_chord_still_opens(ask):
    link = "seed=52&size=5x5&mines=6&health=3&moves=!f.D3,D2,!A5,gated*1,solver*1,!D4"
    game = ask("new", settings=dict(parse_qsl(link)))["game"]
    assert (
        "without proof" in ask("move", game=game, gesture="open", cell="E2", guarded=True)["error"]
    )
    last = ask("new", settings=dict(parse_qsl(f"{link},!c.E2")))["scene"]["turns"][-1]
    assert (last["label"], last["move"]) == ("GUESS", "chord E2")


def test_a_link_keeps_what_was_taken_back(ask):
    game = ask("new", settings={"seed": "6", "moves": "E5,f.A1,B5"})["game"]
    assert ask("undo", game=game)["board"]["mines"] == []
    ask("undo", game=game)
    link = ask("move", game=game, gesture="open", cell="A5", guarded=True)["link"]
    assert link == "seed=6&moves=E5,-B5!,-f.A1,!A5"
    again = ask("new", settings=dict(parse_qsl(link)))
    assert again["guarded"]
    assert ask("save", game=again["game"]) == ask("save", game=game)


@pytest.mark.parametrize("undos", [0, 1, 3])
def test_a_file_and_its_link_make_a_loaded_game_again(ask, undos):
    first = ask("new", settings={"seed": "6", "moves": "E5,-A1,f.B5,solver*1,-I9"})["game"]
    file = encoded(ask("save", game=first)["text"].encode())
    game = ask("load", base64=file)["game"]
    for _ in range(undos):
        ask("undo", game=game)
    link = ask("step", game=game, agent="rules")["link"]
    again = ask("load", base64=file, settings=dict(parse_qsl(link)))
    assert ask("save", game=again["game"]) == ask("save", game=game)


def test_an_override_a_lost_life_and_a_loss_are_told_plainly(ask):
    def remark(**options):
        return ask("new", settings={"seed": "6", **options})["scene"]["remark"]

    override = remark(moves="E5,!B5")
    assert override["text"].startswith("The gate refused to reveal B5, a certain mine. It revealed")
    assert (override["tone"], override["spot"]["refused"]) == ("override", "B5")
    hit = "You revealed B5, a certain mine. That set off a mine on B5."
    assert remark(moves="E5,B5", health="3")["text"] == f"{hit} Health is down to 2 of 3."
    loss = remark(moves="E5,B5")
    assert (loss["text"].startswith(f"{hit} Lost"), loss["spot"]["cell"]) == (True, "B5")


def test_load_shows_claims_as_worked_out_again_and_names_the_false_ones(ask):
    honest = ask("new", settings={"seed": "6", "moves": "E5,A5,B5"})
    text = ask("save", game=honest["game"])["text"]
    assert ask("load", base64=encoded(text.encode()))["objections"] == []
    game = json.loads(text)
    game["turns"][1]["proof"]["reason"] = "the moon says so"
    game["turns"][2]["risk"] = "1/100"
    loaded = ask("load", base64=encoded(json.dumps(game).encode()))
    assert loaded["scene"]["turns"] == honest["scene"]["turns"]
    assert loaded["objections"][1].startswith("WRONG at move 3: the risk is recorded as 1/100")


def test_an_old_move_has_the_board_of_its_time(ask):
    new = ask("new", settings={"rules": "drifting", "seed": "1"})
    boards = [new["scene"]["board"]]
    boards += [ask("step", game=new["game"], agent="gated")["board"] for _ in range(12)]
    assert [ask("before", game=new["game"], turn=n) for n in range(1, 13)] == boards[:-1]


def test_a_game_with_no_seed_is_told_its_seed(ask):
    first = ask("new", settings={"start": "E5"})
    assert first["scene"]["turns"][0]["move"] == "reveal E5"
    assert ask("new", settings=first["settings"])["scene"] == first["scene"]


def test_the_mines_are_sent_only_when_the_game_is_over(ask):
    twin = Game(Rules(), 6)
    twin.apply(Move.reveal("E5"))
    mines = [str(cell) for cell in sorted(twin.board.mines())]
    new = ask("new", settings={"seed": "6", "moves": "E5"})
    assert not [mine for mine in mines if f'"{mine}"' in json.dumps(new)]
    ended = ask("move", game=new["game"], gesture="open", cell=mines[0])
    assert (ended["board"]["outcome"], ended["board"]["mines"]) == ("lost", mines)


def test_a_click_that_can_do_nothing_costs_no_turn(ask):
    game = ask("new", settings={"seed": "6", "moves": "E5"})["game"]
    for gesture, cell in [("open", "E4"), ("mark", "E4"), ("chord", "A1")]:
        assert ask("move", game=game, gesture=gesture, cell=cell, seen=1)["turns"] == []


def test_a_ripple_comes_in_square_rings(ask):
    new = ask("new", settings={"reveal": "ripple", "mines": "0", "moves": "E5"})
    assert list(map(len, new["scene"]["rings"])) == [1, 8, 16, 24, 32]


def test_an_estimate_is_called_one_and_a_foreign_world_is_named(ask):
    options = {"seed": "6", "world": "kind", "moves": "E5"}
    assert "assumption not met" in ask("new", settings=options, risks=True)["scene"]["heat"]["note"]
    options = {
        "size": "expert",
        "first-click": "opening",
        "seed": "4",
        "budget": "1",
        "moves": "H8",
    }
    heat = ask("new", settings=options, risks=True)["scene"]["heat"]
    assert (heat["risks"], heat["note"][:21]) == ({}, "No risks can be shown")
    heat = ask("new", settings=options | {"estimate": "yes"}, risks=True)["scene"]["heat"]
    assert "estimates" in heat["note"]
    assert all("about" in risk["text"] for risk in heat["risks"].values() if not risk["proved"])


def test_only_agents_that_can_play_are_offered(ask):
    classic = ask("new", settings={})["agents"]
    assert {"random", "pafg", "pafg-llm", "solver", "gated", "lookahead"} <= set(classic)
    assert not {"you", "llm"} & set(classic)
    assert "lookahead" in ask("new", settings={"rules": "parity"})["agents"]
    assert "lookahead" not in ask("new", settings={"rules": "drifting"})["agents"]
    with backend.using("python"):
        assert "lookahead" not in ask("new", settings={})["agents"]


def test_a_request_cannot_name_code_or_a_file(ask, tmp_path):
    (tmp_path / "rules.toml").write_text("health = 3")
    assert (
        "unknown rule set" in ask("new", settings={"rules": str(tmp_path / "rules.toml")})["error"]
    )
    assert "unknown setting" in ask("new", settings={"plugin": "plugin.py"})["error"]
    game = ask("new", settings={})["game"]
    for agent in ["proofsweeper.agents.context:mark_time", "llm", "you"]:
        assert "unknown agent" in ask("step", game=game, agent=agent)["error"]
        assert "unknown agent" in ask("new", settings={"moves": f"{agent}*1"})["error"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"seed": "-1"}, "seed must be a whole number"),
        ({"size": "999x9"}, "from 1 to 256"),
        ({"mines": "81"}, "too many mines"),
        ({"world": "kind:2"}, "from 0 to 1"),
        ({"clue": "partiy"}, "did you mean 'parity'"),
        ({"world": "no_guess", "mines": "75"}, "leaves room for 72 mines"),
        ({"win": "flag-all-mines", "flag-limit": "9"}, "all 10 mines, but the flag limit is 9"),
        ({"size": "9x9", "mines": "50", "placement": "corners-apart"}, "corners-apart"),
        ({"seed": "6", "moves": "E5,!you~A1~B5"}, "the gate would not reveal B5"),
        ({"seed": "6", "moves": "E5,you~A1~A5"}, "only the gate"),
        ({"estimate": "no"}, "estimate must be"),
        ({"seed": "6", "moves": "E5,E5"}, "move 2 of this link does not play out"),
        ({"moves": "random*99999999999999"}, "the game is over"),
    ],
)
def test_a_bad_setting_is_named_and_the_last_game_stays(ask, options, cause):
    game = ask("new", settings={})["game"]
    assert cause in ask("new", settings=options, replaces=game)["error"]
    assert "board" in ask("look", game=game)


def test_the_game_used_longest_ago_is_dropped_but_not_for_a_replacement(ask):
    first, second, last = (ask("new", settings={})["game"] for _ in range(3))
    for _ in range(MOST_GAMES):
        last = ask("new", settings={}, replaces=last)["game"]
    assert "board" in ask("look", game=first)
    for _ in range(MOST_GAMES - 2):
        ask("new", settings={})
    assert "no longer kept" in ask("look", game=second)["error"]
    assert "board" in ask("look", game=first)


@pytest.mark.parametrize("path", sorted(TESTS.glob("fixtures/game-v1-*")), ids=lambda p: p.stem)
def test_a_saved_game_loads_and_saves_unchanged(ask, path):
    loaded = ask("load", base64=encoded(path.read_text().encode("utf-16")))
    assert saved.loads(ask("save", game=loaded["game"])["text"]) == saved.loads(path.read_text())
    assert ask("new", settings=loaded["settings"])["rules"] == loaded["rules"]


@pytest.mark.parametrize("case", INPUTS, ids=lambda case: case["name"])
def test_the_analyser_reads_what_analyze_reads(ask, cli, case):
    options = {flag[2:]: v for flag, v in zip(case["args"][::2], case["args"][1::2], strict=True)}
    report = ask("analyze", text=case["text"], **options)
    run = cli("analyze", "-", "--json", *case["args"], stdin=case["text"])
    if run.code:
        assert "--" not in report["error"]
        return
    expected = {cell: float(Fraction(risk)) for cell, risk in run.json()["risk"].items()}
    assert {c: risk["chance"] for c, risk in report["risks"].items()} == pytest.approx(expected)
    proved = [proof["cell"] for proof in report["proofs"]]
    assert proved == run.json()["safe"] + run.json()["mines"]


def test_the_catalog_has_every_preset_and_the_source_that_runs(ask):
    catalog = ask("catalog")
    names = [rule_set["name"] for rule_set in catalog["rule_sets"]]
    assert (names[0], set(names)) == ("ripple", set(PRESETS))
    assert catalog["groups"][0] == catalog["rule_sets"][0]["group"]
    assert all(rule_set["figures"]["games"] for rule_set in catalog["rule_sets"])
    [source] = [
        each["source"] for each in catalog["mechanics"]["reveal"] if each["name"] == "ripple"
    ]
    assert "".join(text for _, text in source).startswith(inspect.getsource(Ripple))
    assert [piece for piece in source if piece[0]][:2] == [["keyword", "class"], ["name", "Ripple"]]


def test_the_recorded_game_shows_each_thing_that_the_gate_does(ask):
    scenes = ask("demo")["scenes"]
    kinds = {
        (turn["label"], turn["tone"] == "guess") for scene in scenes[:15] for turn in scene["turns"]
    }
    assert kinds == {("ACT", False), ("OVERRIDE", False), ("OVERRIDE", True)}
    assert scenes[-1]["board"]["outcome"] == "won"


ODD = st.sampled_from([None, True, -1, 1.5, "", "é", "E5", "open", "solver", [], {}, {"seed": []}])
KEYS = [
    "settings",
    "gesture",
    "cell",
    "agent",
    "seen",
    "risks",
    "text",
    "base64",
    "mines",
    "closed",
]


@settings(max_examples=150)
@given(
    st.sampled_from(
        ["new", "load", "move", "step", "look", "undo", "hint", "audit", "save", "analyze", ""]
    ),
    st.dictionaries(st.sampled_from(KEYS), ODD),
)
def test_any_request_gets_an_answer_or_a_cause(op, fields):
    api = Api()
    game = json.loads(api('{"op": "new", "settings": {"seed": "1"}}'))["game"]
    answer = json.loads(api(json.dumps({"op": op, "game": game, **fields})))
    assert answer.keys() & {"error", "game", "board", "text", "sentences"}


@pytest.mark.parametrize("text", ["", "[]", "{", "[" * 100_000])
def test_a_request_that_is_no_object_is_refused(text):
    assert "must be a JSON object" in json.loads(Api()(text))["error"]


def test_a_plug_in_that_no_rule_set_uses_has_a_card_that_can_be_played(monkeypatch):
    monkeypatch.setattr(library, "_loaded", library.Library())
    source = '''
class Doubled(InfoStrategy):
    """Each mine counts twice."""

    def encode(self, board, r, c):
        return 2 * board.grid[r][c].adjacent_mines
'''
    api = unpack(pack([Plugin("doubled.py", source)], {}))
    cards = json.loads(api('{"op": "catalog"}'))["rule_sets"]
    [card] = [card for card in cards if card["name"] not in PRESETS]
    assert (card["title"], card["idea"]) == ("Doubled", "Each mine counts twice.")
    game = json.loads(api(json.dumps({"op": "new", "settings": {"rules": card["name"]}})))
    assert game["rules"]["clue"] == "Doubled"


def test_a_level_is_the_same_position_once_the_editor_has_it(ask, public):
    for name in ("darman-tutorial_12.hexcells", "lock-6x6.puz"):
        read = ask("analyze", text=(public / "levels" / name).read_text())
        said = {key: read[key] for key in ("rows", "mines", "rules", "markings")}
        edited = ask("analyze", **said, shape=read["tiling"])
        assert read["caption"]
        assert all(edited[key] == read[key] for key in ("shape", "board", "risks"))
