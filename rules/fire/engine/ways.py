"""Choosing a way on foot: the safest short one, and the doors that stand in it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from rules.fire.engine.layout import Layout
from rules.fire.engine.routes import Routes, is_exit
from rules.fire.engine.working_state import WorkingState
from rules.fire.model.building import BarrierKind, Building
from rules.fire.model.character import Character
from rules.fire.model.grid import (
    OUTSIDE,
    STAIRS_STEP,
    STRAIGHT_STEP,
    Edge,
    Square,
    beside,
    edge_between,
    feet,
    steps_between,
    storey_of,
)
from rules.fire.model.memo import once_per_building
from rules.fire.model.scene import Choices
from rules.refusal import Refusal

# What a route will go out of its way to avoid, in half squares.
FLAMES_TOLL = 60
WATER_TOLL = 6
SMOKE_TOLL = 1
_SEARCHES_KEPT = 6


def plan_route(
    work: WorkingState, start: Square, stops: Sequence[Choices], *, open_doors: bool
) -> list[Square]:
    """The squares of a walk from `start` to each stop in turn. Refuses if there is no way, or a door is shut."""
    doors_open = with_doors_open(work)
    route = [start]
    for stop in stops:
        here = route[-1]
        leg = way_to(work, doors_open if open_doors else work.layout, here, stop)
        if leg is None:
            through_doors = None if open_doors else way_to(work, doors_open, here, stop)
            if through_doors is None:
                raise Refusal("no-way", text=here)
            shut = [
                door for step in pairwise([here, *through_doors]) for door in doors_in_the_way(work, *step)
            ]
            raise Refusal("door-shut", door=shut[0])
        route += leg
    return route[1:]


def way_to(work: WorkingState, layout: Layout, start: Square, choices: Choices) -> list[Square] | None:
    """The safest short way to the best of the choices that can be reached, if any can."""
    routes = _routes_from(work, layout, start)
    return next((route for route in map(routes.to, choices) if route is not None), None)


def _routes_from(work: WorkingState, layout: Layout, start: Square) -> Routes:
    """The search from a square. The latest few are kept, since a panel asks for thirty ways from one square."""
    key = layout, work.layout, work.fires.flames, start
    if key not in work.searches:
        if len(work.searches) == _SEARCHES_KEPT:
            work.searches.popitem()  # the first is the likeliest to be asked for again
        tolls = dict.fromkeys(work.smoke(), SMOKE_TOLL)
        for squares, toll in (work.fires.burning, FLAMES_TOLL), (work.board.water, WATER_TOLL):
            for square in squares:
                tolls[square] = tolls.get(square, 0) + toll
        work.searches[key] = Routes(layout, start, tolls)
    return work.searches[key]


def with_doors_open(work: WorkingState, *, windows: bool = False) -> Layout:
    """The layout as it would be with every door open, and perhaps every window."""
    openings = _openings_of(work.building)
    doors = openings["door"] | openings["window"] if windows else openings["door"]
    return work.board.layout(work.gone, work.open | doors)


@once_per_building
def _openings_of(building: Building) -> dict[BarrierKind, set[Edge]]:
    """The edges of a building's doors, and of its windows."""
    kinds: tuple[BarrierKind, ...] = "door", "window"
    return {
        kind: {edge for edge, barrier in building.barriers.items() if barrier.kind == kind} for kind in kinds
    }


def doors_in_the_way(work: WorkingState, one: Square, other: Square) -> list[Edge]:
    """The shut doors and windows that must be opened for this step: across it, or at the corner that it cuts."""
    if OUTSIDE in (one, other):
        square = other if one == OUTSIDE else one
        if is_exit(work.layout, square):
            return []
        outer_edges = [edge_between(square, off) for off in beside(square) if off not in work.building.tiles]
        return _shut(work, outer_edges, "door") or _shut(work, outer_edges, "window")
    if other in beside(one):
        edges = [edge_between(one, other)]
    else:
        corners = [square for square in beside(one) if square in beside(other)]
        edges = [edge_between(end, corner) for corner in corners for end in (one, other)]
    return _shut(work, edges, "door") + _shut(work, edges, "window")


def length_of(start: Square, route: Sequence[Square]) -> int:
    """The length of a route, in half squares."""
    return sum(step_length(*step) for step in pairwise([start, *route]))


@lru_cache(maxsize=4096)  # the ways of one panel share most of their steps
def step_length(one: Square, other: Square) -> int:
    """The length of one step of a route, in half squares."""
    if OUTSIDE in (one, other):
        return STRAIGHT_STEP
    return STAIRS_STEP if storey_of(one) != storey_of(other) else steps_between(one, other)


def squares_within(walker: Character, route: Sequence[Square], most_feet: int) -> int:
    """How many squares of a route someone can walk, and have moved no more than so many feet this round."""
    totals = accumulate(step_length(*step) for step in pairwise([walker.at, *route]))
    return sum(feet(walker.turn.steps + total) <= most_feet for total in totals)


def _shut(work: WorkingState, edges: list[Edge], kind: BarrierKind) -> list[Edge]:
    return [edge for edge in edges if work.layout.blocks(edge) and work.building.barriers[edge].kind == kind]
