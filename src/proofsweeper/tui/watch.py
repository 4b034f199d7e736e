"""The live view of an agent's game, or of a saved one."""

from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.timer import Timer

from proofsweeper.play.session import Session
from proofsweeper.terminal.board import Glyphs
from proofsweeper.tui.live import LiveView

SPEEDS = (0.5, 1, 2, 4, 8, 16, 32, 64)
"""Moves a second."""


class WatchView(LiveView):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,p", "pause", "pause"),
        Binding("n,enter", "step", "step"),
        Binding("plus,equals_sign", "speed(1)", "faster"),
        Binding("minus", "speed(-1)", "slower"),
        Binding("r,percent_sign", "risks", "risks"),
        Binding("q", "quit", "quit"),
        Binding("up", "pan(0, -1)", show=False),
        Binding("down", "pan(0, 1)", show=False),
        Binding("left", "pan(-4, 0)", show=False),
        Binding("right", "pan(4, 0)", show=False),
    ]

    def __init__(self, session: Session, glyphs: Glyphs, paused: bool = False) -> None:
        super().__init__(session, glyphs)
        self._paused, self._speed = paused, SPEEDS.index(2)
        self._clock: Timer | None = None

    def on_mount(self) -> None:
        self._wind_clock()

    def prompt(self) -> Text:
        pace = f"{'paused' if self._paused else 'playing'} at {SPEEDS[self._speed]:g} moves/s"
        return Text("ended" if self.session.over else pace, "bold")

    def action_pause(self) -> None:
        self._paused = not self._paused
        self.redraw_state()

    def action_step(self) -> None:
        self._paused = True
        self.submit(self._advance)

    def action_speed(self, change: int) -> None:
        self._speed = min(max(self._speed + change, 0), len(SPEEDS) - 1)
        self._wind_clock()
        self.redraw_state()

    def action_pan(self, right: int, down: int) -> None:
        self.board.scroll_relative(right, down, animate=False)

    def _wind_clock(self) -> None:
        if self._clock:
            self._clock.stop()
        self._clock = self.set_interval(1 / SPEEDS[self._speed], self._tick)

    def _tick(self) -> None:
        if not (self._paused or self.pending or self.session.over):
            self.submit(self._advance)

    def _advance(self) -> None:
        if self.session.can_advance:
            self.session.advance()
