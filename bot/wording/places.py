"""Storeys and squares in words. What is written here can be typed back."""

import re

from bot.wording import Words
from rules.fire import Building, roof_of

_OFF_THE_GROUND = re.compile(r"([@A-Z]+[0-9]+)\^(-?[0-9]+)(?:([|:][@A-Z]+[0-9]+)\^\2)?")


def storey_name(storey: int, say: Words, building: Building | None = None) -> str:
    """Such as `upstairs` or `cellar`; and `roof`, if the building is given."""
    return say("storey.roof") if building and storey == roof_of(building) else say("storey", number=storey)


def spelled_out(text: str, say: Words) -> str:
    """The text with each of the rules' names, such as `C4^1`, as `C4 upstairs`."""
    if "^" not in text:
        return text
    return _OFF_THE_GROUND.sub(lambda it: f"{it[1]}{it[3] or ''} {on_storey_name(int(it[2]), say)}", text)


def on_storey_name(storey: int, say: Words) -> str:
    """The words that follow a place to say which storey it is on."""
    return say("on-storey", number=storey)
