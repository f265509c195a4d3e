"""One sentence about a round, for the GM to read aloud."""

from collections.abc import Sequence
from typing import TypeVar

from bot.wording import Words, room_title
from bot.wording.text import plain
from rules.fire import Event, Scene, Square, flames_of, middle, storey_of
from rules.fire import events as ev

E = TypeVar("E", bound=Event)

_GRAVEST_FIRST = ("dead", "dying", "unconscious", "alight", "choking", "put_out")


def narration(scene: Scene, events: Sequence[Event], say: Words) -> str:
    """The gravest thing that the fire did, and the gravest that befell anyone. Nothing, if there is no fire."""
    fire, people = _of_the_fire(scene, events, say), of_the_people(events, say)
    sentence = say("narration.both", fire=fire, people=people) if fire and people else fire or people
    return f"*{sentence}.*" if sentence else ""


def _of_the_fire(scene: Scene, events: Sequence[Event], say: Words) -> str:
    def all_of(kind: type[E]) -> list[E]:
        return [event for event in events if isinstance(event, kind)]

    def tell(key: str, at: Square = "", **facts: str) -> str:
        return " ".join(say(f"narration.{key}", where=_where(scene, at, say), **facts).split())

    caught = [event.at for event in all_of(ev.Caught)]
    if all_of(ev.WentOut):
        return tell("out")
    if fallen := [event.at for event in all_of(ev.CeilingRolled) if event.fell]:
        return tell("ceiling", fallen[0])
    if lit := all_of(ev.Lit):
        return tell("lit", lit[0].squares[0])
    if begun := all_of(ev.BrokeOut):
        return tell("broke_out", begun[0].at)
    if all_of(ev.Merged):
        return tell("merged")
    if holes := [event.squares[0] for event in all_of(ev.Holed)]:
        return tell(
            "roof_gives_way" if scene.building.tiles[holes[0]].outdoors else "floor_gives_way", holes[0]
        )
    if climbed := _on_a_new_storey(scene, caught):
        return tell("roof_catches" if scene.building.tiles[climbed].outdoors else "climbs", climbed)
    if reached := _in_a_new_room(scene, caught):
        return tell("new_room", reached)
    if broken := all_of(ev.GaveWay):
        return tell(f"{broken[0].barrier}_gives_way")
    if any(event.fell for event in all_of(ev.BeamRolled)):
        return tell("beams")
    if resized := all_of(ev.Resized):
        return tell("grows" if resized[-1].grew else "shrinks", caught[0] if caught else "")
    if things := all_of(ev.ObjectCaught):
        return tell(f"{things[0].object}_catches", things[0].at)
    if any(event.glows for event in all_of(ev.Spark)):
        return tell("sparks")
    if caught:
        return tell("spreads" if len(caught) > 1 else "creeps", caught[0])
    if burnt := all_of(ev.BurntOut):
        return tell("burns_out", burnt[0].at)
    if not (flames := flames_of(scene)):
        return ""
    return tell(
        "scorches" if any(event.damage for event in all_of(ev.Scorched)) else "burns", middle(flames[:100])
    )


def _on_a_new_storey(scene: Scene, caught: list[Square]) -> Square | None:
    """A square that caught from below, on a storey where no other burns."""
    burning = scene.state.burning
    risen = [square for square in caught if scene.building.below(square) in burning]
    alight = set(map(storey_of, burning.keys() - caught)) if risen else set()
    return next((square for square in risen if storey_of(square) not in alight), None)


def _in_a_new_room(scene: Scene, caught: list[Square]) -> Square | None:
    """A square that caught in a room where no other burns."""
    for square in caught:
        room = scene.building.room_of.get(square)
        if (
            room
            and room.name
            and not any(at in scene.state.burning and at not in caught for at in room.squares)
        ):
            return square
    return None


def of_the_people(events: Sequence[Event], say: Words) -> str:
    """The gravest thing that befell anyone, with all whom it befell."""
    for condition in _GRAVEST_FIRST:
        names = [plain(it.who) for it in events if isinstance(it, ev.Became) and it.condition == condition]
        if names := list(dict.fromkeys(names)):
            others = names[1] if len(names) == 2 else say("narration.others")
            who = names[0] if len(names) == 1 else say("narration.two", one=names[0], other=others)
            return say(f"narration.{condition}", who=who, count=min(2, len(names)))
    return ""


def _where(scene: Scene, at: Square, say: Words) -> str:
    """Russian cannot decline the name of a GM's room, so it is quoted."""
    room = scene.building.room_of.get(at)
    if room is None or room.name in ("", "room"):
        return ""
    if say.has(f"in-room.{room.name}"):
        return say(f"in-room.{room.name}")
    return say("in-room", room=plain(room_title(room.name, say)))
