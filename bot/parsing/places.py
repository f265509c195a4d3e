"""Places in a scene, by square, word, room or name."""

import re

from bot.parsing.names import character_called, entries_of, room_called, thing_called, word_called
from bot.parsing.squares import check_areas, edges_in, squares_in
from bot.parsing.text import folded, listed
from rules.fire import (
    OUTSIDE,
    Choices,
    Edge,
    Scene,
    Square,
    by_distance,
    doors_of,
    edges_of,
    middle,
    neighbours_of,
    safest_of,
    sides_of,
    spot_in,
    squares_called,
    steps_between,
)
from rules.refusal import Refusal

MOST_STOPS = 30


def read_place(text: str, scene: Scene) -> Choices:
    """Somewhere to stand."""
    if word := word_called(text):
        choices = squares_called(scene, word)
    elif character := character_called(text, scene):
        at = character.at
        near = [] if at == OUTSIDE else safest_of(scene, neighbours_of(scene, at))
        choices = [*near, {at}]
    else:
        squares = _area(text, scene)
        choices = safest_of(scene, squares)
        if not choices:
            raise Refusal("in-a-wall", text=text)
    if not choices:
        raise Refusal("place-missing", text=text)
    return choices


def read_way(text: str, scene: Scene) -> list[Choices]:
    """One place, or several to pass through in turn."""
    stops = [text] if character_called(text, scene) else listed(re.sub(r"->|→|>", ",", text))
    stops = [part for stop in stops[: MOST_STOPS + 1] for part in _each_square(stop, scene)]
    if not 1 <= len(stops) <= MOST_STOPS:
        raise Refusal("route", text=text, limit=MOST_STOPS)
    check_areas(" ".join(stops))
    return [read_place(stop, scene) for stop in stops]


def read_squares(text: str, scene: Scene, *, of_a_room: int | None = None) -> list[Square]:
    """Squares to light or to change. A room stands for all of it, or for so many in its middle that can burn."""
    check_areas(text)
    squares: list[Square] = []
    seen: set[str] = set()  # a word or a room can be the whole map, so each is worked out once
    for entry in dict.fromkeys(entries_of(text, scene)):
        if character := character_called(entry, scene):
            squares.append(character.at)
            continue
        word = word_called(entry)
        room = [] if word else room_called(entry, scene)
        meant = word or (room[0] if room else "")
        if meant and meant in seen:
            continue
        seen.add(meant)
        if word:
            choices = read_place(entry, scene)
            squares += sorted(choices[0]) if word == "fire" and not of_a_room else [spot_in(scene, choices)]
        elif room and of_a_room:
            squares += by_distance([square for square in room if scene.hp(square)] or room, middle(room))[
                :of_a_room
            ]
        else:
            squares += _area(entry, scene)
    if OUTSIDE in squares:
        raise Refusal("place-missing", text=text)
    return list(dict.fromkeys(squares))


def read_aim(text: str, scene: Scene) -> Square | None:
    """Where water is thrown. None is the flames nearest the thrower."""
    if word_called(text) in ("fire", "near", "smoke", "inside"):
        return None
    if thing_called(text) in ("furniture", "lamp", "object"):
        objects = scene.state.objects
        found = [
            at
            for at in objects
            for it in objects[at]
            if it.alight and thing_called(text) in (it.kind, "object")
        ]
        if not found:
            raise Refusal("place-missing", text=text)
        return min(found)
    squares = read_squares(text, scene)
    alight = {*scene.state.burning, *scene.state.burning_objects}
    return middle(alight.intersection(squares) or squares)


def read_door(text: str, scene: Scene, stands: Square | None) -> Edge:
    """A door or window by its edge or a square beside it; or the door nearest a place, or nearest `stands`."""
    doors, building = doors_of(scene), scene.building
    if not character_called(text, scene):
        squares = squares_in(text, building)
        named = set(edges_in(text, building) or (edge for at in squares or () for edge in edges_of(at)))
        if named:
            return only_one(text, [edge for edge in doors if edge in named])
    kind = "window" if thing_called(text) == "window" else "door"
    doors = [edge for edge in doors if building.barriers[edge].kind == kind]
    if thing_called(text) == kind or (word_called(text) == "near" and stands):
        spot = stands or middle(scene.state.burning or building.tiles)
    else:
        room = set(room_called(text, scene))
        doors = [edge for edge in doors if not room or room.intersection(sides_of(edge))]
        spot = (room and stands) or middle(read_squares(text, scene))
    if not doors or spot == OUTSIDE:
        raise Refusal("no-door", text=text)
    return min(doors, key=lambda edge: (sum(steps_between(spot, side) for side in sides_of(edge)), edge))


def only_one(text: str, found: list[str]) -> str:
    """The one door or thing `found`. Refuses none, and asks which of several."""
    if not found:
        raise Refusal("no-door", text=text)
    if len(found) > 1:
        raise Refusal("which-one", text=text, options=", ".join(found))
    return found[0]


def _each_square(stop: str, scene: Scene) -> list[str]:
    """`C4 D4 E4` and `C4-D4-E4` are routes; `B2:D5` is one place."""
    if ":" in stop or character_called(stop, scene) or room_called(stop, scene):
        return [stop]
    return squares_in(folded(stop).replace("-", " "), scene.building) or [stop]


def _area(text: str, scene: Scene) -> list[Square]:
    squares = room_called(text, scene) or squares_in(text, scene.building)
    if not squares:
        rooms = dict.fromkeys(room.name for room in scene.building.rooms if room.name)
        raise (
            Refusal("place-or-room", text=text, rooms="|".join(rooms))
            if rooms
            else Refusal("place", text=text)
        )
    return squares
