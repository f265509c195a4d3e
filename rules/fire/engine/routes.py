"""Finding a way on foot."""

from collections.abc import Collection, Mapping
from heapq import heappop, heappush
from sys import maxsize

from rules.budget import spend
from rules.fire.engine.layout import Layout, Steps
from rules.fire.model.building import Building
from rules.fire.model.grid import (
    OUTSIDE,
    STRAIGHT_STEP,
    Edge,
    Square,
    beside,
    edge_between,
    square_at,
)
from rules.fire.model.memo import once_per_building

_SQUARES_IN_A_STRETCH = 16
_WORK_OF_A_STRETCH = 3 * _SQUARES_IN_A_STRETCH


def is_exit(layout: Layout, square: Square) -> bool:
    """Whether one can step off the map from here: by stairs that lead off it, or over its rim on the ground."""
    edges = _gates_of(layout.building).get(square)
    return edges is not None and not (edges and all(map(layout.blocks, edges)))


class Routes:
    """The cheapest ways from one square. It is Dijkstra's search, taken only as far as each question needs.

    Entering a square costs the length of the step and the square's toll. Of ways that cost the same, the one through
    the square that is first by name is taken.
    """

    def __init__(self, layout: Layout, start: Square, tolls: Mapping[Square, int]) -> None:
        numbers = layout.cells.numbers
        self._layout = layout
        self._start = start
        self._tolls = tolls
        self._passable = layout.cells.flags_of(layout.passable | (1 << numbers[OUTSIDE]))
        self._exits = _exits(layout)
        self._costs = [maxsize] * len(layout.cells.names)  # of the cheapest way found so far to each cell
        self._costs[numbers[start]] = 0
        self._came_from: dict[Square, Square] = {}
        self._frontier = [(0, start, numbers[start])]
        self._reached: list[Square] = []  # the nearest first

    def to(self, goals: Collection[Square]) -> list[Square] | None:
        """The squares of the cheapest way to any goal, without the start; None if there is no way."""
        spend(len(self._reached) // 10)
        goal = next(filter(goals.__contains__, self._reached), None)
        while goal is None and self._frontier:
            spend(_WORK_OF_A_STRETCH)
            goal = self._search_on(goals)
        return None if goal is None else _way_to(goal, self._start, self._came_from)

    def _search_on(self, goals: Collection[Square]) -> Square | None:
        """Take the nearest squares off the frontier, and put their neighbours on it, for a stretch or up to a goal."""
        # Every panel and move spends most of its time in this loop, so what it needs is looked up once.
        frontier, costs, came_from = self._frontier, self._costs, self._came_from
        passable, tolls, exits = self._passable, self._tolls, self._exits
        names = self._layout.cells.names
        steps_from = self._layout.steps
        for _ in range(_SQUARES_IN_A_STRETCH):
            cost, square, number = heappop(frontier)
            self._reached.append(square)
            steps = steps_from[number]
            if square in exits or square == OUTSIDE:
                steps += self._steps_over_the_rim(square)
            for offset, length in steps:
                cell = number + offset
                total = cost + length
                if total > costs[cell] or not passable[cell]:
                    continue
                other = names[cell]
                total += tolls.get(other, 0)
                if total < costs[cell]:
                    costs[cell] = total
                    came_from[other] = square
                    heappush(frontier, (total, other, cell))
                elif total == costs[cell] and square < came_from[other]:
                    came_from[other] = square
            if square in goals:
                return square
            if not frontier:
                break
        return None

    def _steps_over_the_rim(self, square: Square) -> Steps:
        """The step off the map from an exit, or those onto it. The outside is no short cut to the far side."""
        numbers = self._layout.cells.numbers
        if square != OUTSIDE:
            return ((numbers[OUTSIDE] - numbers[square], STRAIGHT_STEP),)
        ways_in = self._exits if self._start == OUTSIDE else ()
        return tuple((numbers[way_in] - numbers[OUTSIDE], STRAIGHT_STEP) for way_in in ways_in)


def within_walk(layout: Layout, start: Square, feet: int | None = None) -> set[Square]:
    """Every place that can be walked to from `start`, within so many `feet` if they are given.

    These are the goals to which `Routes` would find a way, at a fraction of its cost.
    """
    exits = _exits(layout)
    sources = [way_in for way_in in exits if not layout.solid(way_in)] if start == OUTSIDE else [start]
    squares = layout.connected(sources) if feet is None else layout.within_walk(sources, feet)
    if start == OUTSIDE or exits & squares:
        squares.add(OUTSIDE)
    return squares


def _exits(layout: Layout) -> set[Square]:
    """Every square from which one can step off the map."""
    always, gated = _exits_as_built(layout.building)
    spend(len(always) // 20 + len(gated))
    return always.union(square for square in gated if is_exit(layout, square))


@once_per_building
def _exits_as_built(building: Building) -> tuple[set[Square], list[Square]]:
    """The squares from which nothing ever bars the way off the map, and those from which something may."""
    gates = _gates_of(building)
    gated = [
        square
        for square, edges in gates.items()
        if edges and all(edge in building.barriers for edge in edges)
    ]
    return gates.keys() - gated, gated


@once_per_building
def _gates_of(building: Building) -> dict[Square, list[Edge]]:
    """The squares that may lead off the map, each with its edges that do. Stairs that lead off it need none."""
    tiles = building.tiles
    spend(len(tiles) // 10 + 10 * (building.width + building.height))
    rim = [square_at(x, y) for x in range(building.width) for y in (0, building.height - 1)]
    rim += (square_at(x, y) for x in (0, building.width - 1) for y in range(building.height))
    gates = {
        square: [edge_between(square, other) for other in beside(square) if other not in tiles]
        for square in rim
    }
    return gates | {square: [] for square, tile in tiles.items() if tile.stairs}


def _way_to(goal: Square, start: Square, came_from: Mapping[Square, Square]) -> list[Square]:
    """The squares after the start, up to the goal, found by following `came_from` backwards."""
    way = []
    square = goal
    while square != start:
        way.append(square)
        square = came_from[square]
    way.reverse()
    return way
