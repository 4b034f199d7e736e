"""The analyser's report on a position. It reads and says what `analyze --estimate` does."""

from proofsweeper.errors import BadInput, Remedy, with_advice
from proofsweeper.formats.legend import NamedSymbols
from proofsweeper.formats.position import Context, read_position
from proofsweeper.play.position_report import (
    MOST_REASONS,
    word_advice,
    word_count,
    word_flags,
)
from proofsweeper.reasoning.analysis import Analysis, analyze
from proofsweeper.reasoning.notation import risk_text
from proofsweeper.web.api import pictures
from proofsweeper.web.api.link import whole_number
from proofsweeper.web.api.pictures import Json

ADVICE = {
    Remedy.GIVE_MINE_TOTAL: "you can type the total under “Mine total”",
    Remedy.NAME_SYMBOLS: "you can say what a symbol means under “Closed symbol”",
    Remedy.AUDIT_THE_GAME: "a saved game opens with Load, on the Play page",
}


def report(data: bytes | str, mines: str, closed: str | None) -> Json:
    total = whole_number("the mine total", mines) if mines.strip() else None
    try:
        position = read_position(data, Context(total, symbols=NamedSymbols(closed)))
    except BadInput as error:
        raise BadInput(with_advice(error, ADVICE)) from None
    view, notes = position.view, [with_advice(note, ADVICE) for note in position.notes]
    analysis = analyze(view, estimate=True)
    if max(len(analysis.safe), len(analysis.mines)) > MOST_REASONS:
        notes.append(f"reasons are listed for the first {MOST_REASONS} cells of each kind")

    advice = [
        {"text": text, "spot": pictures.spot(cell) if cell else None}
        for text, cell, _ in word_advice(analysis)
    ]
    advice += [
        {"text": f"{text}.", "spot": pictures.spot(cell, given=others) if cell else None}
        for text, cell, others in word_flags(analysis)
    ]
    proved = [c for cells in (analysis.safe, analysis.mines) for c in sorted(cells)[:MOST_REASONS]]
    return {
        "shape": pictures.shape(view.rules),
        "board": pictures.board(view),
        "risks": _risks(analysis),
        "summary": word_count(analysis),
        "notes": notes,
        "advice": advice,
        "proofs": [
            {"mine": p.mine, "reason": p.reason, "spot": pictures.spot(p.cell, p.clues, p.given)}
            for p in filter(None, map(analysis.proof, proved))
        ],
    }


def _risks(analysis: Analysis) -> Json:
    """With no mine total, only the proved cells have one."""
    risks = pictures.risks(analysis, lambda cell: risk_text(analysis.risk(cell)))
    return {c: risk for c, risk in risks.items() if risk["proved"] or analysis.view.total_known}
