"""Saved games: a record as versioned JSON. It is data only; opening one never runs code."""

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from decimal import Decimal
from typing import Any, TypeVar

from proofsweeper.agents.gate import Verdict
from proofsweeper.errors import BadInput, Remedy
from proofsweeper.formats.json_fields import Fields
from proofsweeper.game.cells import names
from proofsweeper.game.layout import Layout
from proofsweeper.game.moves import Move
from proofsweeper.game.presets import adjust
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import Outcome
from proofsweeper.play.match import Match
from proofsweeper.play.record import Change, Entry, Record, Undo
from proofsweeper.play.setup import Setup
from proofsweeper.play.wording import word_limit_of_checks
from proofsweeper.play.worlds import World
from proofsweeper.reasoning.arguments.argument import Kind, Statement
from proofsweeper.reasoning.arguments.proof import Basis, Proof
from proofsweeper.reasoning.notation import risk_from_json, risk_to_json, whole
from proofsweeper.reasoning.problem import BUDGET
from proofsweeper.reasoning.prove.levels import check_level

FORMAT = "proofsweeper-game"
VERSION = 1
OPENING = re.compile(rb'{\s*"format": "%b"' % FORMAT.encode())
"""How `dumps` begins. Whatever was saved must open again, so such a file has no size limit."""

T = TypeVar("T")
U = TypeVar("U")


def dumps(record: Record) -> str:
    """The saved game, with a line for each turn."""
    setup, rules = record.setup, record.setup.rules
    head = {
        "format": FORMAT,
        "version": VERSION,
        "rules": rules.settings(),
        "seed": setup.seed,
        "world": str(setup.world),
        "start": _maybe(str, setup.start),
        "budget": setup.budget,
        "estimate": setup.estimate,
        "layout": _maybe(lambda m: Layout.of(rules, m).rows(), record.mines),
        "layout_given": setup.layout is not None,
        "safe_start": _maybe(str, setup.layout and setup.layout.start),
        "certificate": _maybe(lambda cells: list(map(str, cells)), record.certificate),
        "outcome": record.outcome,
    }
    if setup.layout and setup.layout.given:
        head["given"] = names(setup.layout.given)
    if setup.layout and setup.layout.labels:
        head["given_labels"] = {str(cell): label for cell, label in setup.layout.labels}
    if setup.layout and setup.layout.markings:
        head["markings"] = setup.layout.marking_lines
    if limit := word_limit_of_checks(rules):
        head["caveat"] = limit
    if record.undone:
        head["undone"] = [mark._asdict() | {"move": str(mark.move)} for mark in record.undone]
    if record.mines_seen_after is not None:
        head["mines_seen_after"] = min(record.mines_seen_after, len(record.entries))
    lines = [f" {json.dumps(key)}: {json.dumps(value)}," for key, value in head.items()]
    turns = ",\n".join(f"  {json.dumps(entry_to_json(entry))}" for entry in record.entries)
    return "\n".join(["{", *lines, ' "turns": [', turns, " ]", "}", ""])


def entry_to_json(entry: Entry) -> dict[str, Any]:
    """Keys with nothing to say are left out."""
    fields = {
        "player": entry.player,
        "proposal": str(entry.proposal),
        "note": entry.proposal.note,
        "verdict": entry.verdict,
        "check": entry.check,
        "played": [str(move) for move in entry.played],
        "played_note": entry.move.note if entry.verdict is Verdict.DEGRADE else None,
        "guess": entry.guess,
        "proof": _maybe(Proof.to_json, entry.proof),
        "other_proofs": [Proof.to_json(proof) for proof in entry.proofs[1:]],
        "risk": _maybe(risk_to_json, entry.risk),
        "rejected_risk": _maybe(risk_to_json, entry.rejected_risk),
        "least_risk": _maybe(risk_to_json, entry.least_risk),
        "layouts": _maybe(whole, entry.layouts),
        "assumes": "random" if entry.guess else None,
        "opened": names(entry.opened),
        "hit": names(entry.hit),
        "redrawn": _maybe(_change_to_json, entry.redrawn),
        "moved": _maybe(_change_to_json, entry.moved),
    }
    return {key: value for key, value in fields.items() if value}


def _change_to_json(change: Change) -> dict[str, list[str]]:
    return {"removed": names(change.removed), "added": names(change.added)}


def _maybe(convert: Callable[[T], U], value: T | None) -> U | None:
    return None if value is None else convert(value)


def loads(text: str) -> Record:
    """Read a saved game and check that it plays out. Raises `BadInput` with the cause if not."""
    if not text.lstrip().startswith("{"):
        raise BadInput("this is not a saved game", Remedy.ANALYZE_THE_POSITION)
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"this is not a saved game, or it is cut short: {error}") from error
    if data.get("format") != FORMAT:
        raise BadInput(f'this is not a saved game: its "format" is not "{FORMAT}"')
    if type(version := data.get("version")) is not int or version != VERSION:
        raise BadInput(
            f"this saved game has version {version!r:.20}, and only version {VERSION} is known; "
            "a newer Proofsweeper may open it"
        )
    try:
        record = _record(Fields(data))
        Match.resume(record)
    except ValueError as error:
        raise BadInput(f"this saved game cannot be opened: {error}") from error
    return record


