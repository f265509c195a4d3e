"""What the GM aims the fire at."""

import re

from bot.parsing.names import character_called, entries_of, room_called, thing_called
from bot.parsing.places import only_one
from bot.parsing.squares import edges_in, squares_in
from bot.parsing.text import folded
from bot.wording.vocabulary import any_of, spelling
from rules.fire import AUTO, SIZES, Scene, Square, Target, reach_of, sides_of
from rules.refusal import Refusal

_REPEATED = re.compile(rf"(.+?)(?: (?:\*|{any_of('roster.times')})| ?×) ?([1-9])")
_AUTO = spelling("places.auto")


def read_targets(text: str, scene: Scene) -> list[Target]:
    """Such as `D2 x2, Boris, door`."""
    targets: list[Target] = []
    for entry in entries_of(text, scene):
        repeated = _REPEATED.fullmatch(folded(entry))
        if repeated and not character_called(entry, scene):
            targets += _targets(repeated[1], scene) * int(repeated[2])
        else:
            targets += _targets(entry, scene)
        if len(targets) > SIZES[-1].attacks:
            break
    return targets


def _targets(entry: str, scene: Scene) -> list[Target]:
    if character := character_called(entry, scene):
        return [Target("character", who=character.id)]
    if _AUTO.fullmatch(folded(entry)):
        return [AUTO]
    first, _, rest = folded(entry).partition(" ")
    if thing := thing_called(first):
        where = (squares_in(rest, scene.building) or room_called(rest, scene) or None) if rest else []
        return [_thing_in_reach(entry, thing, where, scene)]
    places = edges_in(entry, scene.building) or squares_in(entry, scene.building)
    if places is None:
        room = room_called(entry, scene)
        if not room:
            raise Refusal("fire-target", text=entry)
        reach = reach_of(scene).difference(scene.state.burning)
        places = [square for square in room if square in reach and scene.hp(square)][:1]
        if not places:
            raise Refusal("target-out-of-reach", text=entry)
    return [Target("place", place) for place in places]


def _thing_in_reach(entry: str, thing: str, where: list[Square] | None, scene: Scene) -> Target:
    """`door`, `lamp` and the like, with a square, room or storey to tell several apart."""
    if where is None:
        raise Refusal("fire-target", text=entry)
    reach, squares = sorted(reach_of(scene)), set(where)
    barriers, objects = scene.building.barriers, scene.state.objects
    found = [
        Target("place" if place in barriers else "objects", place)
        for place in reach
        if not squares or squares.intersection(sides_of(place))
        if (place in barriers and barriers[place].kind == thing)
        or any(thing in (it.kind, "object") for it in objects.get(place, ()))
    ]
    if not found:
        raise Refusal("target-out-of-reach", text=entry)
    only_one(entry, [target.at for target in found])
    return found[0]
