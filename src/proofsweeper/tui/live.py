"""The live view: the board beside the record. `watch.py` and `person.py` add the keys."""

import asyncio
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import ClassVar, NamedTuple, TypeVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.filter import LineFilter
from textual.widgets import Footer, Static

from proofsweeper.errors import BudgetExceeded, ProofsweeperError
from proofsweeper.game.cells import Cell
from proofsweeper.play.hint import Hint
from proofsweeper.play.session import Session
from proofsweeper.terminal.argument import draw_card
from proofsweeper.terminal.board import ASCII, Face, Glyphs, risk_face
from proofsweeper.terminal.record import draw_heading
from proofsweeper.text import printable
from proofsweeper.tui.board import CITED, PLAYED, REFUSED, SUGGESTED, BoardView, Mark
from proofsweeper.tui.captions import draw_key, word_risk_map, word_state
from proofsweeper.tui.charset import PlainFrames, forgive_stray_bytes
from proofsweeper.tui.interrupts import on_interrupt
from proofsweeper.tui.record import RecordView

NARROWEST_RECORD = 28
BUSY_AFTER_SECONDS = 0.3
"""Seconds that a job may take before the view says that it is at work."""

T = TypeVar("T")
Job = Callable[[], Hint | None]
"""Work on the game. What it returns is said under the board."""


class Overlay(NamedTuple):
    faces: dict[Cell, Face]
    caption: str = ""


