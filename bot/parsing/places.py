"""Places in a scene, by square, word, room, storey or name. `storey` is that of whoever acts."""

from collections.abc import Hashable
from typing import cast, get_args

from bot.parsing.names import character_called, entries_of, room_called, thing_called, word_called
from bot.parsing.squares import check_areas, edges_in, squares_in
from bot.parsing.storeys import check_storey, is_roof, split_storey, storey_called, with_storey
from bot.parsing.text import folded, stops_of
from rules.fire.actions.breaking import nearest_to_break
from rules.fire.model.breakable import breakable_at
from rules.fire.model.building import BarrierKind
from rules.fire.model.grid import (
    OUTSIDE,
    Edge,
    Square,
    by_distance,
    edges_of,
    middle,
    on_storey,
    sides_of,
    storey_of,
)
from rules.fire.model.scene import Choices, Scene, holes_of
from rules.fire.queries.places import (
    doors_of,
    how_far,
    places_beside,
    safest_of,
    spot_in,
    squares_called,
)
from rules.refusal import Refusal

MOST_STOPS = 30


def read_place(text: str, scene: Scene, storey: int = 0) -> Choices:
    """Read somewhere to stand. A character's name means a square beside them, or else their own."""
    if word := word_called(text):
        choices = squares_called(scene, word)
    elif character := character_called(text, scene):
        choices = places_beside(scene, character)
    else:
        choices = _to_stand_in(text, _read_area(text, scene, storey), scene)
    if not choices:
        raise Refusal("place-missing", text=text)
    return choices


def read_way(text: str, scene: Scene, storey: int = 0) -> list[Choices]:
    """Read one place, or several to pass through in turn. A bare square is on the storey of the stop before it."""
    stops = [text] if character_called(text, scene) else stops_of(text)
    if not 1 <= len(stops) <= MOST_STOPS:
        raise Refusal("route", text=text, limit=MOST_STOPS)
    check_areas(" ".join(stop for stop in stops if ":" in stop))
    way: list[Choices] = []
    for stop in stops:
        squares = _route_of_squares(stop, scene, storey)
        if len(way) + max(1, len(squares)) > MOST_STOPS:
            raise Refusal("route", text=text, limit=MOST_STOPS)
        if squares:
            way += [_to_stand_in(square, [square], scene) for square in squares]
        else:
            way.append(read_place(stop, scene, storey))
        last_stop = way[-1]
        storeys_reached = {storey_of(square) for square in last_stop[-1]}  # its last choice is the widest
        if len(storeys_reached) == 1:
            (storey,) = storeys_reached
    return way


def read_squares(text: str, scene: Scene, storey: int = 0, *, of_a_room: int | None = None) -> list[Square]:
    """Read squares to light or to change.

    A room stands for all of it or, with `of_a_room`, for so many squares in its middle that can burn.
    """
    check_areas(text)
    squares: list[Square] = []
    seen: set[Hashable] = set()  # a word or a room can be the whole map, so each is worked out once
    for entry in dict.fromkeys(entries_of(text, scene)):
        if character := character_called(entry, scene):
            squares.append(character.at)
        elif word := word_called(entry):
            if word not in seen:
                seen.add(word)
                choices = read_place(entry, scene)
                all_the_flames = word == "fire" and not of_a_room
                squares += sorted(choices[0]) if all_the_flames else [spot_in(scene, choices)]
        elif room := room_called(entry, scene, storey):
            which_room = room[0], len(room)
            if which_room not in seen:
                seen.add(which_room)
                squares += _fuel_from_the_middle(room, scene)[:of_a_room] if of_a_room else room
        else:
            squares += _read_area(entry, scene, storey)
    if OUTSIDE in squares:
        raise Refusal("place-outside", text=text)
    return list(dict.fromkeys(squares))


def read_aim(text: str, scene: Scene, storey: int = 0) -> Square | None:
    """Read where water is thrown. None is the flames nearest the thrower."""
    if word_called(text) in ("fire", "near", "smoke", "inside"):
        return None
    kind = thing_called(text)
    if kind in ("furniture", "lamp", "object"):
        found = [
            square
            for square, things in scene.state.objects.items()
            if any(thing.alight and kind in (thing.kind, "object") for thing in things)
        ]
        if not found:
            raise Refusal("place-missing", text=text)
        on_this_storey = [square for square in found if storey_of(square) == storey]
        return min(on_this_storey or found)
    squares = read_squares(text, scene, storey)
    alight = {*scene.state.burning, *scene.state.burning_objects}
    return middle(alight.intersection(squares) or squares)


