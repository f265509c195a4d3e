"""A place's fuel, with the figures that every attack needs worked out beforehand."""

from functools import lru_cache

from msgspec import Struct

from rules.fire.model.materials import Fuel
from rules.fire.model.size import FIRE_DIE


class Kindling(Struct, frozen=True):
    """What the engine needs to know of a square or a barrier that can burn.

    Planks, with 10 hit points, catch at 5 damage. They take half of a die, so their `shares` of 1 to 6 are
    1, 1, 1, 2, 2 and 3, and each point of damage costs 2 `pips`.
    """

    fuel: Fuel
    yields_at: int  # the damage at which a square catches, or a barrier gives way
    shares: tuple[int, ...]  # the damage that a die deals, indexed by its face
    pips: int  # how many must be rolled for each point of damage
    rounds_per_hp: int


@lru_cache(maxsize=256)
def kindling_of(fuel: Fuel, barrier: bool) -> Kindling:
    """The figures of a square, or of a barrier, that burns as this fuel."""
    return Kindling(
        fuel,
        yields_at=fuel.hp if barrier else fuel.catches_at,
        shares=tuple(map(fuel.share_of, range(FIRE_DIE + 1))),
        pips=1 if fuel.flammable else 2,
        rounds_per_hp=fuel.rounds_per_hp,
    )
