"""The fire as a creature: its size, and the figures that follow from it."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct

SizeName = Literal["medium", "large", "huge", "gargantuan", "colossal"]

HIT_DIE = 10
FIRE_DIE = 6
DEXTERITY_BONUS = 2
ROUNDS_PER_MINUTE = 10


class Size(Struct, frozen=True):
    name: SizeName
    least_squares: int
    bonus_hp: int
    attacks: int
    heat_feet: int
    challenge: int


SIZES = (
    Size("medium", 1, bonus_hp=20, attacks=1, heat_feet=5, challenge=2),
    Size("large", 4, bonus_hp=30, attacks=2, heat_feet=10, challenge=2),
    Size("huge", 9, bonus_hp=40, attacks=3, heat_feet=15, challenge=4),
    Size("gargantuan", 16, bonus_hp=60, attacks=4, heat_feet=20, challenge=4),
    Size("colossal", 36, bonus_hp=80, attacks=5, heat_feet=25, challenge=4),
)


_COLOSSAL = SIZES[-1].least_squares
_SIZE_OF = [next((it for it in reversed(SIZES) if n >= it.least_squares), None) for n in range(_COLOSSAL)]


def size_of(squares: int) -> Size | None:
    """None while no square burns."""
    return _SIZE_OF[squares] if squares < _COLOSSAL else SIZES[-1]


def bonus_hp(squares: int) -> int:
    """What the size of a fire of so many squares adds to its Hit Dice."""
    size = size_of(squares)
    return size.bonus_hp if size else 0


def max_hp(hit_dice: Collection[int]) -> int:
    """One Hit Die for each burning square, and the bonus for that size."""
    return sum(hit_dice) + bonus_hp(len(hit_dice))


def attack_bonus(squares: int) -> int:
    """Three quarters of its Hit Dice, as for any construct, and its Dexterity."""
    return squares * 3 // 4 + DEXTERITY_BONUS


def challenge_rating(size: Size, collapse_threatens: bool) -> int:
    """The size's own, and one more while a collapse threatens."""
    return size.challenge + collapse_threatens
