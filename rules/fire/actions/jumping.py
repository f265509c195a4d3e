"""Leaving by a window, or over an edge."""

from collections.abc import Iterator, Set
from typing import Literal, NamedTuple

from msgspec.structs import replace

from rules.budget import spend
from rules.fire.actions.action import Action, Cost
from rules.fire.actions.actor import Actor
from rules.fire.actions.going import worth_carrying
from rules.fire.actions.moving import check_carrying
from rules.fire.actions.offer import Offer, Urgency
from rules.fire.actions.situation import Situation
from rules.fire.engine.arriving import pick_up
from rules.fire.engine.falling import dice_of_a_fall, fall
from rules.fire.engine.leaps import Leap, nearest_leap
from rules.fire.engine.trips import Trip, can_step_off, plan_fetch
from rules.fire.engine.walking import end_trip, follow, swing
from rules.fire.engine.ways import length_of, way_to, with_doors_open
from rules.fire.engine.working_state import WorkingState
from rules.fire.model.character import NOBODY
from rules.fire.model.destinations import Journey, OverTheEdge
from rules.fire.model.grid import (
    FEET_PER_SQUARE,
    FEET_PER_STOREY,
    OUTSIDE,
    STRAIGHT_STEP,
    Square,
    edge_between,
    edges_of,
    feet,
    storey_of,
)
from rules.fire.model.scene import Scene
from rules.refusal import Refusal

_MOST_JUMPED_WITH = 2  # of those who might be carried, so many are offered


class Jump(Action, frozen=True):
    """Go to the nearest window or edge and jump, first fetching whoever is named to `carry`, who is held until safe.

    `towards` keeps to the jumps that begin or end on one of those squares, or in water.
    `check_bonus` is for Jump or Tumble.
    """

    tag = "Jump"
    doer = "character"

    check_bonus: int = 0
    carry: int = NOBODY
    towards: frozenset[Square] | Literal["water"] | None = None

    def cost(self, scene: Scene) -> Cost:
        return "move"

    def check(self, scene: Scene, actor: Actor) -> None:
        check_carrying(scene, actor, self.carry)

    def trip(self, work: WorkingState, actor: Actor) -> Trip:
        trip = plan_fetch(work, actor.character, actor.limits_in(work.opening), carry=self.carry)
        found = nearest_leap(work, trip.start, self.squares_aimed_at(work))
        if found is None:
            reason = "nowhere-to-jump" if self.towards is None else "no-jump-there"
            raise Refusal(reason, name=work.name_of(trip.walker))
        route, leap = found
        if storey_of(leap.on) == storey_of(leap.start):  # a window on the ground is only climbed through
            return replace(trip, route=[*route, leap.on])
        return replace(trip, route=route, leap=leap)

    def perform(self, work: WorkingState, actor: Actor) -> None:
        trip = self.trip(work, actor)
        arrived = follow(work, trip)
        if arrived and trip.leap:
            arrived = _step_off(work, trip, trip.leap, self.check_bonus)
        journey = None
        if not arrived and not isinstance(self.towards, frozenset):
            journey = Journey(
                OverTheEdge(self.towards == "water", self.check_bonus), self.carry or trip.left_behind
            )
        work.update(trip.walker, journey=journey)
        end_trip(work, trip)

    def squares_aimed_at(self, work: WorkingState) -> Set[Square] | None:
        """The squares on which the jump must begin or end; None if any will do."""
        return set(work.board.water) if self.towards == "water" else self.towards


def _step_off(work: WorkingState, trip: Trip, leap: Leap, check_bonus: int) -> bool:
    """Take the last 5-ft step, opening any window, and fall. False if they have no step left, and stay at the edge."""
    jumper = work.characters[trip.walker]
    if not can_step_off(jumper, trip.limits):
        work.note(jumper.id, "fell_short")
        return False
    edge = edge_between(leap.start, leap.over)
    if work.layout.blocks(edge):
        swing(work, edge, jumper.id)
    work.update_turn(jumper.id, steps=jumper.turn.steps + STRAIGHT_STEP)
    if trip.load:
        pick_up(work, jumper.id, trip.load)
    fall(work, jumper.id, leap.over, check=check_bonus)
    return True


class _WayOut(NamedTuple):
    """A walk of `feet`, through so many squares of `flames`, and then a `drop` in feet, which may be none."""

    feet: int
    flames: int
    drop: int = 0
    kind: Literal["climb", "water", "window", "edge"] = "climb"

    @property
    def is_harmless(self) -> bool:
        """Whether it meets no flames, and its fall deals no dice."""
        storeys = self.drop // FEET_PER_STOREY
        return not self.flames and not dice_of_a_fall(storeys, into_water=self.kind == "water")


