"""The wind as a GM types it: `none`, `moderate west`, `strong northerly`."""

import re
from typing import Literal, get_args

from bot.parsing.text import folded
from bot.wording.vocabulary import any_of, spelling
from rules.fire import Compass, Strength, Wind
from rules.refusal import Refusal

_CALM = re.compile(f"{any_of('wind.calm')}{any_of('wind.wind')}?")
_STRENGTHS: dict[Strength, str] = {"moderate": any_of("wind.moderate"), "strong": any_of("wind.strong")}
_FILLER = spelling("wind.fillers")
_POINTS = {point: any_of(f"wind.{point}") for point in ("north", "south", "east", "west")}
_SOURCE = re.compile(
    "(?:(?P<north>{north})|(?P<south>{south}))?(?:(?P<east>{east})|(?P<west>{west}))?".format(**_POINTS)
)


def read_wind(text: str) -> Wind | Literal["none"]:
    """A strength and where it blows from, in either order and either language. A bare direction is moderate."""
    words = re.findall(r"\w+", folded(text))
    if _CALM.fullmatch("".join(words)):
        return "none"
    named = {word: name for word in words for name, forms in _STRENGTHS.items() if re.fullmatch(forms, word)}
    found = _SOURCE.fullmatch(
        "".join(word for word in words if word not in named and not _FILLER.fullmatch(word))
    )
    points = "".join(point for point in _POINTS if found and found[point])
    source = next((point for point in get_args(Compass) if point == points), None)
    if source is None or len(named) > 1 or re.search(r"[<>→←]", text):
        raise Refusal("not-a-wind", text=text)
    return Wind(next(iter(named.values()), "moderate"), source)
