"""What made-up programs draw on their tiles, and what a pointer leaves over them."""

import random
from dataclasses import dataclass, replace
from functools import reduce

from PIL import Image, ImageChops, ImageDraw

from proofsweeper.pictures.looks import SIDES
from tools.fit_reader import shapes
from tools.fit_reader.surfaces import BLACK, SIDE, WHITE, Surface, colour, pick

PICTURES = [*range(0x1F330, 0x1F360), *range(0x1F400, 0x1F440), *range(0x1F600, 0x1F620)]
PICTURES += map(ord, "💀💀💀☢🔥🔥⚠🚨❗⛔📍💩👻⭐💎")
ICONS = range(0xF000, 0xF0B0)


@dataclass(frozen=True)
class Mark:
    kind: str
    """As the glyph network would call it."""
    layers: list
    inks: tuple
    """One for each layer. The last serves for any more."""
    size: float
    shift: tuple = (0, 0)
    stretch: float = 1
    sheen: int = 0
    """How much lighter its ink is at the top."""
    outline: tuple = ()

    def inked(self, *inks):
        return replace(self, inks=inks)

    def stamp(self, tile):
        box = reduce(ImageChops.lighter, self.layers).getbbox() or (0, 0, 1, 1)
        aspect = self.stretch * (box[2] - box[0]) / (box[3] - box[1])
        height = max(1, round(SIDE * min(self.size, 0.95 / aspect)))
        size = max(1, round(height * aspect)), height
        place = [round((SIDE - s) / 2 + SIDE * by) for s, by in zip(size, self.shift, strict=True)]
        for number, layer in enumerate(self.layers):
            mask = layer.resize(size, Image.BILINEAR, box)
            ink = self.inks[min(number, len(self.inks) - 1)]
            if mask.mode == "RGBA":
                ink = mask
            elif self.sheen:
                ink = Surface(ink, glow=(1, self.sheen)).image().resize(size)
            for down, right in SIDES if self.outline else ():
                tile.paste(self.outline, (place[0] + right, place[1] + down), mask)
            tile.paste(ink, tuple(place), mask)


def type_face(chance, is_classic):
    """What gives the layers of any text, all in one font."""
    way = pick(chance, letter=82, square_digit=10, outlined=3, shadowed=3, ringed=2)
    way = "square_digit" if is_classic and chance.random() < 0.7 else way
    seed, has_bar = chance.random(), chance.random() < 0.04

    def write(words):
        own = random.Random(seed)
        if words == "1" and has_bar and way != "ringed":
            return shapes.bar(words, own)
        is_plain = way == "letter" or not (len(words) == 1 and words in shapes.SQUARE_DIGITS)
        return (shapes.text if is_plain else getattr(shapes, way))(words, own)

    return write


def anything(chance):
    """An animal, a flower or a tool, which a program may take for its flag or its mine."""
    if chance.random() < 0.5:
        return [shapes.character(chr(chance.choice(PICTURES)), "NotoColorEmoji.ttf", 109)]
    icon = shapes.character(chr(chance.choice(ICONS)), "FontAwesome.otf", shapes.SIDE)
    return [icon.getchannel("A")]


def pips(count, chance):
    """A number as a die shows it, or as any picture, which only the board can explain."""
    if chance.random() < 0.4:
        return anything(chance)
    (image, draw), width = shapes.canvas(), chance.choice([4, 9])
    for place in random.Random(count).sample(range(9), count):
        x, y = 4 + 20 * (place % 3), 4 + 20 * (place // 3)
        draw.ellipse((x, y, x + 18, y + 18), None, 255, width)
    draw.point([(0, 0), (63, 63)], 1)
    return [image]


def point_at(tile, chance):
    """The pointer, or as much of it as lies over this tile."""
    size, draw = SIDE * chance.uniform(0.25, 1.2), ImageDraw.Draw(tile, "RGBA")
    x, y = (chance.uniform(-0.5 * size, 0.8 * SIDE) for _ in "xy")
    if chance.random() < 0.15:
        draw.circle((x, y), 0.6 * size, (*colour(chance, 0), chance.randint(60, 160)))
    body, edge = (WHITE, BLACK) if chance.random() < 0.7 else (BLACK, WHITE)
    if chance.random() < 0.3:
        finger = x - size / 10, y, x + size / 10, y + size / 2
        palm = x - size / 3, y + size / 3, x + size / 2, y + size
        for box in finger, palm:
            draw.rounded_rectangle(box, size / 6, body, edge, 1 + (size > 30))
    else:
        draw.polygon(
            [(x + size * a, y + size * b) for a, b in shapes.ARROW], body, edge, 1 + (size > 30)
        )


def confetti(tile, chance):
    draw, ink = ImageDraw.Draw(tile), colour(chance, 0)
    for _ in range(chance.randint(1, 4)):
        circle = chance.uniform(0, SIDE), chance.uniform(0, SIDE), chance.uniform(3, 10)
        draw.regular_polygon(circle, chance.randint(3, 4), chance.randrange(90), ink)


def frame(tile, chance):
    """The keyboard's focus."""
    inset, ink = chance.choice([0, 1, 2, 4, 6, 9]), chance.choice([BLACK, colour(chance)])
    box = inset, inset, SIDE - 1 - inset, SIDE - 1 - inset
    ImageDraw.Draw(tile).rectangle(box, None, ink, chance.randint(1, 3))


def edge(tile, chance):
    """A neighbour's shadow, or a line round the open part of the board."""
    depth, ink = chance.randint(1, 7), chance.choice([BLACK, BLACK, WHITE, colour(chance)])
    strips = (0, 0, SIDE, depth), (0, 0, depth, SIDE)
    strips += (0, SIDE - depth, SIDE, SIDE), (SIDE - depth, 0, SIDE, SIDE)
    draw, strength = ImageDraw.Draw(tile, "RGBA"), chance.randint(40, 255)
    for strip in chance.sample(strips, chance.randint(1, 2)):
        draw.rectangle(strip, (*ink, strength))
