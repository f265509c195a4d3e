"""What every reader returns, and the steps that several share."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from math import ceil
from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.store.records import Note
from rules.fire.model.building import GROUND, Barrier, Tile
from rules.fire.model.events import Summary
from rules.fire.model.grid import (
    LARGEST_MAP,
    MOST_SQUARES,
    MOST_STOREYS,
    Edge,
    Square,
    beside,
    edge_between,
    middle,
    position,
    rectangle,
    square_at,
)
from rules.fire.model.materials import FUELS, Material
from rules.fire.model.scene import Scene
from rules.refusal import Refusal

T = TypeVar("T")

GUESSED_FLOOR = Tile("dry")  # for the formats that do not say what a floor is made of
OPEN_FLOOR = Tile("dry", outdoors=True)  # the same, on a map with no building, where something must burn

# What msgspec's messages say of where JSON went wrong.
_FIELD_NAMED = re.compile(r"field `([^`]*)`")  # Object missing required field `rects`
_PATH_NAMED = re.compile(r"`\$\.?([^`]*+)`$")  # Expected `int`, got `str` - at `$.rects[0].x`
_BYTE_NAMED = re.compile(r"byte (\d+)")  # JSON is malformed: invalid character (byte 120)


class ArtBox(Struct, frozen=True):
    """Where a picture lies on a map, in squares, which need not be whole."""

    width: float
    height: float
    left: float = 0
    top: float = 0

    @property
    def map_size(self) -> tuple[int, int]:
        """The whole squares, across and down, that reach to its far corner."""
        return ceil(self.left + self.width), ceil(self.top + self.height)


class Plan(Struct, frozen=True):
    """What a fire is started from: a map that is not yet lit, or an export's scene in mid-play."""

    scene: Scene
    lit: tuple[Square, ...] = ()  # where the map itself says that the fire begins
    notes: tuple[Note, ...] = ()  # what the reader guessed or doubts, for the opening card
    art: bytes | None = None
    name: str = ""
    summary: Summary | None = None  # only an export has one
    players: dict[int, int] = {}  # the Discord user of each character, by the character's id
    indoors_guessed: bool = False  # whether the GM may say which squares are indoors
    lit_guessed: bool = False  # whether `lit` only stands in for a place that the GM may name
    art_box: ArtBox | None = None  # where its picture belongs, if that may be other than on all its squares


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
    """Every square of the ground in reading order, with its tile from `tiles`, or else `rest`."""
    squares = (square_at(x, y) for y in range(height) for x in range(width))
    return {square: tiles.get(square, rest) for square in squares}


def four_in_the_middle(squares: Collection[Square]) -> tuple[Square, ...]:
    """Two squares by two in the middle of an area, or as many of them as it has."""
    x, y = position(middle(squares))
    return tuple(
        square for square in rectangle(square_at(x, y), square_at(x + 1, y + 1)) if square in squares
    )


def walls_between(rooms: Mapping[Square, object], wall: Barrier) -> dict[Edge, Barrier]:
    """Put a wall on every edge where a room ends. `rooms` gives each square anything that tells its room apart."""
    return {
        edge_between(square, other): wall
        for square, room in rooms.items()
        for other in beside(square)
        if rooms.get(other) != room
    }


def take_connected(starts: Iterable[Square], remaining: set[Square]) -> frozenset[Square]:
    """Remove from `remaining` the squares that can be walked to from any of `starts`, and return them."""
    area = [square for square in starts if square in remaining]
    remaining.difference_update(area)
    for square in area:  # which grows as it is walked
        found = remaining.intersection(beside(square))
        remaining -= found
        area += found
    return frozenset(area)


def refloored(plan: Plan, material: Material) -> Plan:
    """The plan with every floor that can burn made of `material`. Thatch is a roof, and stays."""
    building = plan.scene.building
    floors = FUELS.keys() - {"thatch"}
    tiles = {
        square: replace(tile, material=material) if tile.material in floors and not tile.solid else tile
        for square, tile in building.tiles.items()
    }
    scene = replace(plan.scene, building=replace(building, tiles=tiles))
    notes = tuple(note for note in plan.notes if note.key not in ("floor", "open-floor"))
    return replace(plan, scene=scene, notes=notes)


def decoded(data: bytes, shape: type[T]) -> T:
    """Read JSON of a known shape, or refuse it and say where it goes wrong.

    Figures in quotes, as a spreadsheet leaves them, are read as figures.
    """
    with refusing_bad_json(data):
        return msgspec.json.decode(data, type=shape, strict=False)


@contextmanager
def refusing_bad_json(data: bytes) -> Iterator[None]:
    """Turn msgspec's errors about this data into refusals that say where it goes wrong."""
    try:
        yield
    except msgspec.ValidationError as error:
        raise Refusal("map-field", part=_part_at_fault(str(error))) from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        if "truncated" in str(error):
            raise Refusal("map-truncated") from None
        raise Refusal("map-json", line=_line_at_fault(str(error), data)) from None
    except RecursionError:
        raise Refusal("map-nested") from None


def _part_at_fault(message: str) -> str:
    """The path to the field that an error's message names, such as `rects[0].x`."""
    matches = (_PATH_NAMED.search(message), _FIELD_NAMED.search(message))
    return ".".join(match[1] for match in matches if match and match[1])


def _line_at_fault(message: str, data: bytes) -> int:
    """The number of the line that holds the byte which an error's message names; 1 if it names none."""
    byte = _BYTE_NAMED.search(message)
    return data.count(b"\n", 0, int(byte[1])) + 1 if byte else 1
