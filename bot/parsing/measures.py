"""Distances, amounts of water, and the size of a room."""

import re
from fractions import Fraction
from typing import Literal, NamedTuple

from bot.parsing.text import folded
from bot.wording.vocabulary import any_of, spelling
from rules.fire import FEET_PER_SQUARE, GALLONS_PER_BUCKET, LARGEST_MAP
from rules.refusal import Refusal

FARTHEST_FEET = 100_000
MOST_GALLONS = 1000

_METRE, _LITRE = any_of("measures.metre"), any_of("measures.litre")
_FEET_IN = {
    f"|'|’|′|{any_of('measures.foot')}": Fraction(1),
    any_of("measures.yard"): Fraction(3),
    # The metre of translated rule books, in which a 5 ft square is 1.5 m: 18 m is 60 ft, not 59.
    _METRE: Fraction(10, 3),
    any_of("measures.square"): Fraction(FEET_PER_SQUARE),
}
_GALLONS_IN = {
    f"|{any_of('measures.gallon')}": Fraction(1),
    _LITRE: Fraction(1000, 3785),
    any_of("measures.bucket"): Fraction(GALLONS_PER_BUCKET),
}
_ONE_BUCKET = spelling("measures.one_bucket")
_SIZE = re.compile(
    rf"([0-9]{{1,9}})(?: ?(?:[×*]|{any_of('roster.times')}|{any_of('measures.by')}) ?| )([0-9]{{1,9}})"
)
# Three digits after the mark might be thousands, so they are refused.
_MEASURE = re.compile(r"([0-9]{1,9}(?:[.,][0-9]{1,2})?) ?([^0-9.,]*)\.?")


class Metric(NamedTuple):
    """So many metres or litres as were `typed`, and the whole feet or gallons that the rules `used`."""

    unit: Literal["metres", "litres"]
    typed: Fraction
    used: int
    exact: bool


def metres_in(text: str | None) -> Metric | None:
    """None unless it is a distance in metres."""
    typed = _measure(folded(text or ""), {_METRE: Fraction(1)})
    if typed is None:
        return None
    feet = typed * _FEET_IN[_METRE]
    return Metric("metres", typed, int(feet), feet.denominator == 1)


def litres_in(text: str | None) -> Metric | None:
    """None unless it is an amount in litres."""
    typed = _measure(folded(text or ""), {_LITRE: Fraction(1)})
    return None if typed is None else Metric("litres", typed, _nearest(typed * _GALLONS_IN[_LITRE]), False)


def read_feet(text: str) -> int:
    """A distance in whole feet, from any unit that the bot knows."""
    feet = _measure(folded(text), _FEET_IN)
    if feet is None:
        raise Refusal("distance", text=text)
    if feet > FARTHEST_FEET:
        raise Refusal("distance-limit", text=text, limit=FARTHEST_FEET)
    return int(feet)


def read_gallons(text: str) -> int:
    """To the nearest whole gallon, since each is a die."""
    typed = folded(text)
    gallons = Fraction(GALLONS_PER_BUCKET) if _ONE_BUCKET.fullmatch(typed) else _measure(typed, _GALLONS_IN)
    if gallons is None or gallons < Fraction(1, 2):
        raise Refusal("water", text=text)
    if gallons > MOST_GALLONS:
        raise Refusal("water-limit", text=text, limit=MOST_GALLONS)
    return _nearest(gallons)


def read_size(text: str) -> tuple[int, int]:
    """A room's width and height in squares, such as `12x10`."""
    found = _SIZE.fullmatch(folded(text))
    if not found:
        raise Refusal("size", text=text)
    width, height = int(found[1]), int(found[2])
    if not (1 <= width <= LARGEST_MAP and 1 <= height <= LARGEST_MAP):
        raise Refusal("size-limit", text=text, limit=LARGEST_MAP)
    return width, height


def _nearest(gallons: Fraction) -> int:
    return int(gallons + Fraction(1, 2))


def _measure(text: str, units: dict[str, Fraction]) -> Fraction | None:
    if found := _MEASURE.fullmatch(text):
        for spellings, worth in units.items():
            if re.fullmatch(spellings, found[2]):
                return Fraction(found[1].replace(",", ".")) * worth
    return None
