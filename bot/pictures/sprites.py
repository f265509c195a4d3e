"""The things that stand or lie in one square, seen from above.

Each is painted on a canvas of 120×120 pixels, so (60, 60) is its middle, and then shrunk smooth.
"""

from collections.abc import Callable
from math import cos, pi, sin
from random import Random

from PIL import Image, ImageDraw, ImageFilter

from bot.pictures.frame import Frame
from bot.pictures.kept import kept
from rules.fire.model.grid import Square, position

SCORCH_LEVELS = 4
_SIDE = 120
_VARIANTS = 7
_INK = (30, 20, 14)
_WHITE = (255, 255, 255)
_ROUTE_BLUE = (16, 40, 92)
_WITH_A_SHADOW = ("furniture", "lamp", "torch", "arrow", "rubble", "changed")
# The layers of a tongue of flame, from its outline to its heart: how large each is, and its colour.
_TONGUE_LAYERS = ((1, (110, 18, 6)), (0.9, (236, 84, 12)), (0.7, (255, 170, 36)), (0.44, (255, 242, 170)))
_UP, _DOWN = -1, 1

_Pen = ImageDraw.ImageDraw


def lay(image: Image.Image, name: str, square: Square, frame: Frame) -> None:
    """Draw a thing in its square. A square always gets the same variant, and its neighbours others."""
    x, y = position(square)
    variant = (x * 3 + y * y * 5 + x * x * y) % _VARIANTS  # any jumble that makes no visible pattern
    thing = sprite(name, frame.cell, variant)
    image.paste(thing, frame.corner(square), thing)


def centred(image: Image.Image, thing: Image.Image, x: float, y: float) -> None:
    """Draw a thing with its middle at a pixel."""
    image.paste(thing, (round(x - thing.width / 2), round(y - thing.height / 2)), thing)


@kept
def sprite(name: str, size: int, variant: int = 0) -> Image.Image:
    """A thing on a clear ground, `size` pixels square. Its name is one of `_THINGS`, or such as `scorch-2`."""
    return _painted(name, variant).resize((size, size), Image.Resampling.HAMMING)


def shadowed(thing: Image.Image) -> Image.Image:
    """The thing over its shadow, which falls to the lower right as the walls' does."""
    shadow = Image.new("RGBA", thing.size)
    shadow.paste((0, 0, 0, 150), (3, 4), thing)
    return Image.alpha_composite(shadow.filter(ImageFilter.BoxBlur(3)), thing)


def teardrop(*, points: int, sharpness: float) -> list[tuple[float, float]]:
    """A flame's outline, as points so far out from its middle and so far up, from 0 at its foot to 1 at its tip."""
    turns = [2 * pi * step / points for step in range(points)]
    return [(sin(turn) * sin(turn / 2) ** sharpness, (cos(turn) + 1) / 2) for turn in turns]


def draw_tongue(pen: _Pen, *, x: float, foot: float, width: float, height: float, lean: float) -> None:
    """Draw a tongue of flame that stands at `x` and `foot`, and whose tip curls `lean` pixels to the right."""
    outline = teardrop(points=32, sharpness=1.3)
    for scale, colour in _TONGUE_LAYERS:
        points = [
            (x + scale * (width * out + lean * up**3), foot - scale * height * up) for out, up in outline
        ]
        pen.polygon(points, colour)


@kept
def _painted(name: str, variant: int) -> Image.Image:
    """A thing at the canvas's full size. The variant seeds whatever is left to chance."""
    random = Random(f"{name}{variant}")
    if name.startswith("scorch-"):
        return _scorch(int(name.removeprefix("scorch-")), random)
    image = Image.new("RGBA", (_SIDE, _SIDE))
    _THINGS[name](ImageDraw.Draw(image), random)
    return shadowed(image) if name in _WITH_A_SHADOW else image


