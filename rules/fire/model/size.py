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
    """One of the sizes that a fire grows through."""

    name: SizeName
    least_squares: int
    bonus_hp: int
    attacks: int  # in a round
    heat_feet: int  # how far its smoke reaches
    challenge: int


SIZES = (
    Size("medium", least_squares=1, bonus_hp=20, attacks=1, heat_feet=5, challenge=2),
    Size("large", least_squares=4, bonus_hp=30, attacks=2, heat_feet=10, challenge=2),
    Size("huge", least_squares=9, bonus_hp=40, attacks=3, heat_feet=15, challenge=4),
    Size("gargantuan", least_squares=16, bonus_hp=60, attacks=4, heat_feet=20, challenge=4),
    Size("colossal", least_squares=36, bonus_hp=80, attacks=5, heat_feet=25, challenge=4),
)


_COLOSSAL = SIZES[-1].least_squares
# The size for each number of squares short of colossal. A fire asks for its size whenever a square catches.
_SIZE_OF = [
    next((size for size in reversed(SIZES) if squares >= size.least_squares), None)
    for squares in range(_COLOSSAL)
]


def size_of(squares: int) -> Size | None:
    """The size of a fire of so many squares, or None while no square burns."""
    return _SIZE_OF[squares] if squares < _COLOSSAL else SIZES[-1]


def bonus_hp(squares: int) -> int:
    """What the size of a fire of so many squares adds to its Hit Dice."""
    size = size_of(squares)
    return size.bonus_hp if size else 0


def max_hp(hit_dice: Collection[int]) -> int:
    """The hit points of an unhurt fire: the Hit Die of each burning square, and the bonus for its size."""
    return sum(hit_dice) + bonus_hp(len(hit_dice))


def attack_bonus(squares: int) -> int:
    """A fire's attack bonus: three quarters of its Hit Dice, as for any construct, and its Dexterity."""
    return squares * 3 // 4 + DEXTERITY_BONUS


def challenge_rating(size: Size, collapse_threatens: bool) -> int:
    """A fire's challenge rating: that of its size, and one more while a collapse threatens."""
    return size.challenge + 1 if collapse_threatens else size.challenge
