"""Houses from Watabou's Dwellings generator."""

from collections import Counter
from itertools import pairwise
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.maps.plan import GUESSED_FLOOR, Plan, check_size, check_storeys, decoded, filled, walls_between
from bot.parsing.text import tidy
from bot.store.records import Note
from rules.fire.model.building import DOOR, WINDOW, Barrier, Building, Tile
from rules.fire.model.grid import MOST_STOREYS, Edge, Square, beside, edge_between, square_at
from rules.fire.model.scene import Scene, State
from rules.names import LONGEST_NAME
from rules.refusal import Refusal

_WALL = Barrier("wall", "timber")
_SCALE = 2  # squares along a cell: the file has no scale, and a house is only a few cells across
_YARD = 1  # squares of open ground round the house
_DIRECTIONS = "nwes"  # in the order of `beside`
_MOST_LEVELS_LISTED = 2 * MOST_STOREYS  # on a card

_Index = Annotated[int, Meta(ge=-10_000, le=10_000)]


class _Cell(Struct, frozen=True, order=True):
    i: _Index  # its row
    j: _Index  # its column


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


class _DwellingFile(Struct):
    floors: list[_Floor]
    exit: _Side | None = None
    spiral: _Stairs | None = None  # one stair through every level from the ground up


def read_dwelling(data: bytes, level: int | None) -> Plan:
    """The house in the JSON of Watabou's Dwellings, or one `level` of it laid on the ground."""
    file = decoded(data, _DwellingFile)
    # Reversed, so that of two floors on one level the first is kept.
    floors = {floor.level: floor for floor in reversed(file.floors) if floor.cells}
    if not floors:
        raise Refusal("map-empty")
    wanted = level or 0
    if wanted not in floors:
        raise Refusal("map-floor", floor=wanted, floors=_levels_listed(floors))
    return _whole_house(file, floors) if level is None else _one_floor(file, floors, level)


def _levels_listed(floors: dict[int, _Floor]) -> str:
    return ", ".join(map(str, sorted(floors)[:_MOST_LEVELS_LISTED]))


def _whole_house(file: _DwellingFile, floors: dict[int, _Floor]) -> Plan:
    """Every floor on its own storey. Two that no stairs join get a ladder."""
    if len({floor.level for floor in file.floors}) < len(file.floors):
        raise Refusal("map-field", part="floors.level")
    house = _House(floors, file.exit)
    notes = [Note("floor")]
    for lower, upper in pairwise(sorted(floors)):
        flights = _flights(floors[lower], floors[upper], file.spiral)
        shared = floors[lower].cells.keys() & floors[upper].cells.keys()
        if shared and not flights:
            ladder = min(shared)
            flights = [ladder]
            notes.append(Note("ladder", {"at": house.squares(ladder, storey=0)[0], "floor": lower}))
        for cell in flights:
            house.add_stairs(cell, storey=lower, up=True)
    notes.append(Note("whole-dwelling", {"floors": _levels_listed(floors)}))
    return Plan(house.scene(), notes=tuple(notes))


def _one_floor(file: _DwellingFile, floors: dict[int, _Floor], level: int) -> Plan:
    """One floor laid on the ground. Its stairs towards the real ground lead off the map."""
    house = _House({0: floors[level]}, entrance=file.exit if level == 0 else None)
    for cell in _ways_to_the_ground(floors[level], file.spiral):
        house.add_stairs(cell, storey=0, up=False)
    notes = (Note("floor"), Note("dwelling", {"floor": level, "floors": _levels_listed(floors)}))
    return Plan(house.scene(), notes=notes)


def _flights(lower: _Floor, upper: _Floor, spiral: _Stairs | None) -> list[_Cell]:
    """The cells in which stairs join two levels."""
    cells = {stairs.cell for stairs in lower.stairs or () if stairs.up}
    cells |= {stairs.cell for stairs in upper.stairs or () if stairs.up is False}
    if spiral and lower.level >= 0:
        cells.add(spiral.cell)
    return sorted(cells & lower.cells.keys() & upper.cells.keys())


def _ways_to_the_ground(floor: _Floor, spiral: _Stairs | None) -> set[_Cell]:
    """The cells whose stairs may lead down from upstairs, or up from a cellar. Others only lead deeper in."""
    if floor.level == 0:
        return set()
    upstairs = floor.level > 0
    cells = {stairs.cell for stairs in floor.stairs or () if stairs.up != upstairs}
    if spiral and upstairs:
        cells.add(spiral.cell)
    return cells & floor.cells.keys()


