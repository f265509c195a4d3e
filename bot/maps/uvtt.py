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
from rules.fire import DOOR, STRAIGHT, Barrier, Building, Edge, Scene, Square, State, edge_between, square_at
from rules.refusal import Refusal

_WALL = Barrier("wall", "stone")
_MOST_CROSSINGS = 300_000
_WIDEST_ARCH = 3
# A cropped export keeps the whole building's walls. They are followed this far, to tell indoors from out.
_MARGIN = 60
# Centres are nudged, so that a wall drawn exactly through one falls on one side of it.
_CENTRE = 0.5 + 1e-4, 0.5 + 2e-4

_Coordinate = Annotated[float, Meta(ge=-100_000, le=100_000)]
_Cell = tuple[int, int]
_Crossing = tuple[_Cell, _Cell]


class _Point(Struct):
    x: _Coordinate
    y: _Coordinate


class _Resolution(Struct):
    map_size: _Point
    map_origin: _Point | None = None


class _Portal(Struct):
    bounds: tuple[_Point, _Point]
    closed: bool = True


class _File(Struct):
    resolution: _Resolution
    line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None
    image: str | None = None


def read_uvtt(data: bytes) -> Plan:
    """A plan from a Universal VTT file, with its walls moved onto the grid."""
    file = decoded(data, _File)
    size = file.resolution.map_size
    width, height = ceil(size.x), ceil(size.y)
    check_size(width, height)
    grid = _Grid(file.resolution.map_origin or _Point(0, 0), width, height)
    walls = {at for line in file.line_of_sight or () for ends in pairwise(line) for at in grid.crossed(*ends)}
    # A door often lies over its own frame, which is an open portal: the shut one comes last, and wins.
    portals = sorted(file.portals or (), key=lambda portal: portal.closed)
    doors = {at: portal.closed for portal in portals for at in grid.doorway(*portal.bounds)}
    barriers = {
        grid.edge(at): DOOR if at in doors else _WALL for at in sorted(walls.union(doors)) if grid.shows(at)
    }
    opened = frozenset(grid.edge(at) for at, closed in doors.items() if not closed and grid.shows(at))

    notes = [Note("floor"), Note("stone-walls" if barriers else "no-walls")]
    blocked = walls.union(doors)
    indoors = grid.enclosed(blocked | _arches(blocked))
    if not indoors:
        indoors = set(grid.cells())
    elif len(indoors) < width * height:
        notes.append(Note("outdoors", {"count": width * height - len(indoors)}))
    if barriers:
        notes.append(Note("indoors", {"all": f"A1:{square_at(width - 1, height - 1)}"}))
    if opened:
        notes.append(Note("open-portals", {"count": len(opened)}))
    art = read_art(file.image, size.x, size.y) if file.image else None
    if file.image and art is None:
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


def _arches(blocked: set[_Crossing]) -> set[_Crossing]:
    """The short gaps from a wall's loose end straight on to more wall. They have no door, but are in a building."""
    ways: dict[_Cell, list[_Cell]] = {}  # from each corner, the directions in which a wall runs
    for (x, y), corner in blocked:
        dx, dy = corner[1] - y, corner[0] - x
        ways.setdefault(corner, []).append((dx, dy))
        ways.setdefault((corner[0] + dx, corner[1] + dy), []).append((-dx, -dy))
    gaps = set()
    for (x, y), walls in ways.items():
        if len(walls) > 1:
            continue
        dx, dy = walls[0]
        ahead = [(x - dx * step, y - dy * step) for step in range(_WIDEST_ARCH + 1)]
        length = next((step for step, corner in enumerate(ahead) if step and corner in ways), 0)
        for left, top in map(min, pairwise(ahead[: length + 1])):
            gaps.add(((left - abs(dy), top - abs(dx)), (left, top)))
    return gaps


class _Grid:
    """The exported part of the map, and a margin round it."""

    def __init__(self, origin: _Point, width: int, height: int) -> None:
        self._origin, self._size, self._crossings = origin, (width, height), 0

    def cells(self) -> Iterator[_Cell]:
        return ((x, y) for y in range(self._size[1]) for x in range(self._size[0]))

    def shows(self, crossing: _Crossing) -> bool:
        return any(0 <= x < self._size[0] and 0 <= y < self._size[1] for x, y in crossing)

    def edge(self, crossing: _Crossing) -> Edge:
        return edge_between(square_at(*crossing[0]), square_at(*crossing[1]))

    def crossed(self, start: _Point, end: _Point) -> Iterator[_Crossing]:
        """The pairs of squares between whose centres a wall passes."""
        a, b = self._local(start), self._local(end)
        for along, across in ((0, 1), (1, 0)):
            low, high = sorted((a[across], b[across]))
            lines = range(max(ceil(low), -_MARGIN), min(ceil(high), self._size[across] + _MARGIN))
            self._crossings += len(lines)
            if self._crossings > _MOST_CROSSINGS:
                raise Refusal("map-too-detailed")
            for line in lines:
                at = floor(a[along] + (line - a[across]) / (b[across] - a[across]) * (b[along] - a[along]))
                if -_MARGIN <= at < self._size[along] + _MARGIN:
                    yield ((at, line), (at + 1, line)) if along == 0 else ((line, at), (line, at + 1))

    def doorway(self, start: _Point, end: _Point) -> list[_Crossing]:
        """A door too short to pass between two centres goes to the nearest edge."""
        if crossed := list(self.crossed(start, end)):
            return crossed
        (x1, y1), (x2, y2) = self._local(start), self._local(end)
        x, y = (x1 + x2) / 2, (y1 + y2) / 2
        if abs(y2 - y1) > abs(x2 - x1):
            return [((floor(x), round(y)), (floor(x) + 1, round(y)))]
        return [((round(x), floor(y)), (round(x), floor(y) + 1))]

    def enclosed(self, blocked: set[_Crossing]) -> set[_Cell]:
        """The squares of the map that the open air does not reach."""
        (left, top), (right, bottom) = (
            (-_MARGIN - 1, -_MARGIN - 1),
            (side + _MARGIN + 1 for side in self._size),
        )
        if blocked:
            xs, ys = zip(*(cell for crossing in blocked for cell in crossing), strict=True)
            left, right = max(left, min(-1, min(xs) - 1)), min(right, max(self._size[0], max(xs) + 1))
            top, bottom = max(top, min(-1, min(ys) - 1)), min(bottom, max(self._size[1], max(ys) + 1))
        air, waiting = {(left, top)}, [(left, top)]
        while waiting:
            cell = waiting.pop()
            for dx, dy in STRAIGHT:
                other = cell[0] + dx, cell[1] + dy
                within = left <= other[0] <= right and top <= other[1] <= bottom
                if within and other not in air and (min(cell, other), max(cell, other)) not in blocked:
                    air.add(other)
                    waiting.append(other)
        return set(self.cells()) - air

    def _local(self, point: _Point) -> tuple[float, float]:
        """In squares, from the centre of the map's first."""
        return point.x - self._origin.x - _CENTRE[0], point.y - self._origin.y - _CENTRE[1]
