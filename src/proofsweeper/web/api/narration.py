"""What the page says of a game, in words for someone who has not read the manual."""

from collections.abc import Sequence
from dataclasses import replace

from proofsweeper.agents.players import YOU
from proofsweeper.game.cells import in_words, names
from proofsweeper.game.moves import Action, Move
from proofsweeper.game.view import Outcome, View
from proofsweeper.play.hint import Hint
from proofsweeper.play.record import Entry, Undo
from proofsweeper.play.session import Scene
from proofsweeper.play.wording import NOT_MET, priced, word_entry
from proofsweeper.play.worlds import World
from proofsweeper.reasoning.notation import Risk
from proofsweeper.reasoning.prove.levels import LEVELS
from proofsweeper.review.objection import Objection
from proofsweeper.text import counted
from proofsweeper.web.api import board_json
from proofsweeper.web.api.board_json import Json

MOST_OBJECTIONS = 5
LONGEST_REMARK = 300
"""In letters. A longer reason would hide the board of a phone, and is left to "Why?"."""
STEP_THROUGH = "“Why?” steps through the argument."
GATE = (
    "The gate checks each move for a proof before it is played. ACT: it found one. "
    "OVERRIDE: it found none, and played another move. ABSTAIN: it left the choice to you."
)
_DONE = {
    Action.REVEAL: "revealed",
    Action.FLAG: "flagged",
    Action.UNFLAG: "unflagged",
    Action.CHORD: "chorded on",
}


def remark(text: str, tone: str = "", spot: Json | None = None) -> Json:
    """A sentence for under the board. One with a tone is kept in sight."""
    return {"text": text, "tone": tone, "spot": spot}


def assumption(world: World) -> str:
    return (
        f"A risk assumes mines that were laid at random. In the {world.mode} world they are "
        f"not, so each risk is marked “{NOT_MET}”. Proofs still hold."
    )


def legend(scene: Scene, world: World) -> list[str]:
    """The terms that the record has used so far, explained."""
    lines = [GATE] if any(entry.verdict for entry in scene.entries) else []
    if not world.is_random and any(entry.guess or entry.overridden for entry in scene.entries):
        lines.append(assumption(world))
    return lines


def turn(number: int, entry: Entry, world: World) -> Json:
    """One turn of the record."""
    wording = word_entry(entry, world)
    fields = dict(wording.fields)
    fields.pop("check", None)
    if not entry.proof:
        fields.pop("proof", None)
    if entry.overridden:
        fields["refused"] = _with_price(entry.proposal, entry.rejected_risk, world)
    if entry.proof:
        fields.pop("risk", None)
    elif entry.risk is not None and (certainty := _certainty(entry.move, entry.risk)):
        fields["risk"] = certainty
    if "level" in fields:
        fields["level"] += f": {LEVELS[int(fields['level'])]}"
    if wording.effect:
        fields["then"] = wording.effect
    return {
        "number": number,
        "player": entry.player,
        "label": wording.label,
        "move": wording.move,
        "fields": fields,
        "tone": "mine" if entry.cost_health else "guess" if entry.guess else wording.label.lower(),
        "text": _sentence(entry, world),
        "spot": _spot(entry),
        "why": _claims(entry),
    }


def puzzle_turn(number: int, entry: Entry, world: World) -> Json:
    """A proof or a risk tells of cells that the player has yet to solve, so it waits for "Why?"."""
    shown = turn(number, _unjudged(entry), world)
    if entry.move.action is Action.FLAG:
        return shown | {"why": False}
    shown["fields"].pop("risk", None)
    shown["fields"].pop("world", None)
    return shown | ({"label": "PROVED", "tone": "proved"} if entry.proof else {})


def of_latest_in_puzzle(entry: Entry, scene: Scene, world: World) -> Json:
    said = of_latest(_unjudged(entry), scene, world)
    if scene.view.outcome is Outcome.LOST:
        said["text"] += " Undo goes on with the puzzle, and a review shows its answer."
    return said | ({"why": None} if entry.move.action is Action.FLAG else {})


def _unjudged(entry: Entry) -> Entry:
    guess = entry.guess and entry.move.action is not Action.FLAG and not entry.hit
    return replace(entry, guess=guess, proofs=(), risk=None, least_risk=None, layouts=None)


def _claims(entry: Entry) -> bool:
    return entry.move.action is not Action.UNFLAG


def undone(mark: Undo) -> Json:
    return {"after": mark.after, "move": str(mark.move), "hit": mark.hit}


