"""An action that is open to someone now."""

from enum import IntEnum, auto
from typing import Literal

from msgspec import Struct

from rules.fire.actions.action import Action

# The kinds of thing to do in a turn. Each has a menu of its own.
Verb = Literal["move", "douse", "extinguish", "done"]


class Urgency(IntEnum):
    """The order in which offers are listed, each within its own menu."""

    # Move. "At hand" is in the character's own room. A runner, once woken, gets out unaided.
    WATER_WHEN_ALIGHT = auto()
    CARRY_ON = auto()
    WAKE_RUNNER_AT_HAND = auto()
    BEST_JUMP = auto()
    CARRY_AT_HAND = auto()
    WAKE_AT_HAND = auto()
    WAKE_RUNNER = auto()
    CARRY = auto()
    WAKE = auto()
    GET_CLEAR = auto()
    CARRY_WHO_CAN_WALK = auto()
    JUMP = auto()
    STAIRS = auto()
    DOOR = auto()
    BLOW = auto()
    TOWARDS_FLAMES = auto()
    ROOM = auto()
    MEET = auto()
    ANYWHERE_ELSE = auto()
    CARRY_BODY = auto()

    # Douse.
    HELP = auto()
    THROW = auto()
    STOP = auto()

    # Put myself out. Deep water always works, if it can be reached in time.
    DIVE_NOW = auto()
    ROLL = auto()
    DIVE_LATER = auto()

    DONE = auto()


class Offer(Struct, frozen=True, kw_only=True):
    """An `action`, with a `walk` into reach first if need be. `act` accepts it as it stands.

    `label` is the key of its words, to be filled with the `facts`. `subject` is the id or the place that it is about.
    `rounds` is how long a carry takes by the rules.
    """

    action: Action
    walk: bool = False
    verb: Verb
    urgency: Urgency
    label: str
    facts: dict[str, str | int] = {}
    subject: str | int = ""
    rounds: int = 1
