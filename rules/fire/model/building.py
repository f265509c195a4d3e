"""The part of a scene that fire does not change: floors, walls, rooms and ceilings."""

from collections.abc import Mapping
from functools import cached_property
from typing import Literal

from msgspec import Struct

from rules.fire.model.grid import Edge, Square, beside, edge_between, edges_of, reading_order, square_at
from rules.fire.model.materials import FUELS, WOODS, Fuel, Material, weakest

BarrierKind = Literal["wall", "door", "window"]


class Tile(Struct, frozen=True, omit_defaults=True):
    """One square as built.

    A `solid` square is a thick wall. A `uniform` one is of its material throughout, whatever stands round
    it. `ceiling` overrides the room's, `stairs` lead off the map, and `figures` are the GM's own for the square.
    """

    material: Material
    solid: bool = False
    outdoors: bool = False
    uniform: bool = False
    ceiling: Material | None = None
    room: str = ""
    stairs: bool = False
    figures: Fuel | None = None


class Barrier(Struct, frozen=True, omit_defaults=True):
    """A wall, door or window on the edge between two squares."""

    kind: BarrierKind
    material: Material
    figures: Fuel | None = None

    @property
    def fuel(self) -> Fuel | None:
        return self.figures or FUELS.get(self.material)


class Room(Struct, frozen=True, eq=False):
    """An indoor area bounded by walls and doors, open or shut. Its squares are in reading order."""

    name: str
    squares: tuple[Square, ...]
    ceiling: Material

    @property
    def can_collapse(self) -> bool:
        return self.ceiling in WOODS


GROUND = Tile("earth", outdoors=True)
DOOR = Barrier("door", "door")
WINDOW = Barrier("window", "glass")


class Building(Struct, frozen=True, dict=True):
    """A map. `tiles` holds every square of it."""

    width: int
    height: int
    tiles: Mapping[Square, Tile]
    barriers: Mapping[Edge, Barrier] = {}

    def fuel(self, place: Square | Edge) -> Fuel | None:
        """The figures by which a square or a barrier burns, or None if it never does."""
        if place not in self._fuels:
            barrier = self.barriers.get(place)
            self._fuels[place] = barrier.fuel if barrier else self._weakest_part(place)
        return self._fuels[place]

    @cached_property
    def room_of(self) -> dict[Square, Room]:
        found: dict[Square, Room] = {}
        for square, tile in self.tiles.items():
            if square not in found and not (tile.solid or tile.outdoors):
                room = self._room_around(square)
                found.update(dict.fromkeys(room.squares, room))
        return found

    @cached_property
    def rooms(self) -> list[Room]:
        return sorted(set(self.room_of.values()), key=lambda room: reading_order(room.squares[0]))

    @cached_property
    def obstacles(self) -> frozenset[Square | Edge]:
        """Every thick wall and barrier."""
        return frozenset(square for square, tile in self.tiles.items() if tile.solid).union(self.barriers)

    @cached_property
    def _fuels(self) -> dict[Square | Edge, Fuel | None]:
        return {}

    def _weakest_part(self, square: Square) -> Fuel | None:
        tile = self.tiles.get(square, GROUND)
        if tile.figures or tile.solid or tile.outdoors or tile.uniform or tile.material == "water":
            return tile.figures or FUELS.get(tile.material)
        barriers = filter(None, map(self.barriers.get, edges_of(square)))
        walls = [barrier.fuel for barrier in barriers if barrier.kind == "wall"]
        parts = [FUELS.get(tile.material), FUELS.get(self.room_of[square].ceiling), *walls]
        return weakest([part for part in parts if part])

    def _room_around(self, start: Square) -> Room:
        squares, seen = [start], {start}
        for square in squares:
            for other in beside(square):
                tile = self.tiles.get(other, GROUND)
                if other in seen or tile.solid or tile.outdoors:
                    continue
                if edge_between(square, other) not in self.barriers:
                    seen.add(other)
                    squares.append(other)
        squares.sort(key=reading_order)
        tiles = [self.tiles[square] for square in squares]
        return Room(next((tile.room for tile in tiles if tile.room), ""), tuple(squares), _ceiling(tiles))


def plain_room(width: int, height: int, material: Material) -> Building:
    """One room that fills the map, with every part of the same material."""
    tile = Tile(material, ceiling=material, room="room")
    return Building(width, height, {square_at(x, y): tile for y in range(height) for x in range(width)})


def _ceiling(tiles: list[Tile]) -> Material:
    # A doorstep or a GM's patch of straw does not put a wooden roof on a stone hall.
    burns = any(tile.material in FUELS and not tile.uniform for tile in tiles)
    return next((tile.ceiling for tile in tiles if tile.ceiling), "plank" if burns else "stone")
