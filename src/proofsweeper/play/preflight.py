"""Finding out before the first click that a set-up cannot give the game that it names."""

from proofsweeper.errors import BadInput
from proofsweeper.play.referee import Referee
from proofsweeper.play.setup import Setup


def check_playable(setup: Setup) -> None:
    """Raise if the board could not be laid, or the game could not be won."""
    rules = setup.rules
    # A mine that has been opened needs no flag, but nobody should have to open one to win.
    limit = rules.mines if rules.flag_limit is None else rules.flag_limit
    if rules.mechanics.win.needs_flags and limit < rules.mines:
        raise BadInput(
            f"this game is won by flagging all {rules.mines} mines, "
            f"but the flag limit is {rules.flag_limit}"
        )
    referee = Referee(setup)
    if setup.layout or not (referee.no_guess or rules.conditions):
        return
    # No first click takes more room than one in the middle.
    try:
        referee.consult_world((setup.start or rules.grid.centre,))
    except BadInput:
        if setup.start or referee.no_guess:
            raise
        # A placement may need a mine just there.
        referee.consult_world((rules.grid.cells[0],))
