"""An offer, and the action that its value stands for."""

from msgspec import Struct

from bot.games.fire.action import Action
from bot.games.fire.breaking_out import Break, Jump
from bot.games.fire.dousing import Douse, Extinguish, StopBucketLine
from bot.games.fire.moving import Move, RoomOf, SetDoor, Storey, SwingDoor
from bot.games.fire.people import Wake
from rules.fire import (
    Agent,
)


class Offer(Struct, frozen=True):
    """One line of a menu. Its label is the message `key` with `facts`; a `room` or `storey` is still raw.

    `rounds` is how long a carry takes by the rules.
    """

    value: str
    key: str
    facts: dict[str, str | int] = {}
    rounds: int = 1


def action_for(who: int, value: str) -> Action:
    """What an offer's value stands for. Values are posted in menus, so none ever changes its meaning."""
    verb, _, what = value.partition(":")
    match verb:
        case "bucket" | "line" | "gallon" | "blanket":
            return _throw(who, verb, walk=False)
        case "walk":
            return _throw(who, what, walk=True)
        case "beat":
            return Douse(who, "blanket", at=int(what))
        case "help_water" | "help_blanket":
            return Douse(who, "water" if verb == "help_water" else "blanket", at=int(what), walk=True)
        case "stop":
            return StopBucketLine(who)
        case "door":
            return SwingDoor(who, what)
        case "open" | "shut":
            return SetDoor(who, what, opened=verb == "open")
        case "extinguish":
            return Extinguish(who, what)
        case "carry":
            return Move(who, "outside", int(what), open_doors=True)
        case "wake":
            return Wake(who, int(what))
        case "storey":
            return Move(who, Storey(int(what)), open_doors=True)
        case "break":
            return Break(who, what, walk=True)
        case "jump" | "dive":
            return Jump(who, carry=int(what) if what else None, at="water" if verb == "dive" else None)
    return Move(
        who, RoomOf(what) if verb == "room" else int(what) if verb == "meet" else what, open_doors=True
    )


def _throw(who: int, way: str, *, walk: bool) -> Douse:
    agent: Agent = "blanket" if way == "blanket" else "water"
    return Douse(who, agent, "1" if way == "gallon" else None, repeat=way == "line" or None, walk=walk)
