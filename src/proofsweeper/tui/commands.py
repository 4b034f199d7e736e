"""What a person may type, in the live view and in line play alike."""

from enum import Enum, auto

from proofsweeper.errors import BadInput, BudgetExceeded, IllegalMove
from proofsweeper.game.cells import Cell
from proofsweeper.game.moves import Action, Move
from proofsweeper.game.rules import Rules
from proofsweeper.play.hint import Hint
from proofsweeper.play.session import Session


class Command(Enum):
    HINT = auto()
    GUESS = auto()
    RISKS = auto()
    UNDO = auto()
    HELP = auto()
    QUIT = auto()


_WORDS = {
    Command.HINT: ("h", "hint", "?"),
    Command.GUESS: ("g", "guess", "must i guess", "must i guess?", "!"),
    Command.RISKS: ("r", "risk", "risks", "%"),
    Command.UNDO: ("undo",),
    Command.HELP: ("help",),
    Command.QUIT: ("q", "quit", "exit"),
}


def how_to_play(rules: Rules) -> str:
    chord = ", c c5 to chord on it" if rules.mechanics.clue.is_count else ""
    return (
        f"Type c5 to reveal that cell, f c5 to flag it, u c5 to unflag it{chord}; "
        "h for a hint, w c5 for why that cell is proved, "
        "g for 'must I guess?', r for the risks, undo to take a move back, q to quit."
    )


def find_command(line: str) -> Command | None:
    """None for anything else, which is then taken for a move."""
    typed = " ".join(line.lower().split())
    return next((command for command, words in _WORDS.items() if typed in words), None)


def respond(session: Session, line: str) -> Hint | None:
    """Answer a question, or play a move. A move that is played gets no answer."""
    if command := find_command(line):
        return _answer(session, command)
    try:
        if (words := line.lower().split())[:1] in (["w"], ["why"]) and len(words) == 2:
            return _why(session, session.setup.rules.cell(words[1]))
        move = Move.parse(line)
    except BadInput as error:
        return Hint(f"{error}. Type help for more.")
    if move.action is Action.CHORD and not session.scene.view.counts_mines:
        return Hint("Not played: a chord needs labels that count their mines, and these do not.")
    try:
        session.propose(move)
    except IllegalMove as error:
        return Hint(f"Not played: {error}.")
    return None


def _why(session: Session, cell: Cell) -> Hint:
    try:
        return Hint("The game is over.") if session.over else session.why(cell)
    except BudgetExceeded as error:
        return Hint(f"No answer: {error}.")


def _answer(session: Session, command: Command) -> Hint:
    if command is Command.UNDO:
        if not session.can_undo:
            return Hint("There is no move to take back.")
        return Hint(f"Took back {session.undo().move}.")
    if command not in (Command.HINT, Command.GUESS):
        return Hint(how_to_play(session.setup.rules))
    if session.over:
        return Hint("The game is over.")
    try:
        return Hint(session.must_guess()) if command is Command.GUESS else session.next_hint()
    except BudgetExceeded as error:
        return Hint(f"No answer: {error}.")
