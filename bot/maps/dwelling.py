"""Houses from Watabou's Dwellings generator."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.maps.plan import GUESSED_FLOOR, Plan, check_size, decoded, filled, walls_between
from bot.parsing.text import LONGEST_NAME, tidy
from bot.store.records import Note
from rules.fire import (
    DOOR,
    WINDOW,
    Barrier,
    Building,
    Edge,
    Scene,
    Square,
    State,
    beside,
    edge_between,
    square_at,
)
from rules.refusal import Refusal

_WALL = Barrier("wall", "timber")
_SCALE = 2  # the file has no scale, and a house is only a few cells across
_YARD = 1

_Index = Annotated[int, Meta(ge=-10_000, le=10_000)]


class _Cell(Struct):
    i: _Index
    j: _Index


class _Side(Struct):
    cell: _Cell
    dir: Literal["n", "w", "e", "s"]


class _Door(Struct):
    edge: _Side
    type: str | None = None


class _Stairs(Struct):
    cell: _Cell


class _Room(Struct):
    cells: list[_Cell]
    name: str | None = None


class _Floor(Struct):
    rooms: list[_Room]
    level: _Index = 0
    doors: list[_Door] | None = None
    windows: list[_Side] | None = None
    stairs: list[_Stairs] | None = None


class _File(Struct):
    floors: list[_Floor]
    exit: _Side | None = None


def read_dwelling(data: bytes, level: int) -> Plan:
    """One storey from the JSON of Watabou's Dwellings. Refuses a `level` that the house lacks."""
    file = decoded(data, _File)
    levels = ", ".join(map(str, sorted({storey.level for storey in file.floors})))
    storey = next((storey for storey in file.floors if storey.level == level), None)
    if storey is None:
        raise Refusal("map-floor", floor=level, floors=levels) if levels else Refusal("map-empty")
    cells = {(cell.j, cell.i): index for index, room in enumerate(storey.rooms) for cell in room.cells}
    if not cells:
        raise Refusal("map-empty")
    left, top = min(x for x, _ in cells), min(y for _, y in cells)
    width = (max(x for x, _ in cells) - left + 1) * _SCALE + 2 * _YARD
    height = (max(y for _, y in cells) - top + 1) * _SCALE + 2 * _YARD
    check_size(width, height)

    def squares(x: int, y: int) -> list[Square]:
        x, y = (x - left) * _SCALE + _YARD, (y - top) * _SCALE + _YARD
        block = [(x + dx, y + dy) for dy in range(_SCALE) for dx in range(_SCALE)]
        return [square_at(x, y) for x, y in block if 0 <= x < width and 0 <= y < height]

    def edges(side: _Side) -> list[Edge]:
        own = squares(side.cell.j, side.cell.i)
        across = [(square, beside(square)["nwes".index(side.dir)]) for square in own]
        return [edge for pair in across if (edge := edge_between(*pair)) in walls][:1]

    rooms = {square: index for cell, index in cells.items() for square in squares(*cell)}
    floors = [replace(GUESSED_FLOOR, room=name) for name in _names(storey.rooms)]
    tiles = filled(width, height, {square: floors[index] for square, index in rooms.items()})
    # Elsewhere they are the way out. On the ground floor they would only lead deeper in.
    for stairs in storey.stairs or () if level else ():
        for square in rooms.keys() & squares(stairs.cell.j, stairs.cell.i)[:1]:
            tiles[square] = replace(tiles[square], stairs=True)
    walls = walls_between(rooms, _WALL)
    doors = [*(storey.doors or ()), *([_Door(file.exit)] if file.exit and level == 0 else [])]
    barriers = walls | {edge: WINDOW for side in storey.windows or () for edge in edges(side)}
    barriers |= {edge: DOOR for door in doors for edge in edges(door.edge)}
    # A doorway is a door left open, so that the rooms on its two sides stay two rooms.
    opened = {edge for door in doors if (door.type or "").upper() == "DOORWAY" for edge in edges(door.edge)}
    notes = Note("floor"), Note("dwelling", {"floor": level, "floors": levels})
    return Plan(Scene(Building(width, height, tiles, barriers), State(open=frozenset(opened))), notes=notes)


def _names(rooms: list[_Room]) -> Iterator[str]:
    """A second bedroom is "Bedroom 2", so that it can be asked for."""
    seen = Counter[str]()
    for name in (tidy(room.name or "")[:LONGEST_NAME].strip() for room in rooms):
        seen[name] += 1
        yield f"{name} {seen[name]}" if name and seen[name] > 1 else name
