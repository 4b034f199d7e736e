"""The record as a widget."""

from collections.abc import Sequence

from rich.padding import Padding
from rich.text import Text
from textual import events
from textual.widgets import RichLog

from proofsweeper.play.record import Entry, Undo
from proofsweeper.play.setup import Setup
from proofsweeper.terminal.record import draw_entry_parts, draw_undo
from proofsweeper.tui.captions import word_variations

INDENT = 4


class RecordView(RichLog, can_focus=False):
    def __init__(self, setup: Setup) -> None:
        super().__init__(wrap=True, min_width=1, auto_scroll=False)
        self._setup = setup
        self._entries: Sequence[Entry] = ()
        self._undone: Sequence[Undo] = ()
        self._written = self._wrapped_to = 0

    def show(self, entries: Sequence[Entry], undone: Sequence[Undo]) -> None:
        """Add the entries that are new. Follow them, unless the reader has scrolled back."""
        if undone != self._undone:
            self._wrapped_to = 0  # Lines cannot be taken off a log, so it is written again.
        self._entries, self._undone = entries, undone
        if not (width := self.scrollable_content_region.width):
            return
        following = self.is_vertical_scroll_end
        if width != self._wrapped_to:
            self._wrapped_to, self._written, following = width, 0, True
            self.clear()
            for line in word_variations(self._setup.rules):
                self.write(Text(line, "italic"), width=width)
            self._write_undone(0, width)
        for number, entry in enumerate(entries[self._written :], self._written + 1):
            head, details = draw_entry_parts(number, entry, self._setup.world)
            self.write(head, width=width)
            if details:
                self.write(Padding(details, (0, 0, 0, INDENT)), width=width)
            self._write_undone(number, width)
        self._written = len(entries)
        if following:
            self.scroll_end(animate=False, immediate=True)

    def _write_undone(self, after: int, width: int) -> None:
        for mark in self._undone:
            if mark.after == after:
                self.write(draw_undo(mark), width=width)

    def on_resize(self, event: events.Resize) -> None:
        self.call_after_refresh(lambda: self.show(self._entries, self._undone))
