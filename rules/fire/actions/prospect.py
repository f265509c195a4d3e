"""What an action will cost and risk, read from the very plan that playing it follows."""

from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from rules.budget import spend
from rules.fire.actions.act import trip_into_reach
from rules.fire.actions.action import Action, Chances, Cost
from rules.fire.actions.actor import Actor
from rules.fire.engine.falling import dice_of_a_fall
from rules.fire.engine.smoke import smoke_from
from rules.fire.engine.trips import Trip, can_step_off, picks_up_load, this_rounds_part, within_the_round
from rules.fire.engine.ways import doors_in_the_way, length_of
from rules.fire.engine.working_state import WorkingState
from rules.fire.model.character import NOBODY, Character, Turn
from rules.fire.model.grid import FEET_PER_STOREY, Square, block_round, feet, sides_of, storey_of
from rules.fire.model.scene import Scene
from rules.fire.model.turns import DOUBLE_MOVE_FEET, can_only_stumble, why_cannot_act


class Prospect(Struct, frozen=True, kw_only=True):
    """What doing something now comes to, unless the character drops on the way or stops for a find.

    `feet`, `flames`, `smoke` and the fall are of this round's part. The whole is `feet_in_all`, in so many `rounds`.
    """

    cost: Cost = "free"
    feet: int = 0
    feet_in_all: int = 0
    rounds: int = 1
    deed_must_wait: bool = False  # the walk leaves no time for it
    stumbles: bool = False
    # A lax table notes these two, and allows them.
    second_action: bool = False
    long_move: bool = False
    flames: int = 0  # burning squares entered, each of which attacks
    flames_later: bool = False
    smoke: bool = False
    fall_feet: int = 0
    fall_dice: int = 0  # at the worst
    lands_in_flames: bool = False
    takes: int = NOBODY  # who comes along in the character's arms
    leaves: int = NOBODY  # whom they hold now, and put down
    chances: Chances | None = None

    @property
    def is_risky(self) -> bool:
        """Whether it may hurt the character or a friend, or abandons someone. Smoke alone is part of any rescue."""
        if self.chances and self.chances.friend:
            return True
        return bool(self.flames or self.flames_later or self.fall_dice or self.lands_in_flames or self.leaves)


def prospect_of(work: WorkingState, actor: Actor, action: Action, *, walk: bool) -> Prospect:
    """Work out an action's prospect. Refuses a move that cannot be begun, as `act` would."""
    cost = action.cost(work.opening)
    if actor.character == NOBODY:
        return Prospect()
    trip = trip_into_reach(work, actor, action) if walk else action.trip(work, actor)
    character = work.characters[actor.character]
    prospect = Prospect(cost=cost)
    if trip:
        walked = this_rounds_part(work, trip)
        prospect = _of_a_trip(work, trip, walked, cost)
        character = _after(character, walked)
    if cost in ("action", "full_round") and not work.is_over:
        too_late = why_cannot_act(character, "strict", full_round=cost == "full_round") is not None
        if prospect.rounds > 1 or (too_late and actor.limits_in(work.opening) == "strict"):
            return replace(prospect, cost="move", deed_must_wait=True)
        if trip:  # the walk may take them from what the deed needs, such as the water for a bucket line
            action.check(_with(work.opening, character), actor)
        return replace(
            prospect, second_action=character.turn.actions > 0, chances=action.chances(work, actor)
        )
    return prospect


def _of_a_trip(work: WorkingState, trip: Trip, walked: list[Square], cost: Cost) -> Prospect:
    """The prospect of a trip, of which these squares are `walked` now."""
    spend(10 * len(trip.whole_way))
    walker = work.characters[trip.walker]
    after = _after(walker, walked)
    rest = trip.whole_way[len(walked) :]
    burning = work.fires.burning
    prospect = Prospect(
        cost=cost,
        feet=feet(length_of(walker.at, walked)),
        feet_in_all=feet(length_of(walker.at, trip.whole_way)),
        rounds=1 + _rounds_for(work, after, rest),
        stumbles=can_only_stumble(walker, trip.limits),
        long_move=feet(after.turn.steps) > DOUBLE_MOVE_FEET and not work.is_over,
        flames=sum(square in burning for square in walked),
        flames_later=any(square in burning for square in rest),
        smoke=_meets_smoke(work, walker.at, walked),
        takes=trip.load if picks_up_load(work, trip, len(walked)) else NOBODY,
        leaves=trip.left_behind,
    )
    if trip.leap is None or rest:
        return prospect
    if not can_step_off(after, trip.limits):
        return replace(prospect, rounds=2)
    storeys = storey_of(trip.leap.start) - storey_of(trip.leap.on)
    return replace(
        prospect,
        fall_feet=storeys * FEET_PER_STOREY,
        fall_dice=dice_of_a_fall(storeys, into_water=work.building.is_water(trip.leap.on)),
        lands_in_flames=trip.leap.on in burning,
        takes=trip.load,
    )


def _after(walker: Character, way: list[Square]) -> Character:
    """A character at the end of a way, with its length counted against their turn."""
    if not way:
        return walker
    steps = walker.turn.steps + length_of(walker.at, way)
    return replace(walker, at=way[-1], turn=replace(walker.turn, steps=steps))


def _with(scene: Scene, character: Character) -> Scene:
    """A scene with one of its characters changed."""
    everyone = tuple(character if other.id == character.id else other for other in scene.state.characters)
    return replace(scene, state=replace(scene.state, characters=everyone))


def _rounds_for(work: WorkingState, walker: Character, way: list[Square]) -> int:
    """How many more rounds a way takes, if the flames stay as they are and the walker can breathe."""
    rounds = 0
    while way:
        spend(len(way))
        part = within_the_round(work, replace(walker, turn=Turn()), way)
        walker = replace(walker, at=part[-1])
        way = way[len(part) :]
        rounds += 1
    return rounds


def _meets_smoke(work: WorkingState, start: Square, way: list[Square]) -> bool:
    """Whether a way enters smoke, counting what comes through the doors that are opened on it."""
    smoke = work.smoke()
    if not smoke:
        return False
    opened = set(work.open)
    for here, square in pairwise([start, *way]):
        doors = doors_in_the_way(work, here, square)
        opened.update(doors)
        if any(not smoke.isdisjoint(block_round(sides_of(door)[0])) for door in doors):
            fires = [fire.burning for fire in work.fires.in_order()]
            smoke = smoke_from(work.board.layout(work.gone, opened), fires)
        if square in smoke:
            return True
    return False
