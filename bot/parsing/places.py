"""Places and targets in a scene, by square, word, room or name."""

import re

from bot.parsing.squares import edges_in, squares_in
from bot.parsing.text import folded, listed
from bot.wording import LANGUAGES, room_title, words
from rules.fire.attacks import AUTO, Target, reach_of
from rules.fire.blaze import SIZES
from rules.fire.character import Character
from rules.fire.grid import OUTSIDE, Edge, Square, by_distance, edges_of, middle, sides_of, steps_between
from rules.fire.movement import doors_of
from rules.fire.places import Choices, PlaceWord, safest_of, spot_in, squares_called
from rules.fire.play import current_layout
from rules.fire.scene import Scene
from rules.refusal import Refusal

MOST_STOPS = 30

PLACE_WORDS: dict[PlaceWord, str] = {
    "outside": "outside|out|outdoors|снаружи|наружу|улица|на улиц[уе]",
    "inside": "inside|indoors|внутри|внутрь",
    "smoke": "smoke|(?:в )?дыму?",
    "near": "near|рядом|у огня|к огню",
    "fire": "fire|flames|(?:в )?(?:огонь|огне|пламя)",
    "water": "water|вода|в вод[уе]",
}
_THINGS = {
    "door": "door|дверь",
    "wall": "wall|стен[ау]",
    "window": "window|окно",
    "furniture": "furniture|мебель",
    "lamp": "lamp|ламп[ау]",
    "object": "objects?|предметы?",
}


def character_called(name: str, scene: Scene) -> Character | None:
    return next((someone for someone in scene.state.characters if folded(someone.name) == folded(name)), None)


def is_place_word(text: str) -> bool:
    return _word(text) is not None


def read_character(text: str, scene: Scene) -> Character:
    if character := character_called(text, scene):
        return character
    names = ", ".join(character.name for character in scene.state.characters)
    raise Refusal("character-unknown", text=text, names=names or "—")


def read_place(text: str, scene: Scene) -> Choices:
    """Somewhere to stand."""
    if word := _word(text):
        choices = squares_called(scene, word)
    elif character := character_called(text, scene):
        at = character.at
        near = [] if at == OUTSIDE else safest_of(scene, current_layout(scene).touching(at))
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
    stops = [part for stop in stops for part in _each_square(stop, scene)]
    if not 1 <= len(stops) <= MOST_STOPS:
        raise Refusal("route", text=text, limit=MOST_STOPS)
    return [read_place(stop, scene) for stop in stops]


def read_squares(text: str, scene: Scene, *, of_a_room: int | None = None) -> list[Square]:
    """Squares to light or to change. A room stands for all of it, or for so many in its middle that can burn."""
    squares: list[Square] = []
    for entry in [text] if character_called(text, scene) else listed(text) or [text]:
        if character := character_called(entry, scene):
            squares.append(character.at)
        elif word := _word(entry):
            choices = read_place(entry, scene)
            squares += sorted(choices[0]) if word == "fire" and not of_a_room else [spot_in(scene, choices)]
        elif (room := _room(entry, scene)) and of_a_room:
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
    if _word(text) in ("fire", "near", "smoke", "inside"):
        return None
    if _thing(text) in ("furniture", "lamp", "object"):
        objects = scene.state.objects
        found = [
            at for at in objects for it in objects[at] if it.alight and _thing(text) in (it.kind, "object")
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
        named = edges_in(text, building) or [edge for square in squares or () for edge in edges_of(square)]
        if named:
            return _only(text, [edge for edge in doors if edge in named])
    kind = "window" if _thing(text) == "window" else "door"
    doors = [edge for edge in doors if building.barriers[edge].kind == kind]
    if _thing(text) == kind or (_word(text) == "near" and stands):
        spot = stands or middle(scene.state.burning or building.tiles)
    else:
        room = _room(text, scene)
        doors = [edge for edge in doors if not room or set(sides_of(edge)) & set(room)]
        spot = (room and stands) or middle(read_squares(text, scene))
    if not doors or spot == OUTSIDE:
        raise Refusal("no-door", text=text)
    return min(doors, key=lambda edge: (sum(steps_between(spot, side) for side in sides_of(edge)), edge))


def read_targets(text: str, scene: Scene) -> list[Target]:
    """Such as `D2 x2, Boris, door`."""
    targets: list[Target] = []
    for entry in [text] if character_called(text, scene) else listed(text) or [text]:
        repeated = re.fullmatch(r"(.+?)(?: [xх*]| ?×) ?([1-9])", folded(entry))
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
    if folded(entry) in ("auto", "авто"):
        return [AUTO]
    first, _, rest = folded(entry).partition(" ")
    if thing := _thing(first):
        return [_thing_in_reach(entry, thing, squares_in(rest, scene.building) if rest else [], scene)]
    places = edges_in(entry, scene.building) or squares_in(entry, scene.building)
    if places is None:
        room = _room(entry, scene)
        if not room:
            raise Refusal("fire-target", text=entry)
        reach = reach_of(current_layout(scene), scene.state.burning).difference(scene.state.burning)
        places = [square for square in room if square in reach and scene.hp(square)][:1]
        if not places:
            raise Refusal("target-out-of-reach", text=entry)
    return [Target("place", place) for place in places]


def _thing_in_reach(entry: str, thing: str, where: list[Square] | None, scene: Scene) -> Target:
    """`door`, `lamp` and the like, with a square to tell several apart."""
    if where is None:
        raise Refusal("fire-target", text=entry)
    reach = sorted(reach_of(current_layout(scene), scene.state.burning))
    barriers, objects = scene.building.barriers, scene.state.objects
    found = [
        Target("place" if place in barriers else "objects", place)
        for place in reach
        if not where or set(sides_of(place)) & set(where)
        if (place in barriers and barriers[place].kind == thing)
        or any(thing in (it.kind, "object") for it in objects.get(place, ()))
    ]
    if not found:
        raise Refusal("target-out-of-reach", text=entry)
    _only(entry, [target.at for target in found])
    return found[0]


def _only(text: str, found: list[str]) -> str:
    if not found:
        raise Refusal("no-door", text=text)
    if len(found) > 1:
        raise Refusal("which-one", text=text, options=", ".join(found))
    return found[0]


def _each_square(stop: str, scene: Scene) -> list[str]:
    """`C4 D4 E4` and `C4-D4-E4` are routes; `B2:D5` is one place."""
    if ":" in stop or character_called(stop, scene) or _room(stop, scene):
        return [stop]
    return squares_in(folded(stop).replace("-", " "), scene.building) or [stop]


def _area(text: str, scene: Scene) -> list[Square]:
    squares = _room(text, scene) or squares_in(text, scene.building)
    if not squares:
        raise Refusal("place", text=text)
    return squares


def _room(text: str, scene: Scene) -> list[Square]:
    typed = folded(text).removeprefix("the ")
    return [
        square
        for room in scene.building.rooms
        if room.name and typed in _spellings(room.name)
        for square in room.squares
    ]


def _spellings(name: str) -> set[str]:
    return {folded(name), *(folded(room_title(name, words(language))) for language in LANGUAGES)}


def _word(text: str) -> PlaceWord | None:
    return next(
        (word for word, spellings in PLACE_WORDS.items() if re.fullmatch(spellings, folded(text))), None
    )


def _thing(text: str) -> str | None:
    return next(
        (thing for thing, spellings in _THINGS.items() if re.fullmatch(spellings, folded(text))), None
    )
