"""The colours and textures that bodies are painted with.

A body is first drawn in grey, as its *depth*: black outside it, and rising inwards from its edge to the grey of its
texture, which mostly lies between 100 and 255. A paint's ramp then gives each grey a colour. So the low end of a ramp
is the body's rim, and the high end its inside.
"""

from functools import cache
from itertools import pairwise
from math import sin
from random import Random
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFilter

from bot.pictures.drawing import Colour
from bot.pictures.noise import Octave, between, noise
from bot.pictures.sprites import teardrop

PERIOD = 6  # a texture repeats after so many squares
SQUARE = 64  # pixels, before it is scaled to a map's squares
_SIDE = PERIOD * SQUARE

_TONGUES_A_SIDE = 12
_BLEED = 8  # pixels painted beyond each edge, so that blurring leaves no seam
# The layers of a tongue of flame, from its outline to its heart: how large each is, and how bright.
_TONGUE_LAYERS = ((1, 64), (0.84, 128), (0.62, 190), (0.38, 250))


class Paint(NamedTuple):
    """How one kind of body looks."""

    texture: str
    ragged: int  # how uneven its edge is: 0 is straight
    ramp: dict[
        int, tuple[int, int, int, int]
    ]  # red, green, blue and opacity at some depths, blended between them


def _blast_paint(colour: Colour) -> Paint:
    """A bright line within a dark one, round a faint wash."""
    return Paint(
        texture="flat",
        ragged=0,
        ramp={
            0: (0, 0, 0, 0),
            8: (16, 12, 20, 210),
            30: (16, 12, 20, 210),
            44: (*colour, 255),
            100: (*colour, 255),
            130: (*colour, 90),
            255: (*colour, 30),
        },
    )


PAINTS = {
    "flame": Paint(
        texture="flames",
        ragged=170,
        ramp={
            0: (60, 10, 4, 0),
            3: (40, 8, 4, 245),
            44: (92, 12, 4, 255),
            80: (208, 54, 6, 255),
            112: (246, 120, 14, 255),
            155: (255, 176, 34, 255),
            205: (255, 224, 96, 255),
            255: (255, 250, 206, 255),
        },
    ),
    "smoke": Paint(
        texture="billows",
        ragged=140,
        ramp={
            0: (30, 32, 40, 0),
            3: (30, 34, 44, 150),
            24: (50, 54, 66, 150),
            40: (234, 237, 243, 220),
            76: (206, 211, 220, 196),
            104: (100, 108, 124, 156),
            175: (130, 139, 155, 168),
            255: (170, 178, 192, 184),
        },
    ),
    "smoke_on_char": Paint(
        texture="billows",
        ragged=140,
        ramp={
            0: (226, 230, 236, 0),
            14: (222, 226, 233, 170),
            70: (186, 192, 203, 60),
            100: (150, 156, 170, 8),
            255: (186, 193, 205, 44),
        },
    ),
    "burnt": Paint(
        texture="ash",
        ragged=64,
        ramp={
            0: (52, 26, 10, 0),
            6: (50, 24, 10, 130),
            50: (34, 20, 14, 226),
            100: (48, 44, 42, 255),
            170: (22, 20, 20, 255),
            255: (8, 7, 7, 255),
        },
    ),
    # A pale, splintered rim tells a hole from a burnt floor, which can be walked on.
    "hole": Paint(
        texture="flat",
        ragged=130,
        ramp={
            0: (34, 24, 18, 235),
            12: (196, 160, 116, 255),
            70: (150, 108, 68, 255),
            100: (30, 22, 22, 255),
            255: (2, 3, 10, 255),
        },
    ),
    "spill": Paint(
        texture="billows",
        ragged=140,
        ramp={
            0: (20, 14, 24, 0),
            14: (176, 156, 200, 220),
            60: (24, 18, 30, 235),
            190: (52, 40, 70, 230),
            255: (70, 110, 120, 230),
        },
    ),
    "shore": Paint(
        texture="billows",
        ragged=50,
        ramp={
            0: (30, 34, 30, 200),
            10: (170, 204, 212, 150),
            60: (110, 160, 180, 60),
            100: (110, 160, 180, 0),
            255: (110, 160, 180, 0),
        },
    ),
    "blast": _blast_paint((255, 240, 190)),
    "cold": _blast_paint((150, 220, 255)),
}


