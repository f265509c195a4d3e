"""How a body, such as a fire or its smoke, meets the edges of each square that it fills.

A square's *shape* has a bit for each side and each corner that the body fills to the brim, because it goes on there
or meets a wall. Wherever a bit is missing, the body ends in a ragged edge. Of two burning squares side by side, the
western has the shape `EAST` and the eastern `WEST`. One in the midst of a fire is `SURROUNDED`.
"""

from collections.abc import Mapping, Set
from typing import NamedTuple

from bot.pictures.frame import Frame
from rules.fire.model.grid import Square, beside

NORTH, WEST, EAST, SOUTH = 1, 2, 4, 8
NORTH_WEST, NORTH_EAST, SOUTH_WEST, SOUTH_EAST = 16, 32, 64, 128
ALL_SIDES = NORTH | WEST | EAST | SOUTH
SURROUNDED = ALL_SIDES | NORTH_WEST | NORTH_EAST | SOUTH_WEST | SOUTH_EAST

SIDES = (NORTH, WEST, EAST, SOUTH)  # in the order of `beside`
_INDEX_OF_SIDE = {side: index for index, side in enumerate(SIDES)}
OPPOSITE = {
    NORTH: SOUTH,
    WEST: EAST,
    EAST: WEST,
    SOUTH: NORTH,
    NORTH_WEST: SOUTH_EAST,
    NORTH_EAST: SOUTH_WEST,
    SOUTH_WEST: NORTH_EAST,
    SOUTH_EAST: NORTH_WEST,
}

Walls = Mapping[Square, int]  # the sides of each square that are shut
Shapes = dict[Square, int]


class Corner(NamedTuple):
    """A corner's bit, and the two sides that meet there."""

    bit: int
    one: int
    other: int


CORNERS = (
    Corner(NORTH_WEST, NORTH, WEST),
    Corner(NORTH_EAST, NORTH, EAST),
    Corner(SOUTH_WEST, SOUTH, WEST),
    Corner(SOUTH_EAST, SOUTH, EAST),
)


def shapes_of(squares: Set[Square], walls: Walls, frame: Frame) -> Shapes:
    """The shape of a body in each of its squares that the frame shows."""
    sides = {}
    for square in filter(frame.shows, squares):
        north, west, east, south = beside(square)
        shape = walls.get(square, 0)
        if north in squares:
            shape |= NORTH
        if west in squares:
            shape |= WEST
        if east in squares:
            shape |= EAST
        if south in squares:
            shape |= SOUTH
        sides[square] = shape

    # A corner is filled if both its sides are, and the neighbour across each (unless a wall hides it) is filled on
    # the other side too. A neighbour out of the frame is taken to be.
    shapes = {}
    for square, shape in sides.items():
        near = beside(square)
        shut = walls.get(square, 0)
        for corner, one, other in CORNERS:
            if (
                shape & one
                and shape & other
                and (shut & one or sides.get(near[_INDEX_OF_SIDE[one]], ALL_SIDES) & other)
                and (shut & other or sides.get(near[_INDEX_OF_SIDE[other]], ALL_SIDES) & one)
            ):
                shape |= corner
        shapes[square] = shape
    return shapes


def surrounded(shapes: Shapes) -> set[Square]:
    """The squares that a body covers to their very edges."""
    return {square for square, shape in shapes.items() if shape == SURROUNDED}


def lit_by(flames: Shapes, walls: Walls) -> Shapes:
    """The squares next to flames with no wall between, each with the sides and corners at which the light enters."""
    lit: Shapes = {}
    for square, shape in flames.items():
        if shape & ALL_SIDES == ALL_SIDES:
            continue
        near = dict(zip(SIDES, beside(square), strict=True))
        for side, neighbour in near.items():
            if not shape & side:
                lit[neighbour] = lit.get(neighbour, 0) | OPPOSITE[side]
        for corner, one, other in CORNERS:
            if shape & (one | other):
                continue
            walled_off = walls.get(near[one], 0) & other or walls.get(near[other], 0) & one
            if not walled_off:
                diagonal = beside(near[one])[_INDEX_OF_SIDE[other]]
                lit[diagonal] = lit.get(diagonal, 0) | OPPOSITE[corner]
    return lit
