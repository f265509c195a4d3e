"""The things that stand or lie in one square, seen from above."""

from collections.abc import Callable
from math import cos, pi, sin
from random import Random

from PIL import Image, ImageDraw, ImageFilter

from bot.pictures.frame import Frame
from bot.pictures.kept import kept
from rules.fire import Square, position

SCORCH_LEVELS = 4
SIDE = 120  # painted at this size, then shrunk smooth
_VARIANTS = 7
_INK = (30, 20, 14)

_Pen = ImageDraw.ImageDraw


def lay(image: Image.Image, name: str, square: Square, frame: Frame) -> None:
    """Draw a thing in its square. A square always gets the same variant, and its neighbours others."""
    x, y = position(square)
    thing = sprite(name, frame.cell, (x * 3 + y * y * 5 + x * x * y) % _VARIANTS)
    image.paste(thing, frame.corner(square), thing)


def centred(image: Image.Image, thing: Image.Image, x: float, y: float) -> None:
    """Draw a thing with its middle at a pixel."""
    image.paste(thing, (round(x - thing.width / 2), round(y - thing.height / 2)), thing)


@kept
def sprite(name: str, size: int, variant: int = 0) -> Image.Image:
    """A thing on a clear ground, `size` pixels square."""
    return _painted(name, variant).resize((size, size), Image.Resampling.HAMMING)


def shadowed(thing: Image.Image) -> Image.Image:
    """The thing over its shadow, which falls to the lower right as the walls' does."""
    shadow = Image.new("RGBA", thing.size)
    shadow.paste((0, 0, 0, 150), (3, 4), thing)
    return Image.alpha_composite(shadow.filter(ImageFilter.BoxBlur(3)), thing)


def tongue(pen: _Pen, x: float, foot: float, width: float, height: float, lean: float) -> None:
    """A tongue of flame whose tip curls."""
    turns = [step * pi / 16 for step in range(32)]
    outline = [(sin(turn) * sin(turn / 2) ** 1.3, (cos(turn) + 1) / 2) for turn in turns]
    for scale, colour in (
        (1, (110, 18, 6)),
        (0.9, (236, 84, 12)),
        (0.7, (255, 170, 36)),
        (0.44, (255, 242, 170)),
    ):
        points = [
            (x + scale * (width * out + lean * up**3), foot - scale * height * up) for out, up in outline
        ]
        pen.polygon(points, colour)


@kept
def _painted(name: str, variant: int) -> Image.Image:
    random, (kind, _, level) = Random(f"{name}{variant}"), name.partition("-")
    if level:
        return _scorch(int(level), random)
    image = Image.new("RGBA", (SIDE, SIDE))
    _THINGS[kind](ImageDraw.Draw(image), random)
    return shadowed(image) if kind in ("furniture", "lamp", "torch", "arrow", "rubble", "changed") else image


def _specks(pen: _Pen, random: Random, count: int, colour: tuple[int, ...], radius: int, margin: int) -> None:
    for _ in range(count):
        x, y = random.uniform(margin, SIDE - margin), random.uniform(margin, SIDE - margin)
        pen.circle((x, y), random.uniform(radius / 2, radius), colour)


def _scorch(level: int, random: Random) -> Image.Image:
    """The nearer to catching, the wider the stain and the more sparks."""
    stain = Image.new("L", (SIDE, SIDE))
    _specks(ImageDraw.Draw(stain), random, 26, (100 + 22 * level,), 12 + 3 * level, 54 - 7 * level)
    image = Image.new("RGBA", (SIDE, SIDE), (44, 18, 6))
    image.putalpha(stain.filter(ImageFilter.GaussianBlur(6)))
    _specks(ImageDraw.Draw(image), random, 2 * level, (255, 150, 40, 255), 4, 52 - 6 * level)
    return image


def _flame(pen: _Pen, random: Random) -> None:
    tongue(pen, 40, 104, 26, 62, -14)
    tongue(pen, 80, 104, 26, 70, 14)
    tongue(pen, 60, 110, 40, 104, random.uniform(-14, 14))


def _rubble(pen: _Pen, random: Random) -> None:
    for shade in (58, 104, 78):
        _specks(pen, random, 5, (shade, shade - 5, shade - 10), 5, 8)
    for reach, colour in ((random.uniform(36, 52), (84, 64, 50)), (random.uniform(14, 28), (104, 84, 68))):
        turn = random.uniform(0, pi)
        dx, dy = reach * cos(turn), reach * sin(turn)
        x, y = (random.uniform(8 + abs(it), SIDE - 8 - abs(it)) for it in (dx, dy))
        pen.line([(x - dx, y - dy), (x + dx, y + dy)], _INK, 16)
        pen.line([(x - dx * 0.9, y - dy * 0.9), (x + dx * 0.7, y + dy * 0.7)], colour, 10)


