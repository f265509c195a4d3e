"""Moving, and carrying another."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from rules.dice import Dice
from rules.fire.actions.doors import swing
from rules.fire.actions.turns import name_of, note, require_conscious
from rules.fire.engine.harm import fire_attacks, put_out
from rules.fire.engine.layout import Layout, layout_of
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
    play = WorkingState(scene, dice)
    travel(play, who, way, carry, open_doors, by_gm)
    return play.finish()


def travel(
    play: WorkingState, who: int, way: Sequence[Choices], carry: int | None, open_doors: bool, by_gm: bool
) -> None:
    mover = play.characters[who]
    if not by_gm:
        require_conscious(mover)
    if carry == who:
        raise Refusal("carry-self", name=mover.name)
    fetch = [] if carry is None else _plan(play, mover.at, [next_to(play, carry)], open_doors)
    route = _plan(play, fetch[-1] if fetch else mover.at, way, open_doors)
    if not route:
        raise Refusal("already-there", name=mover.name)
    if mover.choking and not by_gm:
        # Someone who names only the place can stumble towards it; a square further off is refused.
        exact = len(route) > 1 and all(len(choices[0]) == 1 and OUTSIDE not in choices[0] for choices in way)
        if mover.turn.steps or carry is not None or exact:
            raise Refusal("choking", name=mover.name)
        note(play, who, "stumbled")
        route = route[:1]
    if _walk(play, who, fetch, None):
        _walk(play, who, route, carry)
    if feet(play.characters[who].turn.steps) > LONG_MOVE_FEET:
        note(play, who, "long_move")


def next_to(play: WorkingState, who: int) -> Choices:
    at = play.characters[who].at
    return [{at} if at == OUTSIDE else {at, *play.layout.touching(at)}]


def _plan(play: WorkingState, start: Square, way: Sequence[Choices], open_doors: bool) -> list[Square]:
    doors = {edge for edge, barrier in play.building.barriers.items() if barrier.kind == "door"}
    unbarred = layout_of(play.building, play.gone, play.open | doors)
    route = [start]
    for choices in way:
        leg = _leg(play, unbarred if open_doors else play.layout, route[-1], choices)
        if leg is None:
            leg = None if open_doors else _leg(play, unbarred, route[-1], choices)
            if leg is None:
                raise Refusal("no-way", text=route[-1])
            shut = [door for step in pairwise([route[-1], *leg]) for door in _doors_in_the_way(play, *step)]
            raise Refusal("door-shut", door=shut[0])
        route += leg
    return route[1:]


def _leg(play: WorkingState, layout: Layout, start: Square, choices: Choices) -> list[Square] | None:
    smoke = play.smoke(play.burning)

    def toll(square: Square) -> int:
        flames = FLAMES_TOLL * (square in play.burning)
        return flames + SMOKE_TOLL * (square in smoke) + WATER_TOLL * play.in_water(square)

    routes = (layout.route(start, goals, toll) for goals in choices)
    return next((route for route in routes if route is not None), None)


def _doors_in_the_way(play: WorkingState, one: Square, other: Square) -> list[Edge]:
    """The shut doors that stop this step: across it, or at the corner that it cuts."""
    if OUTSIDE in (one, other):
        square = other if one == OUTSIDE else one
        if play.layout.is_exit(square):
            return []
        edges = [edge_between(square, off) for off in beside(square) if off not in play.building.tiles]
    elif other in beside(one):
        edges = [edge_between(one, other)]
    else:
        edges = [
            edge_between(end, way) for way in beside(one) if way in beside(other) for end in (one, other)
        ]
    return [
        edge for edge in edges if play.layout.blocks(edge) and play.building.barriers[edge].kind == "door"
    ]


def _walk(play: WorkingState, who: int, route: list[Square], carry: int | None) -> bool:
    """Take the steps. False if the mover drops on the way."""
    party = [who] if carry is None else [who, carry]
    standing, told = play.characters[who].conscious, len(play.events)
    trodden, steps = [play.characters[who].at], 0
    for square in route:
        for door in _doors_in_the_way(play, trodden[-1], square):
            swing(play, door, who)
        step = STRAIGHT_STEP if OUTSIDE in (trodden[-1], square) else steps_between(trodden[-1], square)
        steps += step
        trodden.append(square)
        for walker in party:
            _enter(play, walker, square, step)
        if standing and not play.characters[who].conscious:
            break
    for walker in reversed(party) if route else ():
        carrier = "" if walker == who else name_of(play, who)
        moved = ev.Moved(play.round, name_of(play, walker), tuple(trodden), feet(steps), carrier)
        play.events.insert(told, moved)
    return play.characters[who].conscious or not standing


def _enter(play: WorkingState, who: int, square: Square, step: int) -> None:
    turn = play.characters[who].turn
    turn = replace(
        turn,
        steps=turn.steps + step,
        met_smoke=turn.met_smoke or square in play.smoke(play.burning),
        went_indoors=turn.went_indoors or square in play.building.room_of,
    )
    play.update(who, at=square, turn=turn)
    if square in play.burning:
        fire_attacks(play, who, "provoked")
    if play.in_water(square):
        put_out(play, who)
