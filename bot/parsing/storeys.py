"""Storeys in words: `upstairs`, `cellar`, `floor 2`, `2 этаж`."""

import re

from bot.parsing.text import folded
from bot.wording.vocabulary import any_of, pairs
from rules.fire.model.building import Building
from rules.fire.queries.places import roof_of
from rules.refusal import Refusal

# The `on the ` of `on the roof`, if it is there.
_BEFORE = f"{any_of('storeys.before')}?"
# `roof`
_ROOF = re.compile(_BEFORE + any_of("storeys.roof"))
# `upstairs`, with the storey that it means.
_NAMED = [(re.compile(f"{_BEFORE}(?:{forms})"), storey) for forms, storey in pairs("storeys.named")]
# `floor 2`, with the number that its language gives the ground.
_NUMBERED = [(re.compile(f"{_BEFORE}(?:{forms})"), ground) for forms, ground in pairs("storeys.numbered")]
# The `^1` of `C4^1`, as the JSON log and exports have it.
_AS_STORED = re.compile(r"\^(-?[0-9]{1,2})(?![0-9])")
_MOST_WORDS = 4  # `on the upper floor`


def storey_called(text: str, building: Building | None = None) -> int | None:
    """How many flights above the ground the text means, whether or not the building has that storey.

    `roof` is the building's roof, and so means nothing without one.
    """
    typed = folded(text)
    if is_roof(typed):
        return roof_of(building) if building else None
    for pattern, ground in _NUMBERED:
        if found := pattern.fullmatch(typed):
            number = int(found[1])
            return number - ground if number > 0 else number  # every language counts cellars from -1
    return next((storey for pattern, storey in _NAMED if pattern.fullmatch(typed)), None)


def is_roof(text: str) -> bool:
    """Whether the text says `roof`, in any language."""
    return bool(_ROOF.fullmatch(folded(text)))


def check_storey(storey: int, building: Building) -> None:
    """Refuse a storey that the building lacks, and name those that it has."""
    if storey not in building.storeys:
        raise Refusal("no-storey", storeys=tuple(building.storeys))


def split_storey(text: str, building: Building) -> tuple[str, int | None]:
    """Split `C4 upstairs`, `C4 (upstairs)` or `upstairs C4` into the place and its storey, if it names one."""
    marked_storeys = set(_AS_STORED.findall(text))
    if len(marked_storeys) == 1:
        return _AS_STORED.sub("", text), int(marked_storeys.pop())
    words = re.sub(r"[()]", " ", folded(text)).split()
    longest = min(_MOST_WORDS, len(words) - 1)  # one word at least is the place
    for count in range(longest, 0, -1):
        storey_last = words[:-count], words[-count:]
        storey_first = words[count:], words[:count]
        for place_words, storey_words in (storey_last, storey_first):
            if (storey := storey_called(" ".join(storey_words), building)) is not None:
                return " ".join(place_words), storey
    return text, None


def with_storey(place: str, storey: int | None) -> str:
    """Join again what `split_storey` has split."""
    return place if storey is None else f"{place}^{storey}"
