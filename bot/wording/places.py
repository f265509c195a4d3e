"""Storeys and squares in words. What is written here can be typed back."""

import re
from copy import copy
from functools import cache

from bot.wording import Language, Words, words
from rules.fire import Building, roof_of

_OFF_THE_GROUND = re.compile(r"([@A-Z]+[0-9]+)\^(-?[0-9]+)(?:([|:][@A-Z]+[0-9]+)\^\2)?")


def about(building: Building, say: Words) -> Words:
    """The words for this building, in which its roof is the roof and no numbered floor."""
    return with_roof(roof_of(building), say)


def with_roof(roof: int | None, say: Words) -> Words:
    """The same words, which call that storey the roof."""
    return say if roof == say.roof else _with_roof(roof, say.language)


@cache  # pictures keep their lettering by the identity of the words
def _with_roof(roof: int | None, language: Language) -> Words:
    say = copy(words(language))
    say.roof = roof
    return say


def storey_name(storey: int, say: Words, building: Building | None = None) -> str:
    """Such as `upstairs` or `cellar`; and `roof`, if the building is given or the words are `about` one."""
    roof = roof_of(building) if building else say.roof
    return say("storey.roof") if storey == roof else say("storey", number=storey)


def spelled_out(text: str, say: Words) -> str:
    """The text with each of the rules' names, such as `C4^1`, as `C4 upstairs`."""
    if "^" not in text:
        return text
    return _OFF_THE_GROUND.sub(lambda it: f"{it[1]}{it[3] or ''} {on_storey_name(int(it[2]), say)}", text)


def on_storey_name(storey: int, say: Words) -> str:
    """The words that follow a place to say which storey it is on."""
    return say("on-storey.roof") if storey == say.roof else say("on-storey", number=storey)
