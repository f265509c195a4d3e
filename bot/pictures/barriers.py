"""Walls, doors and windows on the edges between squares."""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.pictures.drawing import Colour
from bot.pictures.frame import Frame
from bot.pictures.kept import kept
from bot.pictures.shapes import EAST, NORTH, SOUTH, WEST, Walls
from rules.fire.model.building import Building
from rules.fire.model.grid import Edge, Square, beside, position, sides_of
from rules.fire.model.scene import State

BARRIERS = ("timber_edge", "stone_edge", "door", "open_door", "window", "open_window")

_INK: Colour = (18, 13, 11)
_WALLS: dict[str, Colour] = {"timber_edge": (92, 60, 36), "stone_edge": (176, 178, 184)}
_DOOR: Colour = (226, 172, 92)
_GLASS: Colour = (164, 216, 244)
_SMOOTH = 3  # a door or a window is drawn so many times too large, and then shrunk
_DOOR_SWING = 62  # degrees


class Stroke(NamedTuple):
    """A barrier as it is drawn: one square long, from a pixel down if it is `upright`, and else to the right."""

    edge: Edge
    kind: str  # "door", "window", "timber_edge" or "stone_edge"
    x: int
    y: int
    upright: bool

    def span(self, cell: int) -> tuple[int, int, int, int]:
        """The x and y at which it begins, and at which it ends."""
        if self.upright:
            return self.x, self.y, self.x, self.y + cell
        return self.x, self.y, self.x + cell, self.y


def strokes_of(building: Building, frame: Frame) -> list[Stroke]:
    """The barriers that a frame shows, as built."""
    strokes = []
    for edge, barrier in building.barriers.items():
        one, other = sides_of(edge)
        if frame.shows(one) or frame.shows(other):
            wall = "timber_edge" if barrier.fuel else "stone_edge"
            kind = wall if barrier.kind == "wall" else barrier.kind
            x, y = frame.corner(other)
            in_one_row = position(one)[1] == position(other)[1]
            strokes.append(Stroke(edge, kind, x, y, upright=in_one_row))
    return strokes


def standing(strokes: Iterable[Stroke], state: State) -> list[Stroke]:
    """Those that have not given way."""
    return [stroke for stroke in strokes if stroke.edge not in state.gone]


def walls_of(strokes: Iterable[Stroke], thick_walls: Iterable[Square], state: State) -> Walls:
    """The sides of squares that are shut as things stand."""
    walls: dict[Square, int] = {}
    for stroke in strokes:
        if stroke.edge not in state.open:
            one, other = sides_of(stroke.edge)
            walls[one] = walls.get(one, 0) | (EAST if stroke.upright else SOUTH)
            walls[other] = walls.get(other, 0) | (WEST if stroke.upright else NORTH)
    for wall in thick_walls:
        if wall not in state.gone:
            for square, facing_the_wall in zip(beside(wall), (SOUTH, EAST, WEST, NORTH), strict=True):
                walls[square] = walls.get(square, 0) | facing_the_wall
    return walls


def draw_barriers(
    image: Image.Image, strokes: Sequence[Stroke], opened: Container[Edge], cell: int
) -> list[str]:
    """Draw the walls, and then the doors and windows in them. Returns the kinds that it drew, for the legend."""
    walls = [stroke for stroke in strokes if stroke.kind in _WALLS]
    _draw_walls(image, walls, cell)
    kinds = [wall.kind for wall in walls]
    padding = _padding(cell)
    for stroke in strokes:
        if stroke.kind not in _WALLS:
            kind = f"open_{stroke.kind}" if stroke.edge in opened else stroke.kind
            opening = _opening(kind, cell, stroke.upright)
            image.paste(opening, (stroke.x - padding, stroke.y - padding), opening)
            kinds.append(kind)
    return kinds


