"""One square's worth of floor, furniture, flame or smoke. Each has a texture as well as a colour."""

from collections.abc import Callable
from functools import lru_cache
from math import cos, pi, sin
from random import Random

from PIL import Image, ImageDraw, ImageFilter

VARIANTS = 4
SCORCH_LEVELS = 4
_SIDE = 120  # painted at this size, then shrunk smooth

_Colour = tuple[int, ...]
_Pen = ImageDraw.ImageDraw


@lru_cache(maxsize=600)
def sprite(name: str, size: int, variant: int = 0) -> Image.Image:
    """A floor, flame or object, `size` pixels square."""
    return _painted(name, variant).resize((size, size), Image.Resampling.LANCZOS)


@lru_cache(maxsize=128)
def _painted(name: str, variant: int) -> Image.Image:
    random = Random(f"{name}{variant}")
    if name in _FLOORS:
        colour, texture = _FLOORS[name]
        image = Image.new("RGB", (_SIDE, _SIDE), colour)
        pen = ImageDraw.Draw(image, "RGBA")
        texture(pen, random)
        pen.line([(0, _SIDE), (0, 0), (_SIDE, 0)], (0, 0, 0, 70), 5)
        return image
    kind, _, level = name.partition("-")
    image = Image.new("RGBA", (_SIDE, _SIDE))
    return _scorch(int(level), random) if level else _THINGS[kind](image, random) or image


def _specks(pen: _Pen, random: Random, count: int, colour: _Colour, radius: int, margin: int = 8) -> None:
    for _ in range(count):
        x, y = random.uniform(margin, _SIDE - margin), random.uniform(margin, _SIDE - margin)
        pen.circle((x, y), random.uniform(radius / 2, radius), colour)


def _earth(pen: _Pen, random: Random) -> None:
    for _ in range(4):
        x, y = random.uniform(12, 108), random.uniform(20, 112)
        pen.line([(x - 6, y - 11), (x, y), (x + 5, y - 13)], (130, 150, 110, 110), 3)


def _straw(pen: _Pen, random: Random) -> None:
    for n in range(46):
        x, y, turn = random.uniform(0, _SIDE), random.uniform(0, _SIDE), random.uniform(0, pi)
        colour = (160, 122, 40, 170) if n % 2 else (255, 240, 176, 190)
        pen.line(
            [(x - 17 * cos(turn), y - 17 * sin(turn)), (x + 17 * cos(turn), y + 17 * sin(turn))], colour, 3
        )


def _thatch(pen: _Pen, random: Random) -> None:
    """Combed in courses, where loose straw lies anyhow."""
    for top in (0, 60):
        for x in range(2, _SIDE, 7):
            colour = random.choice(((112, 84, 30, 150), (236, 208, 128, 150)))
            pen.line([(x, top + random.uniform(0, 14)), (x + random.uniform(-3, 3), top + 56)], colour, 3)
        pen.line([(0, top + 57), (_SIDE, top + 57)], (70, 50, 18, 150), 7)


def _oil(pen: _Pen, random: Random) -> None:
    for colour in ((170, 130, 220, 150), (110, 190, 210, 130)):
        x, y = random.uniform(40, 80), random.uniform(30, 90)
        pen.arc((x - 34, y - 18, x + 34, y + 18), 160, 400, colour, 5)


def _boards(pitch: int, cracks: int) -> Callable[[_Pen, Random], None]:
    def texture(pen: _Pen, random: Random) -> None:
        for y in range(0, _SIDE, pitch):
            joint = random.uniform(15, 105)
            pen.rectangle((0, y, _SIDE, y + pitch), (0, 0, 0, random.randrange(22)))
            pen.line([(0, y), (_SIDE, y)], (30, 15, 0, 90), 3)
            pen.line([(joint, y), (joint, y + pitch)], (30, 15, 0, 70), 3)
        for _ in range(cracks):
            x, y = random.randint(5, 70), random.randint(8, 112)
            pen.line([(x, y), (x + 15, y - 4), (x + 28, y + 3), (x + 44, y - 1)], (70, 44, 20, 170), 3)

    return texture


def _masonry(pitch: int, mortar: _Colour) -> Callable[[_Pen, Random], None]:
    def texture(pen: _Pen, random: Random) -> None:
        for row, y in enumerate(range(0, _SIDE, pitch)):
            for x in range(-30 * (row % 2), _SIDE, 60):
                pen.rectangle((x, y, x + 60, y + pitch), (255, 255, 255, random.randrange(20)), mortar, 2)

    return texture


def _logs(pen: _Pen, _: Random) -> None:
    pen.rectangle((6, 6, 116, 116), outline=(128, 88, 50, 255), width=8)
    pen.line([(8, 8), (114, 114)], (128, 88, 50, 255), 9)
    pen.line([(8, 114), (114, 8)], (128, 88, 50, 255), 9)


def _water(pen: _Pen, random: Random) -> None:
    for y in (36, 84):
        left = random.uniform(8, 44)
        pen.line([(left + x, y + 5 * sin(x / 6)) for x in range(66)], (190, 224, 255, 150), 4)


