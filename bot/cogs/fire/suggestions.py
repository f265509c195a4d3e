"""Autocomplete for places and characters."""

from typing import get_args

from bot.cards.phrases import write_wind
from bot.games.fire.loading import open_fire
from bot.interactions.context import Context
from bot.interactions.suggest import Suggestion, matching, suggesting
from bot.parsing.names import PLACE_WORDS
from bot.parsing.text import folded
from bot.wording import room_title
from rules.fire import Compass, Strength, Wind, doors_of


@suggesting
async def suggest_place(context: Context, typed: str) -> list[Suggestion]:
    """Kinds of place, rooms and characters."""
    scene, say = (await open_fire(context.services, context.caller)).scene, context.user_words
    rooms = dict.fromkeys(room_title(room.name, say) for room in scene.building.rooms if room.name)
    names = [
        *(say(f"place.{word}") for word in PLACE_WORDS),
        *rooms,
        *(it.name for it in scene.state.characters),
    ]
    return _or_as_typed(matching([(name, "") for name in names], typed), typed)


@suggesting
async def suggest_character(context: Context, typed: str) -> list[Suggestion]:
    """The caller's own first."""
    access = await open_fire(context.services, context.caller)
    own = access.own_characters
    everyone = sorted(access.scene.state.characters, key=lambda character: character not in own)
    return matching([(character.name, "") for character in everyone], typed)


@suggesting
async def suggest_door(context: Context, typed: str) -> list[Suggestion]:
    """Every door and window, with the rooms on its two sides."""
    scene, say = (await open_fire(context.services, context.caller)).scene, context.user_words
    doors = []
    for edge in doors_of(scene):
        kind = ("open_" if edge in scene.state.open else "") + scene.building.barriers[edge].kind
        rooms = (scene.building.room_of.get(side) for side in edge.split("|"))
        names = [room_title(room.name, say) for room in rooms if room and room.name]
        doors.append((edge, " · ".join([say(f"legend.{kind}"), *names])))
    return _or_as_typed(matching(doors, typed), typed)


@suggesting
async def suggest_wind(context: Context, typed: str) -> list[Suggestion]:
    """No wind, and every wind there is."""
    winds = [
        None,
        *(Wind(strength, source) for strength in get_args(Strength) for source in get_args(Compass)),
    ]
    return _or_as_typed(
        matching([(write_wind(wind, context.user_words), "") for wind in winds], typed), typed
    )


def _or_as_typed(offered: list[Suggestion], typed: str) -> list[Suggestion]:
    """On a phone, text that is not offered is awkward to send."""
    return (
        offered
        if any(folded(value) == folded(typed) for value, _ in offered)
        else [*offered[:24], (typed, "")]
    )
