"""A shape by its name, or from a file."""

from collections.abc import Callable
from pathlib import Path

from proofsweeper.errors import BadInput
from proofsweeper.formats.files import read_text
from proofsweeper.formats.hexcells import read_hexcells
from proofsweeper.formats.tametsi import read_tametsi
from proofsweeper.game.shape import Shape

_READERS: dict[str, Callable[[str], Shape]] = {
    ".json": Shape,
    ".hexcells": lambda text: read_hexcells(text).shape,
    ".puz": lambda text: read_tametsi(text).shape,
}


def load_shape(name: str | Path, folder: Path = Path()) -> Shape:
    """A name such as `hex`, or a `.json` file or a level, whose path may start from `folder`."""
    if not (read := _READERS.get(Path(name).suffix.lower())):
        return Shape(str(name))
    text = read_text(path := folder / name)
    try:
        return read(text)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from error
