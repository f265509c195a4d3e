"""An expression and its result. A plain sum, which most are, is rolled and averaged without a tree."""

from fractions import Fraction
from itertools import accumulate
from math import ceil

from msgspec import UNSET, Struct, UnsetType

from rules.dice.exact import Exact
from rules.dice.limits import bounds, check_tree, mean_throws
from rules.dice.rolling import Rolling
from rules.dice.source import Dice, roll_several
from rules.dice.tree import Operation, Pool, pools
from rules.refusal import Refusal, require

_MOST_WORK = 250_000  # dice times totals, in averaging a plain sum


class DiceExpression(Struct, frozen=True):
    """Dice to roll, such as 2d6 − 1d4 + 1, which is `DiceExpression(((2, 6), (-1, 4)), 1)`.

    `terms` are (count, sides), with a negative count for dice taken away; `modifier` is added to their sum.
    Anything more than a sum, such as 4d6kh3, has a tree as its `formula` instead.
    """

    terms: tuple[tuple[int, int], ...] = ()
    modifier: int = 0
    formula: Pool | Operation | UnsetType = UNSET  # unset is left out of the JSON

    def check(self) -> None:
        """Refuse a die with no sides, and a formula that is endless, too large or may divide by zero."""
        if self.formula:
            require(not self.terms and not self.modifier, "terms", self.terms)
            check_tree(self.formula)
        for _, sides in self.terms:
            require(sides >= 1, "sides", sides)

    def roll(self, dice: Dice) -> "Roll":
        """Roll every term with `dice`. Refuses what `check` does, and dice that explode or reroll without end."""
        self.check()
        if self.formula:
            rolling = Rolling(dice)
            total = rolling.total(self.formula)
            return Roll(self, tuple(rolling.faces), total, tuple(rolling.marks))
        faces = []
        total = self.modifier
        for count, sides in self.terms:
            fell = roll_several(dice, abs(count), sides)
            faces.append(fell)
            total += sum(fell) if count > 0 else -sum(fell)
        return Roll(self, tuple(faces), total)

    def mean(self, at_least: int) -> Fraction:
        """The exact average of the total, when a lower total counts as `at_least`.

        Refuses what `check` does and, as "damage-too-wide", a mean that cannot be worked out quickly.
        """
        self.check()
        if self.formula:
            return Exact().mean(self.formula, at_least)
        lowest = self.modifier + sum(count if count > 0 else count * sides for count, sides in self.terms)
        spread = sum(abs(count) * (sides - 1) for count, sides in self.terms)
        if lowest >= at_least:
            return lowest + Fraction(spread, 2)
        # A die that is taken away spreads the totals as one that is added does, and a d1 not at all.
        spreading = [(abs(count), sides) for count, sides in self.terms if sides > 1]
        if spread * sum(count for count, _ in spreading) > _MOST_WORK:
            raise Refusal("damage-too-wide")
        ways = [1]  # of each total, from the lowest up
        for count, sides in spreading:
            for _ in range(count):
                ways = _with_another_die(ways, sides)
        summed = sum(max(at_least, total) * weight for total, weight in enumerate(ways, start=lowest))
        return Fraction(summed, sum(ways))


class Roll(Struct, frozen=True):
    """An expression as it fell: the faces of each term, and the total.

    A formula has `marks` too, a string for each face: r if rerolled, e exploded, d dropped, s a success.
    """

    expression: DiceExpression
    faces: tuple[tuple[int, ...], ...]
    total: int
    marks: tuple[tuple[str, ...], ...] | UnsetType = UNSET


def dice_in(expression: DiceExpression) -> int:
    """How many dice an expression rolls, before any reroll or explosion."""
    if expression.formula:
        return sum(pool.count for pool in pools(expression.formula))
    return sum(abs(count) for count, _ in expression.terms)


def throws_in(expression: DiceExpression) -> int:
    """How many dice fall on average, with rerolls and explosions."""
    if expression.formula:
        return ceil(sum(map(mean_throws, pools(expression.formula))))
    return dice_in(expression)


def highest_total(expression: DiceExpression) -> int:
    """A total that no roll goes past. Exploding dice make it very high."""
    if expression.formula:
        _, highest = bounds(expression.formula)
        return highest
    return expression.modifier + sum(
        count * sides if count > 0 else count for count, sides in expression.terms
    )


def _with_another_die(ways: list[int], sides: int) -> list[int]:
    """The ways of each total once a die is added: `[1, 1]` and a d2 give `[1, 2, 1]`.

    Each is the sum of `sides` neighbouring `ways`, found as the difference of two running sums.
    """
    running = list(accumulate([0] * sides + ways + [0] * (sides - 1)))
    return [high - low for low, high in zip(running, running[sides:], strict=False)]
