"""Dice expressions, and the source of randomness that callers pass to every rule."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from random import Random
from typing import Protocol, TypeVar

from msgspec import Struct

from rules.refusal import Refusal, require

T = TypeVar("T")

WIDEST_SPREAD = 500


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
    return tuple([dice.roll(sides) for _ in range(count)])


def succeeds(d20: int, total: int, needed: int) -> bool:
    """Both games agree: a natural 20 succeeds, a natural 1 fails, and otherwise the total decides."""
    return d20 == 20 or (d20 != 1 and total >= needed)


class DiceExpression(Struct, frozen=True):
    """Such as 2d6 − 1d4 + 1, which is `DiceExpression(((2, 6), (-1, 4)), 1)`.

    `terms` are (count, sides), with a negative count for dice taken away; `modifier` is added to their sum.
    """

    terms: tuple[tuple[int, int], ...] = ()
    modifier: int = 0

    def check(self) -> None:
        """Refuse a die with no sides."""
        for _, sides in self.terms:
            require(sides >= 1, "sides", sides)

    def roll(self, dice: Dice) -> "Roll":
        """Roll every term with `dice`. Refuses a die with no sides."""
        self.check()
        faces, total = [], self.modifier
        for count, sides in self.terms:
            fell = roll_several(dice, abs(count), sides)
            faces.append(fell)
            total += sum(fell) if count > 0 else -sum(fell)
        return Roll(self, tuple(faces), total)

    def mean(self, at_least: int) -> Fraction:
        """The exact average of the total, when a lower total counts as `at_least`.

        Refuses a die with no sides, and totals that reach below `at_least` and spread over more than 500.
        """
        self.check()
        lowest = self.modifier + sum(count if count > 0 else count * sides for count, sides in self.terms)
        spread = sum(abs(count) * (sides - 1) for count, sides in self.terms)
        if lowest >= at_least:
            return lowest + Fraction(spread, 2)
        if spread > WIDEST_SPREAD:
            raise Refusal("damage-too-wide", limit=WIDEST_SPREAD)
        ways = [1]
        for count, sides in self.terms:
            for _ in range(abs(count)):
                ways = _with_another_die(ways, sides)
        return Fraction(sum(max(at_least, total) * n for total, n in enumerate(ways, lowest)), sum(ways))


class Roll(Struct, frozen=True):
    """An expression as it fell: the faces of each term, and the total."""

    expression: DiceExpression
    faces: tuple[tuple[int, ...], ...]
    total: int


def _with_another_die(ways: list[int], sides: int) -> list[int]:
    running = list(accumulate([0] * sides + ways + [0] * (sides - 1)))
    return [high - low for low, high in zip(running, running[sides:], strict=False)]
