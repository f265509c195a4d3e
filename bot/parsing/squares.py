"""Squares and edges: `C4`, `B2:D5`, `C4, D4`, `C4|D4`, `C4 north`, `C4 upstairs`.

One that names no storey is on the `storey` given, if it is there, or else on the ground.
"""

import re

from bot.parsing.storeys import check_storey, split_storey
from bot.parsing.text import folded, listed
from bot.wording.vocabulary import any_of, letters
from rules.fire import Building, Edge, Square, beside, edge_between, on_storey, rectangle, square_at
from rules.refusal import Refusal

MOST_AREAS = 30

_LOOKALIKES = str.maketrans(letters("letters.in_squares"))
_SQUARE = r"[a-z]{1,2} ?[0-9]{1,4}(?![0-9])"
_AREA = re.compile(rf"({_SQUARE})(?: ?[:-] ?({_SQUARE}))? ?")
_EDGE = re.compile(rf"({_SQUARE}|@[0-9]{{1,4}}) ?[|/] ?({_SQUARE}|@[0-9]{{1,4}})")
_SIDES = [any_of(f"edges.{side}") for side in ("north", "west", "east", "south")]


def check_areas(text: str) -> None:
    """Each area can be ten thousand squares, and one command must not hold up the rest."""
    if len(re.findall("[:-]", folded(text))) > MOST_AREAS:
        raise Refusal("too-many-areas", text=text, limit=MOST_AREAS)


def squares_in(text: str, building: Building, storey: int = 0) -> list[Square] | None:
    """The squares of one entry, in the order given; None if it is not squares at all."""
    place, named = split_storey(text, building)
    typed = folded(place).translate(_LOOKALIKES)
    if not typed or _AREA.sub("", typed):
        return None
    check_areas(place)
    areas = dict.fromkeys(_AREA.findall(typed))
    corners = [(_on_map(first, building), _on_map(last or first, building)) for first, last in areas]
    if named is not None:
        check_storey(named, building)
    squares: list[Square] = []
    for first, last in corners:
        area = rectangle(on_storey(first, storey if named is None else named), last)
        there = [square for square in area if square in building.tiles]
        if not there and named is not None:
            raise Refusal("no-floor", text=on_storey(first, named))
        squares += there or rectangle(first, last)
    return list(dict.fromkeys(squares))


def edges_in(text: str, building: Building, storey: int = 0) -> list[Edge] | None:
    """The edges of one entry: between two squares, or along one side of some. None if it is not edges."""
    place, named = split_storey(text, building)
    typed = folded(place)
    start, _, last = typed.rpartition(" ")
    for side, spellings in enumerate(_SIDES):
        if re.fullmatch(spellings, last):
            squares = squares_in(start if named is None else f"{start}^{named}", building, storey)
            return [edge_between(square, beside(square)[side]) for square in squares] if squares else None
    if found := _EDGE.fullmatch(typed.translate(_LOOKALIKES)):
        return [_edge(text, _name(found[1]), _name(found[2]), building, storey, named)]
    parts = re.split(r"[|/]", typed)
    if len(parts) == 2 and all(squares_in(part, building) for part in parts):
        raise Refusal("edge", text=text)
    return None


def read_edges(text: str, building: Building) -> list[Edge] | None:
    """The edges of a list; None if it has none. Refuses a list that mixes them with anything else."""
    check_areas(text)
    entries = [edges_in(entry, building) for entry in listed(text)]
    if not any(entries):
        return None
    if not all(entries):
        raise Refusal("edge", text=text)
    return list(dict.fromkeys(edge for edges in entries for edge in edges or ()))


def _edge(text: str, one: Square, other: Square, building: Building, storey: int, named: int | None) -> Edge:
    """One side may be off the map, or open air, as it is for an outer wall."""
    if not any(near in building.tiles and far in beside(near) for near, far in ((one, other), (other, one))):
        for square in one, other:
            _on_map(square, building)
        raise Refusal("edge", text=text)
    if named is not None:
        check_storey(named, building)
    for level in (storey, 0) if named is None else (named,):
        sides = on_storey(one, level), on_storey(other, level)
        if any(side in building.tiles for side in sides):
            return edge_between(*sides)
    raise Refusal("no-floor", text=sides[0])


def _name(text: str) -> Square:
    letters = text.rstrip("0123456789")
    return f"{letters.strip().upper()}{int(text[len(letters) :])}"


def _on_map(text: str, building: Building) -> Square:
    square = _name(text)
    if square not in building.tiles:
        raise Refusal("off-map", text=square, last=square_at(building.width - 1, building.height - 1))
    return square
