"""Walking a trip that `trips.py` has planned: `follow` walks it, and `end_trip` settles what it has cost."""

from rules.fire.engine.air import breathe_smoke
from rules.fire.engine.arriving import arrive, party_of, pick_up, set_down, tell_arrival
from rules.fire.engine.harm import fire_attacks
from rules.fire.engine.trips import Trip, picks_up_load, this_rounds_part
from rules.fire.engine.ways import (
    doors_in_the_way,
    length_of,
    step_length,
)
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.grid import FEET_PER_SQUARE, Edge, Square, feet
from rules.fire.model.turns import DOUBLE_MOVE_FEET, MOVE_FEET, can_only_stumble


def travel(work: WorkingState, trip: Trip) -> None:
    """Walk a trip, and settle its cost."""
    follow(work, trip)
    end_trip(work, trip)


def follow(work: WorkingState, trip: Trip, *, watchful: bool = False) -> bool:
    """Walk to the load and then along the route, as far as the round allows. True if that is all the way.

    A `watchful` walker stops on finding someone, as soon as there are no flames underfoot.
    """
    walker = work.characters[trip.walker]
    allowed = this_rounds_part(work, trip)
    if trip.left_behind:
        set_down(work, trip.left_behind)
    set_down(work, walker.id)
    stumbles = bool(trip.route) and can_only_stumble(walker, trip.limits)
    if stumbles:
        work.note(walker.id, "stumbled")
    went_on = _walk(work, walker.id, allowed[: len(trip.fetch)])
    if went_on:
        if picks_up_load(work, trip, len(allowed)):
            pick_up(work, walker.id, trip.load)
        went_on = _walk(work, walker.id, allowed[len(trip.fetch) :], watchful=watchful)
    falls_short = len(allowed) < len(trip.whole_way)
    if falls_short and went_on and not stumbles and work.characters[walker.id].conscious:
        work.note(walker.id, "fell_short")
    return went_on and not falls_short


def end_trip(work: WorkingState, trip: Trip) -> None:
    """Settle what a trip has cost, in time and in smoke. Of those who can walk, only a bystander stays held."""
    if trip.left_behind:
        work.note(trip.left_behind, "set_down")
    moved = feet(work.characters[trip.walker].turn.steps)
    if moved > DOUBLE_MOVE_FEET and not work.is_over:
        work.note(trip.walker, "long_move")
    if work.strict and moved > MOVE_FEET:
        work.update_turn(trip.walker, done=True)
    _settle_smoke(work, trip.walker)
    if trip.load:
        load = work.characters[trip.load]
        if load.can_act and load.role != "bystander":
            set_down(work, load.id)
        _settle_smoke(work, load.id)


def _walk(work: WorkingState, who: int, route: list[Square], *, watchful: bool = False) -> bool:
    """Take the steps of a route, opening its doors. False if the walker drops on the way, or stops for a find."""
    if not route:
        return True
    was_conscious = work.characters[who].conscious
    first_event = len(work.events)
    starts = {member: work.characters[member].at for member in party_of(work, who)}
    trodden = [starts[who]]
    hidden_before = len(work.secrets.hidden)
    cut_short = False
    for square in route:
        _step(work, who, square)
        trodden.append(square)
        dropped = was_conscious and not work.characters[who].conscious
        has_found = watchful and len(work.secrets.hidden) < hidden_before
        pauses = has_found and square not in work.fires.burning and len(trodden) <= len(route)
        cut_short = dropped or pauses
        if cut_short:
            break
    # The walk is told before what happened on it, and the carrier's before the load's.
    distance = feet(length_of(trodden[0], trodden[1:]))
    for member, start in reversed(starts.items()):
        moved = ev.Moved(
            work.round, work.name_of(member), _route_from(start, trodden), distance, who_id=member
        )
        tell_arrival(work, moved, position=first_event)
    return not cut_short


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
