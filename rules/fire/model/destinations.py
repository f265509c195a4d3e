"""Where someone means to go, and a journey that is not over. These are stored, so a tag is never renamed."""

from typing import Literal

from msgspec import Struct

from rules.fire.model.grid import Square

PlaceWord = Literal["outside", "inside", "smoke", "near", "fire", "water"]


class RoomOf(Struct, frozen=True, tag="room"):
    """The room that holds a square."""

    square: Square


class Spot(Struct, frozen=True, tag="spot"):
    """One exact square."""

    square: Square


class Storey(Struct, frozen=True, tag="storey"):
    """A whole storey, by its number."""

    number: int


class Beside(Struct, frozen=True, tag="beside"):
    """Next to a character."""

    who: int


class Waterside(Struct, frozen=True, tag="waterside"):
    """Wherever a bucket can be filled."""


class WithinThrow(Struct, frozen=True, tag="throw"):
    """Near enough to the flames to throw water on them."""


class OverTheEdge(Struct, frozen=True, tag="edge"):
    """The nearest jump, or the nearest `into_water`, with the jumper's Jump or Tumble bonus."""

    into_water: bool = False
    check_bonus: int = 0


Place = PlaceWord | RoomOf | Spot | Storey | Beside | Waterside


class Journey(Struct, frozen=True, omit_defaults=True):
    """A move that stopped short. `carry` is the id of whoever was to be fetched or taken along, if anyone."""

    to: Place | OverTheEdge | WithinThrow
    carry: int = 0
