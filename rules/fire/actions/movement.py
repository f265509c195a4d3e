"""Moving, and carrying another."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from rules.dice import Dice
from rules.fire.actions.doors import swing
from rules.fire.actions.turns import name_of, note, require_conscious
from rules.fire.engine.checks import check_standing
from rules.fire.engine.harm import fire_attacks, put_out
from rules.fire.engine.layout import Layout
from rules.fire.engine.routes import find_route, is_exit
from rules.fire.engine.working_state import Outcome, WorkingState
from rules.fire.model import events as ev
from rules.fire.model.grid import (
    OUTSIDE,
    STRAIGHT_STEP,
    Edge,
    Square,
    beside,
    edge_between,
    feet,
    steps_between,
)
from rules.fire.model.scene import Scene
from rules.fire.queries.places import Choices
from rules.refusal import Refusal

LONG_MOVE_FEET = 60
# What a route will go out of its way to avoid, in half squares.
FLAMES_TOLL, WATER_TOLL, SMOKE_TOLL = 60, 6, 1


def move(
    scene: Scene,
    who: int,
    way: Sequence[Choices],
    dice: Dice,
    *,
    carry: int | None = None,
    open_doors: bool = False,
    by_gm: bool = True,
) -> Outcome:
    """Go to each place of `way` in turn by the safest short route, first fetching whoever is to be carried."""
    for goal in {goal for choices in way for goals in choices for goal in goals}:
        check_standing(scene.building, goal)
    work = WorkingState(scene, dice)
    travel(work, who, way, carry, open_doors, by_gm)
    return work.finish()


def travel(
    work: WorkingState, who: int, way: Sequence[Choices], carry: int | None, open_doors: bool, by_gm: bool
) -> None:
    """As `move`, on a working state."""
    mover = work.characters[who]
    if not by_gm:
        require_conscious(mover)
    if carry == who:
        raise Refusal("carry-self", name=mover.name)
    fetch = [] if carry is None else _plan(work, mover.at, [next_to(work, carry)], open_doors)
    route = _plan(work, fetch[-1] if fetch else mover.at, way, open_doors)
    if not route:
        raise Refusal("already-there", name=mover.name)
    if mover.choking and not by_gm:
        # Someone who names only the place can stumble towards it; a square further off is refused.
        exact = len(route) > 1 and all(len(choices[0]) == 1 and OUTSIDE not in choices[0] for choices in way)
        if mover.turn.steps or carry is not None or exact:
            raise Refusal("choking", name=mover.name)
        note(work, who, "stumbled")
        route = route[:1]
    if _walk(work, who, fetch, None):
        _walk(work, who, route, carry)
    if feet(work.characters[who].turn.steps) > LONG_MOVE_FEET:
        note(work, who, "long_move")


def next_to(work: WorkingState, who: int) -> Choices:
    """The squares from which a character can be touched."""
    at = work.characters[who].at
    return [{at} if at == OUTSIDE else {at, *work.layout.touching(at)}]


def _plan(work: WorkingState, start: Square, way: Sequence[Choices], open_doors: bool) -> list[Square]:
    doors = {edge for edge, barrier in work.building.barriers.items() if barrier.kind == "door"}
    unbarred = work.board.layout(work.gone, work.open | doors)
    route = [start]
    for choices in way:
        leg = _leg(work, unbarred if open_doors else work.layout, route[-1], choices)
        if leg is None:
            leg = None if open_doors else _leg(work, unbarred, route[-1], choices)
            if leg is None:
                raise Refusal("no-way", text=route[-1])
            shut = [door for step in pairwise([route[-1], *leg]) for door in _doors_in_the_way(work, *step)]
            raise Refusal("door-shut", door=shut[0])
        route += leg
    return route[1:]


def _leg(work: WorkingState, layout: Layout, start: Square, choices: Choices) -> list[Square] | None:
    tolls = dict.fromkeys(work.smoke(), SMOKE_TOLL)
    for squares, toll in (work.fire.burning, FLAMES_TOLL), (work.board.water, WATER_TOLL):
        for square in squares:
            tolls[square] = tolls.get(square, 0) + toll
    routes = (find_route(layout, start, goals, tolls) for goals in choices)
    return next((route for route in routes if route is not None), None)


def _doors_in_the_way(work: WorkingState, one: Square, other: Square) -> list[Edge]:
    """The shut doors that stop this step: across it, or at the corner that it cuts."""
    if OUTSIDE in (one, other):
        square = other if one == OUTSIDE else one
        if is_exit(work.layout, square):
            return []
        edges = [edge_between(square, off) for off in beside(square) if off not in work.building.tiles]
    elif other in beside(one):
        edges = [edge_between(one, other)]
    else:
        edges = [
            edge_between(end, way) for way in beside(one) if way in beside(other) for end in (one, other)
        ]
    return [
        edge for edge in edges if work.layout.blocks(edge) and work.building.barriers[edge].kind == "door"
    ]


def _walk(work: WorkingState, who: int, route: list[Square], carry: int | None) -> bool:
    """Take the steps. False if the mover drops on the way."""
    party = [who] if carry is None else [who, carry]
    standing, told = work.characters[who].conscious, len(work.events)
    trodden, steps = [work.characters[who].at], 0
    for square in route:
        for door in _doors_in_the_way(work, trodden[-1], square):
            swing(work, door, who)
        step = STRAIGHT_STEP if OUTSIDE in (trodden[-1], square) else steps_between(trodden[-1], square)
        steps += step
        trodden.append(square)
        for walker in party:
            _enter(work, walker, square, step)
        if standing and not work.characters[who].conscious:
            break
    for walker in reversed(party) if route else ():
        carrier = "" if walker == who else name_of(work, who)
        moved = ev.Moved(work.round, name_of(work, walker), tuple(trodden), feet(steps), carrier)
        work.events.insert(told, moved)
    return work.characters[who].conscious or not standing


def _enter(work: WorkingState, who: int, square: Square, step: int) -> None:
    turn = work.characters[who].turn
    turn = replace(
        turn,
        steps=turn.steps + step,
        met_smoke=turn.met_smoke or square in work.smoke(),
        went_indoors=turn.went_indoors or square in work.board.room_of,
    )
    work.update(who, at=square, turn=turn)
    if square in work.fire.burning:
        fire_attacks(work, who, "provoked")
    if work.in_water(square):
        put_out(work, who)
