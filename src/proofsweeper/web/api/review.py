"""The Review screen: a whole game judged, and the board at any move of it.

Every request brings the game's file, so there is nothing to lose when Python restarts.
"""

from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from operator import mul

from proofsweeper.agents.gate import targets
from proofsweeper.game.cells import Cell, names
from proofsweeper.game.moves import Action
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import Outcome, View
from proofsweeper.play import saved
from proofsweeper.play.match import Match
from proofsweeper.play.record import Record
from proofsweeper.play.setup import Setup
from proofsweeper.play.wording import NOT_MET, priced
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.reasoning.notation import percent
from proofsweeper.review.audit import (
    Audit,
    AuditedMove,
    Grade,
    audit_record,
    audit_replay,
    frames,
    position_before,
)
from proofsweeper.review.audit_wording import (
    chance_text,
    player_figures,
    word_guess,
    word_kind,
    word_totals,
    word_verdict,
)
from proofsweeper.review.costs import chances_along
from proofsweeper.review.drills import missed_positions
from proofsweeper.review.files import read_game
from proofsweeper.review.replay import Replay
from proofsweeper.review.verify import verify
from proofsweeper.web.api import board_json, why
from proofsweeper.web.api.board_json import Json

MOST_KEPT = 4
FEW_CELLS = 12
MOST_MISSED = 4
GRAPH_WORK = 250_000
"""Positions searched, times their cells. That is every position of an expert game."""
NO_WIN_CHANCE = "This game has no win chances, so a cost may be just the extra risk taken."
EXAMPLE = Setup(Rules(16, 16, 40), seed=4)


@lru_cache(MOST_KEPT)
def _audit(file: bytes) -> Audit:
    game = read_game(file)
    return audit_replay(game) if isinstance(game, Replay) else audit_record(game, check_claims=True)


def overview(file: bytes) -> Json:
    audit = _audit(file)
    record, replay = audit.record, audit.replay
    match = Match(record.setup)
    start = board_json.board(match.referee.view)
    changes = [_changes(frame.before.view, frame.view) for frame in match.replay(record)]
    turning_point = audit.losing_move or audit.worst_mistake
    world = f"{record.setup.world} world"
    return {
        "title": record.players,
        "facts": f"{record.setup.rules} · {f'{replay.mode.name} mode' if replay else world}",
        "figures": player_figures(replay) if replay else {},
        "verdict": word_verdict(audit),
        "tone": "mine" if audit.mistakes else "won" if audit.outcome == "won" else "guess",
        "totals": list(word_totals(audit)),
        "notes": [*(replay.notes if replay else ()), *map(str, audit.objections)],
        "shape": board_json.shape(record.setup.rules),
        "start": start,
        "moves": [_move(*pair) for pair in zip(audit.moves, changes, strict=True)],
        "end": _last_board(audit, match),
        "turning_point": turning_point.number if turning_point else 1,
    }


def position(file: bytes, number: int) -> Json:
    """The risks before a move, and the proof to light: the move's own, or the better one's."""
    audit = _audit(file)
    analysis, move = position_before(audit.record, number), audit.moves[number - 1]
    cells = targets(analysis.view, move.move)
    own = [proof for proof in map(analysis.proof, cells) if proof]
    if move.is_guess:
        own = [proof for proof in own if proof.mine]
    elif analysis.view.unlaid and move.move.action is Action.FLAG:
        own = []
    lit = [move.proof] if move.proof and move.is_mistake else own
    passed_over = analysis.safe.difference(cells) if move.is_guess else ()
    missed = sorted(passed_over, key=lambda cell: (cell != move.best, analysis.level(cell), cell))
    risks, remark = _risks(analysis, {*cells, move.best})
    caveat = "" if audit.assumption_met else f" They assume a random board [{NOT_MET}]."
    return {
        "risks": risks,
        "precision": remark + caveat,
        "targets": names(cells),
        "clues": names({cell for proof in lit for cell in proof.clues}),
        "given": names({cell for proof in lit for cell in proof.given}),
        "proofs": [f"{proof}." for proof in own],
        "missed": [str(cell) for cell in missed[:MOST_MISSED]],
    }


def argument(file: bytes, number: int, cell: str | None) -> Json:
    """For a move, or for another cell of the board before it."""
    audit = _audit(file)
    analysis, move = position_before(audit.record, number), audit.moves[number - 1]
    if cell:
        return why.of_cell(analysis, analysis.view.rules.cell(cell))
    return why.of_move(analysis, move.move, audit.record.setup.world, move.best)