class LiveView(App[BaseException]):
    """Jobs run one at a time, in order, on another thread; this one draws only finished scenes."""

    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "interrupt", show=False, priority=True),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
    ]
    CSS = """
    #heading { height: auto; max-height: 4; }
    #panes { layout: horizontal; height: 1fr; }
    #panes.stacked { layout: vertical; }
    .stacked BoardView { max-height: 85%; }
    BoardView, RecordView {
        scrollbar-size: 1 1; scrollbar-background: ansi_default; background: ansi_default;
    }
    RecordView {
        width: 1fr; height: 1fr; overflow: hidden scroll;
        border-left: solid ansi_bright_black;
    }
    .stacked RecordView { border-left: none; border-top: solid ansi_bright_black; }
    #message { height: auto; min-height: 2; max-height: 5; }
    #key { height: auto; }
    #state { height: 1; }
    """

    def __init__(self, session: Session, glyphs: Glyphs) -> None:
        self._glyphs = glyphs
        self._own_filters = [PlainFrames()] if glyphs is ASCII else []
        super().__init__(ansi_color=True)
        self.theme = "ansi-dark"
        self.session, self.scene = session, session.scene
        self.board, self.record = BoardView(self.scene, glyphs), RecordView(session.setup)
        self.pending = 0
        """How many jobs are waiting or under way."""
        self._jobs = asyncio.Queue[Job]()
        self._risks = self._slow = False
        self._overlay = Overlay({})
        self._said: Hint | None = None
        self._card: int | None = None
        """Which step of its argument is shown, if one is."""

    def show(self) -> None:
        """Run until the user leaves. An error is raised once the screen has been restored."""
        forgive_stray_bytes()
        if error := asyncio.run(self._run_to_the_end()):
            raise error
        if self.return_code:
            raise SystemExit(self.return_code)

    async def _run_to_the_end(self) -> BaseException | None:
        # An exception from a signal handler would land in whichever task was running.
        loop = asyncio.get_running_loop()
        with on_interrupt(lambda: loop.call_soon_threadsafe(self.action_interrupt)):
            return await self.run_async()

    def compose(self) -> ComposeResult:
        yield Static(draw_heading(self.session.players, self.session.setup), id="heading")
        yield Container(self.board, self.record, id="panes")
        yield Static(draw_key(self.scene.view), id="key")
        yield Static(id="message")
        yield Static(id="state")
        yield Footer()

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._own_filters]

    def on_mount(self) -> None:
        self.query_one("#key").display = bool(draw_key(self.scene.view))
        self.run_worker(self._serve())
        self.redraw()

    def on_resize(self) -> None:
        self.call_after_refresh(self._arrange)

    def submit(self, job: Job) -> None:
        self.pending += 1
        self._jobs.put_nowait(job)

    def prompt(self) -> Text:
        """For subclasses: what goes before the counters."""
        return Text()

    def action_risks(self) -> None:
        self._risks = not self._risks
        self.submit(lambda: None)

    def action_page(self, direction: int) -> None:
        self.record.scroll_relative(y=direction * self.record.size.height, animate=False)

    def action_interrupt(self) -> None:
        self.exit(KeyboardInterrupt())

    async def _serve(self) -> None:
        while True:
            work = asyncio.wrap_future(_in_background(partial(self._do, await self._jobs.get())))
            if not (await asyncio.wait([work], timeout=BUSY_AFTER_SECONDS))[0]:
                self._slow = True
                self.redraw_state()
            try:
                self._said, self._overlay = await work
                self._card = None
            except ProofsweeperError as error:
                self.exit(error)
                return
            moved, self.scene = self.scene is not self.session.scene, self.session.scene
            self._slow = False
            self.pending -= 1
            self.redraw()
            if moved and self.scene.entries:
                self.board.bring_into_sight(self.scene.entries[-1].move.cell)
            elif self._said and self._said.cell:
                self.board.bring_into_sight(self._said.cell)

    def _do(self, job: Job) -> tuple[Hint | None, Overlay]:
        said = job()
        view = self.session.scene.view
        if not self._risks or view.outcome:
            return said, Overlay({})
        try:
            analysis = self.session.analysis
            # A flag stays in sight, since it changes what a click does.
            cells = (cell for cell in view.closed if cell not in view.flags)
            faces = {cell: _narrow(risk_face(analysis, cell, self._glyphs)) for cell in cells}
            return said, Overlay(faces, word_risk_map(analysis, self.session.setup.world))
        except BudgetExceeded as error:
            return said, Overlay({}, f"No risks: {error}.")

    def action_turn_card(self, by: int) -> None:
        if self._said and (cards := self._said.cards):
            self._card = 0 if self._card is None else (self._card + by) % len(cards)
            if (result := cards[self._card].result) and result.cells:
                self.board.bring_into_sight(result.cells[0])
            self.redraw()

    def redraw(self) -> None:
        self.board.show(self.scene, self._overlay.faces, self._marks())
        self.record.show(self.scene.entries, self.scene.undone)
        self.query_one("#message", Static).update(Text("\n").join(self._message()))
        self.redraw_state()
        self._arrange()

    def redraw_state(self) -> None:
        state = word_state(self.scene.view) + ", thinking..." * self._slow
        self.query_one("#state", Static).update(Text.assemble(self.prompt(), "  ", state))

    def _marks(self) -> dict[Cell, Mark]:
        marks = {}
        for entry in self.scene.entries[-1:]:
            if entry.overridden:
                marks[entry.proposal.cell] = REFUSED
            marks[entry.move.cell] = PLAYED
        if self._said and self._card is not None:
            card = self._said.cards[self._card]
            marks |= dict.fromkeys(card.clues, CITED)
            marks |= dict.fromkeys(card.result.cells if card.result else (), SUGGESTED)
        elif self._said and self._said.cell:
            marks |= dict.fromkeys(self._said.clues, CITED) | {self._said.cell: SUGGESTED}
        return marks

    def _message(self) -> list[Text]:
        lines = []
        if self.session.over:
            lines.append(Text.assemble((self.scene.summary, "bold"), " Press q."))
        if self._said and self._card is not None:
            place = f"Step {self._card + 1} of {len(self._said.cards)}: "
            lines.append(Text.assemble((place, "bold"), draw_card(self._said.cards[self._card])))
        elif self._said:
            more = " Tab steps through it." if len(self._said.cards) > 1 else ""
            lines.append(Text(printable(self._said.text) + more))
        elif self.scene.entries and (entry := self.scene.entries[-1]).overridden:
            refused, played = f" refused: {entry.proposal}   ", f" played: {entry.move}"
            lines.append(Text.assemble(REFUSED, refused, PLAYED, played))
        if self._overlay.caption:
            lines.append(Text(printable(self._overlay.caption), "dim"))
        return lines

    def _arrange(self) -> None:
        """The record goes under a board that leaves it too little room beside."""
        width, height = self.board.virtual_size
        stacked = self.size.width - width < NARROWEST_RECORD
        self.query_one("#panes").set_class(stacked, "stacked")
        # The extra column or row is for a scrollbar.
        self.board.styles.width = "100%" if stacked else width + 1
        self.board.styles.height = height + (width > self.size.width) if stacked else "100%"


def _narrow(face: Face) -> Face:
    """A risk in two columns, so that an expert board still fits. `05` cannot pass for a clue."""
    text, style = face
    return text[:-1].zfill(2) if text.endswith("%") else text, style


def _in_background(work: Callable[[], T]) -> Future[T]:
    """Unlike Textual's thread workers, a daemon thread lets one quit while an agent thinks."""
    future = Future[T]()

    def run() -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(work())
            except BaseException as error:
                future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future
