"""A place's fuel, with the figures that every attack needs worked out beforehand."""

from functools import lru_cache

from msgspec import Struct

from rules.fire.model.materials import Fuel
from rules.fire.model.size import FIRE_DIE


class Kindling(Struct, frozen=True):
    """`yields_at` is the damage at which a square catches, or a barrier gives way.

    `shares[die]` is the damage that a die deals, and `pips` how many must be rolled for each point of it.
    """

    fuel: Fuel
    yields_at: int
    shares: tuple[int, ...]
    pips: int
    rounds_per_hp: int


@lru_cache(maxsize=256)
def kindling_of(fuel: Fuel, barrier: bool) -> Kindling:
    """The figures of a square, or of a barrier, that burns as this fuel."""
    shares = tuple(map(fuel.share_of, range(FIRE_DIE + 1)))
    yields_at = fuel.hp if barrier else fuel.catches_at
    return Kindling(fuel, yields_at, shares, 1 if fuel.flammable else 2, fuel.rounds_per_hp)
