"""What makes a tree safe to roll. It is settled beforehand, so that no volley or round fails half way."""

from fractions import Fraction
from functools import lru_cache

from rules.dice.tree import OPERATORS, Node, Operation, Pool, nodes, pools
from rules.refusal import Refusal, require

MOST_OPERATIONS = 20
MOST_SIDES = 1000
LARGEST_TOTAL = 10**12
# Averages, with rerolls and explosions: of a whole expression, and of each die in it.
MOST_THROWS = 2000
_MOST_THROWS_OF_A_DIE = 20
# Where a roll is stopped: over ten standard deviations past the averages above.
BUDGET = 5000


@lru_cache(maxsize=256)
def check_tree(tree: Node) -> None:
    """Refuse a tree that has no meaning, may divide by zero, is too large or would take long to roll."""
    if sum(isinstance(node, Operation) for node in nodes(tree)) > MOST_OPERATIONS:
        raise Refusal("dice-too-complex", limit=MOST_OPERATIONS)
    for pool in pools(tree):
        _check_pool(pool)
    if sum(map(mean_throws, pools(tree))) > MOST_THROWS:
        raise Refusal("dice-endless")
    bounds(tree)


def _check_pool(pool: Pool) -> None:
    tests = [test for test in (pool.reroll, pool.explode, pool.success) if test]
    require(1 <= pool.count <= MOST_THROWS, "count", pool.count)
    require(1 <= pool.sides <= MOST_SIDES and (not pool.fate or pool.sides == 3), "sides", pool.sides)
    if pool.fate and tests:
        raise Refusal("dice-fate")
    for test in tests:
        if not (1 <= test.face <= pool.sides):
            raise Refusal("dice-no-such-face", sides=pool.sides)
    if pool.choose and not (pool.choose[1] >= 1 and 1 <= pool.kept(pool.count)[0] <= pool.count):
        raise Refusal("dice-keep", dice=pool.count, chosen=pool.choose[1])
    if mean_throws(pool) > _MOST_THROWS_OF_A_DIE * pool.count:
        raise Refusal("dice-endless")


def weights(pool: Pool) -> dict[int, int]:
    """In how many ways one die settles on each face, after its rerolls."""
    again = pool.those(pool.reroll)
    if pool.once:
        return {face: len(again) + pool.sides * (face not in again) for face in pool.faces}
    return {face: 1 for face in pool.faces if face not in again}


@lru_cache(maxsize=256)
def mean_dice(pool: Pool) -> Fraction:
    """How many dice a pool grows to by exploding, on average. Refuses one that never stops."""
    ways, exploding = weights(pool), pool.those(pool.explode)
    stopping = sum(n for face, n in ways.items() if face not in exploding)
    if not stopping:
        raise Refusal("dice-endless")
    return Fraction(pool.count * sum(ways.values()), stopping)


def mean_throws(pool: Pool) -> Fraction:
    """How many dice fall on average, counting those that are rerolled."""
    again = len(pool.those(pool.reroll))
    return mean_dice(pool) * (1 + Fraction(again, pool.sides if pool.once else pool.sides - again))


def bounds(node: Node) -> tuple[int, int]:
    """Two numbers that every total lies between."""
    if isinstance(node, int):
        ends = [node]
    elif isinstance(node, Pool):
        faces = weights(node)
        scores = (0, 1) if node.success else (min(faces), max(faces))
        sizes = (node.count, BUDGET if node.explode else node.count)
        ends = [node.kept(size)[0] * score for size in sizes for score in scores]
    else:
        left, right = bounds(node.left), bounds(node.right)
        if node.operator == "/" and right[0] <= 0 <= right[1]:
            raise Refusal("dice-by-zero")
        ends = [OPERATORS[node.operator](a, b) for a in left for b in right]
    if max(map(abs, ends)) > LARGEST_TOTAL:
        raise Refusal("dice-too-large")
    return min(ends), max(ends)
