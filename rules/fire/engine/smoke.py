"""Where fires put their smoke and extreme heat."""

from collections.abc import Callable, Collection, Hashable, Iterable
from functools import lru_cache

from rules.fire.engine.layout import Layout
from rules.fire.model.building import Building
from rules.fire.model.grid import Square
from rules.fire.model.memo import once_per_building
from rules.fire.model.size import Size, size_of


def smoke_from(layout: Layout, fires: Iterable[Collection[Square]]) -> set[Square]:
    """The squares in the smoke of these fires, each given as its burning squares."""
    smoke: set[Square] = set()
    for size, squares in squares_by_size(fires).items():
        smoke |= layout.within(squares, size.heat_feet)
    return smoke


def shared_smoke(layout: Layout, fires: Iterable[Collection[Square]]) -> set[Square]:
    """The same as `smoke_from`, but the set is shared, so it must never be changed."""
    return _smoke_finder(layout.building)(layout, tuple(map(tuple, fires)))


@once_per_building
def _smoke_finder(building: Building) -> Callable[[Layout, Hashable], set[Square]]:
    """`smoke_from`, keeping its last answer: one card, panel or turn asks for the same smoke dozens of times."""
    return lru_cache(1)(smoke_from)


def squares_by_size(fires: Iterable[Collection[Square]]) -> dict[Size, list[Square]]:
    """The squares of all the fires of each size, so that thousands of small ones cost no more than one."""
    squares: dict[Size, list[Square]] = {}
    for fire in fires:
        if size := size_of(len(fire)):
            squares.setdefault(size, []).extend(fire)
    return squares