def _record(fields: Fields) -> Record:
    rules = adjust(Rules(), fields.required("rules", dict))
    rows = fields.each("layout", str)
    start, given = fields.optional("safe_start", str), fields.each("given", str)
    layout = Layout.from_rows(rows, start, given, rules.shape) if rows else None
    if layout and (told := fields.optional("given_labels", dict)):
        labels = tuple((rules.cell(name), Fields(told).required(name, str)) for name in told)
        layout = replace(layout, labels=labels)
    layout = layout and layout.marked(fields.each("markings", str))
    if layout and layout.fit(rules) != rules:
        raise ValueError(f"the layout is not {rules.size}")
    setup = Setup(
        rules,
        fields.required("seed", int),
        World.parse(fields.required("world", str)),
        fields.parsed("start", rules.cell),
        layout if fields.optional("layout_given", bool) else None,
        fields.optional("budget", int) or BUDGET,
        fields.optional("estimate", bool),
    )
    entries = []
    for number, turn in enumerate(fields.required("turns", list), 1):
        try:
            entries.append(_entry(Fields(turn), rules))
        except ValueError as error:
            raise ValueError(f"move {number}: {error}") from error
    outcome, proved = fields.parsed("outcome", Outcome), fields.each("certificate", rules.cell)
    marks = fields.optional("undone", list) or []
    undone = tuple(_undo(Fields(mark), len(entries)) for mark in marks)
    mines = layout.mines if layout else None
    if not 0 <= ((seen := fields.optional("mines_seen_after", int)) or 0) <= len(entries):
        raise ValueError(f"the mines are said to be seen after move {seen}, of {len(entries)}")
    return Record(setup, mines, tuple(entries), outcome, proved or None, undone, seen)


def _undo(fields: Fields, turns: int) -> Undo:
    if not 0 <= (after := fields.required("after", int)) <= turns:
        raise ValueError(f"a move is said to be taken back after move {after}, of {turns}")
    return Undo(after, Move.parse(fields.required("move", str)), fields.required("hit", bool))


def _entry(fields: Fields, rules: Rules) -> Entry:
    note = fields.optional("note", str) or ""
    proposal = _noted([Move.parse(fields.required("proposal", str))], note)[0]
    played = fields.each("played", Move.parse)
    cell = played[0].cell if played else proposal.cell
    if len(played) != 1 and played != (Move.unflag(cell), Move.reveal(cell)):
        raise ValueError('"played" should be one move, or an unflag and a reveal of one cell')
    verdict = fields.parsed("verdict", Verdict)
    # The gate's own move has its own note, even if it is the move that was proposed.
    played_note = fields.optional("played_note", str) or "" if verdict is Verdict.DEGRADE else note
    proofs = [fields.inner("proof"), *map(Fields, fields.optional("other_proofs", list) or ())]
    return Entry(
        fields.required("player", str),
        proposal,
        _noted(played, played_note),
        verdict,
        fields.optional("check", str),
        fields.optional("guess", bool) or False,
        tuple(_proof(proof, rules) for proof in proofs if proof),
        fields.parsed("risk", risk_from_json),
        fields.parsed("rejected_risk", risk_from_json),
        fields.parsed("least_risk", risk_from_json),
        fields.parsed("layouts", _count),
        fields.each("opened", rules.cell),
        fields.each("hit", rules.cell),
        _change(fields.inner("redrawn"), rules),
        _change(fields.inner("moved"), rules),
    )


def _noted(moves: Iterable[Move], note: str) -> tuple[Move, ...]:
    return tuple(Move(move.action, move.cell, note) for move in moves)


def _count(text: str) -> int:
    if not re.fullmatch("[0-9]{1,99999}", text):
        raise ValueError(f"{text!r:.40} is not a count")
    return int(Decimal(text))


def _proof(fields: Fields, rules: Rules) -> Proof:
    check_level(level := fields.optional("level", int))
    return Proof(
        rules.cell(fields.required("cell", str)),
        fields.required("mine", bool),
        Basis(fields.required("basis", str)),
        fields.required("reason", str),
        fields.each("clues", rules.cell),
        fields.each("given", rules.cell),
        level,
        tuple(_statement(Fields(step), rules) for step in fields.optional("argument", list) or ()),
    )


def _statement(fields: Fields, rules: Rules) -> Statement:
    return Statement(
        Kind(fields.required("kind", str)),
        fields.each("cells", rules.cell),
        fields.wholes("mines"),
        fields.required("text", str),
        fields.wholes("from"),
        fields.parsed("at", rules.cell),
        fields.optional("label", str),
        bool(fields.optional("detailed", bool)),
        fields.optional("pattern", str),
    )


def _change(fields: Fields | None, rules: Rules) -> Change | None:
    if not fields:
        return None
    return Change._make(frozenset(fields.each(key, rules.cell)) for key in Change._fields)
