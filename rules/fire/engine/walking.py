"""Walking, alone or with someone in one's arms.

A trip has three parts: `set_out` settles whom it takes, `follow` walks it, and `end_trip` settles what it has cost.
`travel` is all three, for a walk to a place.
"""

from collections.abc import Sequence

from msgspec import Struct

from rules.fire.engine.air import breathe_smoke
from rules.fire.engine.arriving import arrive, leave_here, load_of, party_of, pick_up, set_down, tell_arrival
from rules.fire.engine.harm import fire_attacks
from rules.fire.engine.ways import (
    doors_in_the_way,
    length_of,
    plan_route,
    squares_within,
    step_length,
    way_to,
)
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.character import NOBODY, Character
from rules.fire.model.grid import FEET_PER_SQUARE, OUTSIDE, Edge, Square, feet
from rules.fire.model.safety import would_sink
from rules.fire.model.scene import Choices
from rules.fire.model.turns import DOUBLE_MOVE_FEET, MOVE_FEET, Limits, can_only_stumble, most_feet
from rules.refusal import Refusal

_STEP_ASIDE_FEET = (5, 10, 15)


class Trip(Struct, frozen=True):
    """One move. The `walker` goes by the squares of `fetch` to their `load`, and carries them on from `start`.

    `left_behind` is someone whom they held, and do not take along.
    """

    walker: int
    limits: Limits
    load: int
    fetch: list[Square]
    start: Square
    left_behind: int


def travel(
    work: WorkingState,
    who: int,
    stops: Sequence[Choices],
    limits: Limits,
    *,
    carry: int = NOBODY,
    open_doors: bool = True,
    step_aside: bool = False,
) -> None:
    """Walk to each of the stops in turn, first fetching whoever is named to `carry`, who is set down at the last.

    With `step_aside`, a walk that would end where someone else stands goes on to a free square of the same place.
    """
    walker = work.characters[who]
    trip = set_out(work, who, limits, carry=carry, open_doors=open_doors)
    route = plan_route(work, trip.start, stops, open_doors=open_doors)
    if not route:
        raise Refusal("already-there", name=work.name_of(trip.load) if trip.fetch else walker.name)
    if can_only_stumble(walker, limits):
        # They can stumble towards a place, but an exact square further off is refused.
        if len(route) > 1 and all(is_one_square(stop) for stop in stops):
            raise Refusal("choking", name=walker.name)
    elif step_aside:
        route += _steps_aside(work, trip, route[-1], stops[-1])
    arrived = follow(work, trip, route)
    if carry and arrived and not would_sink(work.building, work.characters[carry]):
        leave_here(work, carry)
    end_trip(work, trip)


def is_one_square(place: Choices) -> bool:
    """Whether a place is one exact square, and so no mere direction to stumble in."""
    return len(place[0]) == 1 and OUTSIDE not in place[0]


def set_out(
    work: WorkingState, who: int, limits: Limits, *, carry: int = NOBODY, open_doors: bool = True
) -> Trip:
    """Begin a trip with whoever is named to `carry`, or else with whoever is held already. A stumble takes nobody."""
    walker = work.characters[who]
    held = load_of(work, who)
    load = carry or held
    if can_only_stumble(walker, limits):
        if carry:
            raise Refusal("choking", name=walker.name)
        load = NOBODY
    fetch = []
    if load:
        beside_them = work.layout.within_touch(work.characters[load].at)
        fetch = plan_route(work, walker.at, [[beside_them]], open_doors=open_doors)
    left_behind = held if held != load else NOBODY
    if left_behind:
        set_down(work, left_behind)
    set_down(work, who)
    return Trip(who, limits, load, fetch, start=fetch[-1] if fetch else walker.at, left_behind=left_behind)


def follow(work: WorkingState, trip: Trip, route: list[Square]) -> bool:
    """Walk to the load and then along the route, as far as the round allows. True if that is all the way."""
    walker = work.characters[trip.walker]
    whole_way = trip.fetch + route
    intended = whole_way
    if route and can_only_stumble(walker, trip.limits):
        work.note(walker.id, "stumbled")
        intended = route[:1]
    allowed = intended
    if intended and trip.limits == "strict":
        allowed = _within_the_round(work, walker, intended)
        if not allowed:
            raise Refusal("no-move-left", name=walker.name)
    to_the_load = allowed[: len(trip.fetch)]
    onward = allowed[len(trip.fetch) :]
    still_up = _walk(work, walker.id, to_the_load)
    if still_up and len(to_the_load) == len(trip.fetch):
        # Someone who lies beside the walker stays there, unless the walker has a step left to take them along.
        if trip.load and (onward or work.characters[trip.load].at == trip.start):
            pick_up(work, walker.id, trip.load)
        still_up = _walk(work, walker.id, onward)
    if len(allowed) < len(intended) and work.characters[walker.id].conscious:
        work.note(walker.id, "fell_short")
    return still_up and len(allowed) == len(whole_way)


