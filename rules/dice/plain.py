"""Plain expressions: a sum of dice and a number."""

from fractions import Fraction
from itertools import accumulate

from msgspec import Struct

from rules.dice.source import Dice, roll_several
from rules.refusal import Refusal, require

WIDEST_SPREAD = 500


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
