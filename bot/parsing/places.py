"""Places in a scene, by square, word, room, storey or name. `storey` is that of whoever acts."""

from typing import cast, get_args

from bot.parsing.names import character_called, entries_of, room_called, thing_called, word_called
from bot.parsing.squares import check_areas, edges_in, squares_in
from bot.parsing.storeys import check_storey, is_roof, split_storey, storey_called
from bot.parsing.text import folded, stops_of
from rules.fire import (
    OUTSIDE,
    BarrierKind,
    Choices,
    Edge,
    Scene,
    Square,
    breakable_at,
    by_distance,
    doors_of,
    edges_of,
    holes_of,
    how_far,
    middle,
    nearest_to_break,
    neighbours_of,
    on_storey,
    safest_of,
    sides_of,
    spot_in,
    squares_called,
    storey_of,
)
from rules.refusal import Refusal

MOST_STOPS = 30


def read_place(text: str, scene: Scene, storey: int = 0) -> Choices:
    """Somewhere to stand."""
    if word := word_called(text):
        choices = squares_called(scene, word)
    elif character := character_called(text, scene):
        at = character.at
        near = [] if at == OUTSIDE else safest_of(scene, neighbours_of(scene, at))
        choices = [*near, {at}]
    else:
        choices = _to_stand_in(text, _area(text, scene, storey), scene)
    if not choices:
        raise Refusal("place-missing", text=text)
    return choices


def read_way(text: str, scene: Scene, storey: int = 0) -> list[Choices]:
    """One place, or several to pass through in turn. A bare square is on the storey of the stop before it."""
    stops = [text] if character_called(text, scene) else stops_of(text)
    if not 1 <= len(stops) <= MOST_STOPS:
        raise Refusal("route", text=text, limit=MOST_STOPS)
    check_areas(" ".join(stop for stop in stops if ":" in stop))
    way: list[Choices] = []
    for stop in stops:
        squares = _each_square(stop, scene, storey)
        if len(way) + max(1, len(squares)) > MOST_STOPS:
            raise Refusal("route", text=text, limit=MOST_STOPS)
        way += [_to_stand_in(at, [at], scene) for at in squares] or [read_place(stop, scene, storey)]
        storeys = set(map(storey_of, way[-1][-1]))
        storey = storeys.pop() if len(storeys) == 1 else storey
    return way


def read_squares(text: str, scene: Scene, storey: int = 0, *, of_a_room: int | None = None) -> list[Square]:
    """Squares to light or to change. A room stands for all of it, or for so many in its middle that can burn."""
    check_areas(text)
    squares: list[Square] = []
    seen: set[str] = set()  # a word or a room can be the whole map, so each is worked out once
    for entry in dict.fromkeys(entries_of(text, scene)):
        if character := character_called(entry, scene):
            squares.append(character.at)
            continue
        word = word_called(entry)
        room = [] if word else room_called(entry, scene, storey)
        meant = word or (f"{room[0]} {len(room)}" if room else "")
        if meant and meant in seen:
            continue
        seen.add(meant)
        if word:
            choices = read_place(entry, scene)
            squares += sorted(choices[0]) if word == "fire" and not of_a_room else [spot_in(scene, choices)]
        elif room and of_a_room:
            fuel = [square for square in room if scene.hp(square)] or room
            fuel = [square for square in fuel if storey_of(square) == storey_of(fuel[0])]
            squares += by_distance(fuel, on_storey(middle(room), storey_of(fuel[0])))[:of_a_room]
        else:
            squares += _area(entry, scene, storey)
    if OUTSIDE in squares:
        raise Refusal("place-outside", text=text)
    return list(dict.fromkeys(squares))


def read_aim(text: str, scene: Scene, storey: int = 0) -> Square | None:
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
        return min(found, key=lambda at: (storey_of(at) != storey, at))
    squares = read_squares(text, scene, storey)
    alight = {*scene.state.burning, *scene.state.burning_objects}
    return middle(alight.intersection(squares) or squares)


