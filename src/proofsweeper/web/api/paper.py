"""Paper puzzles and packs on the page. Nothing is kept: a request brings its link and marks."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple
from urllib.parse import quote, unquote, urlencode

from proofsweeper.errors import BadInput
from proofsweeper.formats.json_fields import Fields
from proofsweeper.formats.known import parse_boards
from proofsweeper.game.cells import Cell, names
from proofsweeper.game.constraint import Fact, Source
from proofsweeper.game.evidence.closure import forced_by
from proofsweeper.game.evidence.gathering import Evidence
from proofsweeper.game.layout import Layout
from proofsweeper.game.presets import Preset, adjust
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import View
from proofsweeper.puzzles.effort import grade
from proofsweeper.puzzles.generate import GeneratedBoard, generate
from proofsweeper.puzzles.instructions import instructions
from proofsweeper.puzzles.maker import why_no_puzzle
from proofsweeper.puzzles.paper import on_paper, printed
from proofsweeper.puzzles.playthrough import PaperPlaythrough
from proofsweeper.reasoning.analysis import analyze
from proofsweeper.reasoning.arguments.cards import Card, cards
from proofsweeper.reasoning.arguments.proofs import Proofs
from proofsweeper.reasoning.problem import BUDGET
from proofsweeper.text import counted
from proofsweeper.web.api import board_json, link, puzzles, why
from proofsweeper.web.api.board_json import Json
from proofsweeper.web.api.upload import file_in

MOST_IN_A_PACK = 200

RuleSets = Mapping[str, Preset]


class Sheet(NamedTuple):
    """All that a paper puzzle's link holds."""

    rules: Rules
    layout: Layout
    seed: int
    total: bool

    @classmethod
    def of(cls, board: GeneratedBoard) -> "Sheet":
        return cls(board.rules, board.layout, board.seed, board.total)

    @classmethod
    def read(cls, given: Mapping[str, Any], rule_sets: RuleSets) -> "Sheet":
        settings = {key: str(value) for key, value in given.items()}
        if (total := settings.pop("total", None)) not in (None, "no"):
            raise BadInput(f"total must be 'no' or left out, not {total!r:.40}")
        setup = link.read_setup(settings, rule_sets)
        if not setup.layout:
            raise BadInput("this link holds no board")
        if obstacle := why_no_puzzle(setup.rules, paper=True):
            raise BadInput(f"this link holds no paper puzzle: {obstacle}")
        return cls(setup.rules, setup.layout, setup.seed, total is None)

    @property
    def view(self) -> View:
        return printed(self.rules, self.layout, self.seed, self.total)

    @property
    def level(self) -> int:
        """Anyone can edit a link, so this also shows that it holds a puzzle."""
        if not (playthrough := PaperPlaythrough(self.view)).run():
            raise BadInput("this is no paper puzzle: its clues do not settle every cell")
        return playthrough.level

    @property
    def shared(self) -> dict[str, str]:
        """The settings that a whole pack has in common."""
        rules = on_paper(self.layout.fit(self.rules))
        return link.changed_settings(rules) | ({} if self.total else {"total": "no"})

    @property
    def own(self) -> dict[str, str]:
        markings = replace(self.layout.markings, silent=self.view.silent)
        return {"seed": str(self.seed)} | link.layout_settings(
            replace(self.layout, markings=markings)
        )


def route_of(board: GeneratedBoard) -> str:
    """What follows the page's address, in the link of any board that was generated."""
    if board.paper:
        return _route("paper", (sheet := Sheet.of(board)).shared | sheet.own)
    settings = link.changed_settings(board.rules) | {"seed": str(board.seed)}
    start = {"start": str(board.layout.start)} if board.layout.start else {}
    return _route("play", settings | start | link.layout_settings(board.layout))


def route_of_pack(sheets: Sequence[Sheet]) -> str:
    """Each of its `puzzles` is a seed, a board and any markings, with dots between."""
    if any(sheet.shared != sheets[0].shared for sheet in sheets):
        raise BadInput("the puzzles of a pack must all have the same rules and size")
    entries = (".".join(quote(part, safe="") for part in s.own.values()) for s in sheets)
    return _route("pack", sheets[0].shared | {"puzzles": ",".join(entries)})


def _route(page: str, settings: Mapping[str, str]) -> str:
    return f"#/{page}?{urlencode(settings, safe=',')}"


def deal(request: Fields, rule_sets: RuleSets) -> Json:
    """A new one, of a `level` and of what the Puzzles screen would deal."""
    settings = {key: str(value) for key, value in request.required("settings", dict).items()}
    setup = puzzles.chosen(settings, rule_sets)
    level = link.whole_number("level", settings["level"]) if "level" in settings else None
    board = generate(setup.rules, setup.seed, paper=True, level=level)
    return {"route": route_of(board)}


