"""Exact distributions and means of a tree, within a fixed amount of work."""

from collections import defaultdict
from fractions import Fraction
from math import comb
from typing import NamedTuple

from rules.dice.limits import bounds, mean_dice, weights
from rules.dice.tree import OPERATORS, Node, Operator, Pool, pools
from rules.refusal import Refusal

_MOST_STEPS = 50_000
_BITS_OF_A_CHEAP_NUMBER = 500


class Distribution(NamedTuple):
    """Each total comes up in so many `ways`, out of the `whole`."""

    ways: dict[int, int]
    whole: int


class Exact:
    """One calculation. Each method refuses, as "damage-too-wide", what is endless or would take long."""

    def __init__(self) -> None:
        self._steps_left = _MOST_STEPS

    def mean(self, node: Node, at_least: int) -> Fraction:
        """The average total, when a lower total counts as `at_least`."""
        lowest, _ = bounds(node)
        if lowest >= at_least:
            return self._plain_mean(node)
        if not any(pool.explode for pool in pools(node)):
            return self._mean_of_every_total(node, at_least)
        # Exploding dice have totals without end, so only those that fall short are listed.
        ways, whole = self.distribution(node, gap=at_least - lowest)
        shortfall = sum((at_least - total) * weight for total, weight in ways.items() if total < at_least)
        return self._plain_mean(node) + Fraction(shortfall, whole)

    def distribution(self, node: Node, gap: int | None = None) -> Distribution:
        """The chance of every total.

        Exploding dice need a `gap`: only totals less than that above the lowest are then right.
        """
        if isinstance(node, int):
            return Distribution({node: 1}, 1)
        if isinstance(node, Pool):
            return self._pool(node, gap)
        # The gap holds only for a part that is added, whose lowest totals make the lowest of the whole.
        left = self.distribution(node.left, gap if node.operator in ("+", "-") else None)
        right = self.distribution(node.right, gap if node.operator == "+" else None)
        return self._combined(node.operator, left, right)

    def _plain_mean(self, node: Node) -> Fraction:
        """The average total, from the averages of its parts wherever those are enough."""
        if isinstance(node, int):
            return Fraction(node)
        if isinstance(node, Pool):
            if node.choose:
                return self._mean_of_every_total(node)
            ways = weights(node)
            self._spend(len(ways))
            scores = sum(node.score(face) * weight for face, weight in ways.items())
            return mean_dice(node) * Fraction(scores, sum(ways.values()))
        if node.operator == "/":  # it rounds down
            return self._mean_of_every_total(node)
        left = self._plain_mean(node.left)
        right = self._plain_mean(node.right)
        return {"+": left + right, "-": left - right, "*": left * right}[node.operator]

    def _mean_of_every_total(self, node: Node, at_least: int | None = None) -> Fraction:
        """The average total, from the whole distribution."""
        ways, whole = self.distribution(node)
        least = min(ways) if at_least is None else at_least
        return Fraction(sum(max(least, total) * weight for total, weight in ways.items()), whole)

    def _pool(self, pool: Pool, gap: int | None) -> Distribution:
        """The totals of a pool."""
        self._spend(pool.sides)
        if pool.choose and not pool.explode:
            return self._kept_dice(pool)
        die = self._die(pool, gap)
        total = Distribution({0: 1}, 1)
        for _ in range(pool.count):
            total = self._combined("+", total, die)
        return total

    def _die(self, pool: Pool, gap: int | None) -> Distribution:
        """The totals of one die of a pool, with all that it explodes into."""
        faces = weights(pool)
        exploding = pool.matching(pool.explode)
        stops: dict[int, int] = defaultdict(int)  # score → ways
        explodes: dict[int, int] = defaultdict(int)
        for face, weight in faces.items():
            scores = explodes if face in exploding else stops
            scores[pool.score(face)] += weight
        whole = sum(faces.values())
        if not explodes:
            return Distribution(stops, whole)
        if gap is None or pool.choose or 0 in explodes:
            raise Refusal("damage-too-wide")
        # Every explosion adds at least 1, so a total below `reach` takes no more than `reach` dice.
        reach = gap + min(*stops, *explodes)
        self._spend(reach * (len(explodes) + 1), bits=reach * whole.bit_length())
        scale = whole**reach
        ways: dict[int, int] = {}
        for total in range(reach):
            at_once = stops.get(total, 0) * scale
            by_exploding = sum(weight * ways.get(total - score, 0) for score, weight in explodes.items())
            ways[total] = (at_once + by_exploding) // whole
        return Distribution(ways, scale)

    def _kept_dice(self, pool: Pool) -> Distribution:
        """The totals of a pool that keeps only some of its dice.

        The faces are dealt out from the best to the worst. At each, either so many dice show it that all the kept
        dice are known, and the total is finished; or fewer do, and the next face is dealt to the rest.
        """
        faces = weights(pool)
        kept = pool.kept(pool.count)
        worse = sum(faces.values())  # the ways of the faces that are still to be dealt
        whole = worse**pool.count
        finished: dict[int, int] = defaultdict(int)
        unfinished = {0: {0: 1}}  # dice that have a face → their total → ways
        for face in sorted(faces, reverse=pool.keeps_highest):
            weight = faces[face]
            score = pool.score(face)
            worse -= weight
            after: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))
            for dealt, totals in unfinished.items():
                free = pool.count - dealt
                wanted = kept - dealt
                self._spend((len(totals) + 3) * (wanted + 1), bits=whole.bit_length())  # 3 for the powers
                # All the ways in which the free dice can fall, less those in which too few show this face.
                ways_of_enough = (weight + worse) ** free
                for showing in range(wanted):
                    ways = comb(free, showing) * weight**showing
                    ways_of_enough -= ways * worse ** (free - showing)
                    for total, ways_so_far in totals.items():
                        after[dealt + showing][total + showing * score] += ways_so_far * ways
                for total, ways_so_far in totals.items():
                    finished[total + wanted * score] += ways_so_far * ways_of_enough
            unfinished = after
        return Distribution({total: ways for total, ways in finished.items() if ways}, whole)

    def _combined(self, operator: Operator, left: Distribution, right: Distribution) -> Distribution:
        """The totals of an operation on two independent parts."""
        apply = OPERATORS[operator]
        whole = left.whole * right.whole
        self._spend(len(left.ways) * len(right.ways), bits=whole.bit_length())
        ways: dict[int, int] = defaultdict(int)
        for left_total, left_ways in left.ways.items():
            for right_total, right_ways in right.ways.items():
                ways[apply(left_total, right_total)] += left_ways * right_ways
        return Distribution(ways, whole)

    def _spend(self, steps: int, *, bits: int = 0) -> None:
        """Count work on numbers of so many `bits`, and refuse too much. Long numbers multiply slowly."""
        self._steps_left -= steps * (1 + bits // _BITS_OF_A_CHEAP_NUMBER) ** 2
        if self._steps_left < 0:
            raise Refusal("damage-too-wide")
