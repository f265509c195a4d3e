"""Storeys and squares in words. What is written here can be typed back."""

import re
from copy import copy
from functools import cache

from bot.wording import Language, Words, in_system, words
from rules.fire.model.building import Building
from rules.fire.model.scene import Scene
from rules.fire.queries.places import roof_of
from rules.systems import SystemName

# `C4^1`; or an edge or a rectangle, `C4^1|D4^1` or `C4^1:D5^1`, whose storey is then said only once.
_OFF_THE_GROUND = re.compile(
    r"(?P<square>[@A-Z]+[0-9]+)\^(?P<storey>-?[0-9]+)(?:(?P<second>[|:][@A-Z]+[0-9]+)\^(?P=storey))?"
)


def words_for(building: Building, say: Words) -> Words:
    """The same words, but for this building: they call its roof the roof, and not a numbered floor."""
    return with_roof(roof_of(building), say)


def words_at(scene: Scene, say: Words) -> Words:
    """The same language, in the terms of a fire's own system and building."""
    return words_for(scene.building, in_system(say, scene.state.system))


def with_roof(roof: int | None, say: Words) -> Words:
    """The same words, which call that storey the roof."""
    return say if roof == say.roof else _with_roof(roof, say.language, say.system.name)


@cache  # pictures keep their lettering by the identity of the words
def _with_roof(roof: int | None, language: Language, system: SystemName) -> Words:
    say = copy(words(language, system))
    say.roof = roof
    return say


def storey_name(storey: int, say: Words) -> str:
    """Such as `upstairs` or `cellar`; and `roof`, if these are the `words_for` a building that has one."""
    return say("storey.roof") if storey == say.roof else say("storey", number=storey)


def spelled_out(text: str, say: Words) -> str:
    """The text with each of the rules' names, such as `C4^1`, as `C4 upstairs`."""
    if "^" not in text:
        return text

    def in_words(place: re.Match[str]) -> str:
        storey = on_storey_name(int(place["storey"]), say)
        return f"{place['square']}{place['second'] or ''} {storey}"

    return _OFF_THE_GROUND.sub(in_words, text)


def on_storey_name(storey: int, say: Words) -> str:
    """The words that follow a place to say which storey it is on."""
    return say("on-storey.roof") if storey == say.roof else say("on-storey", number=storey)