def of_undo(mark: Undo) -> Json:
    text = f"Took back {mark.move}. The record keeps a note of it."
    return remark(text, spot=board_json.spot(mark.move.cell))


def of_hint_step(step: Hint) -> Json:
    """Until a hint's answer, the middle of the area stands for where to scroll to."""
    cell = step.cell or (step.area[len(step.area) // 2] if step.area else None)
    if not cell:
        return remark(step.text, "advice")
    spot = board_json.spot(cell, step.clues, step.given)
    is_long = step.brief and (len(step.cards) > 1 or len(step.text) > LONGEST_REMARK)
    text = f"{step.brief} {STEP_THROUGH}" if is_long else step.text
    return remark(text, "advice", spot | {"area": names(step.area)})


def of_objections(objections: Sequence[Objection]) -> list[str]:
    if not objections:
        return []
    heading = (
        f"This file makes {counted(len(objections), 'claim')} that did not stand up. "
        "The record shows the proofs and risks as they were worked out again."
    )
    return [heading, *map(str, objections[:MOST_OBJECTIONS])]


def of_latest(entry: Entry, scene: Scene, world: World) -> Json:
    return _of_latest(entry, scene, world) | {"why": len(scene.entries) if _claims(entry) else None}


def _of_latest(entry: Entry, scene: Scene, world: World) -> Json:
    view = scene.view
    text, spot = _sentence(entry, world), _spot(entry, with_proof=_still_reads_true(entry, view))
    if view.outcome:
        if entry.cost_health:
            return remark(f"{text} {scene.summary}", view.outcome, spot)
        return remark(scene.summary, view.outcome)
    if entry.cost_health:
        health = f"Health is down to {view.health} of {view.rules.health}."
        return remark(f"{text} {health}" if view.rules.damage else text, "mine", spot)
    if entry.overridden:
        return remark(text, "override", spot)
    if entry.player == YOU.name:
        return remark(text, "guess" if entry.guess else "")
    return remark(text, spot=spot)


def _sentence(entry: Entry, world: World) -> str:
    move, who = entry.move, "You" if entry.player == YOU.name else entry.player
    text = f"{who} {_DONE[move.action]} {move.cell}"
    if entry.overridden:
        refused = _with_price(entry.proposal, entry.rejected_risk, world)
        text = f"The gate refused to {refused}. It {_DONE[move.action]} {move.cell} instead"
    if entry.proof:
        reason = word_entry(entry, world).fields["proof"]
        text += f": {reason}" if len(reason) <= LONGEST_REMARK else ", which was proved"
    elif entry.risk is not None and (certainty := _certainty(move, entry.risk)):
        text += f", {certainty}"
    elif entry.guess and move.action is Action.FLAG and entry.risk is not None:
        text += f", a guess whose chance of a mine was {priced(entry.risk, world)}"
    elif entry.guess:
        text += ", a guess" + (
            "" if entry.risk is None else f" at risk {priced(entry.risk, world)}"
        )
    if entry.hit:
        mines = "a mine" if len(entry.hit) == 1 else "mines"
        text += f". That set off {mines} on {in_words(entry.hit)}"
    if entry.wrong_flag:
        text += ". The flag was wrong, so the cell opened"
    return f"{text}."


def _with_price(move: Move, risk: Risk | None, world: World) -> str:
    if risk is None:
        return str(move)
    if certainty := _certainty(move, risk):
        return f"{move}, {certainty}"
    if move.action is Action.FLAG:
        return f"{move}, whose chance of a mine is only {priced(risk, world)}"
    return f"{move} at risk {priced(risk, world)}"


def _certainty(move: Move, risk: Risk) -> str | None:
    """A float is an estimate, and so is never certain."""
    if isinstance(risk, float) or risk not in (0, 1):
        return None
    if risk == 0:
        return "certainly safe"
    return "certain to hit a mine" if move.action is Action.CHORD else "a certain mine"


def _spot(entry: Entry, with_proof: bool = True) -> Json:
    proofs = entry.proofs if with_proof else ()
    clues = {cell for proof in proofs for cell in proof.clues}
    given = {cell for proof in proofs for cell in proof.given}
    refused = {"refused": str(entry.proposal.cell)} if entry.overridden else {}
    return board_json.spot(entry.move.cell, clues, given) | refused


def _still_reads_true(entry: Entry, view: View) -> bool:
    """Whether the clues of a proof show now what they showed before its move."""
    changed = {cell for step in view.history[-len(entry.played) :] for cell in step.labels}
    return all(changed.isdisjoint(proof.clues) for proof in entry.proofs)
