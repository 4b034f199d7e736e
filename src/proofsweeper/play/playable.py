"""Finding out before the first click that a set-up cannot give the game that it names."""

from proofsweeper.game.cells import Cell
from proofsweeper.play.referee import Referee
from proofsweeper.play.setup import Setup


def check_playable(setup: Setup) -> None:
    """Raise if the board could not be laid, or the game could not be won."""
    rules, referee = setup.rules, Referee(setup)
    if referee.no_guess:
        # No first click takes more room than one in the middle.
        referee.consult_world((setup.start or Cell(rules.height // 2, rules.width // 2),))