def draw_barrier_swatch(image: Image.Image, key: str) -> None:
    """Draw one of `BARRIERS` across a patch of floor, for the legend."""
    size = image.width
    is_open = key.startswith("open_")
    y = size // 4 if is_open else size // 2  # what is open needs room to swing
    stroke = Stroke(edge="sample", kind=key.removeprefix("open_"), x=0, y=y, upright=False)
    draw_barriers(image, [stroke], opened=[stroke.edge] if is_open else [], cell=size)


def _half_thickness(cell: int) -> int:
    """Half a wall's thickness, in pixels."""
    return max(1, round(cell / 11))


def _padding(cell: int) -> int:
    """The pixels by which the picture of a door or a window begins above and to the left of its stroke."""
    return _half_thickness(cell) + 2


def _draw_walls(image: Image.Image, walls: Sequence[Stroke], cell: int) -> None:
    """Draw every wall's outline and then every wall's inside, so that walls that meet are one."""
    pen = ImageDraw.Draw(image)
    outer = _half_thickness(cell)
    inner = outer - 2 if outer > 3 else outer - 1
    spans = [wall.span(cell) for wall in walls]
    for left, top, right, bottom in spans:
        pen.rectangle((left - outer, top - outer, right + outer, bottom + outer), _INK)
    for wall, (left, top, right, bottom) in zip(walls, spans, strict=True):
        pen.rectangle((left - inner, top - inner, right + inner, bottom + inner), _WALLS[wall.kind])


@kept
def _opening(kind: str, cell: int, upright: bool) -> Image.Image:
    """A door or a window between its two posts, which are as thick as the wall.

    It is drawn from left to right, opening downwards, and turned if it is to be upright.
    """
    padding = _padding(cell) * _SMOOTH
    half = _half_thickness(cell) * _SMOOTH
    length = cell * _SMOOTH
    room_below = length * 3 // 4 if kind.startswith("open") else padding + _SMOOTH
    image = Image.new("RGBA", (length + 2 * padding + _SMOOTH, padding + room_below))
    pen = ImageDraw.Draw(image)
    colour = _GLASS if kind.endswith("window") else _DOOR
    line = 2 * _SMOOTH if cell > 40 else _SMOOTH
    post = length // 7
    # The gap between the posts, and the middle of the wall.
    left, right = padding + post, padding + length - post + 2
    top, bottom = padding - half, padding + half + 2
    axis = padding

    def draw_leaf(hinge: int, tip: tuple[float, float]) -> None:
        pen.line([(hinge, axis), tip], _INK, width=half + 3 * _SMOOTH)
        pen.line([(hinge, axis), tip], colour, width=half + _SMOOTH // 2)

    if kind == "open_door":
        width = right - left
        sweep = (left - width, axis - width, right, axis + width)
        pen.pieslice(sweep, 0, _DOOR_SWING, fill=(*colour, 56), outline=(*colour, 190), width=3)
        draw_leaf(left, tip=(left + width * 0.47, axis + width * 0.88))  # the cosine and sine of the swing
    elif kind == "open_window":
        pen.rectangle((left, axis - line / 2, right, axis + line / 2), _INK)  # the sill
        draw_leaf(left, tip=(left + post, axis + length * 0.38))
        draw_leaf(right, tip=(right - post, axis + length * 0.38))
    else:
        proud = _SMOOTH if kind == "door" else 0  # a door stands out a little from its wall
        panel = (left - line, top - proud, right + line, bottom + proud)
        pen.rectangle(panel, fill=colour, outline=_INK, width=line)
        if kind == "window":
            middle = (left + right) / 2
            pen.line([(middle, top), (middle, bottom)], _INK, width=line)
    pen.rectangle((padding - half / 2, top, left, bottom), _INK)  # the posts
    pen.rectangle((right, top, padding + length + half / 2, bottom), _INK)
    image = image.reduce(_SMOOTH)
    return image.transpose(Image.Transpose.TRANSPOSE) if upright else image
