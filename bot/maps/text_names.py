"""The lines under a text map that name its rooms, such as `Office: B7 upstairs`."""

import re
from collections.abc import Mapping

from bot.maps.plan import check_size
from bot.maps.text_lines import Line
from bot.parsing.names import read_room_name
from bot.parsing.squares import rectangles_in, squares_in
from bot.parsing.text import listed
from rules.fire.model.building import Building
from rules.fire.model.grid import Square, position
from rules.fire.model.rooms import squares_named_with, with_names
from rules.fire.model.scene import Scene
from rules.refusal import Refusal

_MOST_NAMES = 100
_MOST_SQUARES_NAMED = 100_000  # by all the lines together, since each can name the whole map
_ROUND_THE_PARTS = ' \t,;"*•-'  # what a spreadsheet or a list puts there
# The `B7` of a place. A row of the map may have a colon, but never a digit after one.
_SQUARE = re.compile(r"[^\W\d_] ?\d")


def names_a_room(line: Line) -> bool:
    """Whether a line under a grid gives a name and a place, and so is not one of its rows."""
    _, _, place = line.text.partition(":")
    return bool(_SQUARE.search(place)) and not line.heading


def with_room_for_patches(ground: list[str], lines: list[Line]) -> list[str]:
    """The ground's rows, with open ground added as far as a line such as `Yard: K1:P6` reaches.

    Spaces at the end of a row are easily lost, so a yard to the east or south cannot simply be drawn.
    """
    places = (line.text.partition(":")[2] for line in lines[:_MOST_NAMES])
    corners = [position(corner) for place in places for pair in rectangles_in(place) for corner in pair]
    if not ground or not corners:
        return ground
    width = max(x for x, _ in corners) + 1
    height = max(y for _, y in corners) + 1
    check_size(width, height)
    return [ground[0].ljust(width), *ground[1:], *[""] * (height - len(ground))]


def with_rooms_named(building: Building, lines: list[Line], storey_from: Mapping[int, int]) -> Building:
    """The building with the names that these lines give. `storey_from` has each storey by the line where it begins.

    A bare square is on the ground. But where the names stand between the grids, it is in the grid above its line.
    """
    if len(lines) > _MOST_NAMES:
        raise Refusal("map-too-detailed")
    between_grids = any(line.number < max(storey_from) for line in lines)
    names: dict[Square, str] = {}
    squares_named = 0
    for line in lines:
        grid_above = max(start for start in storey_from if start < line.number)
        name, squares = _read(line, building, storey_from[grid_above] if between_grids else 0)
        covered = squares_named_with(building, squares)
        if not covered:
            raise Refusal("map-name-in-wall", text=line.text, row=line.number)
        if other := next((names[at] for at in covered if names.get(at, name) != name), None):
            raise Refusal("map-named-twice", text=line.text, row=line.number, name=other)
        names |= dict.fromkeys(covered, name)
        squares_named += len(squares) + len(covered)
        if squares_named > _MOST_SQUARES_NAMED:
            raise Refusal("map-too-detailed")
    return with_names(building, names)


def _read(line: Line, building: Building, storey: int) -> tuple[str, list[Square]]:
    """Read a line's name, and its squares."""
    name, place = (part.strip(_ROUND_THE_PARTS) for part in line.text.split(":", 1))
    entries = listed(place.replace('"', "").rstrip("."))
    areas = [squares_in(entry, building, storey) for entry in entries[:_MOST_NAMES]]
    if not all(areas) or len(entries) > _MOST_NAMES:
        raise Refusal("map-name-line", text=line.text, row=line.number)
    squares = [square for area in areas for square in area or ()]
    return read_room_name(name, Scene(building)), squares
