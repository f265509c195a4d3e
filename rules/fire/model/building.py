"""The part of a scene that fire does not change: floors, walls, rooms and ceilings."""

from collections.abc import Mapping
from functools import cached_property
from statistics import mode
from typing import Literal, get_args

from msgspec import Struct

from rules.fire.model.grid import (
    STOREY_MARK,
    Edge,
    Square,
    beside,
    block_round,
    edges_of,
    on_storey,
    reading_order,
    sides_of,
    square_at,
    storey_of,
)
from rules.fire.model.materials import FUELS, WOODS, Fuel, Material, weakest
from rules.fire.model.memo import OnDemand, once_per_building
from rules.refusal import Refusal

BarrierKind = Literal["wall", "door", "window"]

LONGEST_ROOM = 1000
PLAIN_ROOM = "room"  # the name of the one room of a plain scene
NAMELESS_ROOMS = ("", PLAIN_ROOM)


class Tile(Struct, frozen=True, omit_defaults=True):
    """One square as built."""

    material: Material
    solid: bool = False  # a thick wall
    outdoors: bool = False
    uniform: bool = False  # of its material throughout, whatever walls and ceiling stand round it
    ceiling: Material | None = None  # in place of the one that its room would have
    room: str = ""  # the name of its room, or of its patch of ground
    stairs: bool = False  # that lead off the map
    figures: Fuel | None = None  # the GM's own, in place of the material's
    up: bool = False  # a flight of stairs to the square straight above

    @property
    def floor_burns(self) -> bool:
        """Whether the square itself can burn, leaving its walls and ceiling aside."""
        return self.material in FUELS or self.figures is not None


class Barrier(Struct, frozen=True, omit_defaults=True):
    """A wall, door or window on the edge between two squares."""

    kind: BarrierKind
    material: Material
    figures: Fuel | None = None  # the GM's own, in place of the material's

    @property
    def fuel(self) -> Fuel | None:
        """The figures by which it burns, or None if it never does."""
        return self.figures or FUELS.get(self.material)


class Room(Struct, frozen=True, eq=False):
    """An indoor area bounded by walls and doors, open or shut. Its squares are in reading order."""

    name: str
    squares: tuple[Square, ...]
    ceiling: Material
    can_collapse: bool


class Patch(Struct, frozen=True, eq=False):
    """All the open ground of one name, such as a yard. Its squares are in reading order."""

    name: str
    squares: tuple[Square, ...]


class House(Struct, frozen=True, eq=False):
    """What the rules call a building: rooms that adjoin, with their thick walls and their roof."""

    squares: list[Square]


GROUND = Tile("earth", outdoors=True)
ROCK = Tile("stone", solid=True)
DOOR = Barrier("door", "door")
WINDOW = Barrier("window", "glass")


class Building(Struct, frozen=True):
    """A map. `tiles` holds every square of the ground, and of other storeys only those that exist."""

    width: int
    height: int
    tiles: Mapping[Square, Tile]
    barriers: Mapping[Edge, Barrier] = {}

    def fuel(self, place: Square | Edge) -> Fuel | None:
        """The figures by which a square or a barrier burns, or None if it never does."""
        return survey_of(self).fuels[place]

    def is_water(self, square: Square) -> bool:
        """Whether a place is deep water."""
        return self.tiles.get(square, GROUND).material == "water"

    def has_edge(self, edge: Edge) -> bool:
        """Whether this is an edge of one of its squares."""
        return any(side in self.tiles and edge in edges_of(side) for side in sides_of(edge))

    @property
    def storeys(self) -> list[int]:
        """The numbers of its storeys, from the lowest. The ground is 0."""
        return survey_of(self).storeys

    def above(self, square: Square) -> Square | None:
        """The square straight above, or None if there is only air."""
        return survey_of(self).above.get(square)

    def below(self, square: Square) -> Square | None:
        """The square straight below, or None if there is only air or earth."""
        return survey_of(self).below.get(square)

    @property
    def room_of(self) -> dict[Square, Room]:
        """The room of each indoor square."""
        return survey_of(self).room_of

    @property
    def rooms(self) -> list[Room]:
        """Every room, in reading order."""
        return survey_of(self).rooms

    @property
    def patches(self) -> list[Patch]:
        """Every named patch of open ground."""
        return survey_of(self).patches

    @property
    def named_places(self) -> list[Room | Patch]:
        """Every room that has a name or a number, and then every patch."""
        return [*(room for room in self.rooms if room.name), *self.patches]

    @property
    def place_names(self) -> tuple[str, ...]:
        """The names of the `named_places`, each once."""
        return tuple(dict.fromkeys(place.name for place in self.named_places))

    def patch_at(self, square: Square) -> str:
        """The name of the patch of open ground that a square is in, if any."""
        return _patch_name(self.tiles.get(square, GROUND))

    def name_at(self, square: Square) -> str:
        """The name of the room or the patch that a square is in. It is empty if there is none."""
        room = self.room_of.get(square)
        if room is None:
            return self.patch_at(square)
        return "" if room.name in NAMELESS_ROOMS else room.name

    @property
    def obstacles(self) -> frozenset[Square | Edge]:
        """Every thick wall and barrier."""
        return survey_of(self).obstacles