def offers(situation: Situation) -> Iterator[Offer]:
    """Jumping, into water if there is any, alone or with someone. A ground-floor window must be the best way."""
    if not situation.can_move or situation.character.id in situation.safe:
        return
    way = _by_leap(situation, Jump())
    if way is None:
        return
    is_best = _beats_walking(situation, way)
    if not (way.drop or is_best):
        return
    urgency = Urgency.JUMP
    if is_best and not situation.stumbles:
        urgency = Urgency.BEST_JUMP if way.drop else Urgency.GET_CLEAR
        if situation.load:
            urgency = Urgency.BEST_JUMP_WITH_A_LOAD
    dive = Jump(towards="water")
    if way.drop and way.kind != "water" and (into_water := _by_leap(situation, dive)):
        yield from _alone_and_with_others(situation, dive, into_water, urgency)
    yield from _alone_and_with_others(situation, Jump(), way, urgency)


def _alone_and_with_others(
    situation: Situation, jump: Jump, way: _WayOut, urgency: Urgency
) -> Iterator[Offer]:
    """One jump, and the same with each of those on this storey who most need it. A stumble is one step, alone."""
    alone = _offer(situation, jump, way, urgency)
    if situation.stumbles:
        if way.feet <= FEET_PER_SQUARE:
            yield alone
        return
    yield alone
    is_good = urgency != Urgency.JUMP or way.is_harmless
    here = storey_of(situation.character.at)
    on_this_storey = [other for other in worth_carrying(situation) if storey_of(other.at) == here]
    for other in on_this_storey[:_MOST_JUMPED_WITH]:
        together = offer_of_jump(situation, replace(jump, carry=other.id), urgency)
        if together and is_good and situation.is_at_hand(other):
            yield replace(together, urgency=Urgency.JUMP_WITH_ONE_AT_HAND)
        elif together:
            yield together


def offer_of_jump(situation: Situation, jump: Jump, urgency: Urgency) -> Offer | None:
    """The offer of a jump, with the words for its kind. None if there is nowhere to make it."""
    way = _by_leap(situation, jump)
    return _offer(situation, jump, way, urgency) if way else None


def _offer(situation: Situation, jump: Jump, way: _WayOut, urgency: Urgency) -> Offer:
    offer = Offer(action=jump, verb="move", urgency=urgency, label=f"jump.{way.kind}")
    if not jump.carry:
        return offer
    facts: dict[str, str | int] = {"name": situation.scene.character(jump.carry).name}
    return replace(offer, label=f"{offer.label}_with", facts=facts, subject=jump.carry)


def _by_leap(situation: Situation, jump: Jump) -> _WayOut | None:
    """What a jump would come to from where the character stands; None if there is nowhere to make it."""
    work = situation.work
    try:
        trip = jump.trip(work, situation.actor)
    except Refusal:
        return None
    length = length_of(situation.character.at, trip.whole_way)
    flames = sum(square in work.fires.burning for square in trip.whole_way)
    leap = trip.leap
    if leap is None:
        return _WayOut(feet(length), flames)
    way = _WayOut(
        feet=feet(length + STRAIGHT_STEP),
        flames=flames + (leap.on in work.fires.burning),
        drop=(storey_of(leap.start) - storey_of(leap.on)) * FEET_PER_STOREY,
    )
    if work.building.is_water(leap.on):
        return way._replace(kind="water")
    barriers = filter(None, map(work.building.barriers.get, edges_of(leap.start)))
    return way._replace(kind="window" if any(barrier.kind == "window" for barrier in barriers) else "edge")


def _beats_walking(situation: Situation, leap: _WayOut) -> bool:
    """Whether the doors and stairs lead nowhere, or through more flames; or, on the ground, a longer way."""
    work = situation.work
    start = situation.character.at
    spend(len(work.building.tiles))
    ground = {
        square for square, tile in work.building.tiles.items() if tile.outdoors and storey_of(square) == 0
    }
    route = way_to(work, with_doors_open(work), start, [ground | {OUTSIDE}])
    if route is None:
        return True
    flames_on_foot = sum(square in work.fires.burning for square in route)
    if leap.flames != flames_on_foot:
        return leap.flames < flames_on_foot
    return not leap.drop and leap.feet < feet(length_of(start, route))
