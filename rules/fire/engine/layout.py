"""What is next to what, given the doors that stand open and the walls that have burnt away."""

from collections.abc import Callable, Collection, Iterable, Set
from heapq import heappop, heappush

from rules.fire.model.building import Building
from rules.fire.model.grid import (
    DIAGONAL,
    DIAGONAL_STEP,
    FEET_PER_SQUARE,
    OUTSIDE,
    STRAIGHT_STEP,
    Edge,
    Square,
    beside,
    edge_between,
    position,
    square_at,
)

_LAYOUTS_KEPT = 4


class Layout:
    """Answers are worked out on demand and kept, so a big map costs only the squares that are asked about."""

    def __init__(self, building: Building, cleared: frozenset[Square | Edge]) -> None:
        self._tiles, self._barriers = building.tiles, building.barriers
        self._cleared = cleared
        self._touching: dict[Square, dict[Square, int]] = {}
        self._shut: dict[Square, list[Edge]] = {}

    def solid(self, square: Square) -> bool:
        return self._tiles[square].solid and square not in self._cleared

    def blocks(self, edge: Edge) -> bool:
        return edge in self._barriers and edge not in self._cleared

    def touching(self, square: Square) -> dict[Square, int]:
        """The adjacent squares, thick walls included, with the half squares that a step to each takes."""
        if square not in self._touching:
            near = {other: STRAIGHT_STEP for other in beside(square) if self._crosses(square, other)}
            x, y = position(square)
            for dx, dy in DIAGONAL:
                far, ways = square_at(x + dx, y + dy), (square_at(x + dx, y), square_at(x, y + dy))
                # Nothing slips round the end of a wall: both ways to the far square must be clear.
                if all(way in near and not self.solid(way) and self._crosses(way, far) for way in ways):
                    near[far] = DIAGONAL_STEP
            self._touching[square] = near
        return self._touching[square]

    def barriers_round(self, square: Square) -> list[Edge]:
        """What stands shut between this square and the rest of the map."""
        if square not in self._shut:
            edges = [edge_between(square, other) for other in beside(square) if other in self._tiles]
            self._shut[square] = list(filter(self.blocks, edges))
        return self._shut[square]

    def within(self, sources: Iterable[Square], feet: int) -> set[Square]:
        """The sources, and every open square that air can reach from them in so many feet."""
        furthest = feet // FEET_PER_SQUARE * STRAIGHT_STEP + 1
        reached: set[Square] = set()
        rings: list[set[Square]] = [set(sources), *(set() for _ in range(furthest + DIAGONAL_STEP))]
        for steps in range(furthest + 1):
            ring = {square for square in rings[steps] - reached if not (steps and self.solid(square))}
            reached |= ring
            for square in ring if steps + STRAIGHT_STEP <= furthest else ():
                for other, step in self.touching(square).items():
                    rings[steps + step].add(other)
        return reached

    def is_exit(self, square: Square) -> bool:
        """Whether one can step off the map from here."""
        off_map = [other for other in beside(square) if other not in self._tiles]
        return self._tiles[square].stairs or any(not self.blocks(edge_between(square, to)) for to in off_map)

    def steps_from(self, square: Square) -> dict[Square, int]:
        """Where a character can step next, off the map and back onto it included."""
        if square == OUTSIDE:
            near = dict.fromkeys(filter(self.is_exit, self._tiles), STRAIGHT_STEP)
        else:
            near = self.touching(square)
        steps = {other: step for other, step in near.items() if not self.solid(other)}
        return steps | {OUTSIDE: STRAIGHT_STEP} if square != OUTSIDE and self.is_exit(square) else steps

    def route(
        self, start: Square, goals: Collection[Square], toll: Callable[[Square], int]
    ) -> list[Square] | None:
        """The cheapest way to any goal, without the start. Entering a square costs its step and its toll."""
        came_from: dict[Square, Square] = {}
        frontier = [(0, start, start)]
        while frontier:
            cost, square, previous = heappop(frontier)
            if square in came_from:
                continue
            came_from[square] = previous
            if square in goals:
                way = [square]
                while way[-1] != start:
                    way.append(came_from[way[-1]])
                return way[-2::-1]
            # The edge of the map is a way out, not a short cut to the far side.
            for other, step in self.steps_from(square).items() if square != OUTSIDE or not cost else ():
                if other not in came_from:
                    heappush(frontier, (cost + step + toll(other), other, square))
        return None

    def _crosses(self, square: Square, other: Square) -> bool:
        return other in self._tiles and not self.blocks(edge_between(square, other))


def layout_of(building: Building, gone: Set[Square | Edge], opened: Set[Edge]) -> Layout:
    """The layout for these gaps. The last few are kept on the building, as most rounds open no new one."""
    cleared = building.obstacles.intersection(gone).union(opened)
    kept: dict[frozenset[str], Layout] = vars(building).setdefault("layouts", {})
    layout = kept.get(cleared)
    if layout is None:
        if len(kept) >= _LAYOUTS_KEPT:
            kept.clear()
        layout = kept[cleared] = Layout(building, cleared)
    return layout