def read_door(text: str, scene: Scene, stands: Square | None) -> Edge:
    """A door or window by its edge or a square beside it; or the door nearest a place, or nearest `stands`."""
    doors, building = doors_of(scene), scene.building
    storey = storey_of(stands or OUTSIDE)
    if not character_called(text, scene):
        squares = squares_in(text, building, storey)
        sides = (edge for at in squares or () for edge in edges_of(at))
        if named := set(edges_in(text, building, storey) or sides):
            return only_one(text, [edge for edge in doors if edge in named])
    thing, level = split_storey(text, building)
    if level is not None and thing_called(thing):
        doors = [edge for edge in doors if storey_of(sides_of(edge)[0]) == level]
    else:
        thing = text
    kind = "window" if thing_called(thing) == "window" else "door"
    doors = [edge for edge in doors if building.barriers[edge].kind == kind]
    if thing_called(thing) == kind or (word_called(text) == "near" and stands):
        spot = stands or middle(scene.state.burning or building.tiles)
    else:
        room = set(room_called(text, scene, storey))
        doors = [edge for edge in doors if not room or room.intersection(sides_of(edge))]
        spot = (room and stands) or middle(read_squares(text, scene, storey))
    if not doors or spot == OUTSIDE:
        raise Refusal("no-door", text=text)
    return min(doors, key=lambda edge: (how_far(spot, edge), edge))


def read_barrier(text: str, scene: Scene, stands: Square) -> Square | Edge:
    """What is struck: an edge, a thick wall, what bounds a square, or the nearest `door`, `window` or `wall`."""
    building, storey = scene.building, storey_of(stands)
    if (kind := thing_called(text)) in get_args(BarrierKind):
        found = nearest_to_break(scene, stands, cast(BarrierKind, kind))
    elif edges := edges_in(text, building, storey):
        sides = [side for edge in edges for side in sides_of(edge)]
        found = breakable_at(scene, edges) or breakable_at(scene, sides)
    else:
        squares = squares_in(text, building, storey) or []
        around = [edge for square in squares for edge in edges_of(square)]
        found = breakable_at(scene, squares) or breakable_at(scene, around)
    if not found:
        raise Refusal("nothing-to-break", text=text)
    return only_one(text, found)


def only_one(text: str, found: list[str]) -> str:
    """The one door or thing `found`. Refuses none, and asks which of several."""
    if not found:
        raise Refusal("no-door", text=text)
    if len(found) > 1:
        raise Refusal("which-one", text=text, options=tuple(found))
    return found[0]


def _each_square(stop: str, scene: Scene, storey: int) -> list[Square]:
    """`C4 D4 E4` and `C4-D4-E4` are routes; `B2:D5` is one place, and gives none."""
    if ":" in stop or character_called(stop, scene) or room_called(stop, scene):
        return []
    place, named = split_storey(stop, scene.building)
    route = folded(place).replace("-", " ")
    return squares_in(route if named is None else f"{route}^{named}", scene.building, storey) or []


def _to_stand_in(text: str, squares: list[Square], scene: Scene) -> Choices:
    if choices := safest_of(scene, squares):
        return choices
    raise Refusal("in-a-wall" if holes_of(scene).isdisjoint(squares) else "in-a-hole", text=text)


def _area(text: str, scene: Scene, storey: int) -> list[Square]:
    squares = room_called(text, scene, storey) or squares_in(text, scene.building, storey)
    if not squares:
        if is_roof(text):
            raise Refusal("place-missing", text=text)
        check_storey(storey_called(text) or 0, scene.building)
        rooms = dict.fromkeys(room.name for room in scene.building.rooms if room.name)
        if rooms and len(storeys := scene.building.storeys) > 1:
            raise Refusal("place-or-storey", text=text, rooms=tuple(rooms), storeys=tuple(storeys))
        raise (
            Refusal("place-or-room", text=text, rooms=tuple(rooms)) if rooms else Refusal("place", text=text)
        )
    return squares
