"""A shape by its name, or from a file."""

from pathlib import Path

from proofsweeper.errors import BadInput
from proofsweeper.formats.files import read_text
from proofsweeper.game.shape import Shape


def load_shape(name: str | Path, folder: Path = Path()) -> Shape:
    """A name such as `hex`, or a `.json` file, whose path may start from `folder`."""
    if not str(name).lower().endswith(".json"):
        return Shape(str(name))
    text = read_text(path := folder / name)
    try:
        return Shape(text)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from error
