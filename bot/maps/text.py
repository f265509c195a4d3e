"""Text maps: one character a square."""

import csv
import re
import textwrap

from msgspec.structs import replace

from bot.maps.plan import Plan, check_size, filled
from bot.parsing.text import tidy
from bot.store.records import Note
from rules.fire import (
    DOOR,
    GROUND,
    LARGEST_MAP,
    Building,
    Edge,
    Object,
    Scene,
    Square,
    State,
    Tile,
    beside,
    edge_between,
    square_at,
)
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
_COLUMN_LETTERS = re.compile(r"A\W*B\W*C", re.IGNORECASE)
# A joiner stays before a symbol, where it holds an emoji together.
_UNSEEN = re.compile("[\ufeff\u200b\u200c\u200e\u200f\x1a]|\u200d(?![\u2190-\u2bff\U0001f000-\U0001faff])")


def read_text(text: str) -> Plan:
    """A plan from a map drawn in characters. Refuses signs that are not in the legend."""
    if len(text) > _LONGEST_TEXT:
        raise Refusal("map-too-detailed")
    numbered = enumerate(_UNSEEN.sub("", text).splitlines(), 1)
    # A row of spaces is a row of outdoors, but an empty line is only an empty line.
    lines = [(n, line) for n, line in numbered if (line.strip() or "   " in line) and "```" not in line]
    titles = []
    for number, line in lines:
        if line.strip(" \t,;") and (number == lines[-1][0] or not _is_title(line)):
            break
        titles.append(tidy(line).strip(' #=,;"'))
    del lines[: len(titles)]
    while lines and not lines[-1][1].strip(" \t,;"):
        lines.pop()
    if any("," in line or ";" in line for _, line in lines):  # a spreadsheet's yard is a row of separators
        lines = [(number, line) for number, line in lines if line.strip()]
    if len(lines) > LARGEST_MAP:
        check_size(max(len(line) for _, line in lines), len(lines))
    rows = _rows(_without_row_numbers([line.translate(_TYPED) for _, line in lines]))
    for (number, _), row in zip(lines, rows, strict=True):
        for column, cell in enumerate(row, 1):
            if cell.lower() not in LEGEND:
                raise Refusal("map-character", text=cell, row=number, column=column)
    titles = [title for title in titles if title and not _COLUMN_LETTERS.match(title)]
    plan = plan_of(["".join(row).lower().rstrip() for row in rows])
    notes = [Note("title", {"text": title}) for title in titles[:3]]
    if ground := sum(tile.outdoors for tile in plan.scene.building.tiles.values()):
        notes.append(Note("outdoors", {"count": ground}))
    return replace(plan, notes=tuple(notes), name=titles[0] if titles else "")


def plan_of(rows: list[str]) -> Plan:
    """Clean rows of the legend's characters."""
    width, height = max(map(len, rows), default=0), len(rows)
    check_size(width, height)
    signs = {square_at(x, y): sign for y, row in enumerate(rows) for x, sign in enumerate(row)}
    tiles = filled(width, height, {square: LEGEND[sign] for square, sign in signs.items()})
    doors = {_doorway(square, signs): DOOR for square, sign in signs.items() if sign == "+"}
    furniture = {square: (Object("furniture"),) for square, sign in signs.items() if sign == "f"}
    lit = tuple(square for square, sign in signs.items() if sign == "x")
    return Plan(Scene(Building(width, height, tiles, doors), State(objects=furniture)), lit)


def _is_title(line: str) -> bool:
    """Mostly words. A row of the map with a slip in it is mostly the legend's signs, and is refused."""
    signs = [sign for sign in line.translate(_TYPED).lower() if sign not in ' \t,;"#=']
    strange = [sign for sign in signs if sign not in LEGEND]
    return len(set(strange)) >= 2 and len(strange) * 5 >= len(signs) * 2


def _without_row_numbers(lines: list[str]) -> list[str]:
    numbers = [re.match(rf" *{row}[ \t,;|]?", line) for row, line in enumerate(lines, 1)]
    return [found.string[found.end() :] for found in numbers if found] if all(numbers) else lines


def _rows(lines: list[str]) -> list[list[str]]:
    for separator in ";,\t":
        # A tab may also be an indent or a trailing slip, which does not stand between two squares.
        if sum(separator in line.strip() for line in lines) * 2 > sum(bool(line.strip()) for line in lines):
            # Line by line, so that a stray quote cannot join two rows.
            cells = (next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines)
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
