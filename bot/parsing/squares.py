"""Squares and edges: `C4`, `B2:D5`, `C4, D4`, `C4|D4`, `C4 north`."""

import re

from bot.parsing.text import folded, listed
from rules.fire import Building, Edge, Square, beside, edge_between, rectangle, square_at
from rules.refusal import Refusal

MOST_AREAS = 30

_LOOKALIKES = str.maketrans("авсенкмортху", "abcehkmoptxy")
_SQUARE = r"[a-z]{1,2} ?[0-9]{1,4}(?![0-9])"
_AREA = re.compile(rf"({_SQUARE})(?: ?[:-] ?({_SQUARE}))? ?")
_SIDES = (
    "n|north|top|север|сверху",
    "w|west|left|запад|слева",
    "e|east|right|восток|справа",
    "s|south|bottom|юг|снизу",
)


def check_areas(text: str) -> None:
    """Each area can be ten thousand squares, and one command must not hold up the rest."""
    if len(re.findall("[:-]", folded(text))) > MOST_AREAS:
        raise Refusal("too-many-areas", text=text, limit=MOST_AREAS)


def squares_in(text: str, building: Building) -> list[Square] | None:
    """The squares of one entry, in the order given; None if it is not squares at all."""
    typed = folded(text).translate(_LOOKALIKES)
    if not typed or _AREA.sub("", typed):
        return None
    check_areas(text)
    areas = dict.fromkeys(_AREA.findall(typed))
    corners = [(_on_map(first, building), _on_map(last or first, building)) for first, last in areas]
    return list(dict.fromkeys(square for pair in corners for square in rectangle(*pair)))


def edges_in(text: str, building: Building) -> list[Edge] | None:
    """The edges of one entry: between two squares, or along one side of some. None if it is not edges."""
    typed = folded(text)
    start, _, last = typed.rpartition(" ")
    for side, spellings in enumerate(_SIDES):
        if re.fullmatch(spellings, last) and (squares := squares_in(start, building)):
            return [edge_between(square, beside(square)[side]) for square in squares]
    parts = re.split(r"[|/]", typed)
    if len(parts) != 2:
        return None
    pair = [squares_in(part, building) for part in parts]
    if not pair[0] or not pair[1]:
        return None
    if len(pair[0]) + len(pair[1]) > 2 or pair[1][0] not in beside(pair[0][0]):
        raise Refusal("edge", text=text)
    return [edge_between(pair[0][0], pair[1][0])]


def read_edges(text: str, building: Building) -> list[Edge] | None:
    """The edges of a list; None if it has none. Refuses a list that mixes them with anything else."""
    check_areas(text)
    entries = [edges_in(entry, building) for entry in listed(text)]
    if not any(entries):
        return None
    if not all(entries):
        raise Refusal("edge", text=text)
    return list(dict.fromkeys(edge for edges in entries for edge in edges or ()))


def _on_map(text: str, building: Building) -> Square:
    letters = text.rstrip("0123456789")
    square = f"{letters.strip().upper()}{int(text[len(letters) :])}"
    if square not in building.tiles:
        raise Refusal("off-map", text=square, last=square_at(building.width - 1, building.height - 1))
    return square
