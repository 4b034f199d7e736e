"""The Practice screen. Each request names its position, so a restart loses nothing."""

from collections.abc import Mapping
from functools import lru_cache

from proofsweeper.errors import BadInput, unknown
from proofsweeper.formats.json_fields import Fields
from proofsweeper.game.cells import Cell, names
from proofsweeper.game.presets import Preset
from proofsweeper.game.rules import Rules
from proofsweeper.reasoning.notation import risk_text
from proofsweeper.review import drills
from proofsweeper.review.drills import Drill, Missed
from proofsweeper.text import counted
from proofsweeper.web.api import board_json, why
from proofsweeper.web.api.board_json import Json
from proofsweeper.web.api.puzzles import puzzle_rules
from proofsweeper.web.api.rule_words import explain_rules

MOST_KEPT = 4


def question(request: Fields, rule_sets: Mapping[str, Preset]) -> Json:
    drill = _drill(request, rule_sets)
    view = drill.analysis.view
    board = board_json.board(view)
    where = " in the lit area" if drill.narrowed else ""
    left = counted(board["mines_left"], "more mine")
    return {
        "shape": board_json.shape(view.rules),
        "board": board,
        "task": f"Find a cell{where} that must be {_state(drill.proof.mine)}.",
        "mine": drill.proof.mine,
        "facts": [f"Every flag is right, with {left} to find.", *explain_rules(view.rules)],
        "choices": names(drill.choices),
        "area": names(drill.area),
        "narrowed": drill.narrowed,
    }


def verdict(request: Fields, rule_sets: Mapping[str, Preset]) -> Json:
    """On a `cell`, or with none on giving up. A wrong answer's cards end with a right one's."""
    drill = _drill(request, rule_sets)
    analysis, wanted = drill.analysis, drill.proof
    cell = request.parsed("cell", analysis.view.rules.cell)
    if cell and cell not in drill.choices:
        raise BadInput(f"{cell} is not one of the cells to choose from")
    right = cell in drill.answers
    shown = cell if cell and right else wanted.cell
    cards = why.of_cell(analysis, shown)["cards"]
    text = f"{shown} must be {_state(wanted.mine)}"
    proof = analysis.proof(shown)
    text += f", by the pattern {proof.pattern}." if proof and proof.pattern else "."
    if cell and not right:
        fault, against = _fault(drill, cell)
        text, cards = f"{fault} {text}", [*against, *cards]
    return {
        "right": right,
        "text": f"Right: {text}" if right else text,
        "spot": board_json.spot(shown) | {"refused": None if right or not cell else str(cell)},
        "cards": cards,
    }


def _fault(drill: Drill, cell: Cell) -> tuple[str, list[Json]]:
    """What is wrong with an answer, in a sentence and on cards."""
    analysis = drill.analysis
    cards = why.of_cell(analysis, cell)["cards"]
    if analysis.proved(cell) is not None:
        return f"No: {cell} is {_state(not drill.proof.mine)}.", cards
    text = f"{cell} could be either. Its chance of a mine is {risk_text(analysis.risk(cell))}."
    title = f"No: {cell} is not proved"
    return f"No: {cell} could be either.", [
        cards[0] | {"title": title, "text": text, "found": [str(cell)]}
    ]


def _state(mine: bool) -> str:
    return "a mine" if mine else "safe"


def _drill(request: Fields, rule_sets: Mapping[str, Preset]) -> Drill:
    turn = request.optional("turn", int) or 0
    if own := request.inner("position"):
        return _own(Missed(*(own.required(key, str) for key in Missed._fields)), turn)
    if (name := request.optional("rules", str) or "classic") not in rule_sets:
        raise unknown("rule set", name, rule_sets)
    rules = drills.BOARD if name == "classic" else puzzle_rules(rule_sets[name].rules)
    return _dealt(request.required("topic", str), request.required("seed", int), rules, turn)


@lru_cache(MOST_KEPT)
def _own(position: Missed, turn: int) -> Drill:
    return position.drill().turned(turn)


@lru_cache(MOST_KEPT)
def _dealt(topic: str, seed: int, rules: Rules, turn: int) -> Drill:
    return _dealt(topic, seed, rules, 0).turned(turn) if turn else drills.deal(topic, seed, rules)
