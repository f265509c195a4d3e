"""What the menus offer a character."""

from typing import Literal, get_args

from bot.cards.card import MOST_OPTIONS
from bot.games.fire.access import FireAccess
from bot.games.fire.offers.dousing import DousingOffers, gm_dousing
from bot.games.fire.offers.moving import MovingOffers
from bot.games.fire.offers.reach import Reach
from bot.games.fire.offers.values import Offer
from rules.fire import Character, flames_of
from rules.refusal import Refusal

Verb = Literal["move", "douse", "extinguish"]

# What a full menu gives up to keep its rooms, in this order.
_SPARE = ("go.carry_body", "go.fire", "go.meet", "go.smoke", "break.wall", "go.near", "break.window")


def offers(access: FireAccess, verb: Verb, actor: Character | None) -> list[Offer]:
    """What `actor`, or the GM's own hand, can do now: the most urgent first, and perhaps nothing."""
    if actor is None:
        found = gm_dousing(access) if verb == "douse" else iter(())
    elif verb == "move":
        found = MovingOffers(access, actor).moving()
    else:
        ways = DousingOffers(access, actor)
        found = ways.dousing() if verb == "douse" else ways.extinguishing()
    return _fitted(list(found))


def all_offers(access: FireAccess, actor: Character | None) -> dict[str, list[Offer]]:
    """The offers of each verb that has any."""
    return {verb: found for verb in get_args(Verb) if (found := offers(access, verb, actor))}


def why_no_offers(access: FireAccess, verb: Verb, actor: Character | None) -> Refusal:
    """What to say in place of an empty menu."""
    if actor is None or (verb == "douse" and not flames_of(access.scene)):
        return Refusal("nothing-burns")
    reach = Reach(access, actor)
    if verb == "move":
        return reach.bar_to_moving or Refusal("nowhere-to-go", name=actor.name)
    if verb == "douse":
        return reach.bar_to_acting() or Refusal("cannot-get-near", name=actor.name)
    if not actor.alight:
        return Refusal("not-alight", name=actor.name)
    return reach.bar_to_acting(full_round=True) or Refusal("already-rolled", name=actor.name)


def _fitted(found: list[Offer]) -> list[Offer]:
    """No more than a menu holds. The spare ones go, then all but the first two of each rescue, then the last."""
    spare = [it for key in _SPARE for it in reversed(found) if it.key == key]
    for verb in "carry:", "wake:":
        spare += [it for it in found if it.value.startswith(verb) and it not in spare][:1:-1]
    dropped = spare[: max(0, len(found) - MOST_OPTIONS)]
    return [it for it in found if it not in dropped][:MOST_OPTIONS]
