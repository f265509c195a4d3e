"""Squares and edges: `C4`, `B2:D5`, `C4, D4`, `C4|D4`, `C4 north`, `B2:D5 around`, `C4 upstairs`.

One that names no storey is on the `storey` given, if it is there, or else on the ground.
"""

import re
import string

from bot.parsing.storeys import check_storey, split_storey, with_storey
from bot.parsing.text import folded, listed
from bot.wording.vocabulary import letters, spelling
from rules.fire.model.building import Building
from rules.fire.model.grid import Edge, Square, beside, edge_between, on_storey, rectangle, square_at
from rules.refusal import Refusal

MOST_AREAS = 30

_GROUND = 0
_LOOKALIKES = str.maketrans(letters("letters.in_squares"))  # a Cyrillic `с` for a Latin `c`
# `c4`, `aa 12`
_SQUARE = r"[a-z]{1,2} ?[0-9]{1,4}(?![0-9])"
# `c4`, `b2:d5`, `b2-d5`
_AREA = re.compile(rf"(?P<first>{_SQUARE})(?: ?[:-] ?(?P<last>{_SQUARE}))? ?")
# `c4|d4`, `c4/d4`; and `@4|a4`, where `@` is the column to the left of the map.
_EDGE = re.compile(rf"(?P<one>{_SQUARE}|@[0-9]{{1,4}}) ?[|/] ?(?P<other>{_SQUARE}|@[0-9]{{1,4}})")
# `north`, `n`, `top`; in the order in which `beside` gives a square's neighbours.
_SIDES = [spelling(f"edges.{side}") for side in ("north", "west", "east", "south")]
_AROUND = spelling("edges.around")


def check_areas(text: str) -> None:
    """Refuse too many areas. Each can be ten thousand squares, and one command must not hold up the rest."""
    if len(re.findall("[:-]", folded(text))) > MOST_AREAS:
        raise Refusal("too-many-areas", text=text, limit=MOST_AREAS)


def squares_in(text: str, building: Building, storey: int = 0) -> list[Square] | None:
    """Read the squares of one entry, in the order given. None if it is not squares at all."""
    place, named_storey = split_storey(text, building)
    typed = folded(place).translate(_LOOKALIKES)
    leftover = _AREA.sub("", typed)
    if not typed or leftover:
        return None
    check_areas(place)
    areas = dict.fromkeys(_AREA.findall(typed))
    corners = [(_on_map(first, building), _on_map(last or first, building)) for first, last in areas]
    if named_storey is not None:
        check_storey(named_storey, building)
        storey = named_storey
    squares: list[Square] = []
    for first, last in corners:
        area = rectangle(on_storey(first, storey), last)
        on_the_storey = [square for square in area if square in building.tiles]
        if not on_the_storey and named_storey is not None:
            raise Refusal("no-floor", text=on_storey(first, named_storey))
        squares += on_the_storey or rectangle(first, last)
    return list(dict.fromkeys(squares))


def edges_in(text: str, building: Building, storey: int = 0) -> list[Edge] | None:
    """Read the edges of one entry: between two squares, or on one side or all sides of some. None if it has none."""
    place, named_storey = split_storey(text, building)
    typed = folded(place)
    area, _, last_word = typed.rpartition(" ")
    if _AROUND.fullmatch(last_word):
        squares = squares_in(with_storey(area, named_storey), building, storey)
        return _rim_of(squares) if squares else None
    for side, side_name in enumerate(_SIDES):
        if side_name.fullmatch(last_word):
            squares = squares_in(with_storey(area, named_storey), building, storey)
            return [edge_between(square, beside(square)[side]) for square in squares] if squares else None
    if found := _EDGE.fullmatch(typed.translate(_LOOKALIKES)):
        one = _square_name(found["one"])
        other = _square_name(found["other"])
        _check_neighbours(one, other, building, text)
        if named_storey is None:
            return [_edge_on_first_of([storey, _GROUND], one, other, building)]
        check_storey(named_storey, building)
        return [_edge_on_first_of([named_storey], one, other, building)]
    halves = re.split(r"[|/]", typed)
    if len(halves) == 2 and all(squares_in(half, building) for half in halves):  # as in `B2:B5|C2:C5`
        raise Refusal("edge", text=text)
    return None


def read_edges(text: str, building: Building) -> list[Edge] | None:
    """Read the edges of a list. None if it has none; refuses a list that mixes them with anything else."""
    check_areas(text)
    entries = [edges_in(entry, building) for entry in listed(text)]
    if not any(entries):
        return None
    if not all(entries):
        raise Refusal("edge", text=text)
    return list(dict.fromkeys(edge for edges in entries for edge in edges or ()))


def rectangles_in(text: str) -> list[tuple[Square, Square]]:
    """The two corners of each rectangle that a text names, on whatever map."""
    areas = _AREA.findall(folded(text).translate(_LOOKALIKES))
    return [(_square_name(first), _square_name(last)) for first, last in areas if last]


def _rim_of(squares: list[Square]) -> list[Edge]:
    """The edges that part these squares from all others."""
    inside = set(squares)
    return [
        edge_between(square, other) for square in squares for other in beside(square) if other not in inside
    ]


def _check_neighbours(one: Square, other: Square, building: Building, text: str) -> None:
    """Refuse two squares that share no edge. One of them may be off the map, as it is for an outer wall."""
    if one in building.tiles and other in beside(one):
        return
    if other in building.tiles and one in beside(other):
        return
    _check_on_map(one, building)
    _check_on_map(other, building)
    raise Refusal("edge", text=text)


def _edge_on_first_of(storeys: list[int], one: Square, other: Square, building: Building) -> Edge:
    """The edge between two squares, on the first of the `storeys` that has a floor on either side of it."""
    for storey in storeys:
        sides = on_storey(one, storey), on_storey(other, storey)
        if any(side in building.tiles for side in sides):
            return edge_between(*sides)
    raise Refusal("no-floor", text=on_storey(one, storeys[-1]))


def _square_name(typed: str) -> Square:
    """Write `c 04` as the rules do: `C4`."""
    column = typed.rstrip(string.digits)
    row = int(typed.removeprefix(column))
    return f"{column.strip().upper()}{row}"


def _on_map(typed: str, building: Building) -> Square:
    """The square that was typed. Refuses one that is off the map."""
    square = _square_name(typed)
    _check_on_map(square, building)
    return square


def _check_on_map(square: Square, building: Building) -> None:
    if square not in building.tiles:
        raise Refusal("off-map", text=square, last=square_at(building.width - 1, building.height - 1))
