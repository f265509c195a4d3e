"""Walls, doors and windows on the edges between squares."""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.pictures.bodies import EAST, NORTH, SOUTH, WEST, Walls
from bot.pictures.drawing import Colour
from bot.pictures.frame import Frame
from bot.pictures.kept import kept
from rules.fire import Building, Edge, Square, State, beside, position, sides_of

BARRIERS = ("timber_edge", "stone_edge", "door", "open_door", "window", "open_window")

_INK: Colour = (18, 13, 11)
_WALLS: dict[str, Colour] = {"timber_edge": (92, 60, 36), "stone_edge": (176, 178, 184)}
_DOOR: Colour = (226, 172, 92)
_GLASS: Colour = (164, 216, 244)
_SMOOTH, _WIDEST_WINDOW = 3, 6


class Stroke(NamedTuple):
    """A barrier in view. It runs from a pixel down if it is `upright`, and else to the right.

    A window is `set_in` the nearest wall on each side of it.
    """

    edge: Edge
    kind: str
    x: int
    y: int
    upright: bool
    set_in: tuple[Edge, ...] = ()


def strokes_of(building: Building, frame: Frame) -> list[Stroke]:
    """The barriers in view, as built."""
    strokes = []
    for edge, barrier in building.barriers.items():
        one, other = sides_of(edge)
        if frame.shows(one) or frame.shows(other):
            wall = "timber_edge" if barrier.fuel else "stone_edge"
            kind = wall if barrier.kind == "wall" else barrier.kind
            strokes.append(Stroke(edge, kind, *frame.corner(other), position(one)[1] == position(other)[1]))
    placed = {(it.x, it.y, it.upright): it for it in strokes}

    def wall_beside(stroke: Stroke, step: int) -> list[Edge]:
        for far in range(step, step * _WIDEST_WINDOW, step):
            x, y = stroke.x + far * (not stroke.upright), stroke.y + far * stroke.upright
            if (other := placed.get((x, y, stroke.upright))) is None or other.kind in _WALLS:
                return [other.edge] if other else []
        return []

    return [
        it._replace(set_in=(*wall_beside(it, -frame.cell), *wall_beside(it, frame.cell)))
        if it.kind == "window"
        else it
        for it in strokes
    ]


def standing(strokes: Iterable[Stroke], state: State) -> list[Stroke]:
    """Those that have not given way. A window goes with its wall, though glass never burns."""
    gone = state.gone
    return [it for it in strokes if it.edge not in gone and not (it.set_in and gone.issuperset(it.set_in))]


def walls_of(strokes: Iterable[Stroke], thick_walls: Iterable[Square], state: State) -> Walls:
    """The sides of squares that are shut as things stand."""
    walls: dict[Square, int] = {}
    for edge, _, _, _, upright, _ in strokes:
        if edge not in state.open:
            one, other = sides_of(edge)
            walls[one] = walls.get(one, 0) | (EAST if upright else SOUTH)
            walls[other] = walls.get(other, 0) | (WEST if upright else NORTH)
    for wall in thick_walls:
        if wall not in state.gone:
            for square, side in zip(beside(wall), (SOUTH, EAST, WEST, NORTH), strict=True):
                walls[square] = walls.get(square, 0) | side
    return walls


def draw_barriers(
    image: Image.Image, strokes: Sequence[Stroke], open: Container[Edge], cell: int
) -> list[str]:
    """Returns the kinds that it drew, for the legend."""
    kinds = _draw_walls(image, [it for it in strokes if it.kind in _WALLS], cell)
    for edge, kind, x, y, upright, _ in strokes:
        if kind not in _WALLS:
            kinds.append(f"open_{kind}" if edge in open else kind)
            opening = _opening(kinds[-1], cell, upright)
            image.paste(opening, (x - _reach(cell), y - _reach(cell)), opening)
    return kinds


def draw_barrier_swatch(image: Image.Image, kind: str) -> None:
    """A wall, door or window across a patch of floor, for the legend."""
    size, shut = image.width, kind.removeprefix("open_")
    stroke = Stroke(kind, shut, 0, size // (2 if kind == shut else 4), False)
    draw_barriers(image, [stroke], {kind} - {shut}, size)


def _half(cell: int) -> int:
    """Half a wall's thickness."""
    return max(1, round(cell / 11))


def _reach(cell: int) -> int:
    return _half(cell) + 2


def _draw_walls(image: Image.Image, walls: Sequence[Stroke], cell: int) -> list[str]:
    """All outlines first, so that walls that meet are one."""
    pen, half = ImageDraw.Draw(image), _half(cell)
    spans = [
        (kind, x, y, x + cell * (not upright), y + cell * upright) for _, kind, x, y, upright, _ in walls
    ]
    for _, left, top, right, bottom in spans:
        pen.rectangle((left - half, top - half, right + half, bottom + half), _INK)
    half -= 1 + (half > 3)
    for kind, left, top, right, bottom in spans:
        pen.rectangle((left - half, top - half, right + half, bottom + half), _WALLS[kind])
    return [it.kind for it in walls]


@kept
def _opening(kind: str, cell: int, upright: bool) -> Image.Image:
    """A door or a window between its two posts, which are as thick as the wall."""
    reach, half, length = (it * _SMOOTH for it in (_reach(cell), _half(cell), cell))
    depth = reach + (length * 3 // 4 if kind.startswith("open") else reach + _SMOOTH)
    image = Image.new("RGBA", (length + 2 * reach + _SMOOTH, depth))
    pen, post, line = ImageDraw.Draw(image), length // 7, _SMOOTH * (1 + (cell > 40))
    left, right, top, bottom = reach + post, reach + length - post + 2, reach - half, reach + half + 2
    colour = _GLASS if kind.endswith("window") else _DOOR
    if kind == "open_door":
        span = right - left
        pen.pieslice(
            (left - span, reach - span, right, reach + span), 0, 62, (*colour, 56), (*colour, 190), 3
        )
        leaves = [(left, reach, left + span * 0.47, reach + span * 0.88)]
    elif kind == "open_window":
        pen.rectangle((left, reach - line / 2, right, reach + line / 2), _INK)
        leaves = [(x, reach, x + way * post, reach + length * 0.38) for x, way in ((left, 1), (right, -1))]
    else:
        leaves, proud = [], _SMOOTH * (kind == "door")
        pen.rectangle((left - line, top - proud, right + line, bottom + proud), colour, _INK, line)
        if kind == "window":
            pen.line([((left + right) / 2, top), ((left + right) / 2, bottom)], _INK, line)
    for leaf in leaves:
        pen.line(leaf, _INK, half + 3 * _SMOOTH)
        pen.line(leaf, colour, half + _SMOOTH // 2)
    for ends in ((reach - half / 2, left), (right, reach + length + half / 2)):
        pen.rectangle((ends[0], top, ends[1], bottom), _INK)
    image = image.reduce(_SMOOTH)
    return image.transpose(Image.Transpose.TRANSPOSE) if upright else image
