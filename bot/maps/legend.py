"""What each sign of a text map stands for, and how to tell a map that was drawn to some other legend."""

from collections import Counter
from collections.abc import Iterator, Mapping

from bot.maps.plan import Plan, check_size, check_storeys, filled, take_connected
from bot.store.records import Note
from rules.fire.model.building import DOOR, GROUND, WINDOW, Building, Tile
from rules.fire.model.grid import (
    Edge,
    Square,
    beside,
    edge_between,
    on_storey,
    reading_order,
    square_at,
    storey_of,
)
from rules.fire.model.scene import Object, Scene, State
from rules.refusal import Refusal

LEGEND = {
    "#": Tile("stone", solid=True),
    "=": Tile("timber", solid=True),
    "+": Tile("plank", uniform=True),
    "%": Tile("plank", uniform=True),
    "^": Tile("plank", uniform=True, up=True),
    ".": Tile("plank"),
    "d": Tile("dry"),
    "s": Tile("straw"),
    "o": Tile("oil"),
    "f": Tile("plank"),
    "t": Tile("thatch", outdoors=True),
    ":": Tile("stone"),
    "_": Tile("stone", uniform=True),
    "~": Tile("water"),
    "x": Tile("straw"),
    " ": GROUND,
}
_OPENINGS = {"+": DOOR, "%": WINDOW}
_WALLS = frozenset("#=")
_AROUND_A_ROOM = _WALLS.union(_OPENINGS)
# How strongly a sign beside a door or a window says that its wall runs that way.
_LIKE_A_WALL = {"#": 3, "=": 3, "+": 2, "%": 2, " ": 1}
_MOST_FURNITURE_ALONE = 3  # more `f` than this, and no other floor, can only mean "floor"

# Clean rows of the legend's signs, for each storey.
Grids = Mapping[int, list[str]]
_Signs = dict[Square, str]  # each square that is not a space


def plan_of(grids: Grids) -> Plan:
    """The map as drawn. A space is bare ground, and on any other storey it is nothing at all."""
    width = max((len(row) for rows in grids.values() for row in rows), default=0)
    height = max(map(len, grids.values()))
    check_size(width, height)
    rows_off_the_ground = (row for level, rows in grids.items() if level != 0 for row in rows)
    check_storeys(grids, width * height + sum(len(row) - row.count(" ") for row in rows_off_the_ground))
    signs = _signs(grids)
    drawn = {square: LEGEND[sign] for square, sign in signs.items()}
    barriers = {
        _edge_of_opening(square, signs): _OPENINGS[sign]
        for square, sign in signs.items()
        if sign in _OPENINGS
    }
    furniture = {square: (Object("furniture"),) for square, sign in signs.items() if sign == "f"}
    lit = tuple(square for square, sign in signs.items() if sign == "x")
    building = Building(width, height, filled(width, height, drawn) | drawn, barriers)
    return Plan(Scene(building, State(objects=furniture)), lit)


def doubts(grids: Grids, building: Building) -> Iterator[Note]:
    """Questions about signs that seem to mean something else. Refuses what can only be another legend."""
    signs = _signs(grids)
    counts = Counter(signs.values())
    ground = filled(building.width, building.height, {})
    if counts.keys() - _AROUND_A_ROOM == {"f"} and counts["f"] > _MOST_FURNITURE_ALONE:
        raise Refusal("map-legend-floor", text="f")
    if _WALLS & counts.keys():
        yield from _doubts_of_a_walled_map(ground, signs)
    elif counts["x"] and _enclosed(ground, signs, walls=frozenset("x+%")):
        raise Refusal("map-legend-walls", text="x")
    elif counts["o"] and _enclosed(ground, signs, walls=frozenset("o+%")):
        yield Note("oil-walls")
    if any(sign == "t" and storey_of(square) == 0 for square, sign in signs.items()):
        yield Note("thatch-on-the-ground")


def _doubts_of_a_walled_map(ground: Mapping[Square, Tile], signs: _Signs) -> Iterator[Note]:
    """Look for a space that is meant as floor, a dot that is meant as a yard, and a `d` that is meant as a door."""
    used = set(signs.values())
    floors = used - _AROUND_A_ROOM
    yard = next((square for square in _enclosed(ground, signs, _AROUND_A_ROOM) if square not in signs), None)
    if yard and floors <= set("fx^"):  # things that stand on a floor, but no floor
        raise Refusal("map-legend-space", at=yard)
    if yard:
        yield Note("courtyard", {"at": yard})
    if not floors:
        yield Note("only-walls")
    if all(signs.get(square) == "." for square in _rim(ground)):
        yield Note("plank-yard")
    if "+" not in used:
        doorways = (
            square for square, sign in signs.items() if sign == "d" and _is_gap_in_a_wall(square, signs)
        )
        if doorway := next(doorways, None):
            yield Note("boards-for-door", {"at": on_storey(doorway, 0)})


def _is_gap_in_a_wall(square: Square, signs: _Signs) -> bool:
    """Whether a square has walls on two opposite sides, and none on the other two."""
    north, west, east, south = (signs.get(other) in _WALLS for other in beside(square))
    return north == south and west == east and north != west


def _signs(grids: Grids) -> _Signs:
    return {
        square_at(x, y, level): sign
        for level in sorted(grids)
        for y, row in enumerate(grids[level])
        for x, sign in enumerate(row)
        if sign != " "
    }


def _rim(ground: Mapping[Square, Tile]) -> list[Square]:
    """The outermost squares of the map."""
    return [square for square in ground if any(other not in ground for other in beside(square))]


def _enclosed(ground: Mapping[Square, Tile], signs: _Signs, walls: frozenset[str]) -> list[Square]:
    """The squares of the ground that these signs cut off from the rim of the map, in reading order."""
    unreached = {square for square in ground if signs.get(square) not in walls}
    take_connected(_rim(ground), unreached)
    return sorted(unreached, key=reading_order)


def _edge_of_opening(square: Square, signs: _Signs) -> Edge:
    """The edge across the way through a door's or a window's square; the outer one, if it leads outdoors."""
    north, west, east, south = beside(square)

    def like_a_wall(*squares: Square) -> int:
        return sum(_LIKE_A_WALL.get(signs.get(other, " "), 0) for other in squares)

    wall_runs_west_to_east = like_a_wall(west, east) >= like_a_wall(north, south)
    before, beyond = (north, south) if wall_runs_west_to_east else (west, east)
    outdoors_before = before not in signs
    return edge_between(square, before if outdoors_before else beyond)
