"""What is next to what, given the doors that stand open and the walls that have burnt away."""

from collections.abc import Collection, Iterable
from functools import cached_property, partial
from typing import NamedTuple

from rules.budget import spend
from rules.fire.engine.cells import Cells, Mask
from rules.fire.model.building import Building
from rules.fire.model.grid import (
    DIAGONAL_STEP,
    FEET_PER_SQUARE,
    STRAIGHT_STEP,
    Edge,
    Square,
    beside,
    edge_between,
    is_edge,
    sides_of,
)
from rules.fire.model.memo import OnDemand


class Obstacles(NamedTuple):
    """The cells that are thick walls, and those with something shut on their east and on their south side."""

    solid: Mask
    east: Mask
    south: Mask


class Layout:
    """One arrangement of a building's gaps.

    A link is a mask and a shift: each cell of the mask touches the cell that many numbers on.
    `around[place]` is what flames in a square can attack, or the squares from which they can attack a barrier.
    `smoke_sources[feet][square]` is where flames would be `within` so many feet of a square.
    """

    def __init__(
        self, building: Building, cells: Cells, cleared: frozenset[Square | Edge], standing: Obstacles
    ) -> None:
        self.building, self.cells, self._cleared, self._standing = building, cells, cleared, standing
        everywhere, row = cells.everywhere, cells.row
        self.passable = passable = everywhere & ~standing.solid
        east = everywhere & everywhere >> 1 & ~standing.east
        south = everywhere & everywhere >> row & ~standing.south
        # Nothing slips round the end of a wall: both ways to the far corner of four squares must be clear.
        four = east & east >> row & south & south >> 1
        south_east = four & passable >> 1 & passable >> row
        south_west = (four & passable & passable >> row + 1) << 1
        self._straight = (east, 1), (south, row)
        self._diagonal = (south_east, row + 1), (south_west, row - 1)
        self.around = OnDemand(self._around)
        self.smoke_sources: OnDemand[int, OnDemand[Square, Mask]] = OnDemand(
            lambda feet: OnDemand(partial(self._smoke_sources, feet))
        )

    def solid(self, square: Square) -> bool:
        """Whether a thick wall stands here."""
        return self.building.tiles[square].solid and square not in self._cleared

    def blocks(self, edge: Edge) -> bool:
        """Whether something stands shut on this edge."""
        return edge in self.building.barriers and edge not in self._cleared

    @cached_property
    def steps(self) -> list[tuple[bytes, int, int]]:
        """For each direction: which cells can step that way, what it adds to their number, and its length."""
        return [
            (self.cells.flags_of(mask), offset, length)
            for links, length in ((self._straight, STRAIGHT_STEP), (self._diagonal, DIAGONAL_STEP))
            for linked, shift in links
            for mask, offset in ((linked, shift), (linked << shift, -shift))
        ]

    def touching(self, square: Square) -> list[Square]:
        """The adjacent squares, thick walls included."""
        number, names = self.cells.numbers[square], self.cells.names
        return [names[number + offset] for can_step, offset, _ in self.steps if can_step[number]]

    def next_to(self, flames: Mask) -> list[Square | Edge]:
        """Every square and barrier that touches these squares and is not one of them."""
        cells = self.cells
        places = cells.squares_of(_across(self._straight + self._diagonal, flames) & ~flames)
        for shut, shift in (self._standing.east, 1), (self._standing.south, cells.row):
            for square in cells.squares_of(shut & (flames | flames >> shift)):
                places.append(edge_between(square, cells.names[cells.numbers[square] + shift]))
        return places

    def reach(self, flames: Collection[Square]) -> set[Square | Edge]:
        """These squares, and every square and barrier next to one."""
        return {*flames, *self.next_to(self.cells.mask_of(flames))}

    def connected(self, sources: Iterable[Square]) -> set[Square]:
        """The sources, and every open square that can be walked to from them."""
        reached = ring = self.cells.mask_of(sources)
        while ring:
            spend(1 + self.cells.count // 2000)
            ring = _across(self._straight, ring) & self.passable & ~reached
            reached |= ring
        return set(self.cells.squares_of(reached))

    def within(self, sources: Iterable[Square], feet: int) -> set[Square]:
        """The sources, and every open square that air can reach from them in so many feet."""
        mask = self.cells.mask_of(sources)
        return set(self.cells.squares_of(mask | self._drift(mask, feet) & self.passable))

    def _smoke_sources(self, feet: int, square: Square) -> Mask:
        here = 1 << self.cells.numbers[square]
        return self._drift(here, feet) if here & self.passable else here

    def _drift(self, sources: Mask, feet: int) -> Mask:
        """All that air reaches, with the thick walls at which it stops."""
        furthest = feet // FEET_PER_SQUARE * STRAIGHT_STEP + 1
        rings = [sources] + [0] * (furthest + DIAGONAL_STEP)
        reached = 0
        for steps in range(furthest + 1):
            ring = rings[steps] & ~reached
            reached |= ring
            if ring := ring & self.passable if steps else ring:
                rings[steps + STRAIGHT_STEP] |= _across(self._straight, ring)
                rings[steps + DIAGONAL_STEP] |= _across(self._diagonal, ring)
        return reached

    def _around(self, place: Square | Edge) -> tuple[Square | Edge, ...]:
        tiles = self.building.tiles
        if is_edge(place):
            sides = sides_of(place)
            return sides if self.blocks(place) and all(side in tiles for side in sides) else ()
        touching = self.touching(place)
        shut_off = (other for other in beside(place) if other not in touching and other in tiles)
        return (*touching, *(edge_between(place, other) for other in shut_off))


def _across(links: Iterable[tuple[Mask, int]], cells: Mask) -> Mask:
    """The cells that are one of these links away from any of `cells`."""
    found = 0
    for linked, shift in links:
        found |= (cells & linked) << shift | cells >> shift & linked
    return found
