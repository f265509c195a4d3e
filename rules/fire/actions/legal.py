"""Everything that an actor can do now."""

from collections.abc import Callable, Iterable

from rules.fire.actions import breaking, doors, dousing, extinguishing, finishing, jumping, moving, waking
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
_FOR_THE_GMS_HAND: tuple[_Offering, ...] = (extinguishing.offers_to_help, dousing.offers)
_FOR_A_CHARACTER: tuple[_Offering, ...] = (
    *_FOR_THE_GMS_HAND,
    extinguishing.offers,
    moving.offers,
    waking.offers,
    jumping.offers,
    doors.offers,
    breaking.offers,
    finishing.offers,
)


def legal_actions(scene: Scene, actor: Actor) -> list[Offer]:
    """What the actor can usefully do now, the most urgent first. It goes only by what they know of the scene.

    >>> for offer in legal_actions(scene, actor):
    ...     act(scene, actor, offer.action, dice, secret_dice=dice, walk=offer.walk)  # never refused
    """
    situation = Situation(scene, actor)
    offerings = _FOR_THE_GMS_HAND if actor.character == NOBODY else _FOR_A_CHARACTER
    offers = [offer for offering in offerings for offer in offering(situation)]
    offers = [offer for offer in offers if situation.allows(offer.action)]
    if actor.character != NOBODY and situation.on_last_step:  # only its route tells whether a walk can begin
        offers = [offer for offer in offers if situation.passes_trial(offer)]
    return sorted(offers, key=lambda offer: offer.urgency)


def why_nothing_to_offer(scene: Scene, actor: Actor, verb: Verb) -> Refusal:
    """What to say when `legal_actions` has nothing for a verb."""
    if actor.character == NOBODY or (verb == "douse" and not flames_of(scene)):
        return Refusal("nothing-burns")
    character = scene.character(actor.character)
    match verb:
        case "move":
            return why_not_now(scene, actor, "move") or Refusal("nowhere-to-go", name=character.name)
        case "douse":
            return why_not_now(scene, actor, "action") or Refusal("cannot-get-near", name=character.name)
        case "extinguish" if character.alight:
            return why_not_now(scene, actor, "full_round") or Refusal("already-rolled", name=character.name)
        case "extinguish":
            return Refusal("not-alight", name=character.name)
        case "done":
            return finishing.why_not_awaited(character)
