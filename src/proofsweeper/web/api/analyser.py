"""The analyser's report on a position. It reads and says what `analyze --estimate` does."""

from collections.abc import Mapping
from dataclasses import replace

from proofsweeper.errors import BadInput, ImpossiblePosition, unknown
from proofsweeper.formats.files import decode
from proofsweeper.formats.heading import SHOWN_SETTINGS
from proofsweeper.formats.json_fields import Fields
from proofsweeper.formats.known import Content, read_position, refuse_others
from proofsweeper.formats.labels import variant_legend
from proofsweeper.formats.legend import NamedSymbols
from proofsweeper.formats.position import Context, Position, from_rows
from proofsweeper.game.cells import Cell, names
from proofsweeper.game.layout import Layout
from proofsweeper.game.mechanics.families import FAMILIES
from proofsweeper.game.presets import Preset, adjust
from proofsweeper.game.rules import Rules, standard_mines
from proofsweeper.game.view import Side, View
from proofsweeper.pictures.position import UNNAMED
from proofsweeper.play.from_position import play_on
from proofsweeper.play.hint import Hint
from proofsweeper.play.session import Session
from proofsweeper.play.setup import Setup
from proofsweeper.puzzles.grading import check_layout
from proofsweeper.reasoning.analysis import analyze
from proofsweeper.reasoning.notation import risk_text
from proofsweeper.review.position_report import MOST_REASONS, word_advice, word_count, word_flags
from proofsweeper.text import listed
from proofsweeper.web.api import board_json, screenshot, why
from proofsweeper.web.api.advice import explain
from proofsweeper.web.api.board_json import Json
from proofsweeper.web.api.link import whole_number
from proofsweeper.web.api.upload import file_in

UNKNOWN = "unknown"
"""As a mine total: not even the usual one of the board's size is to be assumed."""


def report(request: Fields, rule_sets: Mapping[str, Preset]) -> Json:
    """While `editing`, a position that no layout fits is no error: it comes with its `clash`."""
    position = _read(request, rule_sets)
    view, rules = position.view, position.view.rules
    # That a level opens one cell at a time comes from its markings, and from no rule set.
    if (position.level or view.markings) and rules.mechanics.clue.is_count:
        rules = replace(rules, reveal=Rules.reveal)
    name = _name_of(rules, request, rule_sets)
    notes = [explain(note) for note in position.notes if not note.remedy]
    try:
        findings = _so_far(view) if request.optional("unnamed", bool) else _findings(view)
    except ImpossiblePosition as error:
        if not request.optional("editing", bool):
            raise
        findings = _clash(view, error)
    if len(findings["proofs"]) < sum(bool(risk["proved"]) for risk in findings["risks"].values()):
        notes.append(f"the list holds the first {MOST_REASONS} cells of each kind")
    return findings | {
        "shape": board_json.shape(view.rules, holes_filled=True),
        "tiling": _tiling(view.rules, rule_sets[name].rules),
        "board": board_json.board(view),
        "rows": position.rows(),
        "markings": _markings(view),
        "caption": position.caption,
        "level": position.level and _level(position.level, view.rules, position.seed),
        "text": position.as_file(),
        "mines": _total(position, rule_sets[name].rules),
        "rules": name,
        "cropped": [side for side in Side if side in view.cropped],
        "labels": _labels(view.rules),
        "notes": notes,
        "warnings": [
            *findings["warnings"],
            *(explain(note) for note in position.notes if note.remedy),
        ],
    }


def _level(layout: Layout, rules: Rules, seed: int) -> Json:
    found = check_layout(layout, rules, seed)
    rows = Position(found.view, ()).rows()
    stuck = None if found.solvable else {"rows": rows, "markings": _markings(found.view)}
    return found.to_json() | {"text": f"The whole level: {found}", "stuck_at": stuck}


def _markings(view: View) -> list[str]:
    return view.markings.lines(view.rules.grid) if view.marking_lines else []


def _tiling(rules: Rules, usual: Rules) -> str:
    """What to give as the shape, unless it is the usual one. The rows hold the holes."""
    shape = rules.shape if rules.shape.tiles else rules.shape.tiling
    return "" if shape == usual.shape else shape


def argument(request: Fields, rule_sets: Mapping[str, Preset]) -> Json:
    """For one cell. A report leaves these out, since most are never asked for."""
    view = _read(request, rule_sets).view
    if request.optional("unnamed", bool):
        view = replace(view, total_known=False)
    cell = view.rules.cell(request.required("cell", str))
    return why.of_cell(analyze(view, estimate=True), cell)


def text_in(file: bytes) -> Json:
    refuse_others(file, Content.POSITION)
    return {"text": decode(file)}


