"""Text maps: one character a square."""

import csv
import re
import textwrap

from bot.maps.plan import Note, Plan, check_size, filled
from rules.fire.building import DOOR, GROUND, Building, Tile
from rules.fire.grid import LARGEST_MAP, Edge, Square, beside, edge_between, square_at
from rules.fire.scene import Object, Scene, State
from rules.refusal import Refusal

LEGEND = {
    "#": Tile("stone", solid=True),
    "=": Tile("timber", solid=True),
    "+": Tile("plank", uniform=True),
    ".": Tile("plank"),
    "d": Tile("dry"),
    "s": Tile("straw"),
    "o": Tile("oil"),
    "f": Tile("plank"),
    ":": Tile("stone"),
    "~": Tile("water"),
    "x": Tile("straw"),
    " ": GROUND,
}
_LONGEST_TEXT = 200_000
_TYPED = str.maketrans({"…": "...", "о": "o", "х": "x", "О": "o", "Х": "x", "\xa0": " ", "\u202f": " "})
_UNSEEN = re.compile("[\ufeff\u200b-\u200f\x1a]")


def read_text(text: str) -> Plan:
    if len(text) > _LONGEST_TEXT:
        raise Refusal("map-too-detailed")
    lines = [
        (number, line)
        for number, line in enumerate(_UNSEEN.sub("", text).splitlines(), 1)
        if line.strip() and not line.lstrip().startswith("```")
    ]
    notes: list[Note] = []
    while len(lines) > 1 and _is_title(lines[0][1]):
        notes = [*notes[:2], Note("title", {"text": lines.pop(0)[1].strip()})]
    if len(lines) > LARGEST_MAP:
        check_size(max(len(line) for _, line in lines), len(lines))
    rows = _rows([line.translate(_TYPED) for _, line in lines])
    for (number, _), row in zip(lines, rows, strict=True):
        for column, cell in enumerate(row, 1):
            if cell.lower() not in LEGEND:
                raise Refusal("map-character", text=cell, row=number, column=column)
    return plan_of(["".join(row).lower().rstrip() for row in rows], tuple(notes))


def plan_of(rows: list[str], notes: tuple[Note, ...] = ()) -> Plan:
    """Clean rows of the legend's characters."""
    width, height = max(map(len, rows), default=0), len(rows)
    check_size(width, height)
    signs = {square_at(x, y): sign for y, row in enumerate(rows) for x, sign in enumerate(row)}
    tiles = filled(width, height, {square: LEGEND[sign] for square, sign in signs.items()})
    doors = {_doorway(square, signs): DOOR for square, sign in signs.items() if sign == "+"}
    furniture = {square: (Object("furniture"),) for square, sign in signs.items() if sign == "f"}
    lit = tuple(square for square, sign in signs.items() if sign == "x")
    return Plan(Scene(Building(width, height, tiles, doors), State(objects=furniture)), lit, notes)


def _is_title(line: str) -> bool:
    """Mostly words. A row of the map with a slip in it is mostly the legend's signs, and is refused."""
    signs = [sign for sign in line.translate(_TYPED).lower() if sign not in ' \t,;"#=']
    strange = [sign for sign in signs if sign not in LEGEND]
    return len(set(strange)) >= 2 and len(strange) * 5 >= len(signs) * 2


def _rows(lines: list[str]) -> list[list[str]]:
    for separator in ";,\t":
        # A tab may also be an indent or a trailing slip, which does not stand between two squares.
        if sum(separator in line.strip() for line in lines) * 2 > len(lines):
            cells = csv.reader(lines, delimiter=separator, skipinitialspace=True)
            try:
                return [[cell.strip() or " " for cell in row] for row in cells]
            except csv.Error:
                raise Refusal("map-binary") from None
    lines = textwrap.dedent("\n".join(line.rstrip().expandtabs() for line in lines)).split("\n")[: len(lines)]
    spaced = not any(line[1::2].strip() for line in lines)
    return [list(line[::2] if spaced else line) for line in lines]


def _doorway(square: Square, signs: dict[Square, str]) -> Edge:
    """The edge across the way through a door's square; the outer one, if it leads outdoors."""
    north, west, east, south = beside(square)

    def walled(*squares: Square) -> int:
        return sum({"#": 3, "=": 3, "+": 2, " ": 1}.get(signs.get(other, " "), 0) for other in squares)

    near, far = (north, south) if walled(west, east) >= walled(north, south) else (west, east)
    return edge_between(square, near if signs.get(near, " ") == " " else far)
