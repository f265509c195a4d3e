"""What is next to what, given the doors that stand open and the walls that have burnt away."""

from collections.abc import Callable, Collection, Iterable, Set
from copy import copy
from functools import cached_property, partial
from typing import NamedTuple

from rules.budget import spend
from rules.fire.engine.cells import Cells, Mask, cells_of
from rules.fire.model.building import Building, survey_of
from rules.fire.model.grid import (
    DIAGONAL_STEP,
    FEET_PER_SQUARE,
    OUTSIDE,
    STAIRS_STEP,
    STRAIGHT_STEP,
    Edge,
    Square,
    beside,
    edge_between,
    is_edge,
    nearest,
    on_storey,
    sides_of,
    storey_of,
)
from rules.fire.model.memo import OnDemand, once_per_building
from rules.fire.model.scene import holes_in

_Links = tuple[tuple[Mask, int], ...]


class Obstacles(NamedTuple):
    """The cells that are thick walls, and those with something shut on their east and on their south side."""

    solid: Mask
    east: Mask
    south: Mask


class Shafts:
    """The ways between storeys, as built.

    `stairs` are the cells at the foot of a flight, and `under_fuel` those under a floor that can burn.
    `reached[square]` is what flames there attack on other storeys, and `reaching[place]` is the reverse.
    """

    def __init__(self, building: Building, cells: Cells) -> None:
        survey = self._survey = survey_of(building)
        self.stairs = cells.mask_of(survey.flights)
        self.under_fuel = cells.mask_of(survey.below[at] for at in survey.floors if at in survey.below)
        self.reached, self.reaching = OnDemand(self._reached), OnDemand(self._reaching)

    def _reached(self, square: Square) -> tuple[Square, ...]:
        survey = self._survey
        up, down = survey.above.get(square), survey.below.get(square)
        rises = (up,) if up and (square in survey.flights or up in survey.floors) else ()
        return (*rises, down) if down and down in survey.flights else rises

    def _reaching(self, place: Square | Edge) -> tuple[Square, ...]:
        stacked = self._survey.above.get(place), self._survey.below.get(place)
        return tuple(square for square in stacked if square and place in self.reached[square])


