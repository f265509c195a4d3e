"""Refusing places that are not on the map, before any rule looks them up."""

import re
from collections.abc import Collection

from rules.budget import spend
from rules.fire.model.building import Building
from rules.fire.model.grid import OUTSIDE, Edge, Square, square_at
from rules.refusal import Refusal

_SQUARE = re.compile(r"[A-Z]+[0-9]+(\^-?[0-9]+)?")  # `C4`, `AB12^1`, `C4^-1`


def check_squares(building: Building, squares: Collection[Square]) -> None:
    """Refuse an empty list, and anything in it that is not a square of this building."""
    if isinstance(squares, str) or not squares:
        raise Refusal("no-places")
    spend(3 * len(squares))  # for what is then done to each
    for square in squares:
        if not isinstance(square, str):
            raise Refusal("not-a-square", text=str(square))
        if square in building.tiles:
            continue
        if _SQUARE.fullmatch(square):
            raise Refusal("off-map", text=square, last=square_at(building.width - 1, building.height - 1))
        raise Refusal("not-a-square", text=square)


def check_standing(building: Building, at: Square | None) -> None:
    """Refuse a place for a character that is neither a square of this building nor outside."""
    if at is not None and at != OUTSIDE:
        check_squares(building, [at])


def check_edges(building: Building, edges: Collection[Edge]) -> None:
    """Refuse an empty list, and anything in it that is not an edge of one of this building's squares."""
    if isinstance(edges, str) or not edges:
        raise Refusal("no-places")
    spend(5 * len(edges))
    for edge in edges:
        if not building.has_edge(str(edge)):
            raise Refusal("not-an-edge", text=str(edge))
