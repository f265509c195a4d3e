"""Everything that an actor can do now."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from heapq import heapify, heappop, heappush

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
from rules.fire.actions.offer import Offer, Urgency, Verb
from rules.fire.actions.situation import Situation
from rules.fire.model.character import NOBODY
from rules.fire.model.scene import Scene
from rules.fire.queries.places import flames_of
from rules.refusal import Refusal

Offering = Callable[[Situation], Iterable[Offer]]

# An action that is to be offered has its function here. Those that need figures typed, such as a blast, have none.
_FOR_THE_GMS_HAND: tuple[Offering, ...] = (extinguishing.offers_to_help, cooling.offers, dousing.offers)
_FOR_A_CHARACTER: tuple[Offering, ...] = (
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


def legal_among(situation: Situation, *offerings: Offering) -> list[Offer]:
    """The same as `legal_actions`, for only some kinds of action."""
    return list(likeliest_first(situation, dict.fromkeys(offerings, min(Urgency))))


def likeliest_first(
    situation: Situation, kinds: Mapping[Offering, Urgency], down_to: Urgency = Urgency.DONE
) -> Iterator[Offer]:
    """The same offers one at a time, for whoever wants only the first that suits them. None is past `down_to`.

    Each of the `kinds` comes with the likeliest that its offers can be, and is not asked until that is reached.
    """
    offers = _in_order(situation, kinds, down_to)
    return _each_once(filter(None, map(situation.weighed, offers)))


def _in_order(situation: Situation, kinds: Mapping[Offering, Urgency], down_to: Urgency) -> Iterator[Offer]:
    """Offers, not yet weighed, by urgency. Equals keep the order of their kinds, and then their own."""
    waiting: list[tuple[Urgency, int, int, Offer | Offering]] = [
        (likeliest, rank, 0, offering) for rank, (offering, likeliest) in enumerate(kinds.items())
    ]
    heapify(waiting)
    while waiting:
        urgency, rank, _, offer_or_kind = heappop(waiting)
        if urgency > down_to:
            return
        if isinstance(offer_or_kind, Offer):
            yield offer_or_kind
        else:
            for number, offer in enumerate(offer_or_kind(situation)):
                heappush(waiting, (offer.urgency, rank, number, offer))


def _each_once(offers: Iterable[Offer]) -> Iterator[Offer]:
    """Of the offer that continues a journey and another that says the same, keep only the likelier."""
    said = set()
    going_on = None
    for offer in offers:
        saying = offer.label, offer.subject
        if offer.continues and going_on is None:
            going_on = saying
        if saying != going_on or saying not in said:
            yield offer
        said.add(saying)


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