def sheets_in(file: bytes) -> list[Sheet]:
    stored = parse_boards(file)
    _check_count(len(stored))
    return [Sheet(adjust(Rules(), b.settings), b.layout, b.seed or 0, True) for b in stored]


def pack(request: Fields, rule_sets: RuleSets) -> Json:
    """From a link's `settings`, or from a file."""
    if (settings := request.optional("settings", dict)) is None:
        sheets = sheets_in(file_in(request))
    else:
        shared = dict(settings)
        entries = str(shared.pop("puzzles", "")).split(",")
        _check_count(len(entries))
        keys = "seed", "board", "markings"
        owns = (dict(zip(keys, map(unquote, e.split(".", 2)), strict=False)) for e in entries)
        sheets = [Sheet.read(shared | own, rule_sets) for own in owns]
    listed = [
        {
            "id": link.write_board(sheet.layout),
            "level": sheet.level,
            "settings": sheet.shared | sheet.own,
            "route": _route("paper", sheet.shared | sheet.own),
        }
        for sheet in sheets
    ]
    explained = instructions(sheets[0].view)
    return {"route": route_of_pack(sheets), "explained": explained, "puzzles": listed}


def _check_count(count: int) -> None:
    if count > MOST_IN_A_PACK:
        raise BadInput(f"a pack on the page has at most {MOST_IN_A_PACK} puzzles")


def puzzle(request: Fields, rule_sets: RuleSets) -> Json:
    sheet = Sheet.read(request.required("settings", dict), rule_sets)
    view, level = sheet.view, sheet.level
    graded = grade(PaperPlaythrough(view))
    total = view.total
    return {
        "id": link.write_board(sheet.layout),
        "shape": board_json.shape(view.rules) | {"mines": total, "chords": False},
        "board": board_json.board(view) | {"mines_left": total},
        "explained": instructions(view),
        "grade": graded.to_json() | {"level": level, "text": graded.sentence},
    }


def check(request: Fields, rule_sets: RuleSets) -> Json:
    """It goes by the printed clues alone, so it gives away no more than a second look would."""
    view = Sheet.read(request.required("settings", dict), rule_sets).view
    marks = _marks(request, view)
    facts, mines = Evidence(view).closure.facts, frozenset(filter(marks.get, marks))
    known = dict.fromkeys(view.labels, False) | marks
    broken = [fact for fact in facts if forced_by(fact.constraint.given(known)) is None]
    faults = list(dict.fromkeys(map(str, broken)))
    room = view.rules.area - len(known) + len(mines)
    if view.total is not None and not len(mines) <= view.total <= room:
        faults.append(f"the total of {counted(view.total, 'mine')}")
    is_solved = view.total in (None, len(mines)) and all(f.constraint.weight(mines) for f in facts)
    text = f"Your marks break {', '.join(faults[:3])}." if faults else ""
    return {
        "solved": is_solved and not faults,
        "broken": names({cell for fact in broken for cell in _to_blame(fact)}),
        "text": "Solved." if is_solved and not faults else text,
    }


def _to_blame(fact: Fact) -> Sequence[Cell]:
    cell = fact.origin.cell
    return [cell] if cell and fact.origin.source is Source.LABEL else fact.constraint.cells


def hint(request: Fields, rule_sets: RuleSets) -> Json:
    """Why a mark is wrong, if one is, and else the easiest step that has not been taken."""
    sheet = Sheet.read(request.required("settings", dict), rule_sets)
    view, mines = sheet.view, sheet.layout.mines
    marks = _marks(request, view)
    wrong = {cell for cell, mine in marks.items() if mine != (cell in mines)}
    if not (wanted := wrong or set(view.closed) - marks.keys()):
        raise BadInput("every cell is marked, and rightly")
    found = frozenset(filter(marks.get, marks)) - wrong
    analysis = analyze(view, estimate=True)
    proof = Proofs(Evidence(view), BUDGET, found).easiest(wanted)
    if not (proof := proof or analysis.proof(min(wanted))):
        raise BadInput("this is no paper puzzle: its clues do not settle every cell")
    steps = cards(proof, found)
    if wrong:
        steps = [Card(f"The mark on {proof.cell} is wrong."), *steps]
    told = {"cell": str(proof.cell), "mine": proof.mine, "wrong": bool(wrong), "text": f"{proof}."}
    return told | why.of_hint(analysis, proof.cell, steps)


def _marks(request: Fields, view: View) -> dict[Cell, bool]:
    """True for a mine."""
    marks = {
        view.rules.cell(name): key == "mines"
        for key in ("safe", "mines")
        for name in request.each(key, str)
    }
    if clued := marks.keys() & view.labels.keys():
        raise BadInput(f"{min(clued)} holds a clue, and takes no mark")
    return marks
