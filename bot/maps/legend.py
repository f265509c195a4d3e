"""What each sign of a text map stands for, and how to tell a map that was drawn to some other legend."""

from collections import Counter
from collections.abc import Iterator, Mapping

from bot.maps.plan import Plan, check_size, check_storeys, filled, take_connected
from bot.store.records import Note
from rules.fire import (
    DOOR,
    GROUND,
    WINDOW,
    Building,
    Edge,
    Object,
    Scene,
    Square,
    State,
    Tile,
    beside,
    edge_between,
    on_storey,
    position,
    square_at,
    storey_of,
)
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
_LIKE_A_WALL = {"#": 3, "=": 3, "+": 2, "%": 2, " ": 1}

# Clean rows of the legend's signs, for each storey.
Grids = Mapping[int, list[str]]
_Signs = dict[Square, str]


def plan_of(grids: Grids) -> Plan:
    """The map as drawn. A space is bare ground, and on any other storey it is nothing at all."""
    width = max((len(row) for rows in grids.values() for row in rows), default=0)
    height = max(map(len, grids.values()))
    check_size(width, height)
    others = (row for level, rows in grids.items() if level for row in rows)
    check_storeys(grids, width * height + sum(len(row) - row.count(" ") for row in others))
    signs = _signs(grids)
    drawn = {square: LEGEND[sign] for square, sign in signs.items()}
    barriers = {_opening(at, signs): _OPENINGS[sign] for at, sign in signs.items() if sign in _OPENINGS}
    furniture = {square: (Object("furniture"),) for square, sign in signs.items() if sign == "f"}
    lit = tuple(square for square, sign in signs.items() if sign == "x")
    building = Building(width, height, filled(width, height, drawn) | drawn, barriers)
    return Plan(Scene(building, State(objects=furniture)), lit)


def doubts(grids: Grids, building: Building) -> Iterator[Note]:
    """Questions about signs that seem to mean something else. Refuses what can only be another legend."""
    signs = _signs(grids)
    counts, ground = Counter(signs.values()), filled(building.width, building.height, {})
    floors, walled = counts.keys() - _AROUND_A_ROOM, bool(_WALLS & counts.keys())
    if floors == {"f"} and counts["f"] > 3:
        raise Refusal("map-legend-floor", text="f")
    if walled:
        yard = next((at for at in _enclosed(ground, signs, _AROUND_A_ROOM) if at not in signs), None)
        if yard and floors <= set("fx^"):
            raise Refusal("map-legend-space", at=yard)
        if yard:
            yield Note("courtyard", {"at": yard})
        if not floors:
            yield Note("only-walls")
        if all(signs.get(square) == "." for square in _rim(ground)):
            yield Note("plank-yard")
    elif counts["x"] and _enclosed(ground, signs, frozenset("x+%")):
        raise Refusal("map-legend-walls", text="x")
    elif counts["o"] and _enclosed(ground, signs, frozenset("o+%")):
        yield Note("oil-walls")
    for square, sign in signs.items() if walled and not counts["+"] else ():
        north, west, east, south = (signs.get(other) in _WALLS for other in beside(square))
        if sign == "d" and north == south != west == east:
            yield Note("boards-for-door", {"at": on_storey(square, 0)})
            break
    if any(sign == "t" and not storey_of(square) for square, sign in signs.items()):
        yield Note("thatch-on-the-ground")


def _signs(grids: Grids) -> _Signs:
    return {
        square_at(x, y, level): sign
        for level in sorted(grids)
        for y, row in enumerate(grids[level])
        for x, sign in enumerate(row)
        if sign != " "
    }


def _rim(ground: Mapping[Square, Tile]) -> list[Square]:
    return [square for square in ground if any(other not in ground for other in beside(square))]


def _enclosed(ground: Mapping[Square, Tile], signs: _Signs, walls: frozenset[str]) -> list[Square]:
    """The squares of the ground that these signs cut off from the rim of the map."""
    unreached = {square for square in ground if signs.get(square) not in walls}
    take_connected(_rim(ground), unreached)
    return sorted(unreached, key=lambda square: position(square)[::-1])


def _opening(square: Square, signs: _Signs) -> Edge:
    """The edge across the way through a door's or a window's square; the outer one, if it leads outdoors."""
    north, west, east, south = beside(square)

    def walled(*squares: Square) -> int:
        return sum(_LIKE_A_WALL.get(signs.get(other, " "), 0) for other in squares)

    near, far = (north, south) if walled(west, east) >= walled(north, south) else (west, east)
    return edge_between(square, far if near in signs else near)