def read_door(text: str, scene: Scene, stands: Square | None) -> Edge:
    """Read a door or window by its edge or a square beside it; or the door nearest a place, or nearest `stands`."""
    storey = storey_of(stands or OUTSIDE)
    if edges := _edges_named(text, scene, storey):
        return only_one(text, [door for door in doors_of(scene) if door in edges])
    thing, doors = _thing_and_doors_on_its_storey(text, scene)
    kind = "window" if thing == "window" else "door"
    doors = [door for door in doors if scene.building.barriers[door].kind == kind]
    if thing == kind or (word_called(text) == "near" and stands):
        spot = stands or middle(scene.state.burning or scene.building.tiles)
    elif room := set(room_called(text, scene, storey)):
        doors = [door for door in doors if room.intersection(sides_of(door))]
        spot = stands or middle(read_squares(text, scene, storey))
    else:
        spot = middle(read_squares(text, scene, storey))
    if not doors or spot == OUTSIDE:
        raise Refusal("no-door", text=text)
    return min(doors, key=lambda door: (how_far(spot, door), door))


def read_barrier(text: str, scene: Scene, stands: Square) -> Square | Edge:
    """Read what is struck: an edge, a thick wall, what bounds a square, or the nearest `door`, `window` or `wall`."""
    storey = storey_of(stands)
    if (kind := thing_called(text)) in get_args(BarrierKind):
        found = nearest_to_break(scene, stands, cast(BarrierKind, kind))
    elif edges := edges_in(text, scene.building, storey):
        sides = [side for edge in edges for side in sides_of(edge)]
        found = breakable_at(scene, edges) or breakable_at(scene, sides)
    else:
        squares = squares_in(text, scene.building, storey) or []
        around = [edge for square in squares for edge in edges_of(square)]
        found = breakable_at(scene, squares) or breakable_at(scene, around)
    if not found:
        raise Refusal("nothing-to-break", text=text)
    return only_one(text, found)


def only_one(text: str, found: list[str]) -> str:
    """Return the one door or thing `found`. Refuses none, and asks which of several."""
    if not found:
        raise Refusal("no-door", text=text)
    if len(found) > 1:
        raise Refusal("which-one", text=text, options=tuple(found))
    return found[0]


def _route_of_squares(stop: str, scene: Scene, storey: int) -> list[Square]:
    """Read `C4 D4 E4` or `C4-D4-E4` as squares to pass in turn. `B2:D5` is one place, and gives none."""
    if ":" in stop or character_called(stop, scene) or room_called(stop, scene):
        return []
    place, named_storey = split_storey(stop, scene.building)
    route = folded(place).replace("-", " ")
    return squares_in(with_storey(route, named_storey), scene.building, storey) or []


def _to_stand_in(text: str, squares: list[Square], scene: Scene) -> Choices:
    """Rank some squares by safety. Refuses them if they are all walls or holes."""
    if choices := safest_of(scene, squares):
        return choices
    raise Refusal("in-a-wall" if holes_of(scene).isdisjoint(squares) else "in-a-hole", text=text)


def _fuel_from_the_middle(room: list[Square], scene: Scene) -> list[Square]:
    """A room's squares that can burn, or else all of them, on one storey and the most central first."""
    fuel = [square for square in room if scene.hp(square)] or room
    storey = storey_of(fuel[0])
    fuel = [square for square in fuel if storey_of(square) == storey]
    return by_distance(fuel, on_storey(middle(room), storey))


def _edges_named(text: str, scene: Scene, storey: int) -> set[Edge]:
    """The edges that the text names, or those round the squares that it names; none if it is anything else."""
    if character_called(text, scene):
        return set()
    squares = squares_in(text, scene.building, storey) or []
    edges = edges_in(text, scene.building, storey)
    return set(edges) if edges else {edge for square in squares for edge in edges_of(square)}


def _thing_and_doors_on_its_storey(text: str, scene: Scene) -> tuple[str | None, list[Edge]]:
    """Read `window upstairs` as the kind of thing, with the doors and windows there; or else with all of them."""
    rest, named_storey = split_storey(text, scene.building)
    if named_storey is not None and (thing := thing_called(rest)):
        return thing, [door for door in doors_of(scene) if storey_of(sides_of(door)[0]) == named_storey]
    return thing_called(text), doors_of(scene)


def _read_area(text: str, scene: Scene, storey: int) -> list[Square]:
    """Read a room, a storey or some squares. The refusal lists the rooms and storeys that there are."""
    building = scene.building
    if squares := room_called(text, scene, storey) or squares_in(text, building, storey):
        return squares
    if is_roof(text):
        raise Refusal("place-missing", text=text)
    check_storey(storey_called(text) or 0, building)
    rooms = building.place_names
    if not rooms:
        raise Refusal("place", text=text)
    if len(building.storeys) > 1:
        raise Refusal("place-or-storey", text=text, rooms=rooms, storeys=tuple(building.storeys))
    raise Refusal("place-or-room", text=text, rooms=rooms)
