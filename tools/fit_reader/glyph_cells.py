"""A glyph on a cell of some look, at some size, as worn as a shared screenshot may be."""

import io
from functools import reduce

from PIL import Image, ImageChops, ImageDraw

from proofsweeper.pictures.pixels import Pixels
from proofsweeper.pictures.tiles import look_at
from tools.fit_reader import shapes

PITCH, MARGIN = 64, 16


def colour(chance, unlike=None):
    while True:
        grey = chance.random() < 0.3
        picked = (chance.randrange(256),) * 3 if grey else tuple(chance.randbytes(3))
        if unlike is None:
            return picked
        red, green, blue = (abs(a - b) for a, b in zip(picked, unlike, strict=True))
        if red + 2 * green + blue > 220:
            return picked


def blank_cell(ground, glyph_size, chance):
    image = Image.new("RGB", (PITCH + 2 * MARGIN,) * 2, ground)
    draw, width = ImageDraw.Draw(image), chance.choice([0, 2, 3, 4, 6, 8, 8, 10])
    width = min(width, round(PITCH * (1 - glyph_size) / 2))
    first, second = colour(chance), colour(chance)
    before = chance.choice([0, width // 2, width])
    for line in (MARGIN, MARGIN + PITCH) if width else ():
        for low, high, fill in (line - before, line, second), (line, line + width, first):
            draw.rectangle((low, 0, high, image.height), fill)
            draw.rectangle((0, low, image.width, high), fill)
    return image


def with_glyph(kind, chance):
    layers = shapes.layers(kind, chance)
    # An emoji keeps its colours, and a program gives it a ground on which they show.
    in_colour = layers[0].mode == "RGBA"
    ground = colour(chance, layers[0].resize((1, 1)).getpixel((0, 0))[:3] if in_colour else None)
    box = reduce(ImageChops.lighter, layers).getbbox()
    aspect = (box[2] - box[0]) / (box[3] - box[1]) * chance.uniform(0.85, 1.2)
    size = chance.uniform(0.3, 0.85) if chance.random() < 0.5 else chance.uniform(0.5, 0.72)
    image = blank_cell(ground, size, chance)
    height = max(1, round(PITCH * size / max(1, aspect)))
    width = max(1, round(height * aspect))
    place = tuple((image.width - side) // 2 + chance.randint(-3, 3) for side in (width, height))
    ink = colour(chance, ground)
    for layer in layers:
        mask = layer.crop(box).resize((width, height), Image.BILINEAR)
        image.paste(mask if mask.mode == "RGBA" else ink, place, mask)
        ink = chance.choice([ink, colour(chance, ground)])
    return image, size


def sample(kind, chance):
    """The glyph as the reader sees it, or None if it sees none."""
    image, size = with_glyph(kind, chance)
    pitch = max(6.5 / size, chance.choice([chance.uniform(11, 24), chance.uniform(16, 44)]))
    side = round(image.width * pitch / PITCH)
    if chance.random() < 0.25 and size > 0.55:
        image = image.resize((24, 24), chance.choice([Image.NEAREST, Image.BOX]))
    image = image.resize((side, side), chance.choice([Image.BOX, Image.BILINEAR, Image.LANCZOS]))
    if chance.random() < 0.4:
        image.save(file := io.BytesIO(), "JPEG", quality=chance.randint(55, 92))
        image = Image.open(file)
    x, y = (side / 2 + pitch * chance.uniform(-0.04, 0.04) for _ in "xy")
    return look_at(Pixels.from_rgb(side, side, image.tobytes()), x, y, pitch).glyph
