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
    off_map = [] if storey_of(square) else [other for other in beside(square) if other not in tiles]
    return tiles[square].stairs or any(not layout.blocks(edge_between(square, to)) for to in off_map)


def find_route(
    layout: Layout, start: Square, goals: Collection[Square], tolls: Mapping[Square, int]
) -> list[Square] | None:
    """The cheapest way to any goal, without the start. Entering a square costs its step and its toll.

    Of ways that cost the same, the one through the square that is first by name is taken.
    """
    names, numbers = layout.cells.names, layout.cells.numbers
    passable = layout.cells.flags_of(layout.passable | 1 << numbers[OUTSIDE])
    # The edge of the map is a way out, not a short cut to the far side.
    exits = _exits(layout) if start == OUTSIDE or OUTSIDE in goals else set()
    costs = [maxsize] * len(names)
    costs[numbers[start]] = 0
    came_from: dict[Square, Square] = {}
    frontier = [(0, start)]
    while frontier:
        spend(5)
        cost, square = heappop(frontier)
        if square in goals:
            return _way_back(came_from, start, square)[::-1]
        for to, length in _steps(layout, square, exits):
            total = cost + length
            if total > costs[to] or not passable[to]:
                continue
            other = names[to]
            total += tolls.get(other, 0)
            if total < costs[to]:
                costs[to], came_from[other] = total, square
                if other != OUTSIDE or other in goals:
                    heappush(frontier, (total, other))
            elif total == costs[to] and square < came_from[other]:
                came_from[other] = square
    return None


def within_walk(layout: Layout, start: Square, feet: int | None = None) -> set[Square]:
    """Every goal to which `find_route` would find a way, at a fraction of its cost. None over `feet` away, if given."""
    exits = _exits(layout)
    sources = [at for at in exits if not layout.solid(at)] if start == OUTSIDE else [start]
    squares = layout.connected(sources) if feet is None else layout.within_walk(sources, feet)
    return squares | {OUTSIDE} if start == OUTSIDE or exits & squares else squares


def _steps(layout: Layout, square: Square, exits: set[Square]) -> Iterable[tuple[int, int]]:
    numbers = layout.cells.numbers
    if square == OUTSIDE:
        return [(numbers[way_in], STRAIGHT_STEP) for way_in in exits]
    number = numbers[square]
    steps = [(number + offset, length) for can_step, offset, length in layout.steps if can_step[number]]
    return [*steps, (numbers[OUTSIDE], STRAIGHT_STEP)] if square in exits else steps


def _exits(layout: Layout) -> set[Square]:
    width, height, tiles = layout.building.width, layout.building.height, layout.building.tiles
    spend(len(tiles) // 10 + 10 * (width + height))
    candidates = [square for square, tile in tiles.items() if tile.stairs]
    candidates += (square_at(x, y) for x in range(width) for y in (0, height - 1))
    candidates += (square_at(x, y) for x in (0, width - 1) for y in range(height))
    return {square for square in candidates if is_exit(layout, square)}


def _way_back(came_from: Mapping[Square, Square], start: Square, square: Square) -> list[Square]:
    way = []
    while square != start:
        way.append(square)
        square = came_from[square]
    return way
