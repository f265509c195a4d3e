"""Moving, and carrying another."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import ceil

from msgspec.structs import replace

from rules.dice import Dice, seeded
from rules.fire.actions.carrying import keep_hold, load_of
from rules.fire.actions.doors import swing
from rules.fire.actions.turns import (
    DOUBLE_MOVE_FEET,
    MOVE_FEET,
    bar_to_moving,
    limits_apply,
    most_feet,
    name_of,
    note,
)
from rules.fire.engine.air import breathe_smoke
from rules.fire.engine.checks import check_standing
from rules.fire.engine.finding import as_told, look_round
from rules.fire.engine.harm import fire_attacks, soak
from rules.fire.engine.layout import Layout
from rules.fire.engine.routes import find_route, is_exit, within_walk
from rules.fire.engine.working_state import Outcome, WorkingState
from rules.fire.model import events as ev
from rules.fire.model.character import Character
from rules.fire.model.grid import (
    FEET_PER_SQUARE,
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
from rules.fire.model.scene import Scene
from rules.fire.queries.places import Choices
from rules.refusal import Refusal

_STEP_ASIDE_FEET = (5, 10, 15)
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
    travel(work, who, way, carry, open_doors, by_gm, apart=True)
    return work.finish()


def travel(
    work: WorkingState,
    who: int,
    way: Sequence[Choices],
    carry: int | None,
    open_doors: bool,
    by_gm: bool,
    *,
    apart: bool = False,
) -> None:
    """Move within a larger action. With `apart`, end on a free square if the last place has one nearby."""
    named, carry = carry is not None, load_of(work, who, carry, by_gm=by_gm)
    mover, fetch = work.characters[who], set_out(work, who, carry, open_doors, by_gm)
    route = _plan(work, fetch[-1] if fetch else mover.at, way, open_doors)
    if not route:
        raise Refusal("already-there", name=mover.name)
    if mover.choking and not by_gm:
        # Someone who names only the place can stumble towards it; a square further off is refused.
        if len(route) > 1 and all(len(choices[0]) == 1 and OUTSIDE not in choices[0] for choices in way):
            raise Refusal("choking", name=mover.name)
    elif apart:
        route += _step_aside(work, {who, carry}, route[-1], way[-1])
    keep_hold(work, who, carry, arrived=follow(work, who, fetch, route, carry, by_gm), named=named)
    close_move(work, who, carry)


def set_out(work: WorkingState, who: int, carry: int | None, open_doors: bool, by_gm: bool) -> list[Square]:
    """Refuse someone who may not move, and give their way to whoever is to be carried."""
    mover = work.characters[who]
    if not by_gm and (bar := bar_to_moving(mover, strict=work.before.strict)):
        raise bar
    if carry == who:
        raise Refusal("carry-self", name=mover.name)
    if carry is not None and mover.choking and not by_gm:
        raise Refusal("choking", name=mover.name)
    if carry is None:
        return []
    return _plan(work, mover.at, [[work.layout.within_touch(work.characters[carry].at)]], open_doors)


def follow(
    work: WorkingState, who: int, fetch: list[Square], route: list[Square], carry: int | None, by_gm: bool
) -> bool:
    """Walk as much of the two as the round allows, carrying along the second. True if that is all of it."""
    mover, whole = work.characters[who], len(fetch) + len(route)
    if route and mover.choking and not by_gm:
        note(work, who, "stumbled")
        route = route[:1]
    count = planned = len(fetch) + len(route)
    if planned and limits_apply(work, by_gm=by_gm):
        count = _within_the_round(work, mover, fetch + route)
        if not count:
            raise Refusal("no-move-left", name=mover.name)
    fetch, route = fetch[:count], route[: max(0, count - len(fetch))]
    standing = _walk(work, who, fetch, None) and _walk(work, who, route, carry)
    if count < planned and work.characters[who].conscious:
        note(work, who, "fell_short")
    return standing and count == whole


def close_move(work: WorkingState, who: int, carry: int | None) -> None:
    """Settle what a move has cost, in time and in smoke."""
    turn = work.characters[who].turn
    if feet(turn.steps) > DOUBLE_MOVE_FEET:
        note(work, who, "long_move")
    if work.before.strict and feet(turn.steps) > MOVE_FEET:
        work.update(who, turn=replace(turn, done=True))
    for walker in [who] if carry is None else [who, carry]:
        _settle_smoke(work, walker)


def places_within_walk(scene: Scene, character: Character, most: int | None = None) -> set[Square]:
    """The squares, and perhaps the outside, that they could get to by opening doors, within `most` feet if given."""
    return within_walk(with_doors_open(WorkingState(scene, seeded(""))), character.at, most)


def feet_after_walk(scene: Scene, character: Character, choices: Choices) -> int:
    """How far they will have moved this round on getting there, opening doors. Refuses if there is no way."""
    route = _plan(WorkingState(scene, seeded("")), character.at, [choices], open_doors=True)
    return feet(character.turn.steps + length_of(character.at, route))


def rounds_to_carry(scene: Scene, carrier: Character, other: Character, choices: Choices) -> int:
    """How many rounds' moves, this one included, it takes to fetch someone and carry them there."""
    work = WorkingState(scene, seeded(""))
    try:
        route = _plan(work, carrier.at, [[work.layout.within_touch(other.at)], choices], open_doors=True)
    except Refusal:
        return 1
    over = feet(carrier.turn.steps + length_of(carrier.at, route)) - most_feet(carrier)
    return 1 + max(0, ceil(over / DOUBLE_MOVE_FEET))


def length_of(start: Square, route: Sequence[Square]) -> int:
    """A route in half squares."""
    return sum(_length(*step) for step in pairwise([start, *route]))