class Survey:
    """What follows from a building's tiles and barriers, each part worked out when it is first needed."""

    def __init__(self, building: Building) -> None:
        self._tiles = building.tiles
        self._barriers = building.barriers
        self.fuels = OnDemand(self._fuel)
        flat = len(self._tiles) == building.width * building.height
        self._off_the_ground = [] if flat else [square for square in self._tiles if STOREY_MARK in square]
        self.storeys = sorted({0, *map(storey_of, self._off_the_ground)})

    @cached_property
    def below(self) -> dict[Square, Square]:
        """The square straight below each that has one."""
        if not self._off_the_ground:
            return {}
        pairs = ((square, on_storey(square, storey_of(square) - 1)) for square in self._tiles)
        return {upper: lower for upper, lower in pairs if lower in self._tiles}

    @cached_property
    def above(self) -> dict[Square, Square]:
        """The square straight above each that has one."""
        return {lower: upper for upper, lower in self.below.items()}

    @cached_property
    def floors(self) -> frozenset[Square]:
        """The squares that have somewhere beneath them, and a floor that can burn."""
        raised = {*self.below, *(square for square in self._off_the_ground if storey_of(square) > 0)}
        return frozenset(square for square in raised if self._tiles[square].floor_burns)

    @cached_property
    def on_walls(self) -> frozenset[Square]:
        """The squares that rest on a thick wall."""
        return frozenset(upper for upper, lower in self.below.items() if self._tiles[lower].solid)

    @cached_property
    def flights(self) -> dict[Square, Square]:
        """The foot of each flight of stairs, and its head."""
        return {foot: head for foot, head in self.above.items() if self._tiles[foot].up}

    @cached_property
    def house_of(self) -> dict[Square, House]:
        """The house of each indoor square, and of the thick walls and the roof that belong to it."""
        houses: dict[Square, House] = {}
        for start in self.room_of:
            if start not in houses:
                self._add_house_around(start, houses)
        # What is left may belong to a house that it is next to. Lower storeys come first, for roofs to rest on.
        for square in sorted(self._tiles.keys() - houses.keys(), key=reading_order):
            storey = storey_of(square)
            if storey > 0:  # a roof, its eaves, or a corner upstairs
                hosts = [under for under in block_round(on_storey(square, storey - 1)) if under in houses]
            elif self._tiles[square].solid:  # a corner, which touches its room only diagonally
                hosts = [near for near in block_round(square) if near in self.room_of]
            else:
                continue
            if hosts:
                house = houses[square] = houses[hosts[0]]
                house.squares.append(square)
        return houses

    @cached_property
    def room_of(self) -> dict[Square, Room]:
        """The room of each indoor square."""
        unplaced = {square for square, tile in self._tiles.items() if not (tile.solid or tile.outdoors)}
        rooms: dict[Square, Room] = {}
        while unplaced:
            room = self._room_made_of(self._take_room_around(unplaced.pop(), unplaced))
            rooms.update(dict.fromkeys(room.squares, room))
        # Put back in the order of the tiles, since a set's order changes from one run to the next.
        return {square: rooms[square] for square in self._tiles if square in rooms}

    @cached_property
    def rooms(self) -> list[Room]:
        """Every room, in reading order."""
        return sorted(set(self.room_of.values()), key=lambda room: reading_order(room.squares[0]))

    @cached_property
    def patches(self) -> list[Patch]:
        """Every named patch of open ground."""
        squares_by_name: dict[str, list[Square]] = {}
        for square, tile in self._tiles.items():
            if name := _patch_name(tile):
                squares_by_name.setdefault(name, []).append(square)
        return [
            Patch(name, tuple(sorted(squares, key=reading_order)))
            for name, squares in squares_by_name.items()
        ]

    @cached_property
    def obstacles(self) -> frozenset[Square | Edge]:
        """Every thick wall and barrier."""
        return frozenset([square for square, tile in self._tiles.items() if tile.solid]).union(self._barriers)

    @cached_property
    def _parted(self) -> set[tuple[Square, Square]]:
        """The pairs of squares with a barrier between them, both ways round."""
        pairs = set(map(sides_of, self._barriers))
        return pairs | {(other, one) for one, other in pairs}

    def _fuel(self, place: Square | Edge) -> Fuel | None:
        """The figures by which a place burns. A square of a room has the weakest of its floor, ceiling and walls."""
        if barrier := self._barriers.get(place):
            return barrier.fuel
        tile = self._tiles.get(place, GROUND)
        if tile.figures or tile.solid or tile.outdoors or tile.uniform or tile.material == "water":
            return tile.figures or FUELS.get(tile.material)
        barriers = filter(None, map(self._barriers.get, edges_of(place))) if self._barriers else ()
        walls = [barrier.fuel for barrier in barriers if barrier.kind == "wall"]
        overhead = self.above.get(place)
        ceiling = self._tiles[overhead].material if overhead else self.room_of[place].ceiling
        parts = [FUELS.get(tile.material), FUELS.get(ceiling), *walls]
        return weakest([part for part in parts if part])

    def _add_house_around(self, start: Square, houses: dict[Square, House]) -> None:
        """Enter in `houses` a new one, of all the rooms that adjoin this square's and of their thick walls.

        It goes from a thick wall only into a room. So a wall joins the rooms on its two sides, but a garden wall
        does not join two houses.
        """
        house = houses[start] = House([start])
        tiles = self._tiles
        indoors = self.room_of
        for square in house.squares:  # which grow as they are walked
            for other in (*beside(square), self.above.get(square, ""), self.below.get(square, "")):
                if other in houses or other not in tiles:
                    continue
                if other in indoors or (square in indoors and tiles[other].solid):
                    houses[other] = house
                    house.squares.append(other)

    def _take_room_around(self, start: Square, unplaced: set[Square]) -> list[Square]:
        """The squares, in reading order, that no barrier parts from `start`. They are removed from `unplaced`."""
        squares = [start]
        parted = self._parted
        for square in squares:  # which grow as they are walked
            for other in beside(square):
                if other in unplaced and (square, other) not in parted:
                    unplaced.remove(other)
                    squares.append(other)
        return sorted(squares, key=reading_order)

    def _room_made_of(self, squares: list[Square]) -> Room:
        """The room that these squares make. Wholly under another storey, its ceiling is the floor above."""
        tiles = [self._tiles[square] for square in squares]
        # Where two rooms have become one, a name outranks a number.
        name = min((tile.room for tile in tiles if tile.room), key=is_numbered, default="")
        overhead = [self._tiles[self.above[square]] for square in squares if square in self.above]
        burnable_overhead = [tile.material for tile in overhead if tile.floor_burns]
        if len(overhead) < len(squares):
            ceiling = _own_ceiling(tiles)
        elif burnable_overhead:
            ceiling = mode(burnable_overhead)
        else:
            ceiling = overhead[0].material
        return Room(name, tuple(squares), ceiling, can_collapse=bool(burnable_overhead) or ceiling in WOODS)


