"""What the menus offer a character, and the action behind each offer."""

from typing import Literal

from msgspec import Struct

from bot.games.fire.access import FireAccess
from bot.games.fire.action import Action
from bot.games.fire.dousing import Douse, Extinguish, StopBucketLine
from bot.games.fire.moving import Move, RoomOf, SwingDoor
from bot.parsing.names import PLACE_WORDS
from rules.fire import OUTSIDE, Character, squares_called

Verb = Literal["move", "douse", "extinguish"]

MOST_OFFERS = 25


class Offer(Struct, frozen=True):
    """One line of a menu. Its label is the message `key` with `facts`, of which `room` is a room's raw name."""

    value: str
    key: str
    facts: dict[str, str | int] = {}


def offers(access: FireAccess, verb: Verb, actor: Character | None) -> list[Offer]:
    """What `actor`, or the GM's own hand, can do now: the most urgent first, and perhaps nothing."""
    scene = access.scene
    others = [it for it in scene.state.characters if it is not actor and it.at != OUTSIDE]
    if verb == "extinguish":
        return [
            Offer(f"extinguish:{how}", f"how.{how}") for how in ("roll", "water") if actor and actor.alight
        ]
    if verb == "douse":
        in_line = any(line.by == (actor.id if actor else None) for line in scene.state.bucket_lines)
        ways = ["bucket", "gallon", "blanket", "stop" if in_line else "line"]
        found = [Offer(way, f"douse-by.{way}") for way in ways if not scene.state.out]
        found += [Offer(f"beat:{it.id}", "douse-by.beat", {"name": it.name}) for it in others if it.alight]
        return found[:MOST_OFFERS]
    found = [Offer(f"go:{word}", f"go.{word}") for word in PLACE_WORDS if squares_called(scene, word)]
    found[1:1] = [Offer(f"carry:{it.id}", "go.carry", {"name": it.name}) for it in others if not it.can_act][
        :6
    ]
    rooms = [room for room in scene.building.rooms if room.name][:10]
    found += [Offer(f"room:{room.squares[0]}", "go.room", {"room": room.name}) for room in rooms]
    found += [Offer(f"meet:{it.id}", "go.meet", {"name": it.name}) for it in others]
    return found[:MOST_OFFERS]


def action_for(who: int, value: str) -> Action:
    """What an offer's value stands for. Values are posted in menus, so none ever changes its meaning."""
    verb, _, what = value.partition(":")
    match verb:
        case "bucket" | "line":
            return Douse(who, "water", repeat=verb == "line" or None)
        case "gallon" | "blanket":
            return Douse(who, "water" if verb == "gallon" else "blanket", "1")
        case "beat":
            return Douse(who, "blanket", at=int(what))
        case "stop":
            return StopBucketLine(who)
        case "door":
            return SwingDoor(who, what)
        case "extinguish":
            return Extinguish(who, what)
        case "carry":
            return Move(who, "outside", int(what), open_doors=True)
    return Move(
        who, RoomOf(what) if verb == "room" else int(what) if verb == "meet" else what, open_doors=True
    )
