"""An action that is open to someone now."""

from enum import IntEnum, auto
from typing import Literal

from msgspec import Struct

from rules.fire.actions.action import Action
from rules.fire.actions.prospect import Prospect
from rules.fire.model.character import Character

# The kinds of thing to do in a turn. The card has a button for each.
Verb = Literal["move", "attack", "douse", "extinguish", "done"]


class Urgency(IntEnum):
    """How likely an offer is to be wanted, the likeliest first. "At hand" is in the character's own room."""

    # Someone is burning, in someone's arms or beside a foe. Deep water always works, if it can be reached in time.
    DIVE_NOW = auto()
    ROLL = auto()
    DIVE_LATER = auto()
    HELP = auto()
    CARRY_ON = auto()
    STOP_BLEEDING = auto()
    STRIKE_BACK = auto()

    # Getting out alive, and getting others out. A runner, once woken, gets out unaided.
    BEST_JUMP_WITH_A_LOAD = auto()
    RETREAT = auto()
    WAKE_RUNNER_AT_HAND = auto()
    CARRY_AT_HAND = auto()
    JUMP_WITH_ONE_AT_HAND = auto()
    SEARCH = auto()
    CONTINUE = auto()
    COOL_METAL = auto()
    WAKE_RUNNER = auto()
    CARRY = auto()
    BEST_JUMP = auto()
    UNSEARCHED_ROOM = auto()

    ATTACK = auto()
    THROW = auto()
    FETCH_WATER = auto()
    GET_CLEAR = auto()

    # The rest are seldom wanted, and never get a button.
    WAKE = auto()
    FIRST_AID = auto()
    HELP_FOE = auto()
    SET_DOWN = auto()
    STOP = auto()
    SEARCH_IN_CASE = auto()
    CARRY_WHO_CAN_WALK = auto()
    JUMP = auto()
    STAIRS = auto()
    DOOR = auto()
    BLOW = auto()
    ROOM = auto()
    MEET = auto()
    ANYWHERE_ELSE = auto()
    CARRY_BODY = auto()
    STAND_BY = auto()
    DONE = auto()

    @property
    def is_likely(self) -> bool:
        """Whether it is worth a button."""
        return self <= Urgency.GET_CLEAR


class Offer(Struct, frozen=True, kw_only=True):
    """An `action`, with a `walk` into reach first if need be. `act` accepts it as it stands.

    `label` is the key of its words, to be filled with the `facts`. `subject` is the id or the place that it is about.
    One that `continues` a journey has the label of where that leads. `legal_actions` fills in the `prospect`.
    """

    action: Action
    walk: bool = False
    verb: Verb
    urgency: Urgency
    label: str
    facts: dict[str, str | int] = {}
    subject: str | int = ""
    continues: bool = False
    prospect: Prospect = Prospect()


def urgency_of_helping(other: Character, usually: Urgency) -> Urgency:
    """How likely help for someone is to be wanted. For a foe it is offered, but seldom wanted."""
    return Urgency.HELP_FOE if other.role == "foe" else usually


def foes_last(people: list[Character]) -> list[Character]:
    """Those who need help, in an order that leaves out foes first if not all are offered."""
    return sorted(people, key=lambda other: other.role == "foe")
