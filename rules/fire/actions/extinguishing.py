"""Putting out a character who is alight."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.fire.actions.action import Action, Cost
from rules.fire.actions.actor import Actor
from rules.fire.actions.dousing import check_amount, squares_in_reach_of
from rules.fire.actions.offer import Offer, Urgency, foes_last, urgency_of_helping
from rules.fire.actions.situation import Situation
from rules.fire.engine.buckets import empty_bucket
from rules.fire.engine.dousing import REACH_FEET
from rules.fire.engine.harm import cool_metal, put_out, save
from rules.fire.engine.trips import Trip, plan_walk
from rules.fire.engine.walking import travel
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.character import Character
from rules.fire.model.grid import FEET_PER_SQUARE, Square
from rules.fire.model.scene import GALLONS_PER_BUCKET, Agent, Scene
from rules.fire.model.turns import most_feet
from rules.fire.queries.places import squares_called
from rules.refusal import Refusal

ROLLING_BONUS = 4
_MOST_HELPED = 6  # so that a crowd leaves room for the rest of the offers


class RollOnTheGround(Action, frozen=True):
    """Spend the round on an extra save. A `die` from the table takes the place of the roll."""

    tag = "Extinguish"
    doer = "character"

    die: int | None = None

    def cost(self, scene: Scene) -> Cost:
        return "full_round"

    def check(self, scene: Scene, actor: Actor) -> None:
        character = scene.character(actor.character)
        _check_alight(character)
        _check_has_a_save_left(character)

    def perform(self, work: WorkingState, actor: Actor) -> None:
        _extra_save(work, actor.character, "rolling", self.die)


class GetIntoWater(Action, frozen=True):
    """Run to the map's deep water. On a map with none, the table's word is taken that some is at hand."""

    tag = "Extinguish"
    doer = "character"

    def cost(self, scene: Scene) -> Cost:
        return "move" if squares_called(scene, "water") else "action"

    def check(self, scene: Scene, actor: Actor) -> None:
        _check_alight(scene.character(actor.character))

    def trip(self, work: WorkingState, actor: Actor) -> Trip | None:
        water = squares_called(work.opening, "water")
        return plan_walk(work, actor.character, [water], actor.limits_in(work.opening)) if water else None

    def perform(self, work: WorkingState, actor: Actor) -> None:
        if trip := self.trip(work, actor):
            travel(work, trip)
        else:
            put_out(work, actor.character)


class PutOutFriend(Action, frozen=True):
    """Throw water or a blanket on someone else. It gives the same extra save as rolling, even to the unconscious."""

    tag = "Douse"
    doer = "character_or_gm"

    friend: int
    agent: Agent
    count: int = 1

    def check(self, scene: Scene, actor: Actor) -> None:
        friend = scene.character(self.friend)
        check_amount(scene, actor, self.agent, self.count)
        if self.agent not in REACH_FEET:
            raise Refusal("not-on-people", name=friend.name)
        if not friend.alight:
            raise Refusal("friend-not-alight", name=friend.name)
        if friend.id == actor.character:
            raise Refusal("help-self", name=friend.name)
        _check_has_a_save_left(friend)

    def where_from(self, scene: Scene, stands: Square) -> set[Square]:
        return squares_in_reach_of(scene, self.friend, self.agent)

    def reach_feet(self) -> int:
        return REACH_FEET[self.agent]

    def perform(self, work: WorkingState, actor: Actor) -> None:
        helper = work.name_of(actor.character)
        friend = work.name_of(self.friend)
        work.tell(
            ev.Helped(
                work.round,
                helper,
                friend,
                self.agent,
                self.count,
                who_id=actor.character,
                whom_id=self.friend,
            )
        )
        _extra_save(work, self.friend, "helped")
        if self.agent == "water":
            empty_bucket(work, actor.character)
            if self.count >= GALLONS_PER_BUCKET:
                cool_metal(work, self.friend)


def _check_alight(character: Character) -> None:
    if not character.alight:
        raise Refusal("not-alight", name=character.name)


def _check_has_a_save_left(character: Character) -> None:
    if character.turn.rolled:
        raise Refusal("already-rolled", name=character.name)


def _extra_save(work: WorkingState, who: int, against: ev.Peril, die: int | None = None) -> None:
    """Roll the round's one extra save, at +4, and put the character out if it is made."""
    work.update_turn(who, rolled=True)
    if save(work, who, against, work.characters[who].reflex + ROLLING_BONUS, given=die):
        put_out(work, who)


def offers(situation: Situation) -> Iterator[Offer]:
    """Rolling on the ground, and deep water. The water comes first if it can be reached this round."""
    character = situation.character
    if not character.alight:
        return
    yield Offer(action=RollOnTheGround(), verb="extinguish", urgency=Urgency.ROLL, label="how.roll")
    dive = Offer(action=GetIntoWater(), verb="extinguish", urgency=Urgency.DIVE_LATER, label="how.water")
    water = squares_called(situation.scene, "water")
    if not water:
        yield dive
    elif situation.can_move and situation.can_get_to(water):
        in_all = situation.feet_moved_after(water)
        dive = replace(dive, label="douse-by.dive")
        if in_all <= (FEET_PER_SQUARE if situation.stumbles else most_feet(character)):
            yield replace(dive, urgency=Urgency.DIVE_NOW)
        elif situation.limits != "strict" and not situation.stumbles:
            yield dive


def offers_to_help(situation: Situation) -> Iterator[Offer]:
    """A bucket or a blanket for each of the first few others who are alight."""
    alight = [other for other in situation.others if other.alight and not other.turn.rolled]
    for friend in foes_last(alight)[:_MOST_HELPED]:
        for action in (
            PutOutFriend(friend.id, "water", GALLONS_PER_BUCKET),
            PutOutFriend(friend.id, "blanket"),
        ):
            if situation.can_walk_and_do(action):
                yield Offer(
                    action=action,
                    walk=True,
                    verb="douse",
                    urgency=urgency_of_helping(friend, Urgency.HELP),
                    label=f"douse-by.help_{action.agent}",
                    facts={"name": friend.name},
                    subject=friend.id,
                )
