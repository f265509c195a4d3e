"""Fire, smoke, char and the like, each drawn as one body over the squares that it fills.

A square's tile depends only on which of its neighbours it joins, and on its place in a repeating texture, so
tiles are kept. No tile reaches past its own square, which is why nothing can seem to cross a wall.
"""

from collections.abc import Container, Mapping, Set
from functools import cache
from itertools import pairwise
from math import cos, hypot, pi, sin
from random import Random
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from bot.pictures.frame import Frame
from bot.pictures.kept import kept
from bot.pictures.noise import between, noise, patch_of
from rules.fire import Square, beside, position

# A square's sides as bits, in the order of `beside`; the next four bits are its corners.
NORTH, WEST, EAST, SOUTH = 1, 2, 4, 8
_CORNERS = ((16, 0, 1), (32, 0, 2), (64, 3, 1), (128, 3, 2))  # each with the two sides that meet there
_SIDES, _SURROUNDED = 15, 255

Walls = Mapping[Square, int]  # the sides of each square that are shut
Shapes = dict[Square, int]  # the sides and corners at which a body goes on, or meets a wall

_PERIOD, _SQUARE = 6, 64
_SIDE = _PERIOD * _SQUARE
_GLOW = (250, 112, 0, 112)
_GRID = (0, 0, 0, 44)


class _Paint(NamedTuple):
    """`ramp` gives colours by depth: 0 is outside the body, and from 100 up is the range of its `texture`."""

    texture: str
    ragged: int
    ramp: dict[int, tuple[int, int, int, int]]


def _blast_paint(red: int, green: int, blue: int) -> _Paint:
    rim = {0: (0, 0, 0, 0), 8: (16, 12, 20, 210), 30: (16, 12, 20, 210), 44: (red, green, blue, 255)}
    return _Paint(
        "flat",
        0,
        rim | {100: (red, green, blue, 255), 130: (red, green, blue, 90), 255: (red, green, blue, 30)},
    )


