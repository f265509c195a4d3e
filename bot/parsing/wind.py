"""The wind as a GM types it: `none`, `moderate west`, `strong northerly`."""

import re
from typing import Literal, get_args

from bot.parsing.text import folded
from bot.wording.vocabulary import any_of, spelling
from rules.fire.model.wind import Compass, Strength, Wind
from rules.refusal import Refusal

# `none`, or `no wind` run together.
_CALM = re.compile(f"{any_of('wind.calm')}{any_of('wind.wind')}?")
_STRENGTHS: dict[Strength, re.Pattern[str]] = {
    "moderate": spelling("wind.moderate"),
    "strong": spelling("wind.strong"),
}
# `from`, `the`
_FILLER = spelling("wind.fillers")
# `westerly`, `nw`, or `north west` run together.
_DIRECTION = re.compile(
    f"(?:(?P<north>{any_of('wind.north')})|(?P<south>{any_of('wind.south')}))?"
    f"(?:(?P<east>{any_of('wind.east')})|(?P<west>{any_of('wind.west')}))?"
)
# `-> east`, which says where the wind blows to, and not from.
_ARROW = re.compile("[<>→←]")


def read_wind(text: str) -> Wind | Literal["none"]:
    """Read a strength and where it blows from, in either order and any language. A bare direction is moderate."""
    words = re.findall(r"\w+", folded(text))
    if _CALM.fullmatch("".join(words)):
        return "none"
    strengths = {word: strength for word in words if (strength := _strength_called(word))}
    direction_words = [word for word in words if word not in strengths and not _FILLER.fullmatch(word)]
    source = _direction_called("".join(direction_words))
    if source is None or len(strengths) > 1 or _ARROW.search(text):
        raise Refusal("not-a-wind", text=text)
    return Wind(next(iter(strengths.values()), "moderate"), source)


def _strength_called(word: str) -> Strength | None:
    return next((strength for strength, pattern in _STRENGTHS.items() if pattern.fullmatch(word)), None)


def _direction_called(letters: str) -> Compass | None:
    """The point of the compass that some words mean, once they are run together."""
    found = _DIRECTION.fullmatch(letters)
    if not found:
        return None
    name = "".join(point for point, typed in found.groupdict().items() if typed)
    return next((point for point in get_args(Compass) if point == name), None)
