"""What squares are made of. Each material is a quiet texture, several squares wide, that repeats without a seam."""

from collections.abc import Callable
from itertools import pairwise
from math import cos, pi, sin
from random import Random
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

from bot.pictures.drawing import Colour
from bot.pictures.kept import kept
from bot.pictures.noise import Octave, between, noise, patch_of

_PERIOD = 4  # a texture repeats after so many squares
_SQUARE = 80  # pixels, before it is scaled to a map's squares
_SIDE = _PERIOD * _SQUARE

_Pen = ImageDraw.ImageDraw
_Ink = tuple[int, int, int, int]  # red, green, blue and opacity
_Pattern = Callable[[_Pen, Random], None]


class _Floor(NamedTuple):
    """How a material looks: a colour, a pattern drawn on that, and a grain that darkens both."""

    colour: Colour
    pattern: _Pattern
    grain: tuple[int, int]  # how many blots it has across and down
    darkest: int  # the share of the light, out of 255, that its darkest blot leaves


def floor(material: str, cell: int, x: int = 0, y: int = 0) -> Image.Image:
    """The floor of the square at a column and a row, `cell` pixels across."""
    return _patch(material, cell, x % _PERIOD, y % _PERIOD)


@kept
def _patch(material: str, cell: int, column: int, row: int) -> Image.Image:
    return patch_of(_texture(material), _SQUARE, column, row).resize((cell, cell), Image.Resampling.HAMMING)


@kept
def _texture(material: str) -> Image.Image:
    look = _FLOORS[material]
    image = Image.new("RGB", (_SIDE, _SIDE), look.colour)
    look.pattern(ImageDraw.Draw(image, "RGBA"), Random(material))
    across, down = look.grain
    grain = noise(
        material, _SIDE, Octave(5, 5, 1), Octave(across, down, 1), Octave(2 * across, 2 * down, 0.5)
    )
    return ImageChops.multiply(image, between(grain, look.darkest, 255).convert("RGB"))


def _plain(pen: _Pen, random: Random) -> None:
    """No pattern."""


def _courses(*, height: int, lengths: tuple[int, int], joint: _Ink, gap: int, shading: int) -> _Pattern:
    """Boards or stones in rows, with joints `gap` pixels wide. Each is darkened by chance, by up to `shading`."""
    shortest, longest = lengths

    def pattern(pen: _Pen, random: Random) -> None:
        for y in range(0, _SIDE, height):
            bottom = y + height - 1
            # A row ends one texture's width from where it began. Its last board is whatever is left over.
            joints = [random.randrange(shortest)]
            end = joints[0] + _SIDE
            while joints[-1] + shortest + longest < end + shortest // 2:
                joints.append(joints[-1] + random.randint(shortest, longest))
            for left, right in pairwise([*joints, end]):
                shade = (0, 0, 0, random.randrange(shading))
                for shift in (0, -_SIDE):  # what runs off the right comes in at the left
                    pen.rectangle((left + shift, y, right + shift - 1, bottom), shade)
                    pen.rectangle((left + shift, y, left + shift + gap - 1, bottom), joint)
            pen.rectangle((0, y, _SIDE, y + gap - 1), joint)
            pen.line([(0, y + gap), (_SIDE, y + gap)], (255, 255, 255, 22))  # light on the upper edge

    return pattern


def _strands(*, count: int, reach: int, turns: tuple[float, float], inks: list[_Ink]) -> _Pattern:
    """Scattered strokes, which `reach` so far each way from their middles. `turns` bound their angle, in radians."""

    def pattern(pen: _Pen, random: Random) -> None:
        for _ in range(count):
            x, y = random.uniform(0, _SIDE), random.uniform(0, _SIDE)
            turn = random.uniform(*turns)
            dx, dy = reach * cos(turn), reach * sin(turn)
            pen.line([(x - dx, y - dy), (x + dx, y + dy)], random.choice(inks), width=2)

    return pattern


def _thatch(pen: _Pen, random: Random) -> None:
    """Straw that is combed one way, in courses that each shade the next. Loose straw lies anyhow."""
    for y in range(0, _SIDE, 40):
        for step in range(16):
            pen.line([(0, y + step), (_SIDE, y + step)], (40, 26, 8, 96 - 6 * step))
    straws = _strands(count=1100, reach=13, turns=(1.45, 1.7), inks=[(96, 72, 30, 70), (226, 200, 130, 70)])
    straws(pen, random)


_FLOORS = {
    "earth": _Floor(
        (76, 92, 62),
        _strands(count=260, reach=3, turns=(1.1, 2), inks=[(140, 160, 100, 40), (20, 34, 16, 40)]),
        grain=(18, 18),
        darkest=205,
    ),
    "air": _Floor((38, 45, 58), _plain, grain=(4, 8), darkest=235),
    "straw": _Floor(
        (190, 160, 88),
        _strands(count=800, reach=12, turns=(0, pi), inks=[(120, 90, 34, 80), (236, 212, 140, 90)]),
        grain=(14, 14),
        darkest=205,
    ),
    "thatch": _Floor((172, 142, 80), _thatch, grain=(30, 6), darkest=210),
    "oil": _Floor(
        (68, 56, 78),
        _strands(count=26, reach=16, turns=(-0.3, 0), inks=[(150, 130, 190, 50), (90, 160, 160, 44)]),
        grain=(8, 14),
        darkest=130,
    ),
    "dry": _Floor(
        (176, 152, 118),
        _courses(height=20, lengths=(70, 150), joint=(56, 40, 24, 120), gap=2, shading=34),
        grain=(8, 70),
        darkest=200,
    ),
    "plank": _Floor(
        (148, 106, 68),
        _courses(height=20, lengths=(110, 190), joint=(44, 24, 10, 84), gap=2, shading=30),
        grain=(6, 60),
        darkest=212,
    ),
    "timber": _Floor(
        (112, 76, 48),
        _courses(height=40, lengths=(150, 170), joint=(24, 12, 4, 130), gap=3, shading=30),
        grain=(5, 50),
        darkest=195,
    ),
    "stone": _Floor(
        (128, 127, 124),
        _courses(height=40, lengths=(40, 70), joint=(40, 40, 44, 90), gap=2, shading=30),
        grain=(22, 22),
        darkest=212,
    ),
    "iron": _Floor(
        (96, 108, 122),
        _courses(height=80, lengths=(80, 80), joint=(20, 24, 32, 170), gap=4, shading=24),
        grain=(40, 4),
        darkest=215,
    ),
    "glass": _Floor(
        (156, 190, 198),
        _strands(count=30, reach=22, turns=(-0.8, -0.8), inks=[(255, 255, 255, 70)]),
        grain=(4, 4),
        darkest=225,
    ),
    "water": _Floor(
        (58, 108, 140),
        _strands(count=70, reach=9, turns=(-0.1, 0.1), inks=[(190, 224, 240, 46)]),
        grain=(7, 22),
        darkest=190,
    ),
    "stone_wall": _Floor(
        (92, 93, 100),
        _courses(height=20, lengths=(26, 46), joint=(16, 16, 20, 150), gap=2, shading=56),
        grain=(26, 26),
        darkest=205,
    ),
    "timber_wall": _Floor(
        (84, 54, 32),
        _courses(height=20, lengths=(300, 320), joint=(14, 6, 2, 190), gap=4, shading=44),
        grain=(5, 60),
        darkest=185,
    ),
}