def graph(file: bytes) -> Json:
    """A chance before each move, and one at the end."""
    audit = _audit(file)
    rules, title, note = audit.record.setup.rules, "Win chance", ""
    every = 1 + len(audit.moves) * rules.area // GRAPH_WORK
    if chances := chances_along((frame.before for frame in frames(audit.record)), every):
        ends = {Outcome.WON: Fraction(1), Outcome.LOST: Fraction(0)}
        chances.append(ends.get(audit.outcome or Outcome.CUT, float(chances[-1])))
    else:
        title, note = "Chance of surviving this far", NO_WIN_CHANCE
        odds = (1 - (move.risk or 0) if move.is_guess else 1 for move in audit.moves)
        chances = list(accumulate(odds, mul, initial=Fraction(1)))
    points = [{"chance": float(chance), "text": chance_text(chance)} for chance in chances]
    return {"title": title, "note": note, "points": points}


def saved_game(file: bytes, turns: int) -> Json:
    """The game as a saved one, to be played on after so many turns."""
    record = verify(_audit(file).record).record
    # At the end of an unfinished game, a review shows nothing that its player has not seen.
    if record.outcome or turns < len(record.entries):
        record = record.with_mines_seen(turns)
    return {"text": saved.dumps(record)}


def missed(file: bytes) -> Json:
    """The positions to practise on."""
    return {"positions": [position._asdict() for position in missed_positions(_audit(file))]}


def example() -> Json:
    """A game by a player who sees only what single numbers prove."""
    match = Match(EXAMPLE)
    match.finish(match.referee.seat("rules"))
    return {"text": saved.dumps(match.record())}


def guesses_of(record: Record) -> Json:
    """The short form that the operation `audit` has always answered with."""
    audit, world = audit_record(record), record.setup.world
    guesses = [
        {
            "number": move.number,
            "move": str(move.move),
            "grade": move.grade,
            "risk": priced(move.risk or 0, world),
            "least": priced(move.least_risk or 0, world),
            "hit": move.hit,
            "spot": board_json.spot(move.move.cell),
        }
        for move in audit.guesses
    ]
    grades = [move.grade for move in audit.moves]
    return {"sentences": list(word_totals(audit)), "grades": grades, "guesses": guesses}


def _risks(analysis: Analysis, wanted: set[Cell | None]) -> tuple[Json, str]:
    """A risk that all the cells far from any number share is said once, to keep the board clear."""
    view, chances = analysis.view, analysis.chances
    if view.unlaid:
        return {}, "The first click is always safe."
    risks, remark = board_json.risks(analysis), board_json.precision(analysis)
    far = [
        cell
        for cell in chances.keys() - analysis.safe - analysis.mines
        if not any(other in view.labels for other in view.neighbors(cell))
    ]
    if len(far) < FEW_CELLS or len({chances[cell] for cell in far}) > 1:
        return risks, remark
    for cell in set(far) - wanted:
        del risks[str(cell)]
    return risks, f"{remark} Blank cells risk {percent(chances[far[0]])}."


def _move(move: AuditedMove, changes: Json) -> Json:
    tone = "mine" if move.is_mistake else "guess" if move.is_guess else move.grade
    sentences = list(word_guess(move)) if move.is_guess else []
    if move.grade is Grade.UNPROVED_FLAG and move.risk is not None:
        sentences = [f"Its chance of being on a mine was {chance_text(move.risk)}."]
    return {
        "number": move.number,
        "move": str(move.move),
        "cell": str(move.move.cell),
        "kind": word_kind(move),
        "tone": tone,
        "guess": move.is_guess,
        "better": str(move.best) if move.best and (move.cost or move.is_mistake) else None,
        "cost": chance_text(move.cost) if move.cost else None,
        "level": None if move.is_guess else move.level,
        "missed": move.missed is not None,
        "pattern": move.pattern,
        "seconds": move.seconds,
        "sentences": sentences,
        "changes": changes,
    }


def _changes(before: View, after: View) -> Json:
    """What turns one board into the next, so that the page can step without asking."""
    steps, width = after.history[len(before.history) :], after.rules.width
    cells = {cell for step in steps for cell in step.labels}
    if after.mines_move:
        cells |= before.labels.keys() - after.labels.keys()
    return {
        "labels": [(cell.row * width + cell.col, after.labels.get(cell)) for cell in sorted(cells)],
        "flags": names(before.flags ^ after.flags),
        "exploded": names(before.exploded ^ after.exploded),
        "warnings": names(before.warnings ^ after.warnings),
        "silent": names(after.silent - before.silent),
        "clues": [
            board_json.board_clue(c, after.rules.grid) for c in after.clues if c not in before.clues
        ],
    }


def _last_board(audit: Audit, match: Match) -> Json:
    """A move that the program punished opened nothing, whatever lay under it."""
    if not (audit.replay and (added := audit.replay.added_mines)):
        return board_json.board(match.referee.view, match.shown_mines)
    view = position_before(audit.record, len(audit.moves)).view
    board = board_json.board(view, audit.replay.layout.mines)
    return board | {"exploded": names(added), "outcome": audit.outcome}
