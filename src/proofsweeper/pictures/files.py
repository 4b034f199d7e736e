"""Screenshots in PNG, JPEG and WebP files, which Pillow decodes."""

import io
import warnings
from pathlib import Path

from PIL import Image, ImageOps, UnidentifiedImageError

from proofsweeper.errors import BadInput
from proofsweeper.formats.files import read_bytes
from proofsweeper.formats.position import Context, Position
from proofsweeper.game.view import Side
from proofsweeper.pictures.pixels import Pixels, check_picture_size, too_large
from proofsweeper.pictures.position import read_pixels

_FORMATS = ("PNG", "JPEG", "WEBP")


def read_screenshot(
    file: Path | str | bytes, mines: int | None = None, *, cropped: bool = False
) -> Position:
    """The position in a picture's file, or in its bytes. Raises `BadInput` with the cause.

    Its `view` is for `analyze`, and `unsure` holds the cells that may have been misread.
    """
    data = file if isinstance(file, bytes) else read_bytes(file)
    context = Context(mines, frozenset(Side if cropped else ()))
    return read_pixels(decode_picture(data), context).position


def decode_picture(data: bytes) -> Pixels:
    """Upright, and on white where it is transparent."""
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
            check_picture_size(*image.size)
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except BadInput:
        raise
    except Image.DecompressionBombError:
        raise too_large("far too many") from None
    except UnidentifiedImageError:
        raise BadInput("this is not a whole PNG, JPEG or WebP picture") from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise BadInput(f"this picture is damaged: {error}") from error
    flat = Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright)
    red, green, blue = (flat.getchannel(name).tobytes() for name in "RGB")
    return Pixels(flat.width, flat.height, (red, green, blue))
