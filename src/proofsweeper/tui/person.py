"""The live view for a person, who may type moves, steer a cursor or click."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType

from proofsweeper.game.cells import Cell
from proofsweeper.play.hint import Hint
from proofsweeper.play.session import Gesture, Session
from proofsweeper.terminal.board import Glyphs
from proofsweeper.text import printable
from proofsweeper.tui.board import BoardView
from proofsweeper.tui.commands import Command, find_command, respond
from proofsweeper.tui.live import LiveView

LONGEST_LINE = 24
WELCOME = "Click a cell, use the arrow keys, or type a move such as c5. Type help for more."


class PersonView(LiveView):
    """Letters name columns, so they all go to the prompt, and the shortcuts are other keys."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "enter", "reveal", key_display="enter"),
        Binding("space", "space", "flag"),
        Binding("question_mark", "say('hint')", "hint"),
        Binding("exclamation_mark", "say('guess')", "must I guess?"),
        Binding("percent_sign", "risks", "risks"),
        Binding("ctrl+z", "say('undo')", "undo"),
        Binding("ctrl+q,ctrl+d", "quit", "quit"),
        Binding("tab", "turn_card(1)", show=False, priority=True),
        Binding("shift+tab", "turn_card(-1)", show=False, priority=True),
        Binding("up", "steer(-1, 0)", show=False),
        Binding("down", "steer(1, 0)", show=False),
        Binding("left", "steer(0, -1)", show=False),
        Binding("right", "steer(0, 1)", show=False),
        Binding("backspace", "erase(1)", show=False),
        Binding("escape,ctrl+u", f"erase({LONGEST_LINE})", show=False),
    ]

    def __init__(self, session: Session, glyphs: Glyphs) -> None:
        super().__init__(session, glyphs)
        self._typed, self._grid = "", session.setup.rules.grid
        self._cursor = self.board.cursor = self.scene.view.safe_start or self._grid.cells[0]

    def on_mount(self) -> None:
        if self.session.can_advance:
            self.submit(self.session.advance)
        self.submit(lambda: Hint(WELCOME))

    def prompt(self) -> Text:
        typed = f"{self._cursor}> {self._typed}"
        return Text.assemble((typed, "bold"), (" ", "reverse"), " " * (12 - len(typed)))

    def on_key(self, event: events.Key) -> None:
        if self.session.over and event.key == "q":
            self.exit()
        elif event.is_printable and event.character and event.character not in " ?!%":
            self._type(event.character)

    def on_paste(self, event: events.Paste) -> None:
        self._type(printable(" ".join(event.text.split())))

    def on_board_view_clicked(self, event: BoardView.Clicked) -> None:
        self._point_at(event.cell)
        self._act_on_cursor(flag=event.secondary)

    def action_enter(self) -> None:
        line, self._typed = self._typed, ""
        self.redraw_state()
        if line.strip().lower() in ("", "f"):
            self._act_on_cursor(flag=bool(line))
        else:
            self.action_say(line)

    def action_space(self) -> None:
        if self._typed:
            self._type(" ")
        else:
            self._act_on_cursor(flag=True)

    def action_say(self, line: str) -> None:
        match find_command(line):
            case Command.QUIT:
                self.exit()
            case Command.RISKS:
                self.action_risks()
            case _:
                self.submit(partial(respond, self.session, line))

    def action_steer(self, down: int, right: int) -> None:
        """To the next cell that way, across any holes, and round the edge of a torus."""
        steps = range(1, max(self._grid.width, self._grid.height))
        if ahead := self._grid.placed(self._cursor, ((n * down, n * right) for n in steps)):
            self._point_at(ahead[0])

    def action_erase(self, count: int) -> None:
        self._typed = self._typed[:-count]
        self.redraw_state()

    def _type(self, text: str) -> None:
        self._typed = (self._typed + text).lstrip()[:LONGEST_LINE]
        self.redraw_state()

    def _point_at(self, cell: Cell) -> None:
        self._cursor = self.board.cursor = cell
        self.board.bring_into_sight(cell)
        self.board.refresh()
        self.redraw_state()

    def _act_on_cursor(self, flag: bool) -> None:
        self.submit(partial(_act, self.session, self._cursor, flag))


def _act(session: Session, cell: Cell, flag: bool) -> Hint | None:
    """What a click means is settled only when its turn comes, after the moves before it."""
    if move := session.meaning(Gesture.MARK if flag else Gesture.OPEN, cell):
        return respond(session, str(move))
    if session.over:
        return Hint("The game is over.")
    if flag or not session.scene.view.counts_mines:
        return Hint(f"{cell} is already open.")
    return Hint(f"A chord on {cell} would open nothing.")
