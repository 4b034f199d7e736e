"""Screenshots in files, which Pillow decodes."""

import io
import warnings
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from PIL import Image, ImageOps, UnidentifiedImageError

from proofsweeper.errors import BadInput
from proofsweeper.formats.files import read_bytes
from proofsweeper.formats.position import Context
from proofsweeper.game.cells import CellLike
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import Side
from proofsweeper.pictures.answers import Answer
from proofsweeper.pictures.choosing import read_pixels
from proofsweeper.pictures.pixels import Pixels, check_picture_size, too_large
from proofsweeper.pictures.position import Screenshot

_PNG = b"\x89PNG\r\n\x1a\n"
_PNG_METADATA = (b"tEXt", b"zTXt", b"iTXt", b"iCCP")


class NoPicture(BadInput):
    """Pillow takes the file for no picture at all."""


def read_screenshot(
    file: Path | str | bytes,
    mines: int | None = None,
    *,
    cropped: bool = False,
    rules: Rules | None = None,
    looks: Mapping[CellLike, str] | None = None,
    answers: Sequence[Answer] = (),
    grid: str | None = None,
) -> Screenshot:
    """The position in a picture's file, or in its bytes. Raises `BadInput` with the cause.

    `looks` answers its `questions`: `{"C3": "F"}` names every cell that looks like C3. `answers`
    are those of an earlier screenshot, and count if it is from the same program. `grid`, such
    as `"9x9@40,100,400,460"`, gives the board's size and its left, top, right and bottom in pixels.
    """
    data = file if isinstance(file, bytes) else read_bytes(file)
    context = Context(mines, frozenset(Side if cropped else ()), rules=rules or Rules())
    return read_pixels(decode_picture(data), context, answers, grid).answered(looks or {})


def decode_picture(data: bytes) -> Pixels:
    """Upright, and on white where it is transparent."""
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(_without_metadata(data)))
            if image.format == "EPS":
                raise NoPicture("this is PostScript, a program that is not run; save it as a PNG")
            check_picture_size(*image.size)
            image.load()
            with suppress(Exception):  # Broken EXIF raises errors of many kinds.
                ImageOps.exif_transpose(image, in_place=True)
            upright = _in_eight_bits(image).convert("RGBA")
    except BadInput:
        raise
    except Image.DecompressionBombError:
        raise too_large("far too many") from None
    except UnidentifiedImageError:
        raise NoPicture("this is not a whole picture in any format that Pillow opens") from None
    except Exception as error:  # Each of Pillow's decoders has its own.
        raise BadInput(f"this picture is damaged: {error}") from error
    flat = Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright)
    red, green, blue = (flat.getchannel(name).tobytes() for name in "RGB")
    return Pixels(flat.width, flat.height, (red, green, blue))


def _in_eight_bits(image: Image.Image) -> Image.Image:
    """Pillow's own conversion clips deeper greys, where they must be scaled."""
    if image.mode != "F" and not image.mode.startswith("I"):
        return image
    deep = image.convert("F")
    brightest = max(deep.getextrema())
    white = next((top for top in (1, 255, 65535) if brightest <= top), brightest)  # type: ignore[operator]
    return deep.point(lambda value: value * (255 / white)).convert("L")  # type: ignore[operator]


def _without_metadata(data: bytes) -> bytes:
    """Pillow refuses a PNG whose comments or colour profile are large, and neither is needed."""
    if not data.startswith(_PNG):
        return data
    kept, start = [_PNG], len(_PNG)
    while start < len(data):
        end = start + 12 + int.from_bytes(data[start : start + 4])
        if data[start + 4 : start + 8] not in _PNG_METADATA:
            kept.append(data[start:end])
        start = end
    return b"".join(kept)
