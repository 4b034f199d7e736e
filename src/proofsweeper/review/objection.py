"""What the check of a saved game finds."""

from typing import NamedTuple

from proofsweeper.text import printable


class Objection(NamedTuple):
    """A claim of a saved game that did not stand up."""

    move: int
    """Counted from 1."""
    claim: str
    wrong: bool
    """False if it could not be checked, so that the claim is only unconfirmed."""

    def __str__(self) -> str:
        label = "WRONG" if self.wrong else "Unconfirmed"
        return f"{label} at move {self.move}: {printable(self.claim)}."
