"""Dungeons from Watabou's One Page Dungeon generator. Its title, story and notes are the GM's, and stay unread."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.maps.plan import GUESSED_FLOOR, Plan, check_size, decoded, filled, take_connected
from bot.store.records import Note
from rules.fire import (
    DOOR,
    ROCK,
    STRAIGHT,
    Building,
    Scene,
    Square,
    State,
    Tile,
    beside,
    edge_between,
    square_at,
)
from rules.refusal import Refusal

_SHUT_DOORS, _ENTRANCE, _SECRET_DOOR = (1, 5, 7), 3, 6
_MOST_SQUARES_READ = 200_000

_Index = Annotated[int, Meta(ge=-10_000, le=10_000)]
_Length = Annotated[int, Meta(ge=1, le=10_000)]


class _Point(Struct):
    x: _Index
    y: _Index


class _Rect(_Point):
    w: _Length
    h: _Length
    rotunda: bool = False


class _Door(_Point):
    dir: _Point
    type: int = 0


class _File(Struct):
    rects: list[_Rect]
    doors: list[_Door] | None = None
    water: list[_Point] | None = None


def read_dungeon(data: bytes) -> Plan:
    """A plan from the JSON of Watabou's One Page Dungeon."""
    file = decoded(data, _File)
    if not file.rects:
        raise Refusal("map-empty")
    left, top = min(rect.x for rect in file.rects) - 1, min(rect.y for rect in file.rects) - 1
    width = max(rect.x + rect.w for rect in file.rects) + 1 - left
    height = max(rect.y + rect.h for rect in file.rects) + 1 - top
    check_size(width, height)
    if sum(rect.w * rect.h for rect in file.rects) > _MOST_SQUARES_READ:
        raise Refusal("map-too-detailed")

    dug = {(x - left, y - top): GUESSED_FLOOR for rect in file.rects for x, y in _inside(rect)}
    pools = {(pool.x - left, pool.y - top) for pool in file.water or ()}
    dug |= dict.fromkeys(pools.intersection(dug), Tile("water"))
    barriers, secrets = {}, []
    for door in file.doors or ():
        x, y, dx, dy = door.x - left, door.y - top, door.dir.x, door.dir.y
        if (x, y) not in dug or (dx, dy) not in STRAIGHT:
            continue
        if door.type in _SHUT_DOORS:
            barriers[edge_between(square_at(x, y), square_at(x + dx, y + dy))] = DOOR
        elif door.type == _ENTRANCE:
            dug[x, y] = replace(GUESSED_FLOOR, stairs=True)
        elif door.type == _SECRET_DOOR:
            dug[x, y] = ROCK
            secrets.append(square_at(x, y))
    tiles = filled(width, height, {square_at(*cell): tile for cell, tile in dug.items()}, ROCK)
    notes = [Note("floor"), Note("stone-walls")]
    if secrets:
        notes.append(Note("secret-doors", {"squares": ", ".join(secrets)}, secret=True))
    first = [square_at(x - left, y - top) for x, y in _inside(file.rects[0])]
    state = State(secret=_secret_areas(secrets, tiles, [at for at in tiles if tiles[at].stairs] or first))
    return Plan(Scene(Building(width, height, tiles, barriers), state), notes=tuple(notes))


def _secret_areas(
    doors: list[Square], tiles: Mapping[Square, Tile], ways_in: list[Square]
) -> tuple[frozenset[Square], ...]:
    """Each area beside a secret door that cannot be walked to without one."""
    floor = {square for square, tile in tiles.items() if not tile.solid}
    take_connected(ways_in, floor)
    return tuple(area for door in doors for side in beside(door) if (area := take_connected([side], floor)))


def _inside(rect: _Rect) -> Iterator[tuple[int, int]]:
    for dy in range(rect.h):
        for dx in range(rect.w):
            from_centre = ((2 * dx + 1) / rect.w - 1) ** 2 + ((2 * dy + 1) / rect.h - 1) ** 2
            if not rect.rotunda or from_centre <= 1:
                yield rect.x + dx, rect.y + dy
