"""Fire, smoke, char and the like, each drawn as one body over the squares that it fills.

A square's tile depends only on its shape (`shapes.py`), and on its place in a repeating texture (`paints.py`), so
tiles are kept. No tile reaches past its own square, which is why nothing can seem to cross a wall.
"""

from collections.abc import Container
from functools import cache
from math import hypot, pi, sin

from PIL import Image, ImageChops, ImageDraw
from PIL.Image import Transpose

from bot.pictures import shapes
from bot.pictures.frame import Frame
from bot.pictures.kept import kept
from bot.pictures.noise import between, patch_of
from bot.pictures.paints import PAINTS, PERIOD, SQUARE, palette_of, texture
from bot.pictures.shapes import CORNERS, SIDES, SURROUNDED, Shapes, Walls, lit_by
from rules.fire.model.grid import Square, position

_GLOW_OPACITY = 112
_GLOW = (250, 112, 0, _GLOW_OPACITY)
GRID_OPACITY = 44
_GRID = (0, 0, 0, GRID_OPACITY)
_LEAST_INSET = 12  # of depth, out of 255, by which a body's edge always falls short of its square's

# How a slope that rises from the top, or from the top left corner, is turned to rise from each side and corner.
_TURNED_TO = {
    shapes.NORTH: Transpose.FLIP_LEFT_RIGHT,
    shapes.WEST: Transpose.ROTATE_90,
    shapes.EAST: Transpose.ROTATE_270,
    shapes.SOUTH: Transpose.ROTATE_180,
    shapes.NORTH_WEST: Transpose.TRANSPOSE,
    shapes.NORTH_EAST: Transpose.FLIP_LEFT_RIGHT,
    shapes.SOUTH_WEST: Transpose.FLIP_TOP_BOTTOM,
    shapes.SOUTH_EAST: Transpose.ROTATE_180,
}


def draw_body(
    image: Image.Image, paint: str, body: Shapes, frame: Frame, covered: Container[Square] = ()
) -> None:
    """Draw a body in one of `PAINTS`, but for the squares in which it would be `covered` by something else."""
    for square, shape in body.items():
        if square not in covered:
            x, y = position(square)
            tile = _tile(paint, shape, frame.cell, x % PERIOD, y % PERIOD)
            image.paste(tile, frame.corner(square), tile)


def draw_flames(image: Image.Image, flames: Shapes, char: Shapes, frame: Frame) -> None:
    """Draw flames on their bed of `char`, which has a shape for each of their squares."""
    for square, shape in flames.items():
        x, y = position(square)
        tile = _flame_tile(shape, char[square], frame.cell, x % PERIOD, y % PERIOD)
        image.paste(tile, frame.corner(square), tile if tile.mode == "RGBA" else None)


def draw_glow(image: Image.Image, flames: Shapes, walls: Walls, frame: Frame) -> None:
    """Draw firelight on the squares beside the flames, where no wall is between."""
    for square, sources in lit_by(flames, walls).items():
        if square not in flames and frame.shows(square):
            tile = _glow(sources, frame.cell)
            image.paste(tile, frame.corner(square), tile)


def body_swatch(paint: str, size: int) -> Image.Image:
    """A body of one square, for the legend."""
    return _tile(paint, shape=0, cell=size, column=1, row=1)


def _painted(name: str, shape: int, cell: int, column: int, row: int) -> Image.Image:
    """One square of a body, `cell` pixels across, from this column and row of its texture."""
    paint = PAINTS[name]
    depth = patch_of(_scaled(paint.texture, cell), cell, column, row)
    if shape != SURROUNDED:
        insets = _edge_insets(paint.ragged, rounded=paint.texture == "billows", cell=cell)
        # Scaled up so that the middle of the square is still white after the deepest inset.
        scale = (255 - _LEAST_INSET - paint.ragged) / 255
        inside = ImageChops.subtract(_depth(shape, cell), patch_of(insets, cell, column, row), scale)
        depth = ImageChops.multiply(depth, inside)
    depth.putpalette(palette_of(name), "RGBA")
    return depth.convert("RGBA")


@kept
def _tile(name: str, shape: int, cell: int, column: int, row: int) -> Image.Image:
    """The same as `_painted`, but kept and shared."""
    return _painted(name, shape, cell, column, row)


@kept
def _flame_tile(shape: int, char_shape: int, cell: int, column: int, row: int) -> Image.Image:
    """A burning square with all that shows round the edge of its flames, so that one paste draws it."""
    flames = Image.alpha_composite(_painted("flame", shape, cell, column, row), _grid_lines(cell))
    if shape == SURROUNDED:
        return flames.convert("RGB")  # opaque, and so quicker to paste
    tile = Image.new("RGBA", flames.size, _GLOW)
    tile.alpha_composite(_painted("burnt", char_shape, cell, column, row))
    tile.alpha_composite(_painted("smoke_on_char", SURROUNDED, cell, column, row))
    tile.alpha_composite(flames)
    return tile


@kept
def _grid_lines(cell: int) -> Image.Image:
    """The map's grid along a square's left and top, to be drawn again over flames that hide it."""
    lines = Image.new("RGBA", (cell, cell))
    ImageDraw.Draw(lines).line([(0, cell), (0, 0), (cell, 0)], _GRID)
    return lines


@kept
def _glow(sources: int, cell: int) -> Image.Image:
    """Firelight that fades inwards from these sides and corners."""
    tile = Image.new("RGBA", (cell, cell), _GLOW)
    from_the_light = _depth(SURROUNDED & ~sources, cell)
    tile.putalpha(between(from_the_light, _GLOW_OPACITY, 0))
    return tile


@kept
def _depth(shape: int, cell: int) -> Image.Image:
    """A square that is black at the sides and corners where a body ends, and white from half a square within."""
    depth = Image.new("L", (SQUARE, SQUARE), 255)
    for side in SIDES:
        if not shape & side:
            depth = ImageChops.multiply(depth, _slope(from_corner=False).transpose(_TURNED_TO[side]))
    for corner, one, other in CORNERS:
        if shape & one and shape & other and not shape & corner:
            depth = ImageChops.multiply(depth, _slope(from_corner=True).transpose(_TURNED_TO[corner]))
    return depth.resize((cell, cell), Image.Resampling.BILINEAR)


@cache
def _slope(*, from_corner: bool) -> Image.Image:
    """Grey that rises smoothly from black at a square's top, or its top left corner, to white half a square away."""
    distances = (hypot(x, y) if from_corner else y for y in range(SQUARE) for x in range(SQUARE))
    greys = bytes(round(255 * sin(min(0.5, distance / SQUARE) * pi)) for distance in distances)
    return Image.frombytes("L", (SQUARE, SQUARE), greys)


@kept
def _edge_insets(ragged: int, *, rounded: bool, cell: int) -> Image.Image:
    """How far a body's edge falls short of its square's, at each point of the texture."""
    return between(_scaled("lobes" if rounded else "tatters", cell), _LEAST_INSET, _LEAST_INSET + ragged)


@kept
def _scaled(name: str, cell: int) -> Image.Image:
    """A texture for squares of `cell` pixels."""
    return texture(name).resize((PERIOD * cell, PERIOD * cell), Image.Resampling.BILINEAR)