def squares_within(mover: Character, route: Sequence[Square], most: int) -> int:
    """How many squares of a route they can walk and have moved no more than `most` feet this round."""
    totals = accumulate(_length(*step) for step in pairwise([mover.at, *route]))
    return sum(feet(mover.turn.steps + total) <= most for total in totals)


def _plan(work: WorkingState, start: Square, way: Sequence[Choices], open_doors: bool) -> list[Square]:
    opened = with_doors_open(work)
    route = [start]
    for choices in way:
        leg = way_to(work, opened if open_doors else work.layout, route[-1], choices)
        if leg is None:
            leg = None if open_doors else way_to(work, opened, route[-1], choices)
            if leg is None:
                raise Refusal("no-way", text=route[-1])
            shut = [door for step in pairwise([route[-1], *leg]) for door in _doors_in_the_way(work, *step)]
            raise Refusal("door-shut", door=shut[0])
        route += leg
    return route[1:]


def with_doors_open(work: WorkingState, *, windows: bool = False) -> Layout:
    """The layout as it would be with every door open, and perhaps every window."""
    kinds = ("door", "window") if windows else ("door",)
    doors = {edge for edge, barrier in work.building.barriers.items() if barrier.kind in kinds}
    return work.board.layout(work.gone, work.open | doors)


def _step_aside(work: WorkingState, party: set[int | None], at: Square, choices: Choices) -> list[Square]:
    """The few steps from a square where someone else stands to a free one that serves as well."""
    taken = {it.at for it in work.characters.values() if it.id not in party and it.alive and not it.hidden}
    if at == OUTSIDE or at not in taken:
        return []
    free = next(goals for goals in choices if at in goals) - taken
    if at not in work.fires.burning:
        free -= work.fires.burning.keys()
    near = [goals for reach in _STEP_ASIDE_FEET if (goals := free & work.layout.within_walk([at], reach))]
    return way_to(work, work.layout, at, near) or []


def _within_the_round(work: WorkingState, mover: Character, squares: list[Square]) -> int:
    """How many of these squares a strict table lets them walk. They stop short of flames if they cannot cross."""
    count = squares_within(mover, squares, most_feet(mover))
    if count == len(squares):
        return count
    return next((n for n in range(count, 0, -1) if squares[n - 1] not in work.fires.burning), count)


def _length(one: Square, other: Square) -> int:
    if OUTSIDE in (one, other):
        return STRAIGHT_STEP
    return STAIRS_STEP if storey_of(one) != storey_of(other) else steps_between(one, other)


def way_to(work: WorkingState, layout: Layout, start: Square, choices: Choices) -> list[Square] | None:
    """The safest short way to the best of the choices that can be reached, if any can."""
    tolls = dict.fromkeys(work.smoke(), SMOKE_TOLL)
    for squares, toll in (work.fires.burning, FLAMES_TOLL), (work.board.water, WATER_TOLL):
        for square in squares:
            tolls[square] = tolls.get(square, 0) + toll
    routes = (find_route(layout, start, goals, tolls) for goals in choices)
    return next((route for route in routes if route is not None), None)


def _doors_in_the_way(work: WorkingState, one: Square, other: Square) -> list[Edge]:
    """The shut doors and windows that stop this step: across it, or at the corner that it cuts."""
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
    shut = {edge: work.building.barriers[edge].kind for edge in edges if work.layout.blocks(edge)}
    doors, windows = ([edge for edge in shut if shut[edge] == kind] for kind in ("door", "window"))
    return doors or windows if OUTSIDE in (one, other) else doors + windows


def _walk(work: WorkingState, who: int, route: list[Square], carry: int | None) -> bool:
    """Take the steps. False if the mover drops on the way."""
    party = [who] if carry is None else [who, carry]
    standing, told = work.characters[who].conscious, len(work.events)
    starts = {walker: work.characters[walker].at for walker in party}
    trodden, steps = [work.characters[who].at], 0
    for square in route:
        for door in _doors_in_the_way(work, trodden[-1], square):
            swing(work, door, who)
        step = _length(trodden[-1], square)
        steps += step
        trodden.append(square)
        for walker in party:
            _enter(work, walker, square, step)
        if standing and not work.characters[who].conscious:
            break
    for walker in reversed(party) if route else ():
        carrier = "" if walker == who else name_of(work, who)
        own = _route_from(starts[walker], trodden)
        moved = ev.Moved(work.round, name_of(work, walker), own, feet(steps), carrier)
        work.events[told:told] = as_told(work, moved)
    return work.characters[who].conscious or not standing


def _route_from(start: Square, trodden: list[Square]) -> tuple[Square, ...]:
    """Someone carried joins the carrier's route from their own square."""
    if start in trodden[:2]:
        return tuple(trodden[trodden.index(start) :])
    return (start, *trodden[feet(_length(start, trodden[1])) <= FEET_PER_SQUARE :])


def _settle_smoke(work: WorkingState, who: int) -> None:
    """Whoever has come through smoke and is clear of it takes the round's exposure now, and not at the tick."""
    character = work.characters[who]
    turn = character.turn
    exposed = (turn.entered_smoke or turn.met_smoke) and not turn.breathed
    if exposed and character.alive and character.at not in work.smoke():
        work.update(who, turn=replace(turn, breathed=True, met_smoke=False))
        breathe_smoke(work, who)


def _enter(work: WorkingState, who: int, square: Square, step: int) -> None:
    turn = work.characters[who].turn
    turn = replace(
        turn,
        steps=turn.steps + step,
        entered_smoke=turn.entered_smoke or square in work.smoke(),
    )
    walker = work.update(who, at=square, turn=turn)
    if work.hidden:
        look_round(work, walker)
    if square in work.fires.burning:
        fire_attacks(work, who, "provoked")
    if work.in_water(square):
        soak(work, who)
