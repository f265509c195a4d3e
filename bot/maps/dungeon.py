"""Dungeons from Watabou's One Page Dungeon generator. Its title, story and notes are the GM's, and stay unread."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.maps.plan import GUESSED_FLOOR, Plan, check_size, decoded, filled, take_connected
from bot.store.records import Note
from rules.fire.model.building import DOOR, ROCK, Barrier, Building, Tile
from rules.fire.model.grid import STRAIGHT, Edge, Square, beside, edge_between, square_at
from rules.fire.model.scene import Scene, State
from rules.refusal import Refusal

# The generator's numbers for a door's `type`. Any other is an open passage.
_SHUT_DOORS = (1, 5, 7)
_ENTRANCE = 3
_SECRET_DOOR = 6

_MOST_SQUARES_READ = 200_000  # rooms may overlap, so the map's size alone does not bound the work
_RIM = 1  # squares of rock round the whole dungeon

_Index = Annotated[int, Meta(ge=-10_000, le=10_000)]
_Length = Annotated[int, Meta(ge=1, le=10_000)]


class _Point(Struct):
    x: _Index
    y: _Index


class _Rect(_Point):
    w: _Length
    h: _Length
    rotunda: bool = False  # a round room, which fills the ellipse within the rectangle


class _Door(_Point):
    dir: _Point  # one step through the door
    type: int = 0


class _DungeonFile(Struct):
    rects: list[_Rect]
    doors: list[_Door] | None = None
    water: list[_Point] | None = None


def read_dungeon(data: bytes) -> Plan:
    """A plan from the JSON of Watabou's One Page Dungeon."""
    file = decoded(data, _DungeonFile)
    if not file.rects:
        raise Refusal("map-empty")
    left = min(rect.x for rect in file.rects) - _RIM
    top = min(rect.y for rect in file.rects) - _RIM
    width = max(rect.x + rect.w for rect in file.rects) + _RIM - left
    height = max(rect.y + rect.h for rect in file.rects) + _RIM - top
    check_size(width, height)
    if sum(rect.w * rect.h for rect in file.rects) > _MOST_SQUARES_READ:
        raise Refusal("map-too-detailed")

    def square_for(x: int, y: int) -> Square:
        """The square at the file's own coordinates."""
        return square_at(x - left, y - top)

    dug = {point: GUESSED_FLOOR for rect in file.rects for point in _inside(rect)}
    for pool in file.water or ():
        if (pool.x, pool.y) in dug:
            dug[pool.x, pool.y] = Tile("water")
    barriers: dict[Edge, Barrier] = {}
    secret_doors = []
    for door in file.doors or ():
        if (door.x, door.y) not in dug or (door.dir.x, door.dir.y) not in STRAIGHT:
            continue
        doorway = square_for(door.x, door.y)
        if door.type in _SHUT_DOORS:
            beyond = square_for(door.x + door.dir.x, door.y + door.dir.y)
            barriers[edge_between(doorway, beyond)] = DOOR
        elif door.type == _ENTRANCE:
            dug[door.x, door.y] = replace(GUESSED_FLOOR, stairs=True)
        elif door.type == _SECRET_DOOR:
            dug[door.x, door.y] = ROCK
            secret_doors.append(doorway)
    tiles = filled(width, height, {square_for(x, y): tile for (x, y), tile in dug.items()}, rest=ROCK)

    notes = [Note("floor"), Note("stone-walls")]
    if secret_doors:
        notes.append(Note("secret-doors", {"squares": ", ".join(secret_doors)}, secret=True))
    entrances = [square for square, tile in tiles.items() if tile.stairs]
    first_room = [square_for(x, y) for x, y in _inside(file.rects[0])]
    state = State(secret=_secret_areas(secret_doors, tiles, ways_in=entrances or first_room))
    return Plan(Scene(Building(width, height, tiles, barriers), state), notes=tuple(notes))


def _secret_areas(
    secret_doors: list[Square], tiles: Mapping[Square, Tile], ways_in: list[Square]
) -> tuple[frozenset[Square], ...]:
    """Each area beside a secret door that cannot be walked to without one."""
    unreached = {square for square, tile in tiles.items() if not tile.solid}
    take_connected(ways_in, unreached)
    areas = (take_connected([side], unreached) for door in secret_doors for side in beside(door))
    return tuple(area for area in areas if area)


def _inside(rect: _Rect) -> Iterator[tuple[int, int]]:
    """The file's coordinates of a room's squares. A round room has those whose middles lie within it."""
    for row in range(rect.h):
        for column in range(rect.w):
            # The square's middle, where the room runs from -1 to 1 both ways.
            across = (2 * column + 1) / rect.w - 1
            down = (2 * row + 1) / rect.h - 1
            if not rect.rotunda or across**2 + down**2 <= 1:
                yield rect.x + column, rect.y + row
