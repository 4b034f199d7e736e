"""What a person may type, in the live view and in line play alike."""

from enum import Enum, auto

from proofsweeper.errors import BadInput, BudgetExceeded, IllegalMove
from proofsweeper.game.moves import Move
from proofsweeper.play.hint import Hint, hint, must_guess
from proofsweeper.tui.sitting import Sitting

HELP = (
    "Type c5 to reveal that cell, f c5 to flag it, u c5 to unflag it, c c5 to chord on it; "
    "h for a hint, g for 'must I guess?', r for the risks, q to quit."
)


class Command(Enum):
    HINT = auto()
    GUESS = auto()
    RISKS = auto()
    HELP = auto()
    QUIT = auto()


_WORDS = {
    Command.HINT: ("h", "hint", "?"),
    Command.GUESS: ("g", "guess", "must i guess", "must i guess?", "!"),
    Command.RISKS: ("r", "risk", "risks", "%"),
    Command.HELP: ("help",),
    Command.QUIT: ("q", "quit", "exit"),
}


def find_command(line: str) -> Command | None:
    """None for anything else, which is then taken for a move."""
    typed = " ".join(line.lower().split())
    return next((command for command, words in _WORDS.items() if typed in words), None)


def respond(sitting: Sitting, line: str) -> Hint | None:
    """Answer a question, or play a move. A move that is played gets no answer."""
    if command := find_command(line):
        return _answer(sitting, command)
    try:
        move = Move.parse(line)
    except BadInput as error:
        return Hint(f"{error}. Type help for more.")
    try:
        sitting.propose(move)
    except IllegalMove as error:
        return Hint(f"Not played: {error}.")
    return None


def _answer(sitting: Sitting, command: Command) -> Hint:
    if command not in (Command.HINT, Command.GUESS):
        return Hint(HELP)
    if sitting.over:
        return Hint("The game is over.")
    analysis = sitting.match.referee.analysis
    try:
        if command is Command.GUESS:
            return Hint(must_guess(analysis))
        return hint(analysis, sitting.setup.world.is_random)
    except BudgetExceeded as error:
        return Hint(f"No answer: {error}.")
