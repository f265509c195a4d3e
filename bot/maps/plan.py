"""What every reader returns, and the steps that several share."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.store.records import Note
from rules.fire import (
    FUELS,
    GROUND,
    LARGEST_MAP,
    MOST_SQUARES,
    MOST_STOREYS,
    Barrier,
    Building,
    Edge,
    Material,
    Scene,
    Square,
    Summary,
    Tile,
    beside,
    edge_between,
    square_at,
)
from rules.refusal import Refusal

T = TypeVar("T")

GUESSED_FLOOR = Tile("dry")


class Plan(Struct, frozen=True):
    """A scene before the GM lights it, or an export's, with its summary and players. `lit` is the map's choice."""

    scene: Scene
    lit: tuple[Square, ...] = ()
    notes: tuple[Note, ...] = ()
    art: bytes | None = None
    name: str = ""
    summary: Summary | None = None
    players: dict[int, int] = {}
    indoors_guessed: bool = False


def check_size(width: int, height: int) -> None:
    """Refuse a map that is empty or too large."""
    if width < 1 or height < 1:
        raise Refusal("map-empty")
    if width > LARGEST_MAP or height > LARGEST_MAP:
        raise Refusal("map-too-big", width=width, height=height, limit=LARGEST_MAP)


def check_storeys(levels: Collection[int], squares: int) -> None:
    """Refuse too many storeys or squares, and storeys that do not stand one on another."""
    if len(levels) > MOST_STOREYS:
        raise Refusal("map-storeys", count=len(levels), limit=MOST_STOREYS)
    if squares > MOST_SQUARES:
        raise Refusal("map-squares", count=squares, limit=MOST_SQUARES)
    for level in range(min(0, *levels), max(0, *levels) + 1):
        if level not in levels:
            raise Refusal("map-storey-missing", floor=level)


def filled(width: int, height: int, tiles: Mapping[Square, Tile], rest: Tile = GROUND) -> dict[Square, Tile]:
    """Every square of the ground, in reading order."""
    squares = (square_at(x, y) for y in range(height) for x in range(width))
    return {square: tiles.get(square, rest) for square in squares}


def walls_between(rooms: Mapping[Square, object], wall: Barrier) -> dict[Edge, Barrier]:
    """A wall wherever a room meets another room, or none."""
    return {
        edge_between(square, other): wall
        for square, room in rooms.items()
        for other in beside(square)
        if rooms.get(other) != room
    }


def take_connected(starts: Iterable[Square], remaining: set[Square]) -> frozenset[Square]:
    """The squares of `remaining` that can be walked to from any of `starts`. They are removed from it."""
    area = [square for square in starts if square in remaining]
    remaining.difference_update(area)
    for square in area:
        found = remaining.intersection(beside(square))
        remaining -= found
        area += found
    return frozenset(area)


def refloored(plan: Plan, material: Material) -> Plan:
    """The plan with every floor that can burn made of `material`. Thatch is a roof, and stays."""
    building, floors = plan.scene.building, FUELS.keys() - {"thatch"}
    tiles = {
        square: replace(tile, material=material) if tile.material in floors and not tile.solid else tile
        for square, tile in building.tiles.items()
    }
    scene = replace(plan.scene, building=Building(building.width, building.height, tiles, building.barriers))
    notes = tuple(note for note in plan.notes if note.key != "floor")
    return replace(plan, scene=scene, notes=notes)


def decoded(data: bytes, shape: type[T]) -> T:
    """JSON of a known shape. Figures in quotes, as a spreadsheet leaves them, are figures."""
    try:
        return msgspec.json.decode(data, type=shape, strict=False)
    except msgspec.ValidationError as error:
        field, path = re.search(r"field `([^`]*)`", str(error)), re.search(r"`\$\.?([^`]*+)`$", str(error))
        raise Refusal(
            "map-field", part=".".join(found[1] for found in (path, field) if found and found[1])
        ) from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        if "truncated" in str(error):
            raise Refusal("map-truncated") from None
        byte = re.search(r"byte (\d+)", str(error))
        raise Refusal("map-json", line=data.count(b"\n", 0, int(byte[1]) if byte else 0) + 1) from None
    except RecursionError:
        raise Refusal("map-nested") from None
