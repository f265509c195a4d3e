"""Walls drawn as lines, moved onto the edges between squares."""

from collections.abc import Collection, Iterator
from itertools import pairwise, product
from math import ceil, floor
from typing import Annotated

from msgspec import Meta, Struct

from rules.fire.model.grid import STRAIGHT, Edge, edge_between, square_at
from rules.refusal import Refusal

_MOST_CROSSINGS = 300_000
_WIDEST_ARCH = 3  # squares
# A cropped export keeps the whole building's walls. They are followed this far, to tell indoors from out.
_MARGIN = 60
# A square's centre is nudged, so that a wall drawn exactly through it falls on one side of it.
_CENTRE_X = 0.5 + 1e-4
_CENTRE_Y = 0.5 + 2e-4

_Coordinate = Annotated[float, Meta(ge=-100_000, le=100_000)]
Cell = tuple[int, int]  # a square's column and row, which may be off the map
Corner = tuple[int, int]  # where grid lines meet, numbered as the cell whose top left it is
Crossing = tuple[Cell, Cell]  # an edge, as the cell west or north of it and the cell east or south


class Point(Struct):
    """A place in a file, measured in squares."""

    x: _Coordinate
    y: _Coordinate


def edge_at(crossing: Crossing, storey: int = 0) -> Edge:
    """The name of an edge on a storey."""
    one, other = crossing
    return edge_between(square_at(*one, storey), square_at(*other, storey))


def arches(blocked: set[Crossing]) -> set[Crossing]:
    """The short gaps from a wall's loose end straight on to more wall. They have no door, but are in a building."""
    runs_to: dict[Corner, list[Corner]] = {}  # from each corner, the next corners along its walls
    for crossing in blocked:
        start, end = ends_of(crossing)
        runs_to.setdefault(start, []).append(end)
        runs_to.setdefault(end, []).append(start)
    loose_ends = {corner: others[0] for corner, others in runs_to.items() if len(others) == 1}
    gaps: set[Crossing] = set()
    for (x, y), (behind_x, behind_y) in loose_ends.items():
        gap = [(x, y)]
        for step in range(1, _WIDEST_ARCH + 1):
            ahead = (x + (x - behind_x) * step, y + (y - behind_y) * step)
            gap.append(ahead)
            if ahead in runs_to:
                gaps.update(_crossing_along(start, end) for start, end in pairwise(gap))
                break
    return gaps


def crossing_between(one: Cell, other: Cell) -> Crossing:
    """The edge that two neighbouring cells share."""
    return (one, other) if one < other else (other, one)


def ends_of(crossing: Crossing) -> tuple[Corner, Corner]:
    """The corners between which an edge runs."""
    (_, first_row), (x, y) = crossing
    upright = first_row == y
    return (x, y), ((x, y + 1) if upright else (x + 1, y))


def walk(reached: list[Cell], unreached: set[Cell], blocked: Collection[Crossing]) -> None:
    """Move to `reached` every square of `unreached` that can be walked to from it."""
    for cell in reached:  # which grows as it is walked
        for other in cells_beside(cell):
            if other in unreached and crossing_between(cell, other) not in blocked:
                unreached.remove(other)
                reached.append(other)


def cells_beside(cell: Cell) -> list[Cell]:
    """The four cells that share an edge with this one."""
    x, y = cell
    return [(x + east, y + south) for east, south in STRAIGHT]


def _crossing_along(start: Corner, end: Corner) -> Crossing:
    """The edge that runs between two neighbouring corners."""
    x, y = min(start, end)
    upright = start[0] == end[0]
    return ((x - 1, y) if upright else (x, y - 1)), (x, y)


class Grid:
    """The exported part of the map, and a margin round it."""

    def __init__(self, origin: Point, width: int, height: int) -> None:
        self._origin = origin
        self._width = width
        self._height = height
        self._crossings = 0  # looked at so far

    def cells(self) -> Iterator[Cell]:
        """The cells of the map itself."""
        return ((x, y) for y in range(self._height) for x in range(self._width))

    def holds(self, cell: Cell) -> bool:
        """Whether a cell is a square of the map."""
        x, y = cell
        return 0 <= x < self._width and 0 <= y < self._height

    def cell_at(self, point: Point) -> Cell:
        """The cell in which a point of the file lies."""
        x, y = self._local(point)
        return round(x), round(y)

    def shows(self, crossing: Crossing) -> bool:
        """Whether an edge has a square of the map on either side."""
        return any(map(self.holds, crossing))

    def crossed(self, start: Point, end: Point) -> Iterator[Crossing]:
        """The pairs of squares between whose centres a wall passes."""
        x1, y1 = self._local(start)
        x2, y2 = self._local(end)
        for x, y in self._rows_cut((x1, y1), (x2, y2), columns=self._width, rows=self._height):
            yield (x, y), (x + 1, y)
        # The same with the map on its side, for the columns.
        for y, x in self._rows_cut((y1, x1), (y2, x2), columns=self._height, rows=self._width):
            yield (x, y), (x, y + 1)

    def doorway(self, start: Point, end: Point) -> list[Crossing]:
        """The edges that a door stands on. One too short to pass between two centres goes to the nearest edge."""
        if crossed := list(self.crossed(start, end)):
            return crossed
        x1, y1 = self._local(start)
        x2, y2 = self._local(end)
        x, y = (x1 + x2) / 2, (y1 + y2) / 2
        upright = abs(y2 - y1) > abs(x2 - x1)
        if upright:
            return [((floor(x), round(y)), (floor(x) + 1, round(y)))]
        return [((round(x), floor(y)), (round(x), floor(y) + 1))]

    def enclosed(self, blocked: set[Crossing]) -> set[Cell]:
        """The squares of the map that the open air does not reach, as it floods in from beyond the walls."""
        if not blocked:
            return set()
        walled = [cell for crossing in blocked for cell in crossing]
        columns = _with_a_way_round([x for x, _ in walled], self._width)
        rows = _with_a_way_round([y for _, y in walled], self._height)
        air = [(columns.start, rows.start)]
        unflooded = set(product(columns, rows)).difference(air)
        walk(air, unflooded, blocked)
        return unflooded.intersection(self.cells())

    def _rows_cut(
        self, start: tuple[float, float], end: tuple[float, float], *, columns: int, rows: int
    ) -> Iterator[Cell]:
        """In each row whose line of centres a wall cuts, the cell whose centre is just west of the wall."""
        x1, y1 = start
        x2, y2 = end
        cut = range(max(ceil(min(y1, y2)), -_MARGIN), min(ceil(max(y1, y2)), rows + _MARGIN))
        self._crossings += len(cut)
        if self._crossings > _MOST_CROSSINGS:
            raise Refusal("map-too-detailed")
        for y in cut:
            x = floor(x1 + (y - y1) / (y2 - y1) * (x2 - x1))
            if -_MARGIN <= x < columns + _MARGIN:
                yield x, y

    def _local(self, point: Point) -> tuple[float, float]:
        """A point of the file, in squares from the centre of the map's first square."""
        return point.x - self._origin.x - _CENTRE_X, point.y - self._origin.y - _CENTRE_Y


def _with_a_way_round(walled: list[int], side: int) -> range:
    """The columns, or rows, that take in the map's `side` and its walls with one to spare, within the margin."""
    first = max(min(0, *walled), -_MARGIN) - 1
    last = min(max(side - 1, *walled), side + _MARGIN) + 1
    return range(first, last + 1)