def _furniture(pen: _Pen, random: Random) -> None:
    """A table with its stools, round or long."""
    wood, seat, joint = (112, 70, 38), (92, 58, 32), (78, 46, 24)
    turn = random.uniform(0, pi)
    if random.random() < 0.5:
        for n in range(3):
            pen.circle((60 + 40 * cos(turn + n * 2.1), 60 + 40 * sin(turn + n * 2.1)), 12, seat, _INK, 3)
        pen.circle((60, 60), 32, wood, _INK, 3)
        pen.arc((33, 33, 87, 87), 150, 300, (168, 120, 74), 3)
        lines = [(34, 50, 86, 50), (34, 70, 86, 70)]
    else:
        for top in (16, 88):
            pen.rounded_rectangle((26, top, 94, top + 15), 3, seat, _INK, 3)
        pen.rounded_rectangle((16, 36, 104, 83), 4, wood, _INK, 3)
        pen.line([(20, 40), (100, 40)], (168, 120, 74), 3)
        lines = [(20, 53, 100, 53), (20, 67, 100, 67)]
    for line in lines:
        pen.line(line, joint, 2)
    pen.circle((random.uniform(48, 72), 59), 7, (190, 180, 160), joint, 2)


def _lamp(pen: _Pen, _: Random) -> None:
    pen.circle((86, 76), 12, None, _INK, 5)
    pen.regular_polygon((58, 58, 31), 6, 0, (172, 128, 52), _INK, 4)
    pen.circle((58, 58), 17, (255, 226, 140), (110, 74, 24), 3)
    pen.circle((58, 58), 7, (255, 255, 240))


def _torch(pen: _Pen, _: Random) -> None:
    pen.line([(28, 96), (80, 44)], _INK, 15)
    pen.line([(30, 94), (80, 44)], (196, 152, 98), 8)
    pen.line([(68, 56), (92, 32)], _INK, 26)
    pen.line([(71, 53), (89, 35)], (132, 62, 30), 18)


def _arrow(pen: _Pen, _: Random) -> None:
    for colour, width in (_INK, 12), ((240, 226, 196), 5):
        pen.line([(22, 98), (88, 32)], colour, width)
        pen.line([(18, 80), (40, 80), (40, 102)], colour, width)
    pen.polygon([(104, 16), (94, 48), (72, 26)], (200, 204, 212), _INK, 4)


def _flight(*ways: int) -> Callable[[_Pen, Random], None]:
    """Steps under an arrowhead for each way that they lead: -1 is up, and 1 is down."""

    def paint(pen: _Pen, _: Random) -> None:
        pen.rectangle((6, 4, 114, 116), _INK)
        for step in range(6):
            light = 1 - 0.125 * step
            tread = (int(196 * light), int(172 * light), int(136 * light))
            pen.rectangle((13, 8 + 18 * step, 107, 21 + 18 * step), tread)
        for way in ways:
            foot, tip = (60 - 22 * way, 60 + 30 * way) if len(ways) == 1 else (60 + 5 * way, 60 + 48 * way)
            pen.polygon([(24, foot), (96, foot), (60, tip)], (255, 255, 255), _INK, 5)

    return paint


def _rafters(pen: _Pen, _: Random) -> None:
    pen.rectangle((68, 0, 76, SIDE), (0, 0, 0, 40))
    pen.rectangle((48, -4, 68, SIDE + 4), (132, 88, 48, 170), (60, 36, 16, 150), 3)


def _changed(pen: _Pen, _: Random) -> None:
    for x, y in ((10, 10), (109, 10), (10, 109), (109, 109)):
        corner = [(x + (18 if x < 60 else -18), y), (x, y), (x, y + (18 if y < 60 else -18))]
        pen.line(corner, (255, 255, 255), 6, joint="curve")


def _step(pen: _Pen, _: Random) -> None:
    pen.circle((60, 60), 58, (255, 255, 255), (16, 40, 92), 20)


def _start(pen: _Pen, _: Random) -> None:
    pen.circle((60, 60), 58, (16, 40, 92))
    pen.circle((60, 60), 46, None, (255, 255, 255), 16)


_THINGS: dict[str, Callable[[_Pen, Random], None]] = {
    "flame": _flame,
    "rubble": _rubble,
    "furniture": _furniture,
    "lamp": _lamp,
    "torch": _torch,
    "arrow": _arrow,
    "stairs": _flight(),
    "stairs_up": _flight(-1),
    "stairs_down": _flight(1),
    "stairs_both": _flight(-1, 1),
    "rafters": _rafters,
    "changed": _changed,
    "step": _step,
    "start": _start,
}
