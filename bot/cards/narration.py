"""One sentence about a round, for the GM to read aloud."""

from collections.abc import Sequence

from bot.cards.events import of_kind
from bot.wording import Words, room_title
from bot.wording.text import plain
from rules.fire.model import events as ev
from rules.fire.model.building import NAMELESS_ROOMS, is_numbered
from rules.fire.model.events import OpenEvent
from rules.fire.model.grid import Square, middle, storey_of
from rules.fire.queries.places import flames_of
from rules.fire.queries.views import SeenScene

_GRAVEST_FIRST = ("dead", "dying", "unconscious", "alight")
_SQUARES_OF_A_FALLING_ROOF = 6  # lost in one round
_FLAMES_TO_PLACE_A_FIRE = 100  # enough to name a room that burns, however vast the fire


def narration(scene: SeenScene, events: Sequence[OpenEvent], say: Words) -> str:
    """Tell the gravest thing that the fire did, and the gravest that befell anyone. Empty if there is neither."""
    fire = _of_the_fire(scene, events, say)
    people = of_the_people(scene, events, say)
    sentence = say("narration.both", fire=fire, people=people) if fire and people else fire or people
    return f"*{sentence}.*" if sentence else ""


def of_the_people(scene: SeenScene, events: Sequence[OpenEvent], say: Words) -> str:
    """Tell the gravest thing that befell anyone but a foe, with all whom it befell. Empty if nothing did."""
    foes = {character.id for character in scene.state.characters if character.role == "foe"}
    changes = [became for became in of_kind(ev.Became, events) if became.who_id not in foes]
    for condition in _GRAVEST_FIRST:
        by_id = {became.who_id: plain(became.who) for became in changes if became.condition == condition}
        names = list(by_id.values())
        if len(names) == 1:
            return say(f"narration.{condition}", who=names[0], count=1)
        if names:
            other = names[1] if len(names) == 2 else say("narration.others")
            both = say("narration.two", one=names[0], other=other)
            return say(f"narration.{condition}", who=both, count=2)
    return ""


def _of_the_fire(scene: SeenScene, events: Sequence[OpenEvent], say: Words) -> str:
    """Tell the gravest thing that the fire did: the first of these that happened."""

    def tell(key: str, at: Square = "") -> str:
        sentence = say(f"narration.{key}", where=_in_the_room(scene, at, say))
        return " ".join(sentence.split())  # with no room to name, a space is left over

    def is_roof(square: Square) -> bool:
        return scene.building.tiles[square].outdoors

    caught = [event.at for event in of_kind(ev.Caught, events)]
    if of_kind(ev.WentOut, events):
        return tell("out")
    if fallen := [event.at for event in of_kind(ev.CeilingRolled, events) if event.fell]:
        return tell("ceiling", fallen[0])
    if lit := of_kind(ev.Lit, events):
        return tell("lit", lit[0].squares[0])
    if begun := of_kind(ev.BrokeOut, events):
        return tell("broke_out", begun[0].at)
    if of_kind(ev.Merged, events):
        return tell("merged")
    if holed := of_kind(ev.Holed, events):
        hole = holed[0].squares[0]
        if not is_roof(hole):
            return tell("floor_gives_way", hole)
        lost = sum(is_roof(square) for event in holed for square in event.squares)
        return tell("roof_gives_way" if lost >= _SQUARES_OF_A_FALLING_ROOF else "roof_holed")
    if climbed := _first_on_a_new_storey(scene, caught):
        return tell("roof_catches" if is_roof(climbed) else "climbs", climbed)
    if reached := _first_in_a_new_room(scene, caught):
        return tell("new_room", reached)
    if broken := of_kind(ev.GaveWay, events):
        return tell(f"{broken[0].barrier}_gives_way")
    if any(event.fell for event in of_kind(ev.BeamRolled, events)):
        return tell("beams")
    if resized := of_kind(ev.Resized, events):
        return tell("grows" if resized[-1].grew else "shrinks", caught[0] if caught else "")
    if objects := of_kind(ev.ObjectCaught, events):
        return tell(f"{objects[0].object}_catches", objects[0].at)
    if any(event.glows for event in of_kind(ev.Spark, events)):
        return tell("sparks")
    if caught:
        return tell("spreads" if len(caught) > 1 else "creeps", caught[0])
    if burnt := of_kind(ev.BurntOut, events):
        return tell("burns_out", burnt[0].at)
    if flames := flames_of(scene):
        scorches = any(event.damage for event in of_kind(ev.Scorched, events))
        return tell("scorches" if scorches else "burns", middle(flames[:_FLAMES_TO_PLACE_A_FIRE]))
    return ""


def _first_on_a_new_storey(scene: SeenScene, caught: list[Square]) -> Square | None:
    """Find a square that caught from below, on a storey where no other burns or has burnt out."""
    burning = scene.state.burning
    risen = [square for square in caught if scene.building.below(square) in burning]
    if not risen:
        return None
    burnt = scene.state.gone & scene.building.tiles.keys()
    storeys_already_alight = {storey_of(square) for square in (burning.keys() - caught) | burnt}
    return next((square for square in risen if storey_of(square) not in storeys_already_alight), None)


def _first_in_a_new_room(scene: SeenScene, caught: list[Square]) -> Square | None:
    """Find a square that caught in a named room where no other burned."""
    for square in caught:
        room = scene.building.room_of.get(square)
        if room is None or not room.name:
            continue
        already_alight = any(other in scene.state.burning and other not in caught for other in room.squares)
        if not already_alight:
            return square
    return None


def _in_the_room(scene: SeenScene, at: Square, say: Words) -> str:
    """Such as `in the kitchen`; empty if the square is in no named room.

    Each built-in room has its own phrase. Russian cannot decline the name of a GM's room, so it quotes it.
    """
    room = scene.building.room_of.get(at)
    if room is None or room.name in NAMELESS_ROOMS:
        return ""
    if is_numbered(room.name):
        return say("numbered-room.in", number=room.name)
    if say.has(f"in-room.{room.name}"):
        return say(f"in-room.{room.name}")
    return say("in-room", room=plain(room_title(room.name, say)))
