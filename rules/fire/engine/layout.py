"""What is next to what, given the doors that stand open and the walls that have burnt away.

Most of this works on masks, which `cells.py` explains. One direction of travel is a *link*: a mask and a shift. Each
cell in the mask touches the cell that many numbers on. In a row of four squares with a wall between B1 and C1,

    A1  B1 | C1  D1

the eastward link is ({A1, C1}, 1). So `(cells & mask) << shift` takes every cell one step east where the way is clear,
and `(cells >> shift) & mask` takes it west. `_across` does both, and so spreads smoke or flames over a whole map in a
few operations. Four links make up a storey (east, south, south-east and south-west), and one more the stairs.

Remember that `>>` and `<<` bind more tightly than `&`, and that `mask >> 1` can be read as "the cells whose eastern
neighbour is in the mask".
"""

from collections.abc import Callable, Collection, Iterable, Set
from copy import copy
from functools import cached_property, lru_cache, partial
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

_Links = tuple[tuple[Mask, int], ...]  # each a mask and its shift
Steps = tuple[tuple[int, int], ...]  # each what it adds to a cell's number, and its length in half squares


class Obstacles(NamedTuple):
    """The cells that are thick walls, and those with something shut on their east and on their south side."""

    solid: Mask
    east: Mask
    south: Mask


class Shafts:
    """The ways between storeys, as built."""

    def __init__(self, building: Building, cells: Cells) -> None:
        survey = self._survey = survey_of(building)
        self.stairs = cells.mask_of(survey.flights)  # the foot of each flight
        # The cells under a floor that can burn.
        self.under_fuel = cells.mask_of(
            survey.below[floor] for floor in survey.floors if floor in survey.below
        )
        self.reached = OnDemand(self._reached)
        self.reaching = OnDemand(self._reaching)

    def _reached(self, square: Square) -> tuple[Square, ...]:
        """What flames in a square attack on other storeys: a floor overhead that can burn, and along any stairs."""
        survey = self._survey
        reached: tuple[Square, ...] = ()
        above = survey.above.get(square)
        if above and (square in survey.flights or above in survey.floors):
            reached += (above,)
        below = survey.below.get(square)
        if below and below in survey.flights:
            reached += (below,)
        return reached

    def _reaching(self, place: Square | Edge) -> tuple[Square, ...]:
        """The squares on other storeys from which flames attack a place."""
        stacked = (self._survey.above.get(place), self._survey.below.get(place))
        return tuple(square for square in stacked if square and place in self.reached[square])


