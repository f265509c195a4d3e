"""Going on with a move that stopped short, so that nobody has to pick the same place twice."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.fire.actions.action import Action, Cost
from rules.fire.actions.actor import Actor
from rules.fire.actions.going import offer_to, offer_to_carry
from rules.fire.actions.jumping import Jump, offer_of_jump
from rules.fire.actions.moving import Move
from rules.fire.actions.offer import Offer, Urgency
from rules.fire.actions.situation import Situation
from rules.fire.engine.trips import Trip
from rules.fire.engine.working_state import WorkingState
from rules.fire.model.character import NOBODY, Character
from rules.fire.model.destinations import Journey, OverTheEdge, RoomOf, Storey, WithinThrow
from rules.fire.model.grid import storey_of
from rules.fire.model.scene import Scene
from rules.fire.model.turns import can_only_stumble
from rules.refusal import Refusal


class Continue(Action, frozen=True):
    """Go on with the character's journey. Someone choking stumbles a square along it, with nobody in their arms."""

    tag = "Move"
    doer = "character"

    def cost(self, scene: Scene) -> Cost:
        return "move"

    def check(self, scene: Scene, actor: Actor) -> None:
        next_move(scene, actor).check(scene, actor)

    def trip(self, work: WorkingState, actor: Actor) -> Trip:
        return next_move(work.opening, actor).trip(work, actor)

    def perform(self, work: WorkingState, actor: Actor) -> None:
        journey = work.characters[actor.character].journey
        next_move(work.opening, actor).perform(work, actor)
        if work.characters[actor.character].journey:  # or a stumble would forget whom it was to fetch
            work.update(actor.character, journey=journey)


def next_move(scene: Scene, actor: Actor) -> Move | Jump:
    """The move that takes a character's journey further. Refuses if they have none."""
    character = scene.character(actor.character)
    journey = character.journey
    if journey is None or isinstance(journey.to, WithinThrow):  # `dousing.py` offers that throw itself
        raise Refusal("no-journey", name=character.name)
    carry = NOBODY if can_only_stumble(character, actor.limits_in(scene)) else journey.carry
    if isinstance(journey.to, OverTheEdge):
        return Jump(journey.to.check_bonus, carry, towards="water" if journey.to.into_water else None)
    return Move(journey.to, carry, watchful=journey.to != "outside")


def offers(situation: Situation) -> Iterator[Offer]:
    """Going on, while there is any point in it."""
    character = situation.character
    journey = character.journey
    if not journey or not situation.can_move or not situation.allows(Continue()):
        return
    load = next((other for other in situation.others if other.id == journey.carry), None)
    if _is_overtaken(situation, journey, load):
        return
    if load and load is situation.load and journey.to == "outside" and not situation.stumbles:
        return  # to keep carrying them is offered anyway
    move = next_move(situation.scene, situation.actor)
    if isinstance(move, Jump):
        offer = offer_of_jump(situation, move, Urgency.CONTINUE)
    elif load and move.carry and journey.to == "outside":
        offer = offer_to_carry(load, Urgency.CONTINUE)
    else:
        assert not isinstance(journey.to, OverTheEdge | WithinThrow)
        offer = offer_to(situation, journey.to, Urgency.CONTINUE)
    if offer:
        urgency = Urgency.CARRY_ON if load else Urgency.CONTINUE
        yield replace(offer, action=Continue(), continues=True, urgency=urgency)


def _is_overtaken(situation: Situation, journey: Journey, load: Character | None) -> bool:
    """Whether the character is as good as there, or whoever was to be carried is safe, dead or in other arms."""
    character = situation.character
    if journey.carry:
        if load is None or load.carried_by not in (NOBODY, character.id):
            return True
        return not load.carried_by and (load.id in situation.safe or not load.alive)
    room_of = situation.scene.building.room_of
    match journey.to:
        case RoomOf(square):
            return room_of.get(square) is room_of.get(character.at)
        case Storey(number):
            return number == storey_of(character.at)
    return False