class _House:
    """A building while it is put together from the file's floors, all on one grid."""

    def __init__(self, floors: dict[int, _Floor], entrance: _Side | None) -> None:
        """`floors` are keyed by the storey that each is to be."""
        cells = [cell for floor in floors.values() for cell in floor.cells]
        self._left = min(cell.j for cell in cells)
        self._top = min(cell.i for cell in cells)
        self._width = (max(cell.j for cell in cells) - self._left + 1) * _SCALE + 2 * _YARD
        self._height = (max(cell.i for cell in cells) - self._top + 1) * _SCALE + 2 * _YARD
        check_size(self._width, self._height)
        cells_off_the_ground = sum(len(floor.cells) for storey, floor in floors.items() if storey != 0)
        check_storeys(floors, squares=self._width * self._height + cells_off_the_ground * _SCALE**2)

        self._tiles: dict[Square, Tile] = filled(self._width, self._height, {})
        self._barriers: dict[Edge, Barrier] = {}
        self._opened: set[Edge] = set()
        self._uses_of_name = Counter[str]()
        # The ground comes first, so that its rooms have the same names as when it is read alone. Cellars come last.
        for storey in sorted(floors, key=lambda storey: (storey < 0, abs(storey))):
            self._add_floor(floors[storey], storey)
        if entrance:
            self._add_door(_Door(entrance, "REGULAR"), storey=0)

    def squares(self, cell: _Cell, storey: int) -> list[Square]:
        """The squares that a cell becomes, in reading order, as far as they are on the map."""
        left = (cell.j - self._left) * _SCALE + _YARD
        top = (cell.i - self._top) * _SCALE + _YARD
        return [
            square_at(x, y, storey)
            for y in range(top, top + _SCALE)
            for x in range(left, left + _SCALE)
            if 0 <= x < self._width and 0 <= y < self._height
        ]

    def add_stairs(self, cell: _Cell, *, storey: int, up: bool) -> None:
        """Put stairs in a cell's first square. They lead `up` to the next storey, or else off the map."""
        square = self.squares(cell, storey)[0]
        tile = self._tiles[square]
        self._tiles[square] = replace(tile, up=True) if up else replace(tile, stairs=True)

    def scene(self) -> Scene:
        """The house as it now stands, with its doorways open."""
        building = Building(self._width, self._height, self._tiles, self._barriers)
        return Scene(building, State(open=frozenset(self._opened.intersection(self._barriers))))

    def _add_floor(self, floor: _Floor, storey: int) -> None:
        room_at = {
            square: room for cell, room in floor.cells.items() for square in self.squares(cell, storey)
        }
        tile_of_room = [replace(GUESSED_FLOOR, room=self._new_name(room)) for room in floor.rooms]
        self._tiles |= {square: tile_of_room[room] for square, room in room_at.items()}
        self._barriers |= walls_between(room_at, _WALL)
        for side in floor.windows or ():
            if walls := self._walls_along(side, storey):
                self._barriers[walls[0]] = WINDOW
        for door in floor.doors or ():
            self._add_door(door, storey)

    def _new_name(self, room: _Room) -> str:
        """A room's name, numbered if it is taken: a second bedroom is "Bedroom 2", so that it can be asked for."""
        name = tidy(room.name or "")[:LONGEST_NAME].strip()
        self._uses_of_name[name] += 1
        uses = self._uses_of_name[name]
        return f"{name} {uses}" if name and uses > 1 else name

    def _walls_along(self, side: _Side, storey: int) -> list[Edge]:
        """The edges on one side of a cell where something stands."""
        direction = _DIRECTIONS.index(side.dir)
        edges = (
            edge_between(square, beside(square)[direction]) for square in self.squares(side.cell, storey)
        )
        return [edge for edge in edges if edge in self._barriers]

    def _add_door(self, door: _Door, storey: int) -> None:
        """Hang a door on the first edge of a cell's wall. One of type `NULL` takes that whole wall away."""
        kind = (door.type or "DOORWAY").upper()
        walls = self._walls_along(door.edge, storey)
        if kind == "NULL":
            for edge in walls:
                del self._barriers[edge]
        elif walls:
            self._barriers[walls[0]] = DOOR
            # A doorway is a door left open, so that the rooms on its two sides stay two rooms.
            if kind == "DOORWAY":
                self._opened.add(walls[0])
