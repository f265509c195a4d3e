"""Houses from Watabou's Dwellings generator."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.maps.plan import GUESSED_FLOOR, Plan, check_size, check_storeys, decoded, filled, walls_between
from bot.parsing.text import tidy
from bot.store.records import Note
from rules.fire import (
    DOOR,
    MOST_STOREYS,
    WINDOW,
    Barrier,
    Building,
    Edge,
    Scene,
    Square,
    State,
    Tile,
    beside,
    edge_between,
    square_at,
)
from rules.names import LONGEST_NAME
from rules.refusal import Refusal

_WALL = Barrier("wall", "timber")
_SCALE = 2  # the file has no scale, and a house is only a few cells across
_YARD = 1

_Index = Annotated[int, Meta(ge=-10_000, le=10_000)]


class _Cell(Struct, frozen=True, order=True):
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
    up: bool | None = None


class _Room(Struct):
    cells: list[_Cell]
    name: str | None = None


class _Floor(Struct):
    rooms: list[_Room]
    level: _Index = 0
    doors: list[_Door] | None = None
    windows: list[_Side] | None = None
    stairs: list[_Stairs] | None = None

    @property
    def cells(self) -> dict[_Cell, int]:
        """Each cell, and the number of its room."""
        return {cell: index for index, room in enumerate(self.rooms) for cell in room.cells}


class _File(Struct):
    floors: list[_Floor]
    exit: _Side | None = None
    spiral: _Stairs | None = None


def read_dwelling(data: bytes, level: int | None) -> Plan:
    """The house in the JSON of Watabou's Dwellings, or one `level` of it laid on the ground."""
    file = decoded(data, _File)
    floors = {floor.level: floor for floor in reversed(file.floors) if floor.cells}
    if not floors:
        raise Refusal("map-empty")
    levels = sorted(floors)
    listed = ", ".join(map(str, levels[: 2 * MOST_STOREYS]))
    if (level or 0) not in floors:
        raise Refusal("map-floor", floor=level or 0, floors=listed)
    notes = [Note("floor")]
    if level is None:
        if len({floor.level for floor in file.floors}) < len(file.floors):
            raise Refusal("map-field", part="floors.level")
        house = _House(floors, file.exit)
        for lower, upper in pairwise(levels):
            flights = _flights(floors[lower], floors[upper], file.spiral)
            if not flights:
                flights = sorted(floors[lower].cells.keys() & floors[upper].cells.keys())[:1]
                notes += [
                    Note("ladder", {"at": house.squares(cell, 0)[0], "floor": lower}) for cell in flights
                ]
            for cell in flights:
                house.change(cell, lower, up=True)
        notes.append(Note("whole-dwelling", {"floors": listed}))
    else:
        house = _House({0: floors[level]}, None if level else file.exit)
        for cell in _ways_to_the_ground(floors[level], file.spiral):
            house.change(cell, 0, stairs=True)
        notes.append(Note("dwelling", {"floor": level, "floors": listed}))
    return Plan(house.scene(), notes=tuple(notes))


def _flights(lower: _Floor, upper: _Floor, spiral: _Stairs | None) -> list[_Cell]:
    """The cells in which stairs join two levels."""
    cells = {stairs.cell for stairs in lower.stairs or () if stairs.up}
    cells |= {stairs.cell for stairs in upper.stairs or () if stairs.up is False}
    if spiral and lower.level >= 0:
        cells.add(spiral.cell)
    return sorted(cells & lower.cells.keys() & upper.cells.keys())


def _ways_to_the_ground(floor: _Floor, spiral: _Stairs | None) -> set[_Cell]:
    """Any other stairs would only lead deeper in."""
    cells = {stairs.cell for stairs in floor.stairs or () if floor.level and stairs.up != (floor.level > 0)}
    if spiral and floor.level > 0:
        cells.add(spiral.cell)
    return cells & floor.cells.keys()


class _House:
    """Floors on one grid, each on the storey of its key."""

    def __init__(self, floors: dict[int, _Floor], entrance: _Side | None) -> None:
        cells = {storey: floor.cells for storey, floor in floors.items()}
        columns, rows = zip(*((cell.j, cell.i) for own in cells.values() for cell in own), strict=True)
        self._left, self._top = min(columns), min(rows)
        self._width = (max(columns) - self._left + 1) * _SCALE + 2 * _YARD
        self._height = (max(rows) - self._top + 1) * _SCALE + 2 * _YARD
        check_size(self._width, self._height)
        others = sum(len(own) for storey, own in cells.items() if storey) * _SCALE**2
        check_storeys(floors, self._width * self._height + others)

        self._tiles: dict[Square, Tile] = filled(self._width, self._height, {})
        self._barriers: dict[Edge, Barrier] = {}
        self._opened: set[Edge] = set()
        seen = Counter[str]()
        # The ground comes first, so that its rooms have the same names as when it is read alone.
        for storey in sorted(floors, key=lambda storey: (storey < 0, abs(storey))):
            floor = floors[storey]
            rooms = {at: index for cell, index in cells[storey].items() for at in self.squares(cell, storey)}
            kinds = [replace(GUESSED_FLOOR, room=name) for name in _names(floor.rooms, seen)]
            self._tiles |= {square: kinds[index] for square, index in rooms.items()}
            self._barriers |= walls_between(rooms, _WALL)
            for side in floor.windows or ():
                self._barriers |= dict.fromkeys(self._walls(side, storey)[:1], WINDOW)
            for door in floor.doors or ():
                self._add_door(door, storey)
        if entrance:
            self._add_door(_Door(entrance, "REGULAR"), 0)

    def squares(self, cell: _Cell, storey: int) -> list[Square]:
        x, y = (cell.j - self._left) * _SCALE + _YARD, (cell.i - self._top) * _SCALE + _YARD
        block = [(x + dx, y + dy) for dy in range(_SCALE) for dx in range(_SCALE)]
        return [square_at(x, y, storey) for x, y in block if 0 <= x < self._width and 0 <= y < self._height]

    def change(self, cell: _Cell, storey: int, **fields: bool) -> None:
        """Stairs take the first square of their cell."""
        square = self.squares(cell, storey)[0]
        self._tiles[square] = replace(self._tiles[square], **fields)

    def scene(self) -> Scene:
        building = Building(self._width, self._height, self._tiles, self._barriers)
        return Scene(building, State(open=frozenset(self._opened.intersection(self._barriers))))

    def _walls(self, side: _Side, storey: int) -> list[Edge]:
        across = [(at, beside(at)["nwes".index(side.dir)]) for at in self.squares(side.cell, storey)]
        return [edge for pair in across if (edge := edge_between(*pair)) in self._barriers]

    def _add_door(self, door: _Door, storey: int) -> None:
        kind, edges = (door.type or "DOORWAY").upper(), self._walls(door.edge, storey)
        if kind == "NULL":
            for edge in edges:
                del self._barriers[edge]
            return
        self._barriers |= dict.fromkeys(edges[:1], DOOR)
        # A doorway is a door left open, so that the rooms on its two sides stay two rooms.
        if kind == "DOORWAY":
            self._opened.update(edges[:1])


def _names(rooms: list[_Room], seen: Counter[str]) -> Iterator[str]:
    """A second bedroom is "Bedroom 2", so that it can be asked for."""
    for name in (tidy(room.name or "")[:LONGEST_NAME].strip() for room in rooms):
        seen[name] += 1
        yield f"{name} {seen[name]}" if name and seen[name] > 1 else name