class Layout:
    """One arrangement of a building's gaps.

    A link is a mask and a shift: each cell of the mask touches the cell that many numbers on.
    `around[place]` is what flames in a square can attack, and `attackers[place]` the squares from which
    they can attack it. They differ only between storeys. `passable` is where one can stand: no wall, and no hole.
    `smoke_sources[feet][square]` is where flames would be `within` so many feet of a square.
    """

    def __init__(
        self,
        building: Building,
        cells: Cells,
        cleared: frozenset[Square | Edge],
        standing: Obstacles,
        shafts: Shafts,
    ) -> None:
        self.building, self.cells, self._cleared, self._standing = building, cells, cleared, standing
        everywhere, row = cells.everywhere, cells.row
        self.passable = self._airy = passable = everywhere & ~standing.solid
        east = everywhere & everywhere >> 1 & ~standing.east
        south = everywhere & everywhere >> row & ~standing.south
        # Nothing slips round the end of a wall: both ways to the far corner of four squares must be clear.
        four = east & east >> row & south & south >> 1
        south_east = four & passable >> 1 & passable >> row
        south_west = (four & passable & passable >> row + 1) << 1
        self._straight = (east, 1), (south, row)
        self._diagonal = (south_east, row + 1), (south_west, row - 1)
        self._shafts = shafts
        self._stairs = self._vents = shafts.stairs  # the cells from which people, and smoke, can go up
        self.holes: Set[Square] = frozenset()
        self.level = OnDemand(self._level)
        self.around = self.attackers = self.level
        if len(building.storeys) > 1:
            self.around, self.attackers = OnDemand(self._around), OnDemand(self._attackers)
        self.smoke_sources = self._no_smoke_sources()

    def without_floors(self, lost: frozenset[Square]) -> "Layout":
        """The same walls, with these floors and stairs gone. What flames can reach is the same, and is shared."""
        layout, cells = copy(self), self.cells
        layout.__dict__.pop("steps", None)
        layout.__dict__.pop("open_to_air", None)
        layout.holes = holes_in(self.building, lost | self._cleared)
        holes = cells.mask_of(layout.holes)
        layout.passable &= ~holes
        layout._stairs &= ~cells.mask_of(lost.intersection(survey_of(self.building).flights))
        layout._vents |= holes >> cells.storey & cells.everywhere
        layout.smoke_sources = layout._no_smoke_sources()
        return layout

    def avoiding(self, cells: Mask) -> "Layout":
        """The same layout, for a walker who will not set foot on these cells."""
        layout = copy(self)
        layout.steps, layout.passable = self.steps, self.passable & ~cells
        return layout

    def learn_from(self, before: "Layout", changed: Collection[Square | Edge]) -> None:
        """Take over what a layout that differs only at these places has already worked out."""
        if not self.level:
            for mine, theirs in (
                (self.level, before.level),
                (self.around, before.around),
                (self.attackers, before.attackers),
            ):
                if not mine:
                    mine.update(theirs)
                    for place in changed:
                        mine.pop(place, None)

    def floor_under(self, square: Square) -> Square:
        """The first square that is no hole, at or under one that may be open air."""
        tiles = self.building.tiles
        column = (on_storey(square, n) for n in reversed(self.building.storeys) if n <= storey_of(square))
        return next((at for at in column if at in tiles and at not in self.holes), OUTSIDE)

    def landing(self, square: Square) -> Square:
        """Where a fall through a square ends: on the floor under it, or beside that if a thick wall is there."""
        floor = self.floor_under(square)
        if floor == OUTSIDE or not self.solid(floor):
            return floor
        clear = {at for at in self.cells.squares_of(self.passable) if storey_of(at) == storey_of(floor)}
        return nearest(clear, floor)[0] if clear else OUTSIDE

    def solid(self, square: Square) -> bool:
        """Whether a thick wall stands here."""
        return self.building.tiles[square].solid and square not in self._cleared

    def can_stand(self, square: Square) -> bool:
        """Whether a square is neither a thick wall nor a hole."""
        return not self.solid(square) and square not in self.holes

    def blocks(self, edge: Edge) -> bool:
        """Whether something stands shut on this edge."""
        return edge in self.building.barriers and edge not in self._cleared

    @cached_property
    def steps(self) -> list[tuple[bytes, int, int]]:
        """For each direction: which cells can step that way, what it adds to their number, and its length."""
        return self._level_steps + self._steps_by(self._flights, STAIRS_STEP)

    @cached_property
    def _level_steps(self) -> list[tuple[bytes, int, int]]:
        spend(self.cells.count // 40)
        return self._steps_by(self._straight, STRAIGHT_STEP) + self._steps_by(self._diagonal, DIAGONAL_STEP)

    @property
    def _flights(self) -> _Links:
        return ((self._stairs, self.cells.storey),) if self._stairs else ()

    def _steps_by(self, links: _Links, length: int) -> list[tuple[bytes, int, int]]:
        return [
            (self.cells.flags_of(mask), offset, length)
            for linked, shift in links
            for mask, offset in ((linked, shift), (linked << shift, -shift))
        ]

    @cached_property
    def open_to_air(self) -> Mask:
        """The squares that are out of doors, or beside a gap in an outer wall, or under a gap in the roof."""
        cells, tiles = self.cells, self.building.tiles
        spend(len(self._cleared) + len(self.holes) // 10)
        outdoors = _outdoors(self.building)
        razed = [place for place in self._cleared if not is_edge(place)]
        # Upstairs, and past the rim of the map, the open air has no squares.
        outer = (at for at in razed if storey_of(at) >= 0 and not all(map(tiles.__contains__, beside(at))))
        air = outdoors | cells.mask_of(razed) & _across(self._straight, outdoors) | cells.mask_of(outer)
        edges = map(sides_of, filter(is_edge, self._cleared))
        at_the_rim = [
            at for sides in edges if not all(map(tiles.__contains__, sides)) for at in sides if at in tiles
        ]
        skylit = (cells.mask_of(self.holes) & outdoors) >> cells.storey
        return air | _across(self._straight, air) | skylit | cells.mask_of(at_the_rim)

    def touching(self, square: Square) -> list[Square]:
        """The adjacent squares of its storey, thick walls included."""
        number, names = self.cells.numbers[square], self.cells.names
        return [names[number + offset] for can_step, offset, _ in self._level_steps if can_step[number]]

    def within_touch(self, at: Square) -> set[Square]:
        """From where someone who is `at` a place can be touched. All who are off the map are together."""
        return {OUTSIDE} if at == OUTSIDE else {at, *self.touching(at)}

    def next_to(self, flames: Mask) -> list[Square | Edge]:
        """Every square and barrier that touches these squares and is not one of them."""
        cells = self.cells
        links = (*self._straight, *self._diagonal, (self._shafts.stairs, cells.storey))
        overhead = (flames & self._shafts.under_fuel) << cells.storey
        places = cells.squares_of((_across(links, flames) | overhead) & ~flames)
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
        links = self._straight + self._flights + (self._diagonal if self.holes else ())
        while ring:
            spend(1 + self.cells.count // 2000)
            ring = _across(links, ring) & self.passable & ~reached
            reached |= ring
        return set(self.cells.squares_of(reached))

    def within(self, sources: Iterable[Square], feet: int) -> set[Square]:
        """The sources, and every open square that air can reach from them in so many feet."""
        mask = self.cells.mask_of(sources)
        return set(self.cells.squares_of(mask | self._drift(mask, feet, self._rise) & self._airy))

    def within_walk(self, sources: Iterable[Square], feet: int) -> set[Square]:
        """The sources, and every square that can be walked to from them in so many feet."""
        mask = self.cells.mask_of(sources)
        reached = self._drift(mask, feet, partial(_across, self._flights), on_foot=True)
        return set(self.cells.squares_of(mask | reached & self.passable))

    def smoky(self, square: Square, plumes: list[tuple[int, Mask]]) -> bool:
        """Whether smoke reaches a square from any of these flames, each given with its range in feet."""
        for feet, flames in plumes:  # noqa: SIM110 - asked of each character in each round, where `any` is slow
            if flames & self.smoke_sources[feet][square]:
                return True
        return False

    def _rise(self, cells: Mask) -> Mask:
        return (cells & self._vents) << self.cells.storey

    def _sink(self, cells: Mask) -> Mask:
        return cells >> self.cells.storey & self._vents

    def _no_smoke_sources(self) -> OnDemand[int, OnDemand[Square, Mask]]:
        return OnDemand(lambda feet: OnDemand(partial(self._smoke_sources, feet)))

    def _smoke_sources(self, feet: int, square: Square) -> Mask:
        here = 1 << self.cells.numbers[square]
        return self._drift(here, feet, self._sink) if here & self._airy else here

    def _drift(self, sources: Mask, feet: int, climb: Callable[[Mask], Mask], on_foot: bool = False) -> Mask:
        """All that air or a walker reaches, with the thick walls and holes at which they stop."""
        clear, flight = (self.passable, STAIRS_STEP) if on_foot else (self._airy, STRAIGHT_STEP)
        furthest = feet // FEET_PER_SQUARE * STRAIGHT_STEP + 1
        rings = [sources] + [0] * (furthest + STAIRS_STEP)
        reached = 0
        for steps in range(furthest + 1):
            ring = rings[steps] & ~reached
            reached |= ring
            if ring := ring & clear if steps else ring:
                rings[steps + STRAIGHT_STEP] |= _across(self._straight, ring)
                rings[steps + DIAGONAL_STEP] |= _across(self._diagonal, ring)
                if self._vents:
                    rings[steps + flight] |= climb(ring)
        return reached

    def _around(self, square: Square) -> tuple[Square | Edge, ...]:
        return self.level[square] + self._shafts.reached[square]

    def _attackers(self, place: Square | Edge) -> tuple[Square | Edge, ...]:
        return self.level[place] + self._shafts.reaching[place]

    def _level(self, place: Square | Edge) -> tuple[Square | Edge, ...]:
        tiles = self.building.tiles
        if is_edge(place):
            sides = sides_of(place)
            return sides if self.blocks(place) and all(side in tiles for side in sides) else ()
        touching = self.touching(place)
        shut_off = (other for other in beside(place) if other not in touching and other in tiles)
        return (*touching, *(edge_between(place, other) for other in shut_off))


@once_per_building
def _outdoors(building: Building) -> Mask:
    return cells_of(building).mask_of(
        at for at, tile in building.tiles.items() if tile.outdoors and not tile.solid
    )


def _across(links: Iterable[tuple[Mask, int]], cells: Mask) -> Mask:
    """The cells that are one of these links away from any of `cells`."""
    found = 0
    for linked, shift in links:
        found |= (cells & linked) << shift | cells >> shift & linked
    return found
