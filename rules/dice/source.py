"""The source of randomness that callers pass to every rule."""

from collections.abc import Sequence
from random import Random
from typing import Protocol, TypeVar

from rules.budget import spend
from rules.refusal import Refusal

T = TypeVar("T")


class Dice(Protocol):
    """Where chance comes from. Any object with these two methods will do; `seeded` makes one."""

    def roll(self, sides: int) -> int:
        """A die: 1 to `sides`."""

    def draw(self, count: int) -> int:
        """A lot drawn among `count` equals: 0 to `count` − 1."""


class RandomDice:
    """Dice over a `generator`, such as `random.Random()` or `random.SystemRandom()`.

    Only its `random()` is used, since Python keeps that sequence from version to version.
    """

    def __init__(self, generator: Random) -> None:
        self._random = generator.random

    def roll(self, sides: int) -> int:
        """A die: 1 to `sides`. Refuses fewer than one side."""
        if sides < 1:
            raise Refusal("impossible-value", what="sides", text=str(sides))
        return int(self._random() * sides) + 1

    def draw(self, count: int) -> int:
        """A lot: 0 to `count` − 1. Refuses a draw among none."""
        if count < 1:
            raise Refusal("impossible-value", what="count", text=str(count))
        return int(self._random() * count)


def seeded(*seed: object) -> RandomDice:
    """Dice that fall the same way whenever `seed` is the same: any values with a stable `repr`, such as text."""
    return RandomDice(Random(repr(seed)))


def pick(dice: Dice, among: Sequence[T]) -> T:
    """One of `among` at random. No lot is drawn if there is only one."""
    return among[dice.draw(len(among))] if len(among) > 1 else among[0]


def roll_several(dice: Dice, count: int, sides: int) -> tuple[int, ...]:
    """The faces of `count` dice."""
    spend(count)
    return tuple([dice.roll(sides) for _ in range(count)])


def succeeds(d20: int, total: int, needed: int) -> bool:
    """Whether a d20 roll succeeds: a natural 20 does, a natural 1 does not, and otherwise the total decides."""
    return d20 == 20 or (d20 != 1 and total >= needed)
