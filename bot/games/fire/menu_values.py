"""The values of a menu's options, and the actions that they stand for.

A posted menu must work for ever, so no row is removed, and none changes its meaning.
"""

import re
from collections.abc import Callable
from typing import NamedTuple, get_args

from bot.games.fire.access import FireAccess
from bot.games.fire.requests import Order
from rules.fire.actions.action import Action
from rules.fire.actions.breaking import Break
from rules.fire.actions.doors import SwingDoor
from rules.fire.actions.dousing import BLANKET, BUCKET, BUCKET_LINE, GALLON, StopBucketLine
from rules.fire.actions.extinguishing import GetIntoWater, PutOutFriend, RollOnTheGround
from rules.fire.actions.finishing import Done
from rules.fire.actions.jumping import Jump
from rules.fire.actions.moving import Beside, Move, RoomOf, Storey
from rules.fire.actions.offer import Offer, Verb
from rules.fire.actions.waking import Wake
from rules.fire.model.scene import GALLONS_PER_BUCKET
from rules.fire.queries.places import PlaceWord
from rules.refusal import Refusal


class Meaning(NamedTuple):
    """An action, the verb whose menu offers it, and whether the character first walks into reach."""

    verb: Verb
    action: Action
    walk: bool = False


# The values that are always the same.
_WHOLE: dict[str, Meaning] = {
    "bucket": Meaning("douse", BUCKET),
    "line": Meaning("douse", BUCKET_LINE),
    "gallon": Meaning("douse", GALLON),
    "blanket": Meaning("douse", BLANKET),
    "walk:bucket": Meaning("douse", BUCKET, walk=True),
    "walk:line": Meaning("douse", BUCKET_LINE, walk=True),
    "walk:blanket": Meaning("douse", BLANKET, walk=True),
    "stop": Meaning("douse", StopBucketLine()),
    "extinguish:roll": Meaning("extinguish", RollOnTheGround()),
    "extinguish:water": Meaning("extinguish", GetIntoWater()),
    "jump:": Meaning("move", Jump()),
    "dive:": Meaning("move", Jump(towards="water")),
    "done": Meaning("done", Done()),
    **{f"go:{word}": Meaning("move", Move(word)) for word in get_args(PlaceWord)},
}
# Those that end in a character's id or a storey's number, such as `wake:7`.
_WITH_A_NUMBER: dict[str, Callable[[int], Meaning]] = {
    "help_water": lambda who: Meaning("douse", PutOutFriend(who, "water", GALLONS_PER_BUCKET), walk=True),
    "help_blanket": lambda who: Meaning("douse", PutOutFriend(who, "blanket"), walk=True),
    "beat": lambda who: Meaning("douse", PutOutFriend(who, "blanket")),
    "carry": lambda who: Meaning("move", Move("outside", carry=who)),
    "meet": lambda who: Meaning("move", Move(Beside(who))),
    "wake": lambda who: Meaning("move", Wake(who), walk=True),
    "jump": lambda who: Meaning("move", Jump(carry=who)),
    "dive": lambda who: Meaning("move", Jump(carry=who, towards="water")),
    "storey": lambda number: Meaning("move", Move(Storey(number))),
}
# Those that end in a square or an edge, such as `open:C4|D4`.
_WITH_A_PLACE: dict[str, Callable[[str], Meaning]] = {
    "room": lambda square: Meaning("move", Move(RoomOf(square))),
    "open": lambda edge: Meaning("move", SwingDoor(edge, opened=True), walk=True),
    "shut": lambda edge: Meaning("move", SwingDoor(edge, opened=False), walk=True),
    "door": lambda edge: Meaning("move", SwingDoor(edge)),
    "break": lambda place: Meaning("move", Break(place), walk=True),
}
_NUMBER = re.compile(r"-?[0-9]{1,9}")


def meaning_of(value: str) -> Meaning:
    """What a posted value stands for. Refuses one that this version does not know."""
    if value in _WHOLE:
        return _WHOLE[value]
    prefix, _, subject = value.partition(":")
    if prefix in _WITH_A_NUMBER and _NUMBER.fullmatch(subject):
        return _WITH_A_NUMBER[prefix](int(subject))
    if prefix in _WITH_A_PLACE:
        return _WITH_A_PLACE[prefix](subject)
    raise Refusal("unknown-button")


def value_of(offer: Offer) -> str:
    """The value to post for an offer: the one that `meaning_of` reads back as its action."""
    subject = offer.subject
    candidates = dict(_WHOLE)
    if isinstance(subject, int):
        candidates |= {f"{prefix}:{subject}": meaning(subject) for prefix, meaning in _WITH_A_NUMBER.items()}
    else:
        candidates |= {f"{prefix}:{subject}": meaning(subject) for prefix, meaning in _WITH_A_PLACE.items()}
    wanted = Meaning(offer.verb, offer.action, offer.walk)
    for value, meaning in candidates.items():
        if meaning == wanted:
            return value
    raise LookupError(f"{offer.action} is offered, but has no row in {__name__}")


def read_pick(access: FireAccess, *, who: int, value: str) -> Order:
    """Read what was picked from a character's menu, or from that of the GM's own hand."""
    meaning = meaning_of(value)
    return Order(meaning.action, access.character_or_gm(who), walk=meaning.walk)
