"""The walls in which each window is set. Glass never burns, so a window goes when its walls have gone."""

from collections.abc import Iterable, Set

from rules.fire.model.building import GROUND, Building
from rules.fire.model.grid import Edge, Square, edge_between, position, sides_of, square_at, storey_of
from rules.fire.model.memo import once_per_building

_WIDEST_OPENING = 5  # windows and doors in a row, in squares


def loose_windows(building: Building, gone: Set[Square | Edge], walls: Iterable[Square | Edge]) -> list[Edge]:
    """The windows that were set in any of these `walls`, and now stand with all of their walls `gone`."""
    set_in_wall = _windows_by_wall(building)
    loose = {
        window
        for wall in walls
        for window, its_walls in set_in_wall.get(wall, ())
        if window not in gone and its_walls <= gone
    }
    return sorted(loose)


@once_per_building
def _windows_by_wall(building: Building) -> dict[Square | Edge, list[tuple[Edge, Set[Square | Edge]]]]:
    """For each wall, the windows that it helps to hold, each with all the walls that hold it."""
    held: dict[Square | Edge, list[tuple[Edge, Set[Square | Edge]]]] = {}
    for edge, barrier in building.barriers.items():
        if barrier.kind == "window":
            walls = {*_wall_beside(building, edge, -1), *_wall_beside(building, edge, 1)}
            for wall in walls:
                held.setdefault(wall, []).append((edge, walls))
    return held


def _wall_beside(building: Building, window: Edge, direction: int) -> list[Square | Edge]:
    """The first wall along the line of a window, past other windows and doors: a thin one, or the thick ones there."""
    for distance in range(1, _WIDEST_OPENING + 1):
        sides = _slid_along(window, direction * distance)
        if not sides:
            break
        edge = edge_between(*sides)
        if edge not in building.barriers:
            return [side for side in sides if building.tiles.get(side, GROUND).solid]
        if building.barriers[edge].kind == "wall":
            return [edge]
    return []


def _slid_along(edge: Edge, distance: int) -> list[Square]:
    """The two sides of the edge that lies so many squares further along the same line. None, before A or row 1."""
    one, other = sides_of(edge)
    runs_north_to_south = position(one)[1] == position(other)[1]
    east, south = (0, distance) if runs_north_to_south else (distance, 0)
    moved = [(x + east, y + south) for x, y in (position(one), position(other))]
    if min(moved[1]) < 0:
        return []
    return [square_at(x, y, storey_of(one)) for x, y in moved]