def _ash(pen: _Pen, random: Random) -> None:
    _specks(pen, random, 16, (150, 146, 142, 90), 6)


def _embers(pen: _Pen, random: Random) -> None:
    _specks(pen, random, 14, (255, 130, 30, 170), 6)


_FLOORS: dict[str, tuple[_Colour, Callable[[_Pen, Random], None]]] = {
    "earth": ((70, 88, 68), _earth),
    "straw": ((218, 188, 100), _straw),
    "thatch": ((184, 152, 78), _thatch),
    "air": ((40, 52, 70), lambda pen, _: pen.circle((60, 60), 5, (130, 160, 200, 110))),
    "oil": ((66, 50, 92), _oil),
    "dry": ((198, 170, 134), _boards(30, cracks=3)),
    "plank": ((152, 106, 64), _boards(30, cracks=0)),
    "timber": ((112, 74, 44), _boards(60, cracks=0)),
    "stone": ((142, 146, 152), _masonry(60, (70, 72, 80, 150))),
    "iron": ((104, 116, 132), lambda pen, random: _specks(pen, random, 5, (30, 34, 44, 200), 6)),
    "glass": ((176, 216, 224), lambda pen, _: pen.line([(30, 90), (90, 30)], (255, 255, 255, 200), 6)),
    "water": ((48, 108, 176), _water),
    "stone_wall": ((58, 60, 68), _masonry(30, (30, 31, 36, 255))),
    "timber_wall": ((66, 42, 24), _logs),
    "burnt": ((26, 24, 24), _ash),
    "embers": ((104, 26, 12), _embers),
}


def _tongue(
    pen: _Pen, x: float, foot: float, width: float, height: float, lean: float, colour: _Colour
) -> None:
    """A teardrop whose tip curls."""
    outline = []
    for step in range(48):
        turn = step / 48 * 2 * pi
        rise = (cos(turn) + 1) / 2
        outline.append((x + width * sin(turn) * sin(turn / 2) ** 1.3 + lean * rise**3, foot - height * rise))
    pen.polygon(outline, colour)


def _flame(image: Image.Image, random: Random) -> None:
    pen, lean = ImageDraw.Draw(image), random.uniform(-16, 16)
    left, right = random.uniform(62, 88), random.uniform(62, 88)
    for scale, colour in ((1, (232, 66, 14)), (0.78, (255, 146, 24)), (0.54, (255, 216, 74))):
        _tongue(pen, 60 - 27 * scale, 114, 32 * scale, left * scale, -18 * scale, colour)
        _tongue(pen, 60 + 27 * scale, 114, 32 * scale, right * scale, 18 * scale, colour)
        _tongue(pen, 60, 116, 50 * scale, 114 * scale, lean * scale, colour)
    _tongue(pen, 60, 114, 15, 32, 0, (255, 250, 220))


def _scorch(level: int, random: Random) -> Image.Image:
    """The nearer to catching, the wider the char and the more sparks."""
    char = Image.new("L", (_SIDE, _SIDE))
    _specks(ImageDraw.Draw(char), random, 26, (140 + 22 * level,), 12 + 3 * level, margin=54 - 8 * level)
    image = Image.new("RGBA", (_SIDE, _SIDE), (24, 12, 6))
    image.putalpha(char.filter(ImageFilter.GaussianBlur(5)))
    _specks(ImageDraw.Draw(image), random, 2 * level, (255, 150, 40, 255), 6, margin=52 - 7 * level)
    return image


def _smoke(image: Image.Image, random: Random) -> Image.Image:
    density = Image.new("L", (_SIDE, _SIDE), 112)
    _specks(ImageDraw.Draw(density), random, 5, (168,), 28, margin=30)
    image.paste((88, 90, 102), (0, 0, _SIDE, _SIDE))
    image.putalpha(density.filter(ImageFilter.GaussianBlur(9)))
    pen, left = ImageDraw.Draw(image), random.uniform(14, 40)
    for x, y, radius in ((left + 12, 66, 15), (left + 34, 54, 19), (left + 56, 66, 15)):
        pen.arc((x - radius, y - radius, x + radius, y + radius), 185, 355, (226, 228, 234, 190), 4)
    return image


def _rubble(image: Image.Image, random: Random) -> None:
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, _SIDE, _SIDE), (30, 26, 24, 110))
    for ends in (
        [(10, random.uniform(70, 110)), (110, random.uniform(10, 50))],
        [(random.uniform(15, 45), 14), (random.uniform(70, 100), 84)],
    ):
        pen.line(ends, (20, 14, 10, 255), 17)
        pen.line(ends, (150, 132, 114, 255), 9)


def _furniture(image: Image.Image, _: Random) -> None:
    pen = ImageDraw.Draw(image)
    for x in (20, 100):
        pen.circle((x, 60), 13, (92, 54, 26), (34, 18, 8), 4)
    pen.rounded_rectangle((32, 22, 88, 98), 8, (104, 58, 26), (34, 18, 8), 5)
    pen.rounded_rectangle((42, 32, 78, 88), 4, outline=(190, 140, 88), width=3)


