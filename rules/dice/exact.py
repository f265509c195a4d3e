"""Exact distributions and means of a tree, within a fixed amount of work."""

from collections import defaultdict
from fractions import Fraction
from math import comb
from typing import NamedTuple

from rules.dice.limits import bounds, mean_dice, weights
from rules.dice.tree import OPERATORS, Node, Operator, Pool, pools
from rules.refusal import Refusal

_MOST_STEPS = 50_000


class Distribution(NamedTuple):
    """Each total comes up in so many `ways`, out of the `whole`."""

    ways: dict[int, int]
    whole: int


class Exact:
    """One calculation. Each method refuses, as "damage-too-wide", what is endless or would take long."""

    def __init__(self) -> None:
        self._steps = _MOST_STEPS

    def mean(self, node: Node, at_least: int | None = None) -> Fraction:
        """The average total, when a lower total counts as `at_least`."""
        if at_least is not None and (gap := at_least - bounds(node)[0]) > 0:
            if not any(pool.explode for pool in pools(node)):
                return self._average(node, at_least)
            ways, whole = self.distribution(node, gap)
            short = sum((at_least - total) * n for total, n in ways.items() if total < at_least)
            return self.mean(node) + Fraction(short, whole)
        if isinstance(node, int):
            return Fraction(node)
        if isinstance(node, Pool):
            if node.choose:
                return self._average(node)
            ways = weights(node)
            self._spend(len(ways))
            scores = sum(node.score(face) * n for face, n in ways.items())
            return mean_dice(node) * Fraction(scores, sum(ways.values()))
        if node.operator == "/":
            return self._average(node)
        left, right = self.mean(node.left), self.mean(node.right)
        return {"+": left + right, "-": left - right, "*": left * right}[node.operator]

    def distribution(self, node: Node, gap: int | None = None) -> Distribution:
        """Every total. Exploding dice need a `gap`: only totals less than that above the lowest are then right."""
        if isinstance(node, int):
            return Distribution({node: 1}, 1)
        if isinstance(node, Pool):
            return self._pool(node, gap)
        left = self.distribution(node.left, gap if node.operator in "+-" else None)
        right = self.distribution(node.right, gap if node.operator == "+" else None)
        return self._combined(node.operator, left, right)

    def _average(self, node: Node, at_least: int | None = None) -> Fraction:
        ways, whole = self.distribution(node)
        least = min(ways) if at_least is None else at_least
        return Fraction(sum(max(least, total) * n for total, n in ways.items()), whole)

    def _pool(self, pool: Pool, gap: int | None) -> Distribution:
        self._spend(pool.sides)
        if pool.choose and not pool.explode:
            return self._chosen(pool)
        die, total = self._die(pool, gap), Distribution({0: 1}, 1)
        for _ in range(pool.count):
            total = self._combined("+", total, die)
        return total

    def _die(self, pool: Pool, gap: int | None) -> Distribution:
        faces, exploding = weights(pool), pool.those(pool.explode)
        stops: dict[int, int] = defaultdict(int)
        goes_on: dict[int, int] = defaultdict(int)
        for face, n in faces.items():
            (goes_on if face in exploding else stops)[pool.score(face)] += n
        whole = sum(faces.values())
        if not goes_on:
            return Distribution(stops, whole)
        if gap is None or pool.choose or 0 in goes_on:
            raise Refusal("damage-too-wide")
        # Every explosion adds at least 1, so a total below `reach` takes no more than `reach` dice.
        reach = gap + min(*stops, *goes_on)
        self._spend(reach * (len(goes_on) + 1), reach * whole.bit_length())
        scale, ways = whole**reach, dict[int, int]()
        for total in range(reach):
            later = sum(n * ways.get(total - score, 0) for score, n in goes_on.items())
            ways[total] = (stops.get(total, 0) * scale + later) // whole
        return Distribution(ways, scale)

    def _chosen(self, pool: Pool) -> Distribution:
        """Deals out the faces from the best to the worst, until enough dice have one."""
        faces, (kept, highest) = weights(pool), pool.kept(pool.count)
        worse = sum(faces.values())
        whole = worse**pool.count
        done: dict[int, int] = defaultdict(int)
        dealt = {0: {0: 1}}  # dice that have a face → their total → ways
        for face in sorted(faces, reverse=highest):
            weight, score = faces[face], pool.score(face)
            worse -= weight
            after: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))
            for used, totals in dealt.items():
                free, wanted = pool.count - used, kept - used
                self._spend((len(totals) + 3) * (wanted + 1), whole.bit_length())
                enough = (weight + worse) ** free
                for many in range(wanted):
                    ways = comb(free, many) * weight**many
                    enough -= ways * worse ** (free - many)
                    for total, n in totals.items():
                        after[used + many][total + many * score] += n * ways
                for total, n in totals.items():
                    done[total + wanted * score] += n * enough
            dealt = after
        return Distribution({total: n for total, n in done.items() if n}, whole)

    def _combined(self, operator: Operator, left: Distribution, right: Distribution) -> Distribution:
        whole, apply = left.whole * right.whole, OPERATORS[operator]
        self._spend(len(left.ways) * len(right.ways), whole.bit_length())
        ways: dict[int, int] = defaultdict(int)
        for a, m in left.ways.items():
            for b, n in right.ways.items():
                ways[apply(a, b)] += m * n
        return Distribution(ways, whole)

    def _spend(self, steps: int, bits: int = 0) -> None:
        self._steps -= steps * (1 + bits // 500) ** 2  # long numbers multiply slowly
        if self._steps < 0:
            raise Refusal("damage-too-wide")