class Layout:
    """One arrangement of a building's gaps. `cleared` are the obstacles that are gone or open.

    Its tables are filled in as they are asked:

    - `level[square]`: the squares and barriers that it touches on its own storey. For a barrier, its two squares.
    - `around[square]`: what flames there can attack.
    - `attackers[place]`: from where flames can attack it. This differs from `around` only between storeys, since
      flames go up through a floor and not down.
    - `smoke_sources[feet][square]`: where flames would be `within` so many feet of a square.
    """

    def __init__(
        self,
        building: Building,
        cells: Cells,
        cleared: frozenset[Square | Edge],
        standing: Obstacles,
        shafts: Shafts,
    ) -> None:
        self.building = building
        self.cells = cells
        self._cleared = cleared
        self._standing = standing
        self._shafts = shafts

        self._airy = cells.everywhere & ~standing.solid  # where smoke can be: no thick wall
        self.passable = self._airy  # where one can stand: no hole either
        self.holes: Set[Square] = frozenset()
        self._straight, self._diagonal = _links_of(cells, standing)
        self._stairs = shafts.stairs  # the cells from which people can go up
        self._vents = shafts.stairs  # the cells from which smoke can

        self.level = OnDemand(self._level)
        if len(building.storeys) > 1:
            self.around = OnDemand(self._around)
            self.attackers = OnDemand(self._attackers)
        else:
            self.around = self.attackers = self.level
        self.smoke_sources = self._empty_smoke_sources()

    def without_floors(self, lost: frozenset[Square]) -> "Layout":
        """The same walls, with these floors and stairs gone. What flames can reach is the same, and is shared."""
        cells = self.cells
        layout = copy(self)
        # Forget the cached properties that depend on floors.
        layout.__dict__.pop("steps", None)
        layout.__dict__.pop("open_to_air", None)
        layout.holes = holes_in(self.building, lost | self._cleared)
        holes = cells.mask_of(layout.holes)
        under_holes = (holes >> cells.storey) & cells.everywhere
        layout.passable &= ~holes
        layout._stairs &= ~cells.mask_of(lost.intersection(survey_of(self.building).flights))
        layout._vents |= under_holes
        layout.smoke_sources = layout._empty_smoke_sources()
        return layout

    def avoiding(self, cells: Mask) -> "Layout":
        """The same layout, for a walker who will not set foot on these cells."""
        layout = copy(self)
        layout.steps = self.steps  # worked out on the original, which is kept, and not on each copy
        layout.passable = self.passable & ~cells
        return layout

    def learn_from(self, before: "Layout", changed: Collection[Square | Edge]) -> None:
        """Fill a new layout's tables from those of one that differs only at these places."""
        if self.level:  # it is not new
            return
        for mine, theirs in (
            (self.level, before.level),
            (self.around, before.around),
            (self.attackers, before.attackers),
        ):
            if not mine:  # on a flat map all three are one table
                mine.update(theirs)
                for place in changed:
                    mine.pop(place, None)

    def floor_under(self, square: Square) -> Square:
        """The first square that is no hole, at or under one that may be open air. `OUTSIDE` if there is none."""
        tiles = self.building.tiles
        for storey in reversed(self.building.storeys):
            if storey <= storey_of(square):
                floor = on_storey(square, storey)
                if floor in tiles and floor not in self.holes:
                    return floor
        return OUTSIDE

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
    def steps(self) -> list[Steps]:
        """The links as a walker uses them: the steps that lead from each cell, by its number."""
        steps = self._level_steps
        if self._stairs:
            steps = steps.copy()
            storey = self.cells.storey
            for foot in map(self.cells.numbers.__getitem__, self.cells.squares_of(self._stairs)):
                steps[foot] += ((storey, STAIRS_STEP),)
                steps[foot + storey] += ((-storey, STAIRS_STEP),)
        return steps

    @cached_property
    def _level_steps(self) -> list[Steps]:
        """The `steps` that stay on one storey."""
        cells = self.cells
        spend(cells.count // 20)
        there_and_back: list[Mask] = []
        directions: list[tuple[int, int]] = []
        for links, length in (self._straight, STRAIGHT_STEP), (self._diagonal, DIAGONAL_STEP):
            for linked, shift in links:
                there_and_back += linked, linked << shift
                directions += (shift, length), (-shift, length)
        return list(map(_choices_among(tuple(directions)).__getitem__, cells.bits_of(there_and_back)))

    @property
    def _flights(self) -> _Links:
        """The link up the stairs, if any still stand."""
        return ((self._stairs, self.cells.storey),) if self._stairs else ()

    @cached_property
    def open_to_air(self) -> Mask:
        """The squares that are out of doors, or beside a gap in an outer wall, or under a gap in the roof."""
        cells = self.cells
        tiles = self.building.tiles
        spend(len(self._cleared) + len(self.holes) // 10)
        outdoors = _outdoors(self.building)
        razed = [place for place in self._cleared if not is_edge(place)]  # thick walls that are gone
        razed_by_a_yard = cells.mask_of(razed) & _across(self._straight, outdoors)
        # Upstairs, and past the rim of the map, the open air has no squares.
        razed_by_the_air = cells.mask_of(
            wall for wall in razed if storey_of(wall) >= 0 and not all(map(tiles.__contains__, beside(wall)))
        )
        air = outdoors | razed_by_a_yard | razed_by_the_air

        gaps = map(sides_of, filter(is_edge, self._cleared))
        gaps_to_the_air = (sides for sides in gaps if not all(map(tiles.__contains__, sides)))
        behind_gaps = cells.mask_of(side for sides in gaps_to_the_air for side in sides if side in tiles)
        under_the_sky = (cells.mask_of(self.holes) & outdoors) >> cells.storey
        return air | _across(self._straight, air) | behind_gaps | under_the_sky

    def touching(self, square: Square) -> list[Square]:
        """The adjacent squares of its storey that no barrier shuts off, thick walls included."""
        number = self.cells.numbers[square]
        names = self.cells.names
        return [names[number + offset] for offset, _ in self._level_steps[number]]

    def within_touch(self, at: Square) -> set[Square]:
        """From where someone who is `at` a place can be touched. All who are off the map are together."""
        return {OUTSIDE} if at == OUTSIDE else {at, *self.touching(at)}

    def next_to(self, flames: Mask) -> list[Square | Edge]:
        """Every square and barrier that touches these squares and is not one of them."""
        cells = self.cells
        links = (*self._straight, *self._diagonal, (self._shafts.stairs, cells.storey))
        overhead = (flames & self._shafts.under_fuel) << cells.storey
        places = cells.squares_of((_across(links, flames) | overhead) & ~flames)
        for shut, shift in ((self._standing.east, 1), (self._standing.south, cells.row)):
            flames_on_either_side = flames | (flames >> shift)
            for square in cells.squares_of(shut & flames_on_either_side):
                beyond = cells.names[cells.numbers[square] + shift]
                places.append(edge_between(square, beyond))
        return places

    def reach(self, flames: Collection[Square]) -> set[Square | Edge]:
        """These squares, and every square and barrier next to one."""
        return {*flames, *self.next_to(self.cells.mask_of(flames))}

    def connected(self, sources: Iterable[Square]) -> set[Square]:
        """The sources, and every open square that can be walked to from them."""
        links = self._straight + self._flights
        if self.holes:  # only between holes does a diagonal lead where two straight steps do not
            links += self._diagonal
        reached = ring = self.cells.mask_of(sources)
        while ring:
            spend(1 + self.cells.count // 2000)
            ring = _across(links, ring) & self.passable & ~reached
            reached |= ring
        return set(self.cells.squares_of(reached))

    def within(self, sources: Iterable[Square], feet: int) -> set[Square]:
        """The sources, and every open square that air can reach from them in so many feet."""
        start = self.cells.mask_of(sources)
        reached = self._flood(start, feet, climb=self._rise)
        return set(self.cells.squares_of(start | (reached & self._airy)))

    def within_walk(self, sources: Iterable[Square], feet: int) -> set[Square]:
        """The sources, and every square that can be walked to from them in so many feet."""
        start = self.cells.mask_of(sources)
        reached = self._flood(start, feet, climb=partial(_across, self._flights), on_foot=True)
        return set(self.cells.squares_of(start | (reached & self.passable)))

    def smoky(self, square: Square, plumes: list[tuple[int, Mask]]) -> bool:
        """Whether smoke reaches a square from any of these flames, each given with its range in feet."""
        for feet, flames in plumes:  # noqa: SIM110 - asked of each character in each round, where `any` is slow
            if flames & self.smoke_sources[feet][square]:
                return True
        return False

    def _rise(self, cells: Mask) -> Mask:
        """The cells on the storey above to which smoke rises from these."""
        return (cells & self._vents) << self.cells.storey

    def _sink(self, cells: Mask) -> Mask:
        """The cells on the storey below from which smoke rises to these."""
        return (cells >> self.cells.storey) & self._vents

    def _empty_smoke_sources(self) -> OnDemand[int, OnDemand[Square, Mask]]:
        return OnDemand(lambda feet: OnDemand(partial(self._smoke_sources, feet)))

    def _smoke_sources(self, feet: int, square: Square) -> Mask:
        """Follow smoke backwards from a square, to every cell from which it could come in so many feet."""
        here = 1 << self.cells.numbers[square]
        return self._flood(here, feet, climb=self._sink) if here & self._airy else here

    def _flood(self, sources: Mask, feet: int, climb: Callable[[Mask], Mask], on_foot: bool = False) -> Mask:
        """All that air or a walker reaches in so many feet, with the thick walls and holes at which they stop.

        `climb` gives the cells of other storeys that some cells lead to.

        `rings[n]` collects the cells that are n half squares away. Each ring in turn adds its straight neighbours
        to the ring 2 further on, and its diagonal ones to the ring 3 further on. From C3, C4 is in ring 2, D4 in
        ring 3 and C5 in ring 4. A cell counts only in the first ring that has it.
        """
        clear = self.passable if on_foot else self._airy
        flight = STAIRS_STEP if on_foot else STRAIGHT_STEP
        furthest = feet // FEET_PER_SQUARE * STRAIGHT_STEP + 1  # an odd half square is free
        rings = [sources] + [0] * (furthest + STAIRS_STEP)
        reached = 0
        for steps in range(furthest + 1):
            ring = rings[steps] & ~reached
            reached |= ring
            if steps > 0:  # a source spreads even from a thick wall, which may be what burns
                ring &= clear
            if ring:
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
        """What a place touches on its own storey. A barrier that is open, gone or on the rim touches nothing."""
        tiles = self.building.tiles
        if is_edge(place):
            sides = sides_of(place)
            return sides if self.blocks(place) and all(side in tiles for side in sides) else ()
        touching = self.touching(place)
        shut_off = (other for other in beside(place) if other not in touching and other in tiles)
        return (*touching, *(edge_between(place, other) for other in shut_off))


def _links_of(cells: Cells, standing: Obstacles) -> tuple[_Links, _Links]:
    """The straight links and the diagonal ones, between these obstacles.

    Nothing slips round the end of a wall. In a block of four squares,

        a  b
        c  d

    a touches d only if all four edges are clear and neither b nor c is a thick wall. Likewise b and c.
    """
    everywhere = cells.everywhere
    row = cells.row
    east = everywhere & (everywhere >> 1) & ~standing.east
    south = everywhere & (everywhere >> row) & ~standing.south

    # Each of these marks a block by its square a.
    edges_clear = east & (east >> row) & south & (south >> 1)  # a-b, c-d, a-c and b-d
    a_open = everywhere & ~standing.solid
    b_open = a_open >> 1
    c_open = a_open >> row
    d_open = a_open >> (row + 1)
    south_east = edges_clear & b_open & c_open
    south_west = (edges_clear & a_open & d_open) << 1  # moved on to b, where this link starts
    return ((east, 1), (south, row)), ((south_east, row + 1), (south_west, row - 1))


@lru_cache(maxsize=32)
def _choices_among(directions: Steps) -> list[Steps]:
    """Every choice of these directions. Choice n has those for which n has a bit set."""
    return [
        tuple(step for bit, step in enumerate(directions) if choice >> bit & 1)
        for choice in range(1 << len(directions))
    ]


@once_per_building
def _outdoors(building: Building) -> Mask:
    """The squares under the open sky, but for thick walls."""
    return cells_of(building).mask_of(
        square for square, tile in building.tiles.items() if tile.outdoors and not tile.solid
    )


def _across(links: Iterable[tuple[Mask, int]], cells: Mask) -> Mask:
    """The cells that are one of these links away from any of `cells`, in either direction."""
    found = 0
    for linked, shift in links:
        found |= ((cells & linked) << shift) | ((cells >> shift) & linked)
    return found