survey_of = once_per_building(Survey)


def is_numbered(name: str) -> bool:
    """Whether a room goes by a number, such as "3"."""
    return name.isascii() and name.isdigit()


def check_material(material: Material) -> None:
    """Refuse what is not the name of a material."""
    if material not in get_args(Material):
        raise Refusal("not-a-material", text=str(material), materials=", ".join(get_args(Material)))


def plain_room(width: int, height: int, material: Material) -> Building:
    """One room that fills the map, with every part of the same material.

    `width` and `height` are in squares. `material` is such as "straw", "dry", "plank", "timber" or "stone".

    Refuses a side that is not a whole number from 1 to 1,000 (`room-size`), and an unknown material
    (`not-a-material`).
    """
    if not all(isinstance(side, int) and 1 <= side <= LONGEST_ROOM for side in (width, height)):
        raise Refusal("room-size", text=f"{width}×{height}", limit=LONGEST_ROOM)
    check_material(material)
    tile = Tile(material, ceiling=material, room=PLAIN_ROOM)
    return Building(width, height, {square_at(x, y): tile for y in range(height) for x in range(width)})


def _patch_name(tile: Tile) -> str:
    """The name of a square of open ground; empty for any other."""
    return tile.room if tile.outdoors and not tile.solid and tile.room not in NAMELESS_ROOMS else ""


def _own_ceiling(tiles: list[Tile]) -> Material:
    """The ceiling that a room's tiles name; or else planks over a floor that burns, and stone over any other."""
    # A doorstep or a GM's patch of straw does not put a wooden roof on a stone hall.
    burns = any(tile.material in FUELS and not tile.uniform for tile in tiles)
    return next((tile.ceiling for tile in tiles if tile.ceiling), "plank" if burns else "stone")
