"""Universal VTT files (.dd2vtt, .uvtt, .df2vtt), as Dungeondraft and others export them."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import ceil, floor
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.maps.art import MOST_PIXELS, read_art
from bot.maps.plan import GUESSED_FLOOR, Plan, check_size, decoded, filled
from bot.store.records import Note
from rules.fire.model.building import DOOR, Barrier, Building
from rules.fire.model.grid import STRAIGHT, Edge, Square, edge_between, square_at
from rules.fire.model.scene import Scene, State
from rules.refusal import Refusal

_WALL = Barrier("wall", "stone")
_MOST_CROSSINGS = 300_000
_WIDEST_ARCH = 3  # squares
# A cropped export keeps the whole building's walls. They are followed this far, to tell indoors from out.
_MARGIN = 60
# A square's centre is nudged, so that a wall drawn exactly through it falls on one side of it.
_CENTRE_X = 0.5 + 1e-4
_CENTRE_Y = 0.5 + 2e-4

_Coordinate = Annotated[float, Meta(ge=-100_000, le=100_000)]
_Cell = tuple[int, int]  # a square's column and row, which may be off the map
_Corner = tuple[int, int]  # where grid lines meet, numbered as the cell whose top left it is
_Crossing = tuple[_Cell, _Cell]  # an edge, as the cell west or north of it and the cell east or south


class _Point(Struct):
    x: _Coordinate
    y: _Coordinate


class _Resolution(Struct):
    map_size: _Point
    map_origin: _Point | None = None


class _Portal(Struct):
    """A door or a window."""

    bounds: tuple[_Point, _Point]
    closed: bool = True


class _UvttFile(Struct):
    resolution: _Resolution
    line_of_sight: list[list[_Point]] | None = None  # the walls, each a line through its points
    portals: list[_Portal] | None = None
    image: str | None = None

    def take_image(self) -> str:
        """Hand over the art and keep no copy, so that its memory is freed once it is decoded."""
        image, self.image = self.image, None
        return image or ""


def read_uvtt(data: bytes) -> Plan:
    """A plan from a Universal VTT file, with its walls moved onto the grid."""
    file = decoded(data, _UvttFile)
    size = file.resolution.map_size
    width, height = ceil(size.x), ceil(size.y)
    check_size(width, height)
    grid = _Grid(file.resolution.map_origin or _Point(0, 0), width, height)
    walls = {
        crossing
        for line in file.line_of_sight or ()
        for start, end in pairwise(line)
        for crossing in grid.crossed(start, end)
    }
    # A door often lies over its own frame, which is an open portal: the shut one comes last, and wins.
    portals = sorted(file.portals or (), key=lambda portal: portal.closed)
    doors = {crossing: portal for portal in portals for crossing in grid.doorway(*portal.bounds)}
    blocked = walls.union(doors)
    barriers = {
        _edge_at(crossing): DOOR if crossing in doors else _WALL
        for crossing in sorted(blocked)
        if grid.shows(crossing)
    }
    opened = frozenset(
        _edge_at(crossing) for crossing, door in doors.items() if not door.closed and grid.shows(crossing)
    )

    notes = [Note("floor"), Note("stone-walls" if barriers else "no-walls")]
    indoors = grid.enclosed(blocked | _arches(blocked)) or set(grid.cells())
    if outdoors := width * height - len(indoors):
        notes.append(Note("outdoors", {"count": outdoors}))
    if barriers:
        notes.append(Note("indoors", {"all": f"A1:{square_at(width - 1, height - 1)}"}))
    if opened:
        notes.append(Note("open-portals", {"count": len(opened)}))
    has_art = bool(file.image)
    art = read_art(file.take_image(), size.x, size.y) if has_art else None
    if has_art and art is None:
        notes.append(Note("art-too-big", {"limit": MOST_PIXELS // 10**6}))
    tiles = filled(width, height, {square_at(*cell): GUESSED_FLOOR for cell in indoors})
    scene = Scene(Building(width, height, tiles, barriers), State(open=opened))
    return Plan(scene, notes=tuple(notes), art=art, indoors_guessed=True)


def with_indoors(plan: Plan, squares: Iterable[Square]) -> Plan:
    """The plan with the GM's word in place of the guess: these squares are floor, and the rest bare ground."""
    if not plan.indoors_guessed:
        raise Refusal("indoors-needs-map")
    building = plan.scene.building
    tiles = filled(building.width, building.height, dict.fromkeys(squares, GUESSED_FLOOR))
    notes = tuple(note for note in plan.notes if note.key not in ("outdoors", "indoors"))
    return replace(plan, scene=replace(plan.scene, building=replace(building, tiles=tiles)), notes=notes)