@cache
def palette_of(paint: str) -> bytes:
    """A paint's colour at each of the 256 depths, as Pillow's RGBA palette."""
    ramp = PAINTS[paint].ramp
    palette = bytearray()
    for low, high in pairwise(sorted(ramp)):
        for depth in range(low, high):
            for start, end in zip(ramp[low], ramp[high], strict=True):
                palette.append(round(start + (end - start) * (depth - low) / (high - low)))
    palette.extend(ramp[255])
    return bytes(palette)


@cache
def texture(name: str) -> Image.Image:
    """A grey pattern, `PERIOD` squares each way, that repeats without a seam. `tatters` and `lobes` shape edges."""
    match name:
        case "flames":
            heat = noise(name, _SIDE, Octave(6, 5, 1.2), Octave(14, 8, 0.8), Octave(40, 18, 0.4))
            sharpened = Image.blend(heat, _tongues(), 0.5).point(lambda grey: 1.6 * grey - 82)
            return between(sharpened, 76, 255)
        case "billows":
            clouds = noise(name, _SIDE, Octave(5, 6, 1), Octave(11, 13, 0.6), Octave(24, 26, 0.25))
            return between(clouds, 100, 255)
        case "ash":
            streaks = noise(name, _SIDE, Octave(9, 9, 0.6), Octave(18, 44, 1), Octave(50, 90, 0.7))
            return between(streaks, 100, 255)
        case "tatters":  # squared, so that most notches are shallow and a few are deep
            blots = noise(name, _SIDE, Octave(17, 11, 0.7), Octave(38, 22, 1))
            return blots.point(lambda grey: grey * grey // 210)
        case "lobes":  # folded at middle grey, which leaves sharp creases between round swellings
            blots = noise(name, _SIDE, Octave(13, 13, 1), Octave(19, 19, 0.6))
            return blots.point(lambda grey: (128 - abs(grey - 128)) ** 2 // 65)
    return Image.new("L", (_SIDE, _SIDE), 255)


class _Tongue(NamedTuple):
    """A tongue of flame, in pixels. They sort from the top of the texture down."""

    foot: float
    x: float
    height: float
    lean: float


def _tongues() -> Image.Image:
    """Curling tongues of flame, each brightest at its heart, the lower ones in front of the higher."""
    image = Image.new("L", (_SIDE + 2 * _BLEED, _SIDE + 2 * _BLEED), 60)
    pen = ImageDraw.Draw(image)
    outline = teardrop(points=16, sharpness=1.4)
    for foot, x, height, lean in sorted(_scattered_tongues()):
        for scale, grey in _TONGUE_LAYERS:
            points = [
                (x + scale * (0.36 * height * out + lean * sin(4.4 * up) * up), foot - scale * height * up)
                for out, up in outline
            ]
            pen.polygon(points, grey)
    blurred = image.filter(ImageFilter.GaussianBlur(1.8))
    return blurred.crop((_BLEED, _BLEED, _SIDE + _BLEED, _SIDE + _BLEED))


def _scattered_tongues() -> list[_Tongue]:
    """One tongue somewhere in each box of a grid. One near an edge comes again beyond the opposite edge."""
    random = Random("tongues")
    box = _SIDE // _TONGUES_A_SIDE
    tongues = []
    for index in range(_TONGUES_A_SIDE**2):
        row, column = divmod(index, _TONGUES_A_SIDE)
        x = (column + random.random()) * box
        foot = (row + random.random()) * box
        height = random.uniform(48, 84)
        lean = random.uniform(-16, 16)
        tongues += [
            _Tongue(foot + down, x + across, height, lean)
            for across in (-_SIDE, 0, _SIDE)
            for down in (0, _SIDE)
        ]
    # Only those that can reach into the picture.
    return [tongue for tongue in tongues if -40 < tongue.x < _SIDE + 56 and tongue.foot < _SIDE + 100]
