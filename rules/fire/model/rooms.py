"""What the places of a building are called: by the GM's names, or else by numbers."""

from collections.abc import Collection, Iterable, Mapping, Set

from msgspec.structs import replace

from rules.budget import spend
from rules.fire.model.building import NAMELESS_ROOMS, Building, Room, is_numbered
from rules.fire.model.grid import Square

_MOST_NUMBERED = 99


def proper_rooms(building: Building) -> list[Room]:
    """The rooms that are worth going to by name. A nameless doorway or pond is none, nor is a map's only room."""
    return _proper_among(building, building.rooms)


def squares_named_with(building: Building, squares: Collection[Square]) -> list[Square]:
    """All that a name given to these squares covers: the rooms that they touch, or the open ground among them.

    A rectangle with both means the ground, unless it lies mostly in one room.
    """
    indoors = [square for square in squares if square in building.room_of]
    ground = [
        square for square in squares if building.tiles[square].outdoors and not building.tiles[square].solid
    ]
    touched = list(dict.fromkeys(building.room_of[square] for square in indoors))
    rooms = [room for room in touched if len(room.squares) > 1] or touched  # rather than their doorways
    if ground and (len(rooms) != 1 or len(ground) > len(indoors)):
        return ground
    return [square for room in rooms for square in room.squares]


def with_names(building: Building, names: Mapping[Square, str]) -> Building:
    """The building with these squares so named."""
    renamed = {square: replace(building.tiles[square], room=name) for square, name in names.items()}
    return replace(building, tiles={**building.tiles, **renamed}) if renamed else building


def with_numbers(building: Building, secret: Iterable[Set[Square]]) -> Building:
    """The building with a number for each proper room that has neither a name nor a number of its own.

    A room keeps its number as walls come and go. The `secret` ones get none, or the gap would tell of them.
    """
    spend(5 * len(building.tiles))
    secret_squares = set[Square]().union(*secret)
    rooms = _proper_among(
        building, [room for room in building.rooms if secret_squares.isdisjoint(room.squares)]
    )
    taken: set[str] = set()
    wanting = []
    for room in rooms:
        if room.name in NAMELESS_ROOMS or room.name in taken:
            wanting.append(room)
        elif is_numbered(room.name):
            taken.add(room.name)
    free = (number for number in map(str, range(1, _MOST_NUMBERED + 1)) if number not in taken)
    numbers = {square: number for room, number in zip(wanting, free, strict=False) for square in room.squares}
    return with_names(building, numbers)


def _proper_among(building: Building, rooms: list[Room]) -> list[Room]:
    def is_worth_a_number(room: Room) -> bool:
        has_floor = not all(map(building.is_water, room.squares))
        return len(rooms) > 1 and len(room.squares) > 1 and has_floor

    return [room for room in rooms if room.name not in NAMELESS_ROOMS or is_worth_a_number(room)]
