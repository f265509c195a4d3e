"""Autocomplete for places, characters, saved scenes and winds."""

from collections.abc import Iterator
from itertools import chain
from typing import get_args

from bot.cards.card import MOST_OPTIONS
from bot.cards.phrases import write_wind
from bot.games.fire.loading import open_fire
from bot.interactions.context import Context
from bot.interactions.suggest import Suggestion, matching, suggesting
from bot.parsing.names import PLACE_WORDS
from bot.parsing.text import folded
from bot.wording import Words, room_title
from bot.wording.places import on_storey_name, spelled_out, storey_name, words_for
from rules.fire.model.building import Building
from rules.fire.model.grid import OUTSIDE, on_storey, sides_of, storey_of
from rules.fire.model.scene import Scene
from rules.fire.model.wind import Compass, Strength, Wind
from rules.fire.queries.places import doors_of, how_far

# Of rooms, and of doors, for one keystroke. Any real map has fewer, but one can be made with tens of thousands.
MOST_PUT_INTO_WORDS = 500


@suggesting
async def suggest_place(context: Context, typed: str) -> list[Suggestion]:
    """Suggest kinds of place, storeys, rooms and characters; and for a square, the storeys that have it."""
    scene = (await open_fire(context.services, context.caller)).scene
    return await context.services.build(context.caller, lambda: _places(scene, typed, context.user_words))


def _places(scene: Scene, typed: str, say: Words) -> list[Suggestion]:
    """The suggestions for a place."""
    building = scene.building
    say = words_for(building, say)
    room_names = list(building.place_names)
    rooms = dict.fromkeys(room_title(name, say) for name in _likeliest(room_names, typed))
    storeys = building.storeys if len(building.storeys) > 1 else []
    storey_names = [storey_name(storey, say) for storey in storeys]
    square = folded(typed).partition(" ")[0].upper()
    on_each_storey = [on_storey(square, storey) for storey in storeys] if square in building.tiles else []
    names = [
        *(_in_full(at, building, say) for at in on_each_storey if at in building.tiles),
        *(say(f"place.{word}") for word in PLACE_WORDS),
        *(name for name in storey_names if name not in rooms),
        *rooms,
        *(character.name for character in scene.state.characters),
    ]
    return _or_as_typed(matching([(name, "") for name in names], typed), typed)


@suggesting
async def suggest_character(context: Context, typed: str) -> list[Suggestion]:
    """Suggest the characters whom the caller knows of, their own first."""
    access = await open_fire(context.services, context.caller)
    own = access.own_characters
    everyone = sorted(access.scene.state.characters, key=lambda character: character not in own)
    return matching([(character.name, "") for character in everyone], typed)


@suggesting
async def suggest_target(context: Context, typed: str) -> list[Suggestion]:
    """Suggest whom to attack: foes at large first, and the caller's own characters last."""
    access = await open_fire(context.services, context.caller)
    own = access.own_characters
    living = [character for character in access.scene.state.known if character.alive]
    living.sort(key=lambda character: (not character.at_large, character in own))
    return matching([(character.name, "") for character in living], typed)


@suggesting
async def suggest_door(context: Context, typed: str) -> list[Suggestion]:
    """Suggest every door and window."""
    scene = (await open_fire(context.services, context.caller)).scene

    def suggestions() -> list[Suggestion]:
        doors = _doors(scene, _likeliest(doors_of(scene), typed), context.user_words)
        return _or_as_typed(matching(doors, typed), typed)

    return await context.services.build(context.caller, suggestions)


@suggesting
async def suggest_barrier(context: Context, typed: str) -> list[Suggestion]:
    """Suggest the words for the nearest door, window and wall; then each door and window, the nearest first."""
    say = context.user_words
    access = await open_fire(context.services, context.caller)
    stands = [character.at for character in access.own_characters if character.at != OUTSIDE]
    kinds = [(say(f"barrier.{kind}"), "") for kind in ("door", "window", "wall")]

    def suggestions() -> list[Suggestion]:
        edges = doors_of(access.scene)
        if stands:
            edges.sort(key=lambda edge: how_far(stands[0], edge))
        doors = _doors(access.scene, _likeliest(edges, typed), say)
        return _or_as_typed(matching(chain(kinds, doors), typed), typed)

    return await context.services.build(context.caller, suggestions)


def _likeliest(names: list[str], typed: str) -> list[str]:
    """The names that are worth putting into words. Of too many, those with the first typed word go first."""
    if len(names) <= MOST_PUT_INTO_WORDS:
        return names
    word = typed.casefold().partition(" ")[0]
    return sorted(names, key=lambda name: word not in name.casefold())[:MOST_PUT_INTO_WORDS]


def _in_full(place: str, building: Building, say: Words) -> str:
    """A place with its storey. Of several, even the ground is named, as a bare square means the character's own."""
    bare = len(building.storeys) > 1 and not storey_of(sides_of(place)[0])
    return f"{place} {on_storey_name(0, say)}" if bare else spelled_out(place, words_for(building, say))


def _doors(scene: Scene, edges: list[str], say: Words) -> Iterator[Suggestion]:
    """Each of these doors and windows, with its kind and the rooms on its two sides."""
    for edge in edges:
        kind = ("open_" if edge in scene.state.open else "") + scene.building.barriers[edge].kind
        rooms = (scene.building.room_of.get(side) for side in edge.split("|"))
        names = [room_title(room.name, say) for room in rooms if room and room.name]
        yield _in_full(edge, scene.building, say), " · ".join([say(f"legend.{kind}"), *names])


@suggesting
async def suggest_saved_scene(context: Context, typed: str) -> list[Suggestion]:
    """Suggest the caller's saved scenes, the latest first."""
    shelf = await context.services.store.scenes.of(context.caller.origin.user_id)
    return matching([(scene.name, "") for scene in shelf], typed)


@suggesting
async def suggest_wind(context: Context, typed: str) -> list[Suggestion]:
    """Suggest no wind, and every wind there is."""
    winds = [
        None,
        *(Wind(strength, source) for strength in get_args(Strength) for source in get_args(Compass)),
    ]
    return _or_as_typed(
        matching([(write_wind(wind, context.user_words), "") for wind in winds], typed), typed
    )


def _or_as_typed(offered: list[Suggestion], typed: str) -> list[Suggestion]:
    """The suggestions, ended by the text as it is typed. On a phone, text that is not offered is awkward to send."""
    if any(folded(value) == folded(typed) for value, _ in offered):
        return offered
    return [*offered[: MOST_OPTIONS - 1], (typed, "")]
