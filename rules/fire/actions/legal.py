"""Everything that an actor can do now."""

from collections.abc import Callable, Iterable

from rules.fire.actions import (
    breaking,
    continuing,
    cooling,
    doors,
    dousing,
    extinguishing,
    fighting,
    finishing,
    going,
    jumping,
    searching,
    setting_down,
    tending,
    waking,
)
from rules.fire.actions.action import why_not_now
from rules.fire.actions.actor import Actor
from rules.fire.actions.offer import Offer, Verb
from rules.fire.actions.situation import Situation
from rules.fire.model.character import NOBODY
from rules.fire.model.scene import Scene
from rules.fire.queries.places import flames_of
from rules.refusal import Refusal

_Offering = Callable[[Situation], Iterable[Offer]]

# An action that is to be offered has its function here. Those that need figures typed, such as a blast, have none.
_FOR_THE_GMS_HAND: tuple[_Offering, ...] = (extinguishing.offers_to_help, cooling.offers, dousing.offers)
_FOR_A_CHARACTER: tuple[_Offering, ...] = (
    *_FOR_THE_GMS_HAND,
    extinguishing.offers,
    fighting.offers,
    continuing.offers,
    going.offers,
    waking.offers,
    searching.offers,
    tending.offers,
    setting_down.offers,
    jumping.offers,
    doors.offers,
    breaking.offers,
    finishing.offers,
)


def legal_actions(scene: Scene, actor: Actor) -> list[Offer]:
    """What the actor can usefully do now, the likeliest first, each with its cost and its risk.

    It goes only by what they know of the scene.

    >>> for offer in legal_actions(scene, actor):
    ...     act(scene, actor, offer.action, dice, secret_dice=dice, walk=offer.walk)  # never refused
    """
    offerings = _FOR_THE_GMS_HAND if actor.character == NOBODY else _FOR_A_CHARACTER
    return legal_among(Situation(scene, actor), *offerings)


def legal_among(situation: Situation, *offerings: _Offering) -> list[Offer]:
    """The same as `legal_actions`, for only some kinds of action."""
    weighed = (situation.weighed(offer) for offering in offerings for offer in offering(situation))
    return _each_once(sorted(filter(None, weighed), key=lambda offer: offer.urgency))


def _each_once(offers: list[Offer]) -> list[Offer]:
    """Of the offer that continues a journey and another that says the same, keep only the likelier."""
    going_on = next((offer for offer in offers if offer.continues), None)
    if going_on is None:
        return offers
    same = [offer for offer in offers if (offer.label, offer.subject) == (going_on.label, going_on.subject)]
    return [offer for offer in offers if offer not in same[1:]]


def why_nothing_to_offer(scene: Scene, actor: Actor, verb: Verb) -> Refusal:
    """What to say when `legal_actions` has nothing for a verb."""
    if actor.character == NOBODY or (verb == "douse" and not flames_of(scene)):
        return Refusal("nothing-burns")
    character = scene.character(actor.character)
    match verb:
        case "move":
            return why_not_now(scene, actor, "move") or Refusal("nowhere-to-go", name=character.name)
        case "attack":
            return why_not_now(scene, actor, "action") or Refusal("nobody-to-attack", name=character.name)
        case "douse":
            return why_not_now(scene, actor, "action") or Refusal("cannot-get-near", name=character.name)
        case "extinguish" if character.alight:
            return why_not_now(scene, actor, "full_round") or Refusal("already-rolled", name=character.name)
        case "extinguish":
            return Refusal("not-alight", name=character.name)
        case "done":
            return finishing.why_not_awaited(character)
