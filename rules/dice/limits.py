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
# A roll is stopped after so many throws: over ten standard deviations past the averages above.
THROW_BUDGET = 5000


@lru_cache(maxsize=256)
def check_tree(tree: Node) -> None:
    """Refuse a tree that has no meaning, may divide by zero, is too large or would take long to roll."""
    if sum(isinstance(node, Operation) for node in nodes(tree)) > MOST_OPERATIONS:
        raise Refusal("dice-too-complex", limit=MOST_OPERATIONS)
    for pool in pools(tree):
        _check_pool(pool)
    if sum(map(mean_throws, pools(tree))) > MOST_THROWS:
        raise Refusal("dice-endless")
    bounds(tree)  # for its refusals


def _check_pool(pool: Pool) -> None:
    """Refuse dice that cannot exist, tests that they cannot pass, and rerolls or explosions that go on too long."""
    tests = [test for test in (pool.reroll, pool.explode, pool.success) if test]
    require(1 <= pool.count <= MOST_THROWS, "count", pool.count)
    require(1 <= pool.sides <= MOST_SIDES and (not pool.fate or pool.sides == 3), "sides", pool.sides)
    if pool.fate and tests:
        raise Refusal("dice-fate")
    for test in tests:
        if not (1 <= test.face <= pool.sides):
            raise Refusal("dice-no-such-face", sides=pool.sides)
    if pool.choose:
        _, chosen = pool.choose
        if chosen < 1 or not 1 <= pool.kept(pool.count) <= pool.count:
            raise Refusal("dice-keep", dice=pool.count, chosen=chosen)
    if mean_throws(pool) > _MOST_THROWS_OF_A_DIE * pool.count:
        raise Refusal("dice-endless")


def weights(pool: Pool) -> dict[int, int]:
    """In how many ways one die settles on each face, after its rerolls."""
    rerolled = pool.matching(pool.reroll)
    if not pool.once:
        return {face: 1 for face in pool.faces if face not in rerolled}
    # Of all pairs of throws, a face comes from a rerolled first throw, or is a first throw that stands.
    return {face: len(rerolled) + (0 if face in rerolled else pool.sides) for face in pool.faces}


@lru_cache(maxsize=256)
def mean_dice(pool: Pool) -> Fraction:
    """How many dice a pool grows to by exploding, on average. Refuses one that never stops."""
    ways = weights(pool)
    exploding = pool.matching(pool.explode)
    stopping = sum(weight for face, weight in ways.items() if face not in exploding)
    if not stopping:
        raise Refusal("dice-endless")
    return Fraction(pool.count * sum(ways.values()), stopping)


def mean_throws(pool: Pool) -> Fraction:
    """How many dice fall on average, counting those that are rerolled."""
    dice = mean_dice(pool)  # first, since it refuses a die that is rerolled on every face
    rerolled = len(pool.matching(pool.reroll))
    rerolls_of_a_die = Fraction(rerolled, pool.sides if pool.once else pool.sides - rerolled)
    return dice * (1 + rerolls_of_a_die)


def bounds(node: Node) -> tuple[int, int]:
    """A low and a high number that every total lies between. Refuses a huge total, and a divisor that may be 0."""
    if isinstance(node, int):
        extremes = [node]
    elif isinstance(node, Pool):
        faces = weights(node)
        scores = (0, 1) if node.success else (min(faces), max(faces))
        most_dice = THROW_BUDGET if node.explode else node.count
        extremes = [node.kept(dice) * score for dice in (node.count, most_dice) for score in scores]
    else:
        lefts = bounds(node.left)
        rights = bounds(node.right)
        if node.operator == "/" and min(rights) <= 0 <= max(rights):
            raise Refusal("dice-by-zero")
        extremes = [OPERATORS[node.operator](left, right) for left in lefts for right in rights]
    if max(map(abs, extremes)) > LARGEST_TOTAL:
        raise Refusal("dice-too-large")
    return min(extremes), max(extremes)