def _specks(
    pen: _Pen, random: Random, colour: tuple[int, ...], *, count: int, radius: int, margin: int
) -> None:
    """Scatter dots of up to this radius, with their middles at least `margin` from the edge."""
    for _ in range(count):
        x, y = random.uniform(margin, _SIDE - margin), random.uniform(margin, _SIDE - margin)
        pen.circle((x, y), random.uniform(radius / 2, radius), colour)


def _scorch(level: int, random: Random) -> Image.Image:
    """A brown stain with sparks in it. The higher the level, the wider the stain and the more sparks."""
    stain = Image.new("L", (_SIDE, _SIDE))
    opacity = (100 + 22 * level,)
    _specks(ImageDraw.Draw(stain), random, opacity, count=26, radius=12 + 3 * level, margin=54 - 7 * level)
    image = Image.new("RGBA", (_SIDE, _SIDE), (44, 18, 6))
    image.putalpha(stain.filter(ImageFilter.GaussianBlur(6)))
    spark = (255, 150, 40, 255)
    _specks(ImageDraw.Draw(image), random, spark, count=2 * level, radius=4, margin=52 - 6 * level)
    return image


def _flame(pen: _Pen, random: Random) -> None:
    """A burning object's flame: a tall tongue before two short ones."""
    draw_tongue(pen, x=40, foot=104, width=26, height=62, lean=-14)
    draw_tongue(pen, x=80, foot=104, width=26, height=70, lean=14)
    draw_tongue(pen, x=60, foot=110, width=40, height=104, lean=random.uniform(-14, 14))


def _searched(pen: _Pen, random: Random) -> None:
    """A white tick on a green disc."""
    pen.circle((60, 60), 40, (24, 128, 64), outline=_WHITE, width=6)
    pen.line([(40, 62), (55, 78), (82, 42)], _WHITE, width=12, joint="curve")


def _rubble(pen: _Pen, random: Random) -> None:
    """Grit in three greys, under a long beam and a short one."""
    for grey in (58, 104, 78):
        _specks(pen, random, (grey, grey - 5, grey - 10), count=5, radius=5, margin=8)
    beams = ((random.uniform(36, 52), (84, 64, 50)), (random.uniform(14, 28), (104, 84, 68)))
    for half_length, colour in beams:
        turn = random.uniform(0, pi)
        dx, dy = half_length * cos(turn), half_length * sin(turn)
        x = random.uniform(8 + abs(dx), _SIDE - 8 - abs(dx))
        y = random.uniform(8 + abs(dy), _SIDE - 8 - abs(dy))
        pen.line([(x - dx, y - dy), (x + dx, y + dy)], _INK, width=16)
        pen.line([(x - dx * 0.9, y - dy * 0.9), (x + dx * 0.7, y + dy * 0.7)], colour, width=10)


def _furniture(pen: _Pen, random: Random) -> None:
    """A round table with three stools, or a long one with two benches; and a plate on it."""
    wood = (112, 70, 38)
    seat = (92, 58, 32)
    joint = (78, 46, 24)
    shine = (168, 120, 74)
    first_stool = random.uniform(0, pi)
    if random.random() < 0.5:
        for stool in range(3):
            turn = first_stool + stool * 2.1  # a third of a circle
            pen.circle((60 + 40 * cos(turn), 60 + 40 * sin(turn)), 12, fill=seat, outline=_INK, width=3)
        pen.circle((60, 60), 32, fill=wood, outline=_INK, width=3)
        pen.arc((33, 33, 87, 87), start=150, end=300, fill=shine, width=3)
        joints = [(34, 50, 86, 50), (34, 70, 86, 70)]
    else:
        for top in (16, 88):
            pen.rounded_rectangle((26, top, 94, top + 15), radius=3, fill=seat, outline=_INK, width=3)
        pen.rounded_rectangle((16, 36, 104, 83), radius=4, fill=wood, outline=_INK, width=3)
        pen.line([(20, 40), (100, 40)], shine, width=3)
        joints = [(20, 53, 100, 53), (20, 67, 100, 67)]
    for line in joints:
        pen.line(line, joint, width=2)
    pen.circle((random.uniform(48, 72), 59), 7, fill=(190, 180, 160), outline=joint, width=2)


