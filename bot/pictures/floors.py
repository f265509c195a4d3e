"""What squares are made of. Each material is a quiet texture, several squares wide, that repeats without a seam."""

from collections.abc import Callable
from itertools import pairwise
from math import cos, pi, sin
from random import Random

from PIL import Image, ImageChops, ImageDraw

from bot.pictures.drawing import Colour
from bot.pictures.kept import kept
from bot.pictures.noise import between, noise, patch_of

_PERIOD, _SQUARE = 4, 80
_SIDE = _PERIOD * _SQUARE

_Pen = ImageDraw.ImageDraw
_Pattern = Callable[[_Pen, Random], None]


def floor(material: str, cell: int, x: int = 0, y: int = 0) -> Image.Image:
    """The floor of the square at a column and a row."""
    return _patch(material, cell, x % _PERIOD, y % _PERIOD)


@kept
def _patch(material: str, cell: int, column: int, row: int) -> Image.Image:
    return patch_of(_painted(material), _SQUARE, column, row).resize((cell, cell), Image.Resampling.HAMMING)


@kept
def _painted(material: str) -> Image.Image:
    colour, pattern, (across, down), darkest = _MATERIALS[material]
    image = Image.new("RGB", (_SIDE, _SIDE), colour)
    pattern(ImageDraw.Draw(image, "RGBA"), Random(material))
    mottle = noise(material, _SIDE, (5, 5, 1), (across, down, 1), (2 * across, 2 * down, 0.5))
    return ImageChops.multiply(image, between(mottle, darkest, 255).convert("RGB"))


def _plain(pen: _Pen, random: Random) -> None:
    pass


def _courses(pitch: int, lengths: tuple[int, int], joint: tuple[int, ...], width: int, tone: int) -> _Pattern:
    """Boards or stones in rows, each of its own shade."""

    def pattern(pen: _Pen, random: Random) -> None:
        for y in range(0, _SIDE, pitch):
            ends = [random.randrange(lengths[0])]
            while ends[-1] + lengths[0] + lengths[1] < ends[0] + _SIDE + lengths[0] // 2:
                ends.append(ends[-1] + random.randint(*lengths))
            for left, right in pairwise([*ends, ends[0] + _SIDE]):
                shade = (0, 0, 0, random.randrange(tone))
                for shift in (0, -_SIDE):
                    pen.rectangle((left + shift, y, right + shift - 1, y + pitch - 1), shade)
                    pen.rectangle((left + shift, y, left + shift + width - 1, y + pitch - 1), joint)
            pen.rectangle((0, y, _SIDE, y + width - 1), joint)
            pen.line([(0, y + width), (_SIDE, y + width)], (255, 255, 255, 22))

    return pattern


def _strands(count: int, length: int, turns: tuple[float, float], *inks: tuple[int, ...]) -> _Pattern:
    def pattern(pen: _Pen, random: Random) -> None:
        for _ in range(count):
            x, y, turn = random.uniform(0, _SIDE), random.uniform(0, _SIDE), random.uniform(*turns)
            dx, dy = length * cos(turn), length * sin(turn)
            pen.line([(x - dx, y - dy), (x + dx, y + dy)], random.choice(inks), 2)

    return pattern


def _thatch(pen: _Pen, random: Random) -> None:
    """Combed in courses, where loose straw lies anyhow."""
    for y in range(0, _SIDE, 40):
        for step in range(16):
            pen.line([(0, y + step), (_SIDE, y + step)], (40, 26, 8, 96 - 6 * step))
    _strands(1100, 13, (1.45, 1.7), (96, 72, 30, 70), (226, 200, 130, 70))(pen, random)


# A colour, a pattern, the blots of its grain across and down, and how dark the grain gets.
_MATERIALS: dict[str, tuple[Colour, _Pattern, tuple[int, int], int]] = {
    "earth": ((76, 92, 62), _strands(260, 3, (1.1, 2), (140, 160, 100, 40), (20, 34, 16, 40)), (18, 18), 205),
    "air": ((38, 45, 58), _plain, (4, 8), 235),
    "straw": (
        (190, 160, 88),
        _strands(800, 12, (0, pi), (120, 90, 34, 80), (236, 212, 140, 90)),
        (14, 14),
        205,
    ),
    "thatch": ((172, 142, 80), _thatch, (30, 6), 210),
    "oil": ((68, 56, 78), _strands(26, 16, (-0.3, 0), (150, 130, 190, 50), (90, 160, 160, 44)), (8, 14), 130),
    "dry": ((176, 152, 118), _courses(20, (70, 150), (56, 40, 24, 120), 2, 34), (8, 70), 200),
    "plank": ((148, 106, 68), _courses(20, (110, 190), (44, 24, 10, 84), 2, 30), (6, 60), 212),
    "timber": ((112, 76, 48), _courses(40, (150, 170), (24, 12, 4, 130), 3, 30), (5, 50), 195),
    "stone": ((128, 127, 124), _courses(40, (40, 70), (40, 40, 44, 90), 2, 30), (22, 22), 212),
    "iron": ((96, 108, 122), _courses(80, (80, 80), (20, 24, 32, 170), 4, 24), (40, 4), 215),
    "glass": ((156, 190, 198), _strands(30, 22, (-0.8, -0.8), (255, 255, 255, 70)), (4, 4), 225),
    "water": ((58, 108, 140), _strands(70, 9, (-0.1, 0.1), (190, 224, 240, 46)), (7, 22), 190),
    "stone_wall": ((92, 93, 100), _courses(20, (26, 46), (16, 16, 20, 150), 2, 56), (26, 26), 205),
    "timber_wall": ((84, 54, 32), _courses(20, (300, 320), (14, 6, 2, 190), 4, 44), (5, 60), 185),
}
