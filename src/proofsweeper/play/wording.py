"""The record in words, so that every front end says the same thing."""

from collections import defaultdict
from typing import NamedTuple

from proofsweeper.agents.gate import Verdict
from proofsweeper.game.cells import Cell, in_words
from proofsweeper.game.rules import Rules
from proofsweeper.play.record import Entry
from proofsweeper.play.referee import Result
from proofsweeper.play.worlds import World
from proofsweeper.reasoning.arguments.proof import Proof
from proofsweeper.reasoning.notation import Risk, risk_text, short
from proofsweeper.text import counted, listed, printable

NOT_MET = "assumption not met"
LABELS = {Verdict.ACT: "ACT", Verdict.DEGRADE: "OVERRIDE", Verdict.ABSTAIN: "ABSTAIN"}


class Wording(NamedTuple):
    label: str
    """ACT, OVERRIDE or ABSTAIN. With no gate: PROVED, GUESS or MOVE."""
    move: str
    fields: dict[str, str]
    """Those that apply of check, refused, risk, least, layouts, world, proof, level and note."""
    effect: str


def priced(risk: Risk, world: World) -> str:
    """A risk, which outside the random world is no true chance. A proof holds in any world."""
    return risk_text(risk) + ("" if world.is_random or risk in (0, 1) else f" [{NOT_MET}]")


def word_limit_of_checks(rules: Rules) -> str | None:
    """A plug-in that is handed the game can end it, or do damage, on a move that opens no mine."""
    able = (rules.members[family] for family in ("reveal", "mine_behavior", "win"))
    if names := [member.name for member in able if not member.load().built_in]:
        return (
            "Only mines are checked: a proof or a risk says whether a cell is a mine, and "
            f"{listed(names, joiner='or')} may punish a move for other reasons."
        )
    return None


def word_entry(entry: Entry, world: World) -> Wording:
    fields = {"check": entry.check}
    if entry.overridden:
        rejected = entry.rejected_risk
        cost = "" if rejected is None else f" at risk {priced(rejected, world)}"
        fields["refused"] = f"{entry.proposal}{cost}"
    if entry.risk is not None:
        fields["risk"] = priced(entry.risk, world)
    elif entry.guess:
        fields["risk"] = "unknown (over budget)"
    if entry.least_risk is not None and (
        entry.least_risk != entry.risk or entry.verdict is Verdict.ABSTAIN
    ):
        fields["least"] = priced(entry.least_risk, world)
    if entry.guess:
        fields["layouts"] = short(entry.layouts) if entry.layouts else None
        fields["world"] = "assumed random"
    fields["proof"] = _reasons(entry.proofs) or ("none" if entry.check else None)
    fields["level"] = str(max((proof.level or 0 for proof in entry.proofs), default=0) or "")
    fields["note"] = entry.move.note

    move = ", ".join(map(str, entry.played))
    if entry.verdict:
        label, move = LABELS[entry.verdict], f"{move} (guess)" if entry.guess else move
    else:
        label = "GUESS" if entry.guess else "PROVED" if entry.proof else "MOVE"
    shown = {name: printable(text) for name, text in fields.items() if text}
    return Wording(label, move, shown, _effect(entry))


def _reasons(proofs: tuple[Proof, ...]) -> str:
    """Where a chord's cells are safe for different reasons, each reason names its cells."""
    cells = defaultdict[str, list[Cell]](list)
    for proof in proofs:
        cells[proof.reason].append(proof.cell)
    if len(cells) == 1:
        return proofs[0].reason
    return "; ".join(f"for {in_words(proved)}, {reason}" for reason, proved in cells.items())


def _effect(entry: Entry) -> str:
    if entry.hit:
        return f"hit {'a mine' if len(entry.hit) == 1 else 'mines'} on {in_words(entry.hit)}"
    if entry.wrong_flag:
        return "the flag was wrong"
    return f"opened {len(entry.opened)} cells" if len(entry.opened) > 1 else ""


def word_result(result: Result) -> str:
    verb = {"won": "Won", "lost": "Lost", "cut": "Cut off by the move limit"}
    overrides = f", {counted(result.overrides, 'override')}" if result.overrides else ""
    return (
        f"{verb.get(result.outcome or '', 'Stopped')} after {counted(result.moves, 'move')}: "
        f"{counted(result.guesses, 'guess')}{overrides}, "
        f"{whole_percent(result.score)} of the safe cells open."
    )


def whole_percent(share: float) -> str:
    """Rounded, but never to all or nothing unless it is."""
    return f"{share if share in (0, 1) else min(max(share, 0.01), 0.99):.0%}"
