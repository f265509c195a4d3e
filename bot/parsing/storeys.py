"""Storeys in words: `upstairs`, `cellar`, `floor 2`, `2 этаж`."""

import re

from bot.parsing.text import folded
from bot.wording.vocabulary import any_of, pairs
from rules.fire import Building, roof_of
from rules.refusal import Refusal

_BEFORE = f"{any_of('storeys.before')}?"
_ROOF = re.compile(_BEFORE + any_of("storeys.roof"))
_NAMED = [(re.compile(f"{_BEFORE}(?:{forms})"), storey) for forms, storey in pairs("storeys.named")]
_NUMBERED = [(re.compile(f"{_BEFORE}(?:{forms})"), ground) for forms, ground in pairs("storeys.numbered")]
_AS_STORED = re.compile(r"\^(-?[0-9]{1,2})(?![0-9])")  # as the JSON log and exports have it
_MOST_WORDS = 4


def storey_called(text: str, building: Building | None = None) -> int | None:
    """The flights above the ground that the text means, whether or not the building has that storey.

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
    """`C4 upstairs`, `C4 (upstairs)` or `upstairs C4` as the place and its storey; None if it names no storey."""
    if len(marks := set(_AS_STORED.findall(text))) == 1:
        return _AS_STORED.sub("", text), int(marks.pop())
    parts = re.sub(r"[()]", " ", folded(text)).split()
    for count in range(min(_MOST_WORDS, len(parts) - 1), 0, -1):
        for place, named in (parts[:-count], parts[-count:]), (parts[count:], parts[:count]):
            if (storey := storey_called(" ".join(named), building)) is not None:
                return " ".join(place), storey
    return text, None