def _lamp(image: Image.Image, _: Random) -> None:
    pen = ImageDraw.Draw(image)
    pen.arc((44, 10, 76, 46), 180, 360, (30, 24, 16), 6)
    pen.polygon([(44, 34), (76, 34), (86, 92), (34, 92)], (255, 232, 150), (30, 24, 16), 6)
    pen.rectangle((32, 90, 88, 102), (30, 24, 16))
    pen.line([(60, 36), (60, 92)], (30, 24, 16), 4)


def _torch(image: Image.Image, _: Random) -> None:
    pen = ImageDraw.Draw(image)
    pen.line([(24, 104), (82, 42)], (30, 24, 16), 20)
    pen.line([(27, 101), (82, 42)], (214, 170, 110), 10)
    pen.circle((84, 40), 20, (120, 44, 20), (30, 24, 16), 6)


def _arrow(image: Image.Image, _: Random) -> None:
    pen = ImageDraw.Draw(image)
    for colour, width in ((30, 24, 16), 14), ((240, 226, 196), 6):
        pen.line([(16, 104), (92, 28)], colour, width)
        pen.line([(12, 84), (36, 84), (36, 108)], colour, width)
    pen.polygon([(110, 10), (98, 48), (72, 22)], (200, 204, 212), (30, 24, 16), 5)


def _spill(image: Image.Image, _: Random) -> None:
    pen = ImageDraw.Draw(image)
    for box in (8, 40, 92, 108), (44, 20, 112, 84):
        pen.ellipse(box, (36, 30, 44))
    pen.arc((22, 52, 78, 96), 100, 200, (150, 132, 190), 5)


def _stairs(image: Image.Image, _: Random) -> None:
    for step, top in enumerate(range(10, 110, 20)):
        ImageDraw.Draw(image).rectangle((12, top, 108, top + 20), (230 - 36 * step,) * 3, (20, 20, 24), 3)


def _flight(*ways: int) -> Callable[[Image.Image, Random], None]:
    """Steps under an arrowhead for each way that they lead: -1 is up, and 1 is down."""

    def paint(image: Image.Image, _: Random) -> None:
        pen = ImageDraw.Draw(image)
        for top in range(6, 114, 27):
            pen.rectangle((6, top, 114, top + 27), (44, 84, 150), (16, 28, 56), 3)
        for way in ways:
            foot, tip = (60 - 30 * way, 60 + 36 * way) if len(ways) == 1 else (60 + 7 * way, 60 + 50 * way)
            pen.polygon([(22, foot), (98, foot), (60, tip)], (255, 255, 255))

    return paint


def _rafters(image: Image.Image, _: Random) -> None:
    for x in (18, 78):
        ImageDraw.Draw(image).rectangle((x, -4, x + 24, _SIDE + 4), (150, 98, 50, 235), (70, 42, 18, 235), 3)


def _hole(image: Image.Image, random: Random) -> None:
    """A pale, splintered rim tells it from a burnt floor, which can be walked on."""
    rim = []
    for step in range(16):
        turn, reach = (step + 0.5) * pi / 8, random.uniform(50, 57) - 13 * (step % 2)
        reach /= max(abs(cos(turn)), abs(sin(turn))) ** 0.7
        rim.append((60 + reach * cos(turn), 60 + reach * sin(turn)))
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, _SIDE, _SIDE), (58, 44, 36))
    pen.polygon(rim, (0, 0, 0), (214, 196, 170), 6)


def _changed(image: Image.Image, _: Random) -> None:
    for x, y in ((5, 5), (114, 5), (5, 114), (114, 114)):
        corner = [(x + (30 if x < 60 else -30), y), (x, y), (x, y + (30 if y < 60 else -30))]
        ImageDraw.Draw(image).line(corner, (255, 255, 255, 255), 10, joint="curve")


def _token(fill: _Colour, ring: _Colour) -> Callable[[Image.Image, Random], None]:
    def paint(image: Image.Image, _: Random) -> None:
        ImageDraw.Draw(image).circle((60, 60), 56, fill, ring, 8)

    return paint


_THINGS: dict[str, Callable[[Image.Image, Random], Image.Image | None]] = {
    "flame": _flame,
    "smoke": _smoke,
    "rubble": _rubble,
    "furniture": _furniture,
    "lamp": _lamp,
    "torch": _torch,
    "arrow": _arrow,
    "spill": _spill,
    "stairs": _stairs,
    "stairs_up": _flight(-1),
    "stairs_down": _flight(1),
    "stairs_both": _flight(-1, 1),
    "rafters": _rafters,
    "hole": _hole,
    "changed": _changed,
    "token": _token((255, 255, 255), (22, 64, 140)),
    "fallen_token": _token((52, 54, 62), (220, 222, 228)),
}
