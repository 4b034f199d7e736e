"""Writing puzzles to a file. Matplotlib is an extra, and is imported only when one is asked for."""

from collections.abc import Sequence
from pathlib import Path

from proofsweeper.errors import BadInput, missing_extra
from proofsweeper.formats.files import check_writable, write_atomically
from proofsweeper.puzzles.generate import GeneratedBoard

PACK, PICTURE = ".pdf", ".svg"


def is_printed(path: Path) -> bool:
    return path.suffix.lower() in (PACK, PICTURE)


def check_printable(path: Path) -> None:
    """Raise now, rather than after the puzzles are made, if they cannot be written to `path`."""
    if not is_printed(path):
        raise BadInput(f"cannot print to {path}: the name must end in {PACK} or {PICTURE}")
    check_writable(path)
    try:
        import matplotlib.figure  # noqa: F401, PLC0415
    except ImportError:
        raise missing_extra("printing", "plot") from None


def print_puzzles(
    boards: Sequence[GeneratedBoard], path: Path | str, links: Sequence[str] = ()
) -> None:
    """Write paper puzzles of one rule set to a `.pdf` with their answers, or one to an `.svg`."""
    check_printable(path := Path(path))
    from proofsweeper.printing import sheets  # noqa: PLC0415

    if not all(board.paper for board in boards) or len({board.rules for board in boards}) != 1:
        raise BadInput("only paper puzzles can be printed, one or more of one rule set")
    if path.suffix.lower() == PACK:
        write_atomically(path, sheets.as_pdf(boards, links))
    elif len(boards) == 1:
        write_atomically(path, sheets.as_svg(boards[0]))
    else:
        raise BadInput(f"{PICTURE} holds one puzzle, not {len(boards)}; use {PACK}")
