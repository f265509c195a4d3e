"""The rules' offers, sorted into a panel's buttons and menus."""

from collections import Counter

from bot.cards.card import MOST_OPTIONS
from bot.cards.panel import Choices, Offers
from bot.games.fire.menu_values import value_of
from rules.fire.actions.actor import Actor
from rules.fire.actions.finishing import Done
from rules.fire.actions.jumping import Jump
from rules.fire.actions.legal import legal_actions
from rules.fire.actions.moving import Move
from rules.fire.actions.offer import Offer, Urgency, Verb
from rules.fire.model.character import NOBODY
from rules.fire.model.scene import Scene

_BUTTONS = 3
_MOST_BUTTONS_ALIKE = 2  # so that three rooms, or three sleepers, leave a button for something else


def choices_for(scene: Scene, actor: Actor, verb: Verb) -> Choices:
    """What the actor can do now. The buttons go to the likeliest of this `verb`; "move" stands for anything."""
    offers = legal_actions(scene, actor)
    likeliest = _likeliest(offers, verb)
    rest = [offer for offer in offers if offer not in likeliest and offer.action != Done()]
    return Choices(
        likeliest=_by_value(likeliest),
        places=_by_value([offer for offer in rest if _is_a_place(offer)]),
        deeds=_by_value([offer for offer in rest if not _is_a_place(offer)]),
        verbs=frozenset(offer.verb for offer in offers),
        needs_weapons=needs_weapons(scene, actor.character),
    )


def needs_weapons(scene: Scene, who: int) -> bool:
    """Whether a character could fight someone, but has yet to say with what."""
    if who == NOBODY or not scene.state.has_fight:
        return False
    character = scene.character(who)
    return not character.sheet.is_armed and not character.helpless


def _likeliest(offers: list[Offer], verb: Verb) -> list[Offer]:
    """The offers that get buttons. None is for a second action, which a lax table allows but does not invite."""
    of_the_verb = [offer for offer in offers if offer.verb == verb != "move"]
    alike = Counter[Urgency]()
    chosen = []
    for offer in of_the_verb or [offer for offer in offers if offer.urgency.is_likely]:
        alike[offer.urgency] += 1
        is_varied = bool(of_the_verb) or alike[offer.urgency] <= _MOST_BUTTONS_ALIKE
        if is_varied and not offer.prospect.second_action:
            chosen.append(offer)
    return chosen[:_BUTTONS]


def _is_a_place(offer: Offer) -> bool:
    """Whether it only takes the character somewhere."""
    return offer.continues or (isinstance(offer.action, Move | Jump) and not offer.action.carry)


def _by_value(offers: list[Offer]) -> Offers:
    """As many of the offers as a menu holds, under their values."""
    return {value_of(offer): offer for offer in offers[:MOST_OPTIONS]}
