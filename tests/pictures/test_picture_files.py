import random

import pytest
from drawn_boards import draw_board, framed, saved
from PIL import Image, PngImagePlugin

from proofsweeper import BadInput, read_screenshot
from proofsweeper.pictures.files import decode_picture

STUCK = ["001###", "001###", "112F##", "######"]
BOARD = framed(draw_board(STUCK, "classic")).reduce(2)
GREY = BOARD.convert("L")


def turned():
    (exif := Image.Exif())[0x0112] = 6
    return saved(BOARD.rotate(90, expand=True), "JPEG", exif=exif, quality=90)


def with_a_long_comment():
    (info := PngImagePlugin.PngInfo()).add_text("comment", "x" * 3_000_000, zip=True)
    return saved(BOARD, pnginfo=info, icc_profile=bytes(3_000_000))


FILES = {
    "alpha": lambda: saved(BOARD.convert("RGBA")),
    "palette": lambda: saved(BOARD.convert("P", palette=Image.Palette.ADAPTIVE)),
    "grey": lambda: saved(GREY),
    "16 bits": lambda: saved(GREY.convert("I").point(lambda v: v * 257).convert("I;16")),
    "floats": lambda: saved(GREY.convert("F").point(lambda v: v / 255), "TIFF"),
    "CMYK": lambda: saved(BOARD.convert("CMYK"), "TIFF"),
    "turned": turned,
    "EXIF that is none": lambda: saved(BOARD, exif=b"Exif\0\0not a directory"),
    "EXIF cut short": lambda: saved(BOARD, "WEBP", exif=b"MM\0*\0\0", lossless=True),
    "long comment": with_a_long_comment,
    **{kind: lambda kind=kind: saved(BOARD, kind) for kind in ("BMP", "GIF", "TGA", "PPM", "PCX")},
}


@pytest.mark.parametrize("kind", FILES)
def test_any_picture_that_pillow_opens(kind, cli, tmp_path):
    (path := tmp_path / "shot").write_bytes(FILES[kind]())
    assert cli("analyze", path, "--json").json()["board"] == STUCK


def test_sixteen_bits_are_scaled_to_the_same_greys():
    assert decode_picture(FILES["16 bits"]()).channels[0] == GREY.tobytes()


def test_what_is_neither_a_position_nor_a_picture_is_refused_as_a_position(cli, tmp_path):
    (path := tmp_path / "odd.txt").write_text("1#\n#z\n")
    assert "'z'" in cli("analyze", path).err
    path.write_bytes(saved(BOARD)[:20])
    assert "picture" in cli("analyze", path).err


def test_postscript_is_not_run():
    with pytest.raises(BadInput, match="PostScript"):
        read_screenshot(saved(BOARD, "EPS"))


@pytest.mark.parametrize("side", [4001, 14000])
def test_a_picture_past_the_limit_is_refused_before_it_is_decoded(side):
    header = bytearray(saved(Image.new("1", (1, 1)), "BMP"))
    header[18:26] = side.to_bytes(4, "little") * 2
    with pytest.raises(BadInput, match="the limit is 16 million"):
        read_screenshot(bytes(header))


@pytest.mark.full
@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "BMP", "TIFF", "GIF"])
def test_a_damaged_picture_is_read_or_refused(kind):
    chance, refused = random.Random(kind), 0
    whole = saved(framed(draw_board(STUCK, "classic").resize((96, 64)), 5), kind)
    for _ in range(20):
        data, at = bytearray(whole), chance.randrange(len(whole))
        data[at : at + chance.choice([1, 4, len(data)])] = chance.randbytes(
            chance.choice([0, 1, 4])
        )
        try:
            assert read_screenshot(bytes(data)).view.rules.area >= 4
        except BadInput:
            refused += 1
    assert refused
