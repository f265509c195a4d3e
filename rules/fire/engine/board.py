"""A building compiled for the engine, once."""

from collections.abc import Container, Iterable, Set
from functools import cached_property, lru_cache

from msgspec.structs import replace

from rules.fire.engine.cells import cells_of
from rules.fire.engine.kindling import Kindling, kindling_of
from rules.fire.engine.layout import Layout, Obstacles, Shafts
from rules.fire.model.building import Building, House, Room, survey_of
from rules.fire.model.grid import Edge, Square, is_edge, sides_of
from rules.fire.model.memo import OnDemand, once_per_building
from rules.fire.model.scene import Scene

# A board keeps its latest layouts: as many as have about `_LAYOUT_CELLS` cells in all, within these limits.
_LAYOUT_CELLS = 12_000
_FEWEST_LAYOUTS = 4
_MOST_LAYOUTS = 48


class Board:
    """What no fire changes: the cells, what each place burns as, and where the walls and doors were built.

    What does change, as doors open and walls burn away, is in the `Layout` that it gives for those gaps.
    """

    def __init__(self, building: Building) -> None:
        survey = self._survey = survey_of(building)
        self.building = building
        self.cells = cells_of(building)
        self.below = survey.below
        self.above = survey.above

        self.kindling = OnDemand(self._kindling)  # what each place burns as; None if it never does
        self._heated = OnDemand(self._heated_kindling)
        # Each floor that can burn, and the square beneath it.
        self.heated_by = {floor: self.below[floor] for floor in survey.floors if floor in self.below}

        # These two are all that can change a layout by going. `floors` includes the stairs that can burn.
        self.obstacles = survey.obstacles
        self.floors = survey.floors.union(foot for foot in survey.flights if building.tiles[foot].floor_burns)
        self._as_built = self._masks_of(self.obstacles)
        self._shafts = Shafts(building, self.cells)
        layouts_kept = min(_MOST_LAYOUTS, max(_FEWEST_LAYOUTS, _LAYOUT_CELLS // self.cells.count))
        self._layout_without = lru_cache(layouts_kept)(self._lay_out)
        self._holed_layout = lru_cache(layouts_kept)(Layout.without_floors)

    @cached_property
    def room_of(self) -> dict[Square, Room]:
        """The room of each indoor square."""
        return self._survey.room_of

    @cached_property
    def house_of(self) -> dict[Square, House]:
        """The house of each square that is part of one."""
        return self._survey.house_of

    @cached_property
    def water(self) -> list[Square]:
        """The squares of deep water."""
        return [square for square, tile in self.building.tiles.items() if tile.material == "water"]

    def layout(self, gone: Set[Square | Edge], opened: Set[Edge]) -> Layout:
        """The layout in which these places are gone and these doors open.

        The last few are kept, as most rounds open no new gap.
        """
        layout = self._layout_without(self.obstacles.intersection(gone).union(opened))
        lost_floors = self.floors.intersection(gone) if self.floors else None
        return self._holed_layout(layout, lost_floors) if lost_floors else layout

    def kindling_over(self, burning: Container[Square], place: Square | Edge) -> Kindling | None:
        """What a place burns as while these squares burn: a floor over flames is especially flammable."""
        if self.heated_by.get(place, "") in burning:
            return self._heated[place]
        return self.kindling[place]

    def _kindling(self, place: Square | Edge) -> Kindling | None:
        fuel = self._survey.fuels[place]
        return kindling_of(fuel, barrier=is_edge(place)) if fuel else None

    def _heated_kindling(self, square: Square) -> Kindling | None:
        fuel = self._survey.fuels[square]
        return kindling_of(replace(fuel, flammable=True), barrier=False) if fuel else None

    def _lay_out(self, cleared: frozenset[Square | Edge]) -> Layout:
        """A new layout, in which these obstacles are gone or open and every floor is whole."""
        gaps = self._masks_of(cleared)
        standing = Obstacles(
            solid=self._as_built.solid & ~gaps.solid,
            east=self._as_built.east & ~gaps.east,
            south=self._as_built.south & ~gaps.south,
        )
        return Layout(self.building, self.cells, cleared, standing, self._shafts)

    def _masks_of(self, obstacles: Iterable[Square | Edge]) -> Obstacles:
        """Thick walls and barriers as masks. A barrier on the rim parts no two cells, and is left out."""
        numbers = self.cells.numbers
        solid: list[Square] = []
        east: list[Square] = []
        south: list[Square] = []
        for place in obstacles:
            one, other = sides_of(place)
            if not other:  # a square, not an edge
                solid.append(one)
            elif one in numbers and other in numbers:
                if numbers[other] == numbers[one] + 1:
                    east.append(one)
                else:
                    south.append(one)
        mask_of = self.cells.mask_of
        return Obstacles(mask_of(solid), mask_of(east), mask_of(south))


board_of = once_per_building(Board)


def current_layout(scene: Scene) -> Layout:
    """What is next to what in a scene as it stands."""
    return board_of(scene.building).layout(scene.state.gone, scene.state.open)