def saved_game(request: Fields, rule_sets: Mapping[str, Preset]) -> Json:
    """A game that goes on from the position. A level keeps its own mines."""
    if request.optional("unnamed", bool):
        raise BadInput("some cells may or may not be open", UNNAMED.remedy)
    position = _read(request, rule_sets)
    if position.level:
        session = Session(Setup(position.view.rules, layout=position.level))
    else:
        session = play_on(position.view, request.optional("seed", int) or 0)
    return {"text": session.save(), "turns": len(session.scene.entries)}


def picture(request: Fields, rule_sets: Mapping[str, Preset]) -> Json:
    return screenshot.reading(request, _context(request, rule_sets))


def _read(request: Fields, rule_sets: Mapping[str, Preset]) -> Position:
    context = _context(request, rule_sets)
    if (symbols := request.optional("rows", list)) is not None:
        if not all(isinstance(row, list) for row in symbols):
            raise BadInput("each row must be a list of symbols")
        return from_rows(symbols, context)
    text = request.optional("text", str)
    return read_position(file_in(request) if text is None else text, context)


def _name_of(rules: Rules, request: Fields, rule_sets: Mapping[str, Preset]) -> str:
    """The rule set to go on under, in the editor and in a link. A text may have named its own."""

    def likeness(name: str) -> int:
        other = rule_sets[name].rules
        return sum(getattr(other, key) == getattr(rules, key) for key in SHOWN_SETTINGS)

    offered = (_chosen(request), *rule_sets)
    if fitting := [name for name in offered if rule_sets[name].rules.mechanics == rules.mechanics]:
        return max(fitting, key=likeness)
    variants = (
        f"{key.replace('_', ' ')} {getattr(rules, key)}"
        for key in FAMILIES
        if key in rules.changes()
    )
    raise BadInput(
        f"this game has the {listed(variants)}, and no rule set on this page is just that"
    )


def _chosen(request: Fields) -> str:
    return request.optional("rules", str) or "classic"


def _total(position: Position, usual: Rules) -> str:
    """What to give as the total, for the same rows to be read as the same position."""
    view, size = position.view, (position.view.rules.width, position.view.rules.height)
    if position.stated is not None:
        return str(position.stated)
    would_be_assumed = size == (usual.width, usual.height) or standard_mines(*size)
    return UNKNOWN if would_be_assumed and not (view.total_known or view.cropped) else ""


def _context(request: Fields, rule_sets: Mapping[str, Preset]) -> Context:
    mines, name = (request.optional("mines", str) or "").strip(), _chosen(request)
    if name not in rule_sets:
        raise unknown("rule set", name, rule_sets)
    sides = request.each("cropped", str) if request.optional("cropped", list) else []
    for side in set(sides).difference(Side):
        raise unknown("side", side, Side)
    return Context(
        None if mines in ("", UNKNOWN) else whole_number("the mine total", mines),
        frozenset(map(Side, sides)),
        NamedSymbols(
            *(request.optional(key, str) or None for key in ("closed", "zero", "no_clue"))
        ),
        adjust(rule_sets[name].rules, {"shape": request.optional("shape", str) or None}),
        assumes_total=mines != UNKNOWN,
        markings=request.each("markings", str),
    )


def _so_far(view: View) -> Json:
    """While some cells of a picture may or may not be open: the proofs, which hold either way."""
    waiting = {"text": f"{explain(UNNAMED).capitalize()}.", "tone": "advice", "spot": None}
    return _findings(replace(view, total_known=False)) | {"advice": [waiting]}


def _findings(view: View) -> Json:
    analysis = analyze(view, estimate=True)
    risks = board_json.risks(analysis, lambda cell: risk_text(analysis.risk(cell)))
    proved = [c for cells in (analysis.safe, analysis.mines) for c in sorted(cells)[:MOST_REASONS]]
    best, *rest = (_remark(hint.text, hint, "advice") for hint in word_advice(analysis))
    faults = [_remark(f"{hint.text}.", hint, "error") for hint in word_flags(analysis)]
    return {
        "clash": None,
        "risks": {cell: risk for cell, risk in risks.items() if risk["proved"] or view.total_known},
        "summary": word_count(analysis),
        "advice": [best, *faults, *rest],
        "warnings": [fault["text"] for fault in faults],
        "proofs": [
            {"cell": str(cell), "mine": cell in analysis.mines, "level": analysis.level(cell)}
            for cell in proved
        ],
    }


def _remark(text: str, hint: Hint, tone: str) -> Json:
    spot = board_json.spot(hint.cell, given=hint.clues) if hint.cell else None
    return {"text": text, "tone": tone, "spot": spot}


def _clash(view: View, error: ImpossiblePosition) -> Json:
    return {
        "clash": {"text": explain(error), "cells": names(map(Cell.of, error.clues))},
        "risks": {},
        "summary": f"{view.rules.width}x{view.rules.height}: no layout fits",
        "advice": [],
        "warnings": [],
        "proofs": [],
    }


def _labels(rules: Rules) -> list[str]:
    """What the editor offers. A blank is written as a zero."""
    return [label or "0" for label in rules.labels] or sorted(variant_legend(rules))
