"""The values of a menu's options, and the actions that they stand for.

A posted menu must work for ever, so no row is removed, and none changes its meaning.
"""

import re
from collections.abc import Callable, Mapping
from itertools import chain
from typing import Any, NamedTuple, get_args

from bot.games.fire.access import FireAccess
from bot.games.fire.requests import Order
from rules.fire.actions.action import Action
from rules.fire.actions.breaking import Break
from rules.fire.actions.continuing import Continue
from rules.fire.actions.cooling import CoolMetal
from rules.fire.actions.doors import SwingDoor
from rules.fire.actions.dousing import BLANKET, BUCKET, BUCKET_LINE, GALLON, StopBucketLine
from rules.fire.actions.extinguishing import GetIntoWater, PutOutFriend, RollOnTheGround
from rules.fire.actions.finishing import Done, StandBy
from rules.fire.actions.jumping import Jump
from rules.fire.actions.moving import Move
from rules.fire.actions.offer import Offer, Verb
from rules.fire.actions.searching import Search
from rules.fire.actions.setting_down import SetDown
from rules.fire.actions.shooting import Volley
from rules.fire.actions.striking import Strike
from rules.fire.actions.tending import Tend
from rules.fire.actions.waking import Wake
from rules.fire.model.destinations import Beside, PlaceWord, RoomOf, Spot, Storey, Waterside
from rules.fire.model.scene import GALLONS_PER_BUCKET
from rules.refusal import Refusal


class Meaning(NamedTuple):
    """An action, its verb, and whether the character first walks into reach."""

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
    "stand_by": Meaning("done", StandBy()),
    "continue": Meaning("move", Continue()),
    "search": Meaning("move", Search()),
    "set_down": Meaning("move", SetDown()),
    "fetch_water": Meaning("douse", Move(Waterside())),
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
    "to_storey": lambda number: Meaning("move", Move(Storey(number), watchful=True)),
    "to_meet": lambda who: Meaning("move", Move(Beside(who), watchful=True)),
    "first_aid": lambda who: Meaning("move", Tend(who), walk=True),
    "cool": lambda who: Meaning("douse", CoolMetal(who), walk=True),
    "strike": lambda who: Meaning("attack", Strike(who), walk=True),
    "shoot": lambda who: Meaning("attack", Volley(at=who)),
}
# Those that end in a square or an edge, such as `open:C4|D4`.
_WITH_A_PLACE: dict[str, Callable[[str], Meaning]] = {
    "room": lambda square: Meaning("move", Move(RoomOf(square))),
    "to_room": lambda square: Meaning("move", Move(RoomOf(square), watchful=True)),
    "to_spot": lambda square: Meaning("move", Move(Spot(square), watchful=True)),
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
    wanted = Meaning(offer.verb, offer.action, offer.walk)
    subject = offer.subject
    rows: Mapping[str, Callable[[Any], Meaning]] = (
        _WITH_A_NUMBER if isinstance(subject, int) else _WITH_A_PLACE
    )
    candidates = chain(
        _WHOLE.items(), ((f"{prefix}:{subject}", row(subject)) for prefix, row in rows.items())
    )
    for value, meaning in candidates:
        if meaning == wanted:
            return value
    raise LookupError(f"{offer.action} is offered, but has no row in {__name__}")


def read_pick(access: FireAccess, *, who: int, value: str) -> Order:
    """Read what was picked from a character's menu, or from that of the GM's own hand."""
    meaning = meaning_of(value)
    return Order(meaning.action, access.character_or_gm(who), walk=meaning.walk)
