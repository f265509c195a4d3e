"""The rules' offers, sorted into menus that Discord has room for."""

from typing import get_args

from bot.cards.card import MOST_OPTIONS
from bot.games.fire.menu_values import value_of
from rules.fire.actions.actor import Actor
from rules.fire.actions.legal import legal_actions
from rules.fire.actions.offer import Offer, Verb
from rules.fire.model.scene import Scene

# For each verb, its offers under the values that are posted for them.
Menus = dict[Verb, dict[str, Offer]]

# What a full menu gives up to keep its rooms, in this order.
_SPARE_LABELS = ("go.carry_body", "go.fire", "go.meet", "go.smoke", "break.wall", "go.near", "break.window")
_RESCUES_KEPT = 2  # of carrying, and of waking, however full the menu


def menus_for(scene: Scene, actor: Actor) -> Menus:
    """What the actor can do now, the most urgent first. A verb with nothing to offer is left out."""
    offers = legal_actions(scene, actor)
    menus = {}
    for verb in get_args(Verb):
        if offered := [offer for offer in offers if offer.verb == verb]:
            menus[verb] = {value_of(offer): offer for offer in _fitted(offered)}
    return menus


def _fitted(offers: list[Offer]) -> list[Offer]:
    """No more offers than a menu holds. The spare ones go first, then the less urgent rescues, and then the last."""
    excess = len(offers) - MOST_OPTIONS
    if excess <= 0:
        return offers
    spare = [offer for label in _SPARE_LABELS for offer in reversed(offers) if offer.label == label]
    for prefix in "carry:", "wake:":
        rescues = [offer for offer in offers if value_of(offer).startswith(prefix) and offer not in spare]
        spare += reversed(rescues[_RESCUES_KEPT:])
    return [offer for offer in offers if offer not in spare[:excess]][:MOST_OPTIONS]