def end_trip(work: WorkingState, trip: Trip) -> None:
    """Settle what a trip has cost, in time and in smoke. A player's character who can walk is not held any longer."""
    if trip.left_behind:
        work.note(trip.left_behind, "set_down")
    moved = feet(work.characters[trip.walker].turn.steps)
    if moved > DOUBLE_MOVE_FEET:
        work.note(trip.walker, "long_move")
    if work.strict and moved > MOVE_FEET:
        work.update_turn(trip.walker, done=True)
    _settle_smoke(work, trip.walker)
    if trip.load:
        load = work.characters[trip.load]
        if load.can_act and not load.bystander:
            set_down(work, load.id)
        _settle_smoke(work, load.id)


def _steps_aside(work: WorkingState, trip: Trip, end: Square, place: Choices) -> list[Square]:
    """The few steps from a square where someone else stands to a free one that serves as well."""
    taken = {other.at for other in work.known() if other.alive and other.id not in (trip.walker, trip.load)}
    if end == OUTSIDE or end not in taken:
        return []
    free = next(goals for goals in place if end in goals) - taken
    if end not in work.fires.burning:
        free -= work.fires.burning.keys()
    nearest_first = [free & work.layout.within_walk([end], reach) for reach in _STEP_ASIDE_FEET]
    return way_to(work, work.layout, end, [goals for goals in nearest_first if goals]) or []


def _within_the_round(work: WorkingState, walker: Character, way: list[Square]) -> list[Square]:
    """As much of a way as a strict table lets them walk. They stop short of flames that they cannot get across."""
    count = squares_within(walker, way, most_feet(walker))
    if count < len(way):
        for shorter in range(count, 0, -1):
            if way[shorter - 1] not in work.fires.burning:
                return way[:shorter]
    return way[:count]


def _walk(work: WorkingState, who: int, route: list[Square]) -> bool:
    """Take the steps of a route, opening its doors. False if the walker drops on the way."""
    if not route:
        return True
    was_conscious = work.characters[who].conscious
    first_event = len(work.events)
    starts = {member: work.characters[member].at for member in party_of(work, who)}
    trodden = [starts[who]]
    dropped = False
    for square in route:
        _step(work, who, square)
        trodden.append(square)
        dropped = was_conscious and not work.characters[who].conscious
        if dropped:
            break
    # The walk is told before what happened on it, and the carrier's before the load's.
    distance = feet(length_of(trodden[0], trodden[1:]))
    for member, start in reversed(starts.items()):
        moved = ev.Moved(
            work.round, work.name_of(member), _route_from(start, trodden), distance, who_id=member
        )
        tell_arrival(work, moved, position=first_event)
    return not dropped


def _step(work: WorkingState, who: int, square: Square) -> None:
    """Take one step. It counts against the turn of anyone carried too, and flames there attack them both."""
    here = work.characters[who].at
    for door in doors_in_the_way(work, here, square):
        swing(work, door, who)
    arrive(work, who, square)
    for member in party_of(work, who):
        turn = work.characters[member].turn
        entered_smoke = turn.entered_smoke or square in work.smoke()
        work.update_turn(member, steps=turn.steps + step_length(here, square), entered_smoke=entered_smoke)
        if square in work.fires.burning:
            fire_attacks(work, work.fires.at(square), member, "provoked")


def swing(work: WorkingState, edge: Edge, who: int) -> None:
    """Open a shut door or window, or shut an open one, at no cost in actions."""
    work.open ^= {edge}
    work.reshape(edge)
    kind = work.building.barriers[edge].kind
    work.tell(ev.DoorMoved(work.round, work.name_of(who), edge, kind, opened=edge in work.open, who_id=who))


def _route_from(start: Square, trodden: list[Square]) -> tuple[Square, ...]:
    """The route of someone who began at `start`, on or beside the first of the squares that their carrier trod."""
    if start in trodden[:2]:
        return tuple(trodden[trodden.index(start) :])
    beside_the_second = feet(step_length(start, trodden[1])) <= FEET_PER_SQUARE
    return (start, *(trodden[1:] if beside_the_second else trodden))


def _settle_smoke(work: WorkingState, who: int) -> None:
    """Play the round's exposure now, and not at the tick, for someone who has come through smoke and is clear of it."""
    character = work.characters[who]
    owed = character.turn.entered_smoke and not character.turn.breathed
    if owed and character.alive and character.at not in work.smoke():
        work.update_turn(who, breathed=True)
        breathe_smoke(work, who)
