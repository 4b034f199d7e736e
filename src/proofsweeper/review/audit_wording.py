"""An audit in words, so that the terminal and the page say the same thing."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from proofsweeper.game.moves import Action
from proofsweeper.game.view import Outcome
from proofsweeper.play.hint import TRY_FLAGS
from proofsweeper.play.wording import NOT_MET
from proofsweeper.reasoning.notation import Risk, percent, risk_text
from proofsweeper.review.audit import Audit, AuditedMove, Grade
from proofsweeper.review.replay import Replay
from proofsweeper.text import counted


def chance_text(chance: Risk) -> str:
    """`11.7%`, or `~11.7%` for an estimate."""
    return f"~{percent(chance)}" if isinstance(chance, float) else percent(chance)


def _odds(chance: Risk) -> str:
    """With its fraction only if that is short enough to mean something at a glance."""
    is_long = isinstance(chance, Fraction) and chance.denominator >= 100
    return percent(chance) if is_long else risk_text(chance)


def word_kind(move: AuditedMove) -> str:
    """The grade, unless there is more to say than it does."""
    if move.unavoidable:
        return "coin toss"
    if move.grade is Grade.FORCED and move.is_mistake:
        return "poor guess"
    if move.grade is Grade.NEEDLESS and not move.is_mistake:
        return "early guess"
    return move.grade


def word_verdict(audit: Audit) -> str:
    """One sentence: how the game ended, and why."""
    if move := audit.losing_move:
        if move.is_mistake:
            return f"Lost to a mistake at move {move.number}."
        if audit.assumption_met:
            return f"Lost to luck at move {move.number}."
        return f"Lost at move {move.number}, which was no mistake."
    ending = {
        Outcome.WON: "Won",
        Outcome.LOST: "Lost without hitting a mine",
        Outcome.CUT: "Cut off by the move limit",
        None: "Unfinished",
    }[audit.outcome]
    if audit.aid:
        ending += f" after {audit.aid}"
    if worst := audit.worst_mistake:
        if (count := len(audit.mistakes)) == 1:
            return f"{ending}, with a mistake at move {worst.number}."
        return f"{ending}, with {count:,} mistakes, the worst at move {worst.number}."
    return f"{ending}, with no {'mistake' if audit.guesses else 'guess'}."


def word_totals(audit: Audit) -> Iterator[str]:
    grades = Counter(move.grade for move in audit.moves)
    counts = [
        f"{grades[grade]:,} proved" if grade is Grade.PROVED else counted(grades[grade], grade)
        for grade in Grade
        if grades[grade] and grade is not Grade.NO_CLAIM
    ]
    game = f"The game was {audit.outcome or 'unfinished'} after {counted(len(audit.moves), 'move')}"
    yield f"{game}: {', '.join(counts)}." if counts else f"{game}."
    if audit.guesses:
        caveat = "" if audit.assumption_met else f" [{NOT_MET}]"
        yield f"Chance of surviving these guesses: {_odds(audit.survival)}{caveat}."
    if audit.aid:
        yield f"After {audit.aid}, the player knew more than the board showed."


def word_guess(move: AuditedMove) -> Iterator[str]:
    """What a guess risked, what was better, and what it cost."""
    if move.risk is None or move.cost is None:
        return
    if move.grade is Grade.PROVED_MINE:
        yield "It was certain to hit a mine."
    else:
        harm = "was wrong" if move.move.action is Action.FLAG else "hit a mine"
        yield f"It risked {_odds(move.risk)}{f', and {harm}' if move.hit else ''}."
    if move.unavoidable:
        yield "No number could ever settle this coin toss, so taking it now cost nothing."
        return
    if move.grade is Grade.NEEDLESS and not move.is_mistake:
        yield "A safe cell was on offer, but opening it first would have won no more often."
        return
    if move.flags_would_win:
        yield f"No guess was needed. {TRY_FLAGS}"
    elif move.proof:
        level = f" at level {move.level}" if move.level else ""
        proved = "a proved mine" if move.proof.mine else "proved safe"
        yield f"Better was {move.best}, {proved}{level}: {move.proof.reason}."
    elif not move.cost and move.grade is Grade.FORCED:
        verb = "looks" if isinstance(move.cost, float) else "was"
        yield f"Nothing was proved safe, and no guess {verb} better."
    elif move.best:
        yield f"Nothing was proved safe, and the best guess was {move.best}."
    if move.missed and move.pattern:
        shows = "shows" if move.missed.length == 1 else "helps to show"
        claim = f"{move.missed.cell} is {'a mine' if move.missed.mine else 'safe'}"
        yield f"The pattern missed was {move.pattern}: it {shows} that {claim}."
    if move.cost:
        estimated = "an estimated " if isinstance(move.cost, float) else ""
        yield f"It gave up {estimated}{percent(move.cost)} in win chance."
    if move.search_ran_out:
        yield "The search for perfect play ran out here."


def player_figures(replay: Replay) -> dict[str, str]:
    """By the names that players use. A figure that has no value is left out."""
    solved = "" if replay.bbbv_solved == replay.bbbv else f"{replay.bbbv_solved}/"
    figures = {
        "Time": f"{replay.seconds:.2f} s",
        "3BV": f"{solved}{replay.bbbv}",
        "3BV/s": None if replay.bbbv_per_second is None else f"{replay.bbbv_per_second:.2f}",
        "Clicks": str(replay.clicks),
        "IOE": None if replay.ioe is None else f"{replay.ioe:.2f}",
        "ZiNi": None if replay.zini is None else str(replay.zini),
    }
    return {name: text for name, text in figures.items() if text}
