"""The wind as a GM types it: `none`, `moderate west`, `strong северный`."""

import re
from typing import Literal, get_args

from bot.parsing.text import folded
from rules.fire import Compass, Strength, Wind
from rules.refusal import Refusal

_CALM = re.compile(r"(?:none|no|off|calm|нет|штиль|без)(?:wind|вет(?:ер|ра))?")
_STRENGTHS: dict[Strength, str] = {"moderate": "moderate|умеренн(?:ый|о)", "strong": "strong|сильн(?:ый|о)"}
# "To the east" is not among them, so that it is refused and never read as its opposite.
_FILLERS = {"a", "the", "from", "wind", "ветер", "с", "со"}
_POINTS = {
    "north": "north(?:erly|ern)?|север(?:ный|[ао])?|n",
    "south": "south(?:erly|ern)?|южный|юг[ао]?|s",
    "east": "east(?:erly|ern)?|восточный|востока?|e",
    "west": "west(?:erly|ern)?|запад(?:ный|а)?|w",
}
_SOURCE = re.compile(
    "(?:(?P<north>{north})|(?P<south>{south}))?(?:(?P<east>{east})|(?P<west>{west}))?".format(**_POINTS)
)


def read_wind(text: str) -> Wind | Literal["none"]:
    """A strength and where it blows from, in either order and either language. A bare direction is moderate."""
    words = re.findall(r"\w+", folded(text))
    if _CALM.fullmatch("".join(words)):
        return "none"
    named = {word: name for word in words for name, forms in _STRENGTHS.items() if re.fullmatch(forms, word)}
    found = _SOURCE.fullmatch("".join(word for word in words if word not in named and word not in _FILLERS))
    points = "".join(point for point in _POINTS if found and found[point])
    source = next((point for point in get_args(Compass) if point == points), None)
    if source is None or len(named) > 1 or re.search(r"[<>→←]", text):
        raise Refusal("not-a-wind", text=text)
    return Wind(next(iter(named.values()), "moderate"), source)
