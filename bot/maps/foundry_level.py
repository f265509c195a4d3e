"""One level of a Foundry scene: the barriers that its walls make, and a guess at what they enclose."""

from collections.abc import Collection, Iterator, Set
from typing import NamedTuple

from bot.maps.foundry_file import Wall, WallKind
from bot.maps.lines import (
    Cell,
    Corner,
    Crossing,
    Grid,
    Point,
    arches,
    cells_beside,
    crossing_between,
    ends_of,
    walk,
)

# Of two things on one edge, the later wins.
_KINDS: tuple[WallKind, ...] = ("wall", "window", "secret", "door")
_WIDEST_WINDOW = 3  # edges
_FRAMED = 0.9  # the share of the map's rim that a frame covers
# An area with a door may be a house that the map's edge cuts off. With more than this share of the rim, it is a street.
_MOST_RIM_OF_A_ROOM = 1 / 8
_SMALL_AREA = 12  # squares. With no door or window, so few are a pillar or a nook, and no room
_SMALLEST_HOUSE = 6  # squares
_LEAST_CAVE = 0.1  # the share of the map that must be enclosed, for a place with no doors to have a roof


class Walled(NamedTuple):
    """What stands on a level's edges, and which doors and windows among them are open."""

    kinds: dict[Crossing, WallKind]
    opened: set[Crossing]
    has_scenery: bool  # which was left out


class Enclosed(NamedTuple):
    """The squares of a level that are not open ground."""

    rooms: set[Cell]
    pillars: set[Cell]  # which have no way in, and are too small to be anything but solid


def walled(walls: Collection[Wall], grid: Grid, pixels: float) -> Walled:
    """Move a level's walls onto the grid, whose squares are of so many `pixels`."""
    found: dict[WallKind, set[Crossing]] = {kind: set() for kind in (*_KINDS, "clear", "terrain")}
    opened: set[Crossing] = set()
    shut: set[Crossing] = set()
    for wall in walls:
        if (kind := wall.kind) is None:
            continue
        x1, y1, x2, y2 = (each / pixels for each in wall.c)
        find_edges = grid.doorway if kind in ("door", "secret", "window") else grid.crossed
        edges = set(filter(grid.shows, find_edges(Point(x1, y1), Point(x2, y2))))
        found[kind] |= edges
        if wall.door:
            (opened if wall.is_open else shut).update(edges)
    kinds = {crossing: kind for kind in _KINDS for crossing in found[kind]}
    clear = found["clear"] - kinds.keys()
    windows = _filling_gaps(clear, kinds.keys())
    kinds |= dict.fromkeys(windows, "window")
    _take_away_frame(kinds, grid)
    return Walled(kinds, opened - shut, has_scenery=bool(found["terrain"] or clear - windows))


def enclosed(
    kinds: dict[Crossing, WallKind], grid: Grid, stairs: Set[Cell], *, on_the_ground: bool
) -> Enclosed:
    """Sort the areas that a level's barriers part from one another."""
    gaps = arches(set(kinds))
    blocked = gaps.union(kinds)
    by_a_door = {cell for crossing, kind in kinds.items() if kind != "wall" for cell in crossing}
    by_a_gap = {cell for crossing in gaps for cell in crossing}.union(stairs)
    rim = list(_rim(grid))
    unwalled_rim = {cell for crossing in rim if crossing not in blocked for cell in crossing}
    with_doors: set[Cell] = set()
    halls: set[Cell] = set()
    nooks: set[Cell] = set()
    sealed: set[Cell] = set()
    pillars: set[Cell] = set()
    for area in _areas(grid, blocked):
        on_the_rim = len(area & unwalled_rim)
        is_small = len(area) <= _SMALL_AREA
        if on_the_rim > _MOST_RIM_OF_A_ROOM * len(rim):
            continue
        if area & by_a_door:
            with_doors |= area
        elif area & by_a_gap:
            (nooks if is_small else halls).update(area)
        elif not on_the_rim:
            (pillars if is_small else sealed).update(area)
    rooms = with_doors | halls
    # Cliffs and ruins enclose a little here and there, by chance.
    is_building = len(with_doors) >= _SMALLEST_HOUSE or len(rooms) >= _LEAST_CAVE * len(list(grid.cells()))
    if on_the_ground and not is_building:
        return Enclosed(set(), pillars)
    return Enclosed(rooms | sealed | _opening_off(rooms, nooks, kinds.keys()), pillars)


def _opening_off(rooms: set[Cell], nooks: set[Cell], barriers: Collection[Crossing]) -> set[Cell]:
    """The squares of those nooks that can be walked into from a room."""
    reached = list(rooms)
    unreached = set(nooks)
    walk(reached, unreached, barriers)
    return nooks - unreached


def _take_away_frame(kinds: dict[Crossing, WallKind], grid: Grid) -> None:
    """Remove the walls that many scenes have all round, to keep tokens on the picture.

    A house that fills the picture has doors or windows in its outer walls, and keeps them.
    """
    rim = list(_rim(grid))
    standing = [crossing for crossing in rim if crossing in kinds]
    if len(standing) >= _FRAMED * len(rim) and all(kinds[crossing] == "wall" for crossing in standing):
        for crossing in standing:
            del kinds[crossing]


def _rim(grid: Grid) -> Iterator[Crossing]:
    """The edges round the map."""
    for cell in grid.cells():
        yield from (crossing_between(cell, other) for other in cells_beside(cell) if not grid.holds(other))


def _filling_gaps(clear: set[Crossing], walls: Collection[Crossing]) -> set[Crossing]:
    """The see-through edges that are windows, since they fill a short gap between walls. The rest are fences."""
    wall_corners = {corner for crossing in walls for corner in ends_of(crossing)}
    meeting_at: dict[Corner, list[Crossing]] = {}
    for crossing in clear:
        for corner in set(ends_of(crossing)) - wall_corners:
            meeting_at.setdefault(corner, []).append(crossing)
    windows: set[Crossing] = set()
    unsorted = set(clear)
    while unsorted:
        run = [unsorted.pop()]
        corners: set[Corner] = set()
        for crossing in run:  # which grows as it is walked
            for corner in ends_of(crossing):
                corners.add(corner)
                joined = unsorted.intersection(meeting_at.get(corner, ()))
                unsorted -= joined
                run += joined
        if len(run) <= _WIDEST_WINDOW and len(corners & wall_corners) > 1:
            windows.update(run)
    return windows


def _areas(grid: Grid, blocked: set[Crossing]) -> Iterator[set[Cell]]:
    """Each set of squares that can be walked between without crossing a blocked edge."""
    unplaced = set(grid.cells())
    while unplaced:
        area = [unplaced.pop()]
        walk(area, unplaced, blocked)
        yield set(area)
