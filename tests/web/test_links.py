"""A link gives the game that it gave when it was written, and a tab the game that was played."""

import json
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from proofsweeper.game.presets import PRESETS

RELEASED = json.loads((Path(__file__).parents[1] / "fixtures/page-links-0.1.json").read_text())


def follow(ask, link, played=()):
    return ask("new", settings=dict(parse_qsl(link)), played=list(played))


@pytest.mark.parametrize("link", RELEASED, ids=lambda link: link.partition("&moves")[0])
def test_a_released_link_gives_the_moves_that_it_gave(ask, link):
    turns = json.loads(ask("save", game=follow(ask, link)["game"])["text"])["turns"]
    assert ", ".join(move for turn in turns for move in turn["played"]) == RELEASED[link]


@pytest.mark.parametrize("rules", PRESETS)
def test_the_moves_that_were_played_give_the_same_game_and_the_same_link(ask, rules):
    first = follow(ask, f"rules={rules}&seed=1&moves=!random*1")
    scene = ask("step", game=first["game"], agent="gated")
    scene = first["scene"] if "error" in scene else scene
    again = follow(ask, scene["link"], scene["played"])
    assert again["scene"]["link"] == scene["link"]
    assert ask("save", game=again["game"]) == ask("save", game=first["game"])


def test_where_an_agent_or_the_gate_would_now_choose_otherwise_what_was_played_holds(ask):
    link = "seed=6&moves=E5,!B5,-I9,solver*1"
    usual = follow(ask, link)["scene"]
    risks = ask("new", settings={"seed": "6", "moves": "E5"}, risks=True)["scene"]["heat"]["risks"]
    chosen = {word.split("~")[-1] for word in usual["played"]}
    other = next(c for c in risks if risks[c]["proved"] == "safe" and c not in chosen)
    played = ["you~E5", f"!you~B5~{other}", "solver~f.B5"]

    game = follow(ask, link, played)
    assert game["scene"]["played"] == played
    assert game["scene"]["link"] == f"seed=6&moves=E5,{played[1]},-I9,{played[2]}"
    shared = follow(ask, game["scene"]["link"])
    assert ask("save", game=shared["game"]) == ask("save", game=game["game"])
    ask("undo", game=game["game"])
    assert ask("step", game=game["game"], agent="solver")["link"].endswith("-f.B5,solver*1")