_PAINTS = {
    "flame": _Paint(
        "flames",
        170,
        {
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
    "smoke": _Paint(
        "billows",
        140,
        {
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
    "smoke_on_char": _Paint(
        "billows",
        140,
        {
            0: (226, 230, 236, 0),
            14: (222, 226, 233, 170),
            70: (186, 192, 203, 60),
            100: (150, 156, 170, 8),
            255: (186, 193, 205, 44),
        },
    ),
    "burnt": _Paint(
        "ash",
        64,
        {
            0: (52, 26, 10, 0),
            6: (50, 24, 10, 130),
            50: (34, 20, 14, 226),
            100: (48, 44, 42, 255),
            170: (22, 20, 20, 255),
            255: (8, 7, 7, 255),
        },
    ),
    # A pale, splintered rim tells a hole from a burnt floor, which can be walked on.
    "hole": _Paint(
        "flat",
        130,
        {
            0: (34, 24, 18, 235),
            12: (196, 160, 116, 255),
            70: (150, 108, 68, 255),
            100: (30, 22, 22, 255),
            255: (2, 3, 10, 255),
        },
    ),
    "spill": _Paint(
        "billows",
        140,
        {
            0: (20, 14, 24, 0),
            14: (176, 156, 200, 220),
            60: (24, 18, 30, 235),
            190: (52, 40, 70, 230),
            255: (70, 110, 120, 230),
        },
    ),
    "shore": _Paint(
        "billows",
        50,
        {
            0: (30, 34, 30, 200),
            10: (170, 204, 212, 150),
            60: (110, 160, 180, 60),
            100: (110, 160, 180, 0),
            255: (110, 160, 180, 0),
        },
    ),
    "blast": _blast_paint(255, 240, 190),
    "cold": _blast_paint(150, 220, 255),
}


def shapes_of(squares: Set[Square], walls: Walls, frame: Frame) -> Shapes:
    """The shape of a body in each of its squares that is in view."""
    sides = {}
    for square in filter(frame.shows, squares):
        north, west, east, south = beside(square)
        joined = (north in squares) + WEST * (west in squares) + EAST * (east in squares)
        sides[square] = joined + SOUTH * (south in squares) | walls.get(square, 0)
    shapes = {}
    for square, shape in sides.items():
        near, shut = beside(square), walls.get(square, 0)
        for corner, one, other in _CORNERS:
            first, second = 1 << one, 1 << other
            if (
                shape & first
                and shape & second
                and (shut & first or sides.get(near[one], _SIDES) & second)
                and (shut & second or sides.get(near[other], _SIDES) & first)
            ):
                shape |= corner
        shapes[square] = shape
    return shapes


def filled(shapes: Shapes) -> set[Square]:
    """The squares that a body covers to their very edges."""
    return {square for square, shape in shapes.items() if shape == _SURROUNDED}


def draw_body(
    image: Image.Image, paint: str, shapes: Shapes, frame: Frame, hidden: Container[Square] = ()
) -> None:
    """Draw a body, but for the squares in which it would be `hidden`."""
    for square, shape in shapes.items():
        if square not in hidden:
            x, y = position(square)
            tile = _tile(paint, shape, frame.cell, x % _PERIOD, y % _PERIOD)
            image.paste(tile, frame.corner(square), tile)


def draw_flames(image: Image.Image, flames: Shapes, char: Shapes, frame: Frame) -> None:
    """Flames on their bed of `char`, which has a shape for each of their squares."""
    for square, shape in flames.items():
        x, y = position(square)
        tile = _flame_tile(shape, char[square], frame.cell, x % _PERIOD, y % _PERIOD)
        image.paste(tile, frame.corner(square), tile if tile.mode == "RGBA" else None)


def draw_glow(image: Image.Image, flames: Shapes, walls: Walls, frame: Frame) -> None:
    """Firelight on the squares beside the flames, where no wall is between."""
    lit: dict[Square, int] = {}
    for square, shape in flames.items():
        if shape & _SIDES == _SIDES:
            continue
        near = beside(square)
        for side, other in enumerate(near):
            if not shape >> side & 1:
                lit[other] = lit.get(other, 0) | SOUTH >> side
        for index, (_, one, two) in enumerate(_CORNERS):
            if not (shape & (1 << one | 1 << two) or walls.get(near[one], 0) >> two & 1):
                across = beside(near[one])[two]
                if not walls.get(near[two], 0) >> one & 1:
                    lit[across] = lit.get(across, 0) | _CORNERS[3 - index][0]
    for square, sources in lit.items():
        if square not in flames and frame.shows(square):
            tile = _glow(sources, frame.cell)
            image.paste(tile, frame.corner(square), tile)


def body_swatch(paint: str, size: int) -> Image.Image:
    """A body of one square, for the legend."""
    return _tile(paint, 0, size, 1, 1)


def _painted(name: str, shape: int, cell: int, column: int, row: int) -> Image.Image:
    paint = _PAINTS[name]
    depth = patch_of(_scaled(paint.texture, cell), cell, column, row)
    if shape != _SURROUNDED:
        insets = patch_of(_edge_insets(paint.ragged, paint.texture == "billows", cell), cell, column, row)
        inside = ImageChops.subtract(_depth(shape, cell), insets, (243 - paint.ragged) / 255)
        depth = ImageChops.multiply(depth, inside)
    depth.putpalette(_palette(name), "RGBA")
    return depth.convert("RGBA")


@kept
def _tile(name: str, shape: int, cell: int, column: int, row: int) -> Image.Image:
    return _painted(name, shape, cell, column, row)


@kept
def _flame_tile(shape: int, bed: int, cell: int, column: int, row: int) -> Image.Image:
    tile = Image.alpha_composite(_painted("flame", shape, cell, column, row), _grid(cell))
    if shape == _SURROUNDED:
        return tile.convert("RGB")
    under = Image.new("RGBA", tile.size, _GLOW)
    under.alpha_composite(_painted("burnt", bed, cell, column, row))
    under.alpha_composite(_painted("smoke_on_char", _SURROUNDED, cell, column, row))
    under.alpha_composite(tile)
    return under


@kept
def _grid(cell: int) -> Image.Image:
    lines = Image.new("RGBA", (cell, cell))
    ImageDraw.Draw(lines).line([(0, cell), (0, 0), (cell, 0)], _GRID)
    return lines


@kept
def _glow(sources: int, cell: int) -> Image.Image:
    tile = Image.new("RGBA", (cell, cell), _GLOW)
    tile.putalpha(between(_depth(_SURROUNDED ^ sources, cell), _GLOW[3], 0))
    return tile


@kept
def _depth(shape: int, cell: int) -> Image.Image:
    """Black at the sides and corners where a body ends, and white from half a square within."""
    depth, turn = Image.new("L", (_SQUARE, _SQUARE), 255), Image.Transpose
    for side, way in enumerate((turn.FLIP_LEFT_RIGHT, turn.ROTATE_90, turn.ROTATE_270, turn.ROTATE_180)):
        if not shape >> side & 1:
            depth = ImageChops.multiply(depth, _slope(False).transpose(way))
    ways = turn.TRANSPOSE, turn.FLIP_LEFT_RIGHT, turn.FLIP_TOP_BOTTOM, turn.ROTATE_180
    for (corner, one, other), way in zip(_CORNERS, ways, strict=True):
        if not shape & corner and shape >> one & 1 and shape >> other & 1:
            depth = ImageChops.multiply(depth, _slope(True).transpose(way))
    return depth.resize((cell, cell), Image.Resampling.BILINEAR)


@cache
def _slope(from_corner: bool) -> Image.Image:
    """Rising from the top of a square, or from its top left corner."""
    far = (hypot(x * from_corner, y) for y in range(_SQUARE) for x in range(_SQUARE))
    levels = bytes(round(255 * sin(min(0.5, it / _SQUARE) * pi)) for it in far)
    return Image.frombytes("L", (_SQUARE, _SQUARE), levels)


@cache
def _palette(name: str) -> bytes:
    ramp = sorted(_PAINTS[name].ramp.items())
    levels = [
        round(start + (end - start) * (depth - low) / (high - low))
        for (low, first), (high, last) in pairwise(ramp)
        for depth in range(low, high)
        for start, end in zip(first, last, strict=True)
    ]
    return bytes([*levels, *ramp[-1][1]])


@kept
def _edge_insets(ragged: int, rounded: bool, cell: int) -> Image.Image:
    """How far a body's edge falls short of its square's."""
    return between(_scaled("lobes" if rounded else "tatters", cell), 12, 12 + ragged)


@kept
def _scaled(texture: str, cell: int) -> Image.Image:
    return _texture(texture).resize((_PERIOD * cell, _PERIOD * cell), Image.Resampling.BILINEAR)


@cache
def _texture(name: str) -> Image.Image:
    match name:
        case "flames":
            heat = noise(name, _SIDE, (6, 5, 1.2), (14, 8, 0.8), (40, 18, 0.4))
            return between(Image.blend(heat, _tongues(), 0.5).point(lambda it: 1.6 * it - 82), 76, 255)
        case "billows":
            return between(noise(name, _SIDE, (5, 6, 1), (11, 13, 0.6), (24, 26, 0.25)), 100, 255)
        case "ash":
            return between(noise(name, _SIDE, (9, 9, 0.6), (18, 44, 1), (50, 90, 0.7)), 100, 255)
        case "tatters":
            return noise(name, _SIDE, (17, 11, 0.7), (38, 22, 1)).point(lambda it: it * it // 210)
        case "lobes":
            return noise(name, _SIDE, (13, 13, 1), (19, 19, 0.6)).point(
                lambda it: (128 - abs(it - 128)) ** 2 // 65
            )
    return Image.new("L", (_SIDE, _SIDE), 255)


def _tongues() -> Image.Image:
    """Curling tongues of flame, each brightest at its heart, the lower ones before the higher."""
    random, image = Random("tongues"), Image.new("L", (_SIDE + 16, _SIDE + 16), 60)
    pen = ImageDraw.Draw(image)
    turns = [step * pi / 8 for step in range(16)]
    outline = [(sin(turn) * sin(turn / 2) ** 1.4, (cos(turn) + 1) / 2) for turn in turns]
    tongues = [
        (
            (n % 12 + random.random()) * 32,
            (n // 12 + random.random()) * 32,
            random.uniform(48, 84),
            random.uniform(-16, 16),
        )
        for n in range(144)
    ]
    wrapped = sorted(
        (foot + down, x + across, height, lean)
        for x, foot, height, lean in tongues
        for across in (-_SIDE, 0, _SIDE)
        for down in (0, _SIDE)
        if -40 < x + across < _SIDE + 56 and foot + down < _SIDE + 100
    )
    for foot, x, height, lean in wrapped:
        for scale, level in ((1, 64), (0.84, 128), (0.62, 190), (0.38, 250)):
            points = [
                (x + scale * (0.36 * height * out + lean * sin(4.4 * up) * up), foot - scale * height * up)
                for out, up in outline
            ]
            pen.polygon(points, level)
    return image.filter(ImageFilter.GaussianBlur(1.8)).crop((8, 8, _SIDE + 8, _SIDE + 8))
