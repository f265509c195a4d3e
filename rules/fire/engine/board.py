"""A building compiled for the engine, once."""

from collections.abc import Container, Iterable, Set
from functools import cached_property, lru_cache

from msgspec.structs import replace

from rules.fire.engine.cells import Mask, cells_of
from rules.fire.engine.kindling import Kindling, kindling_of
from rules.fire.engine.layout import Layout, Obstacles, Shafts
from rules.fire.model.building import Building, House, Room, survey_of
from rules.fire.model.grid import Edge, Square, is_edge, sides_of
from rules.fire.model.memo import OnDemand, once_per_building
from rules.fire.model.scene import Scene

_MOST_LAYOUTS, _FEWEST_LAYOUTS = 48, 4
_LAYOUT_CELLS = 12_000  # between those limits, a board keeps layouts of about this many cells in all


class Board:
    """What no fire changes: the cells, what each place burns as, and where the walls and doors were built."""

    def __init__(self, building: Building) -> None:
        self.building = building
        self.cells = cells_of(building)
        self._survey = survey_of(building)
        self.kindling, self._heated = OnDemand(self._kindling), OnDemand(self._heated_kindling)
        self.obstacles = self._survey.obstacles
        self._built = self._masks(self.obstacles)
        kept = min(_MOST_LAYOUTS, max(_FEWEST_LAYOUTS, _LAYOUT_CELLS // self.cells.count))
        self._layout_without = lru_cache(kept)(self._lay_out)
        self._holed_layout = lru_cache(kept)(Layout.without_floors)
        self.below, self.above, flights = self._survey.below, self._survey.above, self._survey.flights
        # What changes the way up or down when it is gone: floors, and stairs that can burn.
        self.floors = self._survey.floors.union(at for at in flights if building.tiles[at].floor_burns)
        self.heated_by = {at: self.below[at] for at in self._survey.floors if at in self.below}
        self._shafts = Shafts(building, self.cells)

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
        """The layout with these gaps. The last few are kept, as most rounds open no new one."""
        layout = self._layout_without(self.obstacles.intersection(gone).union(opened))
        lost = self.floors and self.floors.intersection(gone)
        return self._holed_layout(layout, lost) if lost else layout

    def kindling_over(self, burning: Container[Square], place: Square | Edge) -> Kindling | None:
        """What a place burns as while these squares burn: a floor over flames is especially flammable."""
        return (self._heated if self.heated_by.get(place, "") in burning else self.kindling)[place]

    def _heated_kindling(self, square: Square) -> Kindling | None:
        fuel = self._survey.fuels[square]
        return kindling_of(replace(fuel, flammable=True), False) if fuel else None

    def _lay_out(self, cleared: frozenset[Square | Edge]) -> Layout:
        standing = (built & ~gaps for built, gaps in zip(self._built, self._masks(cleared), strict=True))
        return Layout(self.building, self.cells, cleared, Obstacles(*standing), self._shafts)

    def _kindling(self, place: Square | Edge) -> Kindling | None:
        fuel = self._survey.fuels[place]
        return kindling_of(fuel, is_edge(place)) if fuel else None

    def _masks(self, obstacles: Iterable[Square | Edge]) -> tuple[Mask, ...]:
        numbers = self.cells.numbers
        solid: list[Square] = []
        east: list[Square] = []
        south: list[Square] = []
        for place in obstacles:
            one, other = sides_of(place)
            if not other:
                solid.append(one)
            elif one in numbers and other in numbers:
                (east if numbers[other] - numbers[one] == 1 else south).append(one)
        return tuple(map(self.cells.mask_of, (solid, east, south)))


board_of = once_per_building(Board)


def current_layout(scene: Scene) -> Layout:
    """What is next to what in a scene as it stands."""
    return board_of(scene.building).layout(scene.state.gone, scene.state.open)
