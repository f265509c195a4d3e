"""Distances, amounts of water, and the size of a room."""

import re
from fractions import Fraction
from typing import Literal, NamedTuple

from bot.parsing.text import folded
from bot.wording.vocabulary import any_of, spelling
from rules.fire.model.grid import FEET_PER_SQUARE, LARGEST_MAP
from rules.fire.model.scene import GALLONS_PER_BUCKET
from rules.refusal import Refusal

FARTHEST_FEET = 100_000
MOST_GALLONS = 1000

_NO_UNIT = ""
_METRE = any_of("measures.metre")  # `m`, `metres`
_LITRE = any_of("measures.litre")  # `l`, `litres`
# The metre of translated rule books, in which a 5 ft square is 1.5 m: 18 m is 60 ft, not 59.
_FEET_PER_METRE = Fraction(10, 3)
_GALLONS_PER_LITRE = Fraction(1000, 3785)
# The pattern of each unit, and what one of it is worth.
_FEET_IN = {
    _NO_UNIT: Fraction(1),
    "'": Fraction(1),
    any_of("measures.foot"): Fraction(1),
    any_of("measures.yard"): Fraction(3),
    _METRE: _FEET_PER_METRE,
    any_of("measures.square"): Fraction(FEET_PER_SQUARE),
}
_GALLONS_IN = {
    _NO_UNIT: Fraction(1),
    any_of("measures.gallon"): Fraction(1),
    _LITRE: _GALLONS_PER_LITRE,
    any_of("measures.bucket"): Fraction(GALLONS_PER_BUCKET),
}
# `a bucket`
_ONE_BUCKET = spelling("measures.one_bucket")
BY = rf"(?:[×*]|{any_of('roster.times')}|{any_of('measures.by')})"
# `12x10`, `12 by 10`, `12 10`
_SIZE = re.compile(
    r"(?P<width>[0-9]{1,9})"
    rf"(?: ?{BY} ?| )"
    r"(?P<height>[0-9]{1,9})"
)
# `60`, `60 ft.`, `1,5 m`; but not `1,500`, since three digits after the mark might be thousands.
_MEASURE = re.compile(r"(?P<amount>[0-9]{1,9}(?:[.,][0-9]{1,2})?) ?(?P<unit>[^0-9.,]*)\.?")


class Metric(NamedTuple):
    """So many metres or litres as were `typed`, and the whole feet or gallons that the rules `used`."""

    unit: Literal["metres", "litres"]
    typed: Fraction
    used: int
    exact: bool


def metres_in(text: str | None) -> Metric | None:
    """Convert a distance that was typed in metres, so that a card can show both. None for any other text."""
    metres = _measure(folded(text or ""), {_METRE: Fraction(1)})
    if metres is None:
        return None
    feet = metres * _FEET_PER_METRE
    return Metric("metres", typed=metres, used=int(feet), exact=feet == int(feet))


def litres_in(text: str | None) -> Metric | None:
    """Convert an amount that was typed in litres, so that a card can show both. None for any other text."""
    litres = _measure(folded(text or ""), {_LITRE: Fraction(1)})
    if litres is None:
        return None
    return Metric("litres", typed=litres, used=_rounded_half_up(litres * _GALLONS_PER_LITRE), exact=False)


def read_feet(text: str) -> int:
    """Read a distance in any unit that the bot knows, as whole feet."""
    feet = _measure(folded(text), _FEET_IN)
    if feet is None:
        raise Refusal("distance", text=text)
    if feet > FARTHEST_FEET:
        raise Refusal("distance-limit", text=text, limit=FARTHEST_FEET)
    return int(feet)


def read_gallons(text: str) -> int:
    """Read an amount of water, to the nearest whole gallon, since each is a die."""
    typed = folded(text)
    gallons = Fraction(GALLONS_PER_BUCKET) if _ONE_BUCKET.fullmatch(typed) else _measure(typed, _GALLONS_IN)
    if gallons is None or _rounded_half_up(gallons) == 0:
        raise Refusal("water", text=text)
    if gallons > MOST_GALLONS:
        raise Refusal("water-limit", text=text, limit=MOST_GALLONS)
    return _rounded_half_up(gallons)


def read_size(text: str) -> tuple[int, int]:
    """Read a room's width and height in squares, such as `12x10`."""
    found = _SIZE.fullmatch(folded(text))
    if not found:
        raise Refusal("size", text=text)
    width = int(found["width"])
    height = int(found["height"])
    if not (1 <= width <= LARGEST_MAP and 1 <= height <= LARGEST_MAP):
        raise Refusal("size-limit", text=text, limit=LARGEST_MAP)
    return width, height


def _rounded_half_up(amount: Fraction) -> int:
    return int(amount + Fraction(1, 2))


def _measure(typed: str, units: dict[str, Fraction]) -> Fraction | None:
    """Read an amount and one of the `units`, and multiply it by that unit's worth. None for any other text."""
    if found := _MEASURE.fullmatch(typed):
        for spellings, worth in units.items():
            if re.fullmatch(spellings, found["unit"]):
                return Fraction(found["amount"].replace(",", ".")) * worth
    return None