def _lamp(pen: _Pen, _: Random) -> None:
    pen.circle((86, 76), 12, outline=_INK, width=5)  # its handle
    pen.regular_polygon((58, 58, 31), n_sides=6, fill=(172, 128, 52), outline=_INK, width=4)
    pen.circle((58, 58), 17, fill=(255, 226, 140), outline=(110, 74, 24), width=3)  # its glass
    pen.circle((58, 58), 7, fill=(255, 255, 240))


def _torch(pen: _Pen, _: Random) -> None:
    """A handle and then a head, each over its outline."""
    pen.line([(28, 96), (80, 44)], _INK, width=15)
    pen.line([(30, 94), (80, 44)], (196, 152, 98), width=8)
    pen.line([(68, 56), (92, 32)], _INK, width=26)
    pen.line([(71, 53), (89, 35)], (132, 62, 30), width=18)


def _arrow(pen: _Pen, _: Random) -> None:
    for colour, width in ((_INK, 12), ((240, 226, 196), 5)):
        pen.line([(22, 98), (88, 32)], colour, width)  # its shaft
        pen.line([(18, 80), (40, 80), (40, 102)], colour, width)  # its feathers
    pen.polygon([(104, 16), (94, 48), (72, 26)], fill=(200, 204, 212), outline=_INK, width=4)


def _flight(*ways: int) -> Callable[[_Pen, Random], None]:
    """A painter of steps, under an arrowhead for each way that they lead: `_UP`, `_DOWN`, both or neither."""

    def paint(pen: _Pen, _: Random) -> None:
        pen.rectangle((6, 4, 114, 116), _INK)
        for step in range(6):
            light = 1 - 0.125 * step
            tread = (int(196 * light), int(172 * light), int(136 * light))
            pen.rectangle((13, 8 + 18 * step, 107, 21 + 18 * step), tread)
        for way in ways:
            if len(ways) == 1:  # one arrowhead lies across the middle, and two lie back to back
                base, tip = 60 - 22 * way, 60 + 30 * way
            else:
                base, tip = 60 + 5 * way, 60 + 48 * way
            pen.polygon([(24, base), (96, base), (60, tip)], fill=_WHITE, outline=_INK, width=5)

    return paint


def _rafters(pen: _Pen, _: Random) -> None:
    """A half-clear beam beside its shadow. It runs past both edges, to join those of the next squares."""
    pen.rectangle((68, 0, 76, _SIDE), (0, 0, 0, 40))
    pen.rectangle((48, -4, 68, _SIDE + 4), fill=(132, 88, 48, 170), outline=(60, 36, 16, 150), width=3)


def _changed(pen: _Pen, _: Random) -> None:
    """A white bracket in each corner."""
    # Each side of the canvas, and how far a bracket's arm reaches in from it.
    sides = ((10, 18), (109, -18))
    for y, down in sides:
        for x, across in sides:
            pen.line([(x + across, y), (x, y), (x, y + down)], _WHITE, width=6, joint="curve")


def _step(pen: _Pen, _: Random) -> None:
    """One dot of a route."""
    pen.circle((60, 60), 58, fill=_WHITE, outline=_ROUTE_BLUE, width=20)


def _start(pen: _Pen, _: Random) -> None:
    """The ring at which a route begins."""
    pen.circle((60, 60), 58, fill=_ROUTE_BLUE)
    pen.circle((60, 60), 46, outline=_WHITE, width=16)


_THINGS: dict[str, Callable[[_Pen, Random], None]] = {
    "flame": _flame,
    "rubble": _rubble,
    "searched": _searched,
    "furniture": _furniture,
    "lamp": _lamp,
    "torch": _torch,
    "arrow": _arrow,
    "stairs": _flight(),
    "stairs_up": _flight(_UP),
    "stairs_down": _flight(_DOWN),
    "stairs_both": _flight(_UP, _DOWN),
    "rafters": _rafters,
    "changed": _changed,
    "step": _step,
    "start": _start,
}
