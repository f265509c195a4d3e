"""Finding a way on foot."""

from collections.abc import Collection, Iterable, Mapping
from heapq import heappop, heappush
from sys import maxsize

from rules.budget import spend
from rules.fire.engine.layout import Layout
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
        self._frontier = [(0, start)]
        self._reached: list[Square] = []  # the nearest first

    def to(self, goals: Collection[Square]) -> list[Square] | None:
        """The squares of the cheapest way to any goal, without the start; None if there is no way."""
        spend(len(self._reached) // 10)
        goal = next((square for square in self._reached if square in goals), None)
        while goal is None and self._frontier:
            square = self._reach_one_more()
            goal = square if square in goals else None
        return None if goal is None else _way_to(goal, self._start, self._came_from)

    def _reach_one_more(self) -> Square:
        """Take the nearest square off the frontier, and put its neighbours on it."""
        spend(5)
        cost, square = heappop(self._frontier)
        self._reached.append(square)
        # The edge of the map is a way out, not a short cut to the far side.
        if square == OUTSIDE and self._start != OUTSIDE:
            return square
        costs = self._costs
        for cell, length in _steps(self._layout, square, self._exits):
            total = cost + length
            if total > costs[cell] or not self._passable[cell]:
                continue
            other = self._layout.cells.names[cell]
            total += self._tolls.get(other, 0)
            if total < costs[cell]:
                costs[cell] = total
                self._came_from[other] = square
                heappush(self._frontier, (total, other))
            elif total == costs[cell] and square < self._came_from[other]:
                self._came_from[other] = square
        return square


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


def _steps(layout: Layout, square: Square, exits: set[Square]) -> Iterable[tuple[int, int]]:
    """The number of each cell that is one step from a square, with the length of that step."""
    numbers = layout.cells.numbers
    if square == OUTSIDE:
        return [(numbers[way_in], STRAIGHT_STEP) for way_in in exits]
    number = numbers[square]
    steps = [(number + offset, length) for can_step, offset, length in layout.steps if can_step[number]]
    return [*steps, (numbers[OUTSIDE], STRAIGHT_STEP)] if square in exits else steps


def _exits(layout: Layout) -> set[Square]:
    """Every square from which one can step off the map."""
    gates = _gates_of(layout.building)
    spend(len(gates))
    return {square for square in gates if is_exit(layout, square)}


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
