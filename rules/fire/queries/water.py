"""How much water it would take to put the fire out."""

from bisect import bisect_left
from collections import Counter
from fractions import Fraction
from math import comb
from statistics import NormalDist

from rules.fire.engine.dousing import DOUSING_DIE
from rules.fire.model.scene import State

# Past these hit points the bell curve is as good as counting, and far quicker.
_EXACT_UP_TO_HP = 1000
_EXACT_AMONG_SEVERAL = 100


def gallons_needed(state: State, chance: Fraction) -> int:
    """The least water that, thrown at once, puts the fire out with this chance.

    Among several fires each gets its own throw, and all share the risk equally.
    """
    if not state.burning:
        return state.objects_alight
    if not state.lesser_fires:
        return _gallons(state.hp, chance, _EXACT_UP_TO_HP)
    fires_by_hp = Counter([state.hp, *(fire.hp for fire in state.lesser_fires)])
    chance_for_each = float(chance) ** (1 / fires_by_hp.total())
    return sum(
        fires * _gallons(hp, chance_for_each, _EXACT_AMONG_SEVERAL) for hp, fires in fires_by_hp.items()
    )


def _gallons(hp: int, chance: Fraction | float, exact_up_to: int) -> int:
    """The fewest gallons that deal so many hit points with this chance, found by halving."""
    chance_of = _exact_chance if hp <= exact_up_to else _bell_curve_chance
    return bisect_left(range(hp + 1), True, lo=1, key=lambda gallons: chance_of(gallons, hp) >= chance)


def _exact_chance(dice: int, total: int) -> Fraction:
    """The chance that so many d6 come to `total` or more.

    The ways to fall short are counted as if a die had no top face. Then, by inclusion and exclusion,
    those in which so many of the dice are `over` 6 are taken out again.
    """
    most_over = (total - 1 - dice) // DOUSING_DIE
    ways_short = sum(
        (-1) ** over * comb(dice, over) * comb(total - 1 - DOUSING_DIE * over, dice)
        for over in range(most_over + 1)
    )
    return 1 - Fraction(ways_short, DOUSING_DIE**dice)


def _bell_curve_chance(dice: int, total: int) -> float:
    """Nearly the chance that so many d6 come to `total` or more."""
    mean = dice * (DOUSING_DIE + 1) / 2
    spread = (dice * (DOUSING_DIE**2 - 1) / 12) ** 0.5
    return 1 - NormalDist(mean, spread).cdf(total - 0.5)