def _edge_at(crossing: _Crossing) -> Edge:
    one, other = crossing
    return edge_between(square_at(*one), square_at(*other))


def _arches(blocked: set[_Crossing]) -> set[_Crossing]:
    """The short gaps from a wall's loose end straight on to more wall. They have no door, but are in a building."""
    runs_to: dict[_Corner, list[_Corner]] = {}  # from each corner, the next corners along its walls
    for crossing in blocked:
        start, end = _ends_of(crossing)
        runs_to.setdefault(start, []).append(end)
        runs_to.setdefault(end, []).append(start)
    loose_ends = {corner: others[0] for corner, others in runs_to.items() if len(others) == 1}
    gaps: set[_Crossing] = set()
    for (x, y), (behind_x, behind_y) in loose_ends.items():
        gap = [(x, y)]
        for step in range(1, _WIDEST_ARCH + 1):
            ahead = (x + (x - behind_x) * step, y + (y - behind_y) * step)
            gap.append(ahead)
            if ahead in runs_to:
                gaps.update(_crossing_along(start, end) for start, end in pairwise(gap))
                break
    return gaps


def _ends_of(crossing: _Crossing) -> tuple[_Corner, _Corner]:
    """The corners between which an edge runs."""
    (_, first_row), (x, y) = crossing
    upright = first_row == y
    return (x, y), ((x, y + 1) if upright else (x + 1, y))


def _crossing_along(start: _Corner, end: _Corner) -> _Crossing:
    """The edge that runs between two neighbouring corners."""
    x, y = min(start, end)
    upright = start[0] == end[0]
    return ((x - 1, y) if upright else (x, y - 1)), (x, y)


class _Grid:
    """The exported part of the map, and a margin round it."""

    def __init__(self, origin: _Point, width: int, height: int) -> None:
        self._origin = origin
        self._width = width
        self._height = height
        self._crossings = 0  # looked at so far

    def cells(self) -> Iterator[_Cell]:
        """The cells of the map itself."""
        return ((x, y) for y in range(self._height) for x in range(self._width))

    def shows(self, crossing: _Crossing) -> bool:
        """Whether an edge has a square of the map on either side."""
        return any(0 <= x < self._width and 0 <= y < self._height for x, y in crossing)

    def crossed(self, start: _Point, end: _Point) -> Iterator[_Crossing]:
        """The pairs of squares between whose centres a wall passes."""
        x1, y1 = self._local(start)
        x2, y2 = self._local(end)
        for x, y in self._rows_cut((x1, y1), (x2, y2), columns=self._width, rows=self._height):
            yield (x, y), (x + 1, y)
        # The same with the map on its side, for the columns.
        for y, x in self._rows_cut((y1, x1), (y2, x2), columns=self._height, rows=self._width):
            yield (x, y), (x, y + 1)

    def doorway(self, start: _Point, end: _Point) -> list[_Crossing]:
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

    def enclosed(self, blocked: set[_Crossing]) -> set[_Cell]:
        """The squares of the map that the open air does not reach, as it floods in from beyond the walls."""
        if not blocked:
            return set()
        walled = [cell for crossing in blocked for cell in crossing]
        columns = _with_a_way_round([x for x, _ in walled], self._width)
        rows = _with_a_way_round([y for _, y in walled], self._height)
        waiting = [(columns.start, rows.start)]
        air = set(waiting)
        while waiting:
            cell = x, y = waiting.pop()
            for east, south in STRAIGHT:
                other = (x + east, y + south)
                unflooded = x + east in columns and y + south in rows and other not in air
                if unflooded and (min(cell, other), max(cell, other)) not in blocked:
                    air.add(other)
                    waiting.append(other)
        return set(self.cells()) - air

    def _rows_cut(
        self, start: tuple[float, float], end: tuple[float, float], *, columns: int, rows: int
    ) -> Iterator[_Cell]:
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

    def _local(self, point: _Point) -> tuple[float, float]:
        """A point of the file, in squares from the centre of the map's first square."""
        return point.x - self._origin.x - _CENTRE_X, point.y - self._origin.y - _CENTRE_Y


def _with_a_way_round(walled: list[int], side: int) -> range:
    """The columns, or rows, that take in the map's `side` and its walls with one to spare, within the margin."""
    first = max(min(0, *walled), -_MARGIN) - 1
    last = min(max(side - 1, *walled), side + _MARGIN) + 1
    return range(first, last + 1)
