"""What the GM aims the fire at."""

import re

from bot.parsing.names import character_called, entries_of, room_called, thing_called
from bot.parsing.places import only_one
from bot.parsing.squares import edges_in, squares_in
from bot.parsing.text import folded
from bot.wording.vocabulary import any_of, spelling
from rules.fire.model.grid import Square, sides_of
from rules.fire.model.scene import Scene
from rules.fire.model.size import SIZES
from rules.fire.model.targets import AUTO, Target
from rules.fire.queries.places import reach_of
from rules.refusal import Refusal

_MOST_ATTACKS = SIZES[-1].attacks
# `d2 x2`, `door×3`
_REPEATED = re.compile(rf"(?P<target>.+?)(?: (?:\*|{any_of('roster.times')})| ?×) ?(?P<times>[1-9])")
# `auto`
_AUTO = spelling("places.auto")


def read_targets(text: str, scene: Scene) -> list[Target]:
    """Read a list such as `D2 x2, Boris, door`. It stops once it has more than any fire can attack."""
    targets: list[Target] = []
    for entry in entries_of(text, scene):
        repeated = _REPEATED.fullmatch(folded(entry))
        if repeated and not character_called(entry, scene):
            targets += _read_entry(repeated["target"], scene) * int(repeated["times"])
        else:
            targets += _read_entry(entry, scene)
        if len(targets) > _MOST_ATTACKS:
            break
    return targets


def _read_entry(entry: str, scene: Scene) -> list[Target]:
    """Read a character, `auto`, a thing, some edges or squares, or a room."""
    if character := character_called(entry, scene):
        return [Target("character", who=character.id)]
    if _AUTO.fullmatch(folded(entry)):
        return [AUTO]
    first_word, _, where = folded(entry).partition(" ")
    if kind := thing_called(first_word):
        return [_thing_in_reach(entry, scene, kind=kind, where=where)]
    places = edges_in(entry, scene.building) or squares_in(entry, scene.building)
    if places is None:
        places = [_fuel_in_reach(entry, scene)]
    return [Target("place", place) for place in places]


def _fuel_in_reach(room_name: str, scene: Scene) -> Square:
    """Find the first square of a room that the fire can reach and light."""
    room = room_called(room_name, scene)
    if not room:
        raise Refusal("fire-target", text=room_name)
    reach = reach_of(scene).difference(scene.state.burning)
    for square in room:
        if square in reach and scene.hp(square):
            return square
    raise Refusal("target-out-of-reach", text=room_name)


def _thing_in_reach(entry: str, scene: Scene, *, kind: str, where: str) -> Target:
    """Find the one `door`, `lamp` or the like that the fire reaches. A square, room or storey may say `where`."""
    reach = sorted(reach_of(scene))
    if where:
        squares = set(squares_in(where, scene.building) or room_called(where, scene))
        if not squares:
            raise Refusal("fire-target", text=entry)
        reach = [place for place in reach if squares.intersection(sides_of(place))]
    found = [place for place in reach if _has_a(kind, place, scene)]
    if not found:
        raise Refusal("target-out-of-reach", text=entry)
    place = only_one(entry, found)
    return Target("place" if place in scene.building.barriers else "objects", place)


def _has_a(kind: str, place: str, scene: Scene) -> bool:
    """Whether an edge has a barrier of this kind, or a square an object of it. Any object is an `object`."""
    if barrier := scene.building.barriers.get(place):
        return barrier.kind == kind
    return any(kind in (thing.kind, "object") for thing in scene.state.objects.get(place, ()))
