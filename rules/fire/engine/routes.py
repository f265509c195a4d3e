"""Finding a way on foot."""

from collections.abc import Collection, Iterable, Mapping
from heapq import heappop, heappush
from sys import maxsize

from rules.budget import spend
from rules.fire.engine.layout import Layout
from rules.fire.model.grid import OUTSIDE, STRAIGHT_STEP, Square, beside, edge_between, square_at, storey_of


def is_exit(layout: Layout, square: Square) -> bool:
    """Whether one can step off the map from here: by stairs that lead off it, or over its rim on the ground."""
    tiles = layout.building.tiles
    if tiles[square].stairs:
        return True
    if storey_of(square) != 0:
        return False
    return any(
        other not in tiles and not layout.blocks(edge_between(square, other)) for other in beside(square)
    )


def find_route(
    layout: Layout, start: Square, goals: Collection[Square], tolls: Mapping[Square, int]
) -> list[Square] | None:
    """The squares of the cheapest way to any goal, without the start; None if there is no way.

    This is Dijkstra's search. Entering a square costs the length of the step and the square's toll. Of ways that
    cost the same, the one through the square that is first by name is taken.
    """
    names = layout.cells.names
    numbers = layout.cells.numbers
    passable = layout.cells.flags_of(layout.passable | (1 << numbers[OUTSIDE]))
    # The edge of the map is a way out, not a short cut to the far side.
    exits = _exits(layout) if start == OUTSIDE or OUTSIDE in goals else set()
    costs = [maxsize] * len(names)  # of the cheapest way found so far to each cell
    costs[numbers[start]] = 0
    came_from: dict[Square, Square] = {}
    frontier = [(0, start)]
    while frontier:
        spend(5)
        cost, square = heappop(frontier)
        if square in goals:
            return _way_to(square, start, came_from)
        for cell, length in _steps(layout, square, exits):
            total = cost + length
            if total > costs[cell] or not passable[cell]:
                continue
            other = names[cell]
            total += tolls.get(other, 0)
            if total < costs[cell]:
                costs[cell] = total
                came_from[other] = square
                if other != OUTSIDE or other in goals:
                    heappush(frontier, (total, other))
            elif total == costs[cell] and square < came_from[other]:
                came_from[other] = square
    return None


def within_walk(layout: Layout, start: Square, feet: int | None = None) -> set[Square]:
    """Every place that can be walked to from `start`, within so many `feet` if they are given.

    These are the goals to which `find_route` would find a way, at a fraction of its cost.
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
    width, height = layout.building.width, layout.building.height
    tiles = layout.building.tiles
    spend(len(tiles) // 10 + 10 * (width + height))
    candidates = [square for square, tile in tiles.items() if tile.stairs]
    candidates += (square_at(x, y) for x in range(width) for y in (0, height - 1))
    candidates += (square_at(x, y) for x in (0, width - 1) for y in range(height))
    return {square for square in candidates if is_exit(layout, square)}


def _way_to(goal: Square, start: Square, came_from: Mapping[Square, Square]) -> list[Square]:
    """The squares after the start, up to the goal, found by following `came_from` backwards."""
    way = []
    square = goal
    while square != start:
        way.append(square)
        square = came_from[square]
    way.reverse()
    return way
