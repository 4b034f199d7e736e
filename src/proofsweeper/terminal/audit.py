"""Drawing audits."""

from collections.abc import Iterable, Iterator

from rich.text import Text

from proofsweeper.lab.audits import Audits
from proofsweeper.play.wording import NOT_MET
from proofsweeper.reasoning.notation import Risk, risk_text
from proofsweeper.review.audit import Audit, AuditedMove, Grade
from proofsweeper.review.audit_wording import (
    chance_text,
    player_figures,
    word_guess,
    word_kind,
    word_totals,
    word_verdict,
)
from proofsweeper.terminal.record import draw_heading
from proofsweeper.terminal.tables import table
from proofsweeper.text import counted, printable


def draw_summary(audit: Audit) -> Iterator[Text]:
    if replay := audit.replay:
        rules = audit.record.setup.rules
        title = f"{replay.player or 'someone'} on {rules.size}; {replay.mode.name} mode"
        yield Text(printable(title), "bold")
        yield Text(", ".join(f"{name} {text}" for name, text in player_figures(replay).items()))
    else:
        yield draw_heading(audit.record.players, audit.record.setup)
    yield Text()
    yield draw_verdict(audit)
    yield from map(Text, word_totals(audit))


def draw_verdict(audit: Audit) -> Text:
    return Text(word_verdict(audit), "bold red" if audit.mistakes else "bold")


def draw_move(move: AuditedMove) -> Text:
    """A move with all that there is to say of it."""
    clock = "" if move.seconds is None else f" at {move.seconds:.2f} s"
    kind = (word_kind(move), _style(move))
    head = Text.assemble((f"Move {move.number}{clock}, {move.move}: ", "bold"), kind)
    sentences = word_guess(move) if move.is_guess else ()
    return Text("\n  ").join([head, *(Text(printable(sentence)) for sentence in sentences)])


def _style(move: AuditedMove) -> str:
    if move.is_guess:
        return "bright_red" if move.is_mistake else "yellow"
    return "green" if move.grade is Grade.PROVED else ""


def moves_table(audit: Audit) -> Text:
    def priced(risk: Risk | None) -> str:
        return "" if risk is None else risk_text(risk)

    def remarks(move: AuditedMove) -> Iterator[str]:
        if (kind := word_kind(move)) != move.grade:
            yield kind
        if move.pattern:
            yield f"missed {move.pattern}"
        if move.hit:
            yield "hit a mine"

    risk = "risk" if audit.assumption_met else f"risk [{NOT_MET}]"
    return table(
        (">", "move", risk, "least on offer", "grade", ">level", "better", ">cost", ""),
        (
            (
                move.number,
                move.move,
                priced(move.risk),
                priced(move.least_risk),
                Text(move.grade, _style(move)),
                move.level or "",
                move.best if move.best and move.cost else "",
                chance_text(move.cost) if move.is_guess and move.cost is not None else "",
                Text(", ".join(remarks(move)), "bold red" if move.hit else ""),
            )
            for move in audit.moves
        ),
    )


def games_table(audits: Audits) -> Text:
    return table(
        ("file", "board", ">guesses", ">mistakes", ">survival", "verdict"),
        (
            (
                name,
                game.record.setup.rules.size,
                len(game.guesses),
                len(game.mistakes),
                chance_text(game.survival),
                word_verdict(game),
            )
            for name, game in audits.games.items()
        ),
    )


def draw_totals(audits: Audits) -> Iterable[Text]:
    games, luck = audits.games.values(), audits.luck
    aided = f"{audits.won_with_aid} won with aid, " if audits.won_with_aid else ""
    causes = [game.lost_to for game in games]
    yield Text(
        f"{counted(len(games), 'game')}: {audits.won} won, {aided}"
        f"{causes.count('mistake')} lost to a mistake, {causes.count('luck')} lost to luck.",
        "bold",
    )
    if luck.games:
        which = "" if luck.games == len(games) else f"Of the {luck.games} decided at true risks, "
        wins = f"{luck.won} won" if which else counted(luck.won, "win")
        yield Text(
            f"{which}{wins}, against {luck.expected:.1f} (give or take {luck.deviation:.1f}) "
            "expected from the risks taken."
        )
        if luck.won == luck.games:
            yield Text("That is a fair comparison only if no lost game was left out.")
    if not (mistakes := audits.mistakes):
        yield Text("No mistake was made.")
        return
    for heading, totals in ("mistake", mistakes), ("pattern missed", audits.missed_patterns):
        if rows := [(name, total.moves, f"~{total.cost:.2f}") for name, total in totals.items()]:
            yield from (Text(), table((heading, ">moves", ">wins given up"), rows))
    if missed := audits.missed_levels:
        played = audits.played_levels
        levels = ((level, times, played[level]) for level, times in missed.most_common())
        yield from (Text(), table((">level of proof", ">missed", ">played"), levels))
