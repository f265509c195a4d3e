"""The wind, and where it can carry a spark."""

from functools import cache
from typing import Literal

from msgspec import Struct

from rules.fire.model.areas import within_45_degrees
from rules.fire.model.grid import FEET_PER_SQUARE, feet, square_at, steps_between
from rules.fire.model.size import SIZES

Strength = Literal["moderate", "strong"]
Compass = Literal["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"]

SPARKS_FROM = next(size for size in SIZES if size.name == "huge")
# One step downwind, east and south, by where the wind blows from.
_HEADINGS: dict[Compass, tuple[int, int]] = {
    "north": (0, 1),
    "northeast": (-1, 1),
    "east": (-1, 0),
    "southeast": (-1, -1),
    "south": (0, -1),
    "southwest": (1, -1),
    "west": (1, 0),
    "northwest": (1, 1),
}


class Wind(Struct, frozen=True):
    """A steady wind. `source` is where it blows from. North is the top of the map."""

    strength: Strength
    source: Compass

    @property
    def heading(self) -> tuple[int, int]:
        """One step downwind, in columns and rows."""
        return _HEADINGS[self.source]


@cache
def downwind(wind: Wind, heat_feet: int) -> list[tuple[int, int]]:
    """Where a spark can land, in columns and rows from where it rose: a quarter circle, with both its rims."""
    furthest = heat_feet * (2 if wind.strength == "strong" else 1)
    span = range(-furthest // FEET_PER_SQUARE, furthest // FEET_PER_SQUARE + 1)

    def can_land(x: int, y: int) -> bool:
        in_range = feet(steps_between("A1", square_at(abs(x), abs(y)))) <= furthest
        return in_range and within_45_degrees((x, y), wind.heading)

    return [(x, y) for y in span for x in span if can_land(x, y)]
