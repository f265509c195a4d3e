"""Rolling a tree, and marking what became of each die."""

from rules.dice.limits import THROW_BUDGET
from rules.dice.source import Dice
from rules.dice.tree import OPERATORS, Node, Pool
from rules.refusal import Refusal

REROLLED = "r"
EXPLODED = "e"
DROPPED = "d"
SUCCESS = "s"


class Rolling:
    """One roll under way. `faces` and `marks` gain an entry for each pool."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._throws_left = THROW_BUDGET
        self.faces: list[tuple[int, ...]] = []
        self.marks: list[tuple[str, ...]] = []

    def total(self, node: Node) -> int:
        """Roll a part of the tree. Refuses to go past the budget of dice."""
        if isinstance(node, int):
            return node
        if isinstance(node, Pool):
            return self._pool(node)
        return OPERATORS[node.operator](self.total(node.left), self.total(node.right))

    def _pool(self, pool: Pool) -> int:
        """Throw a pool, drop the dice that it does not keep, and add up the rest."""
        faces, marks = self._throw(pool)
        best_first = [index for index, mark in enumerate(marks) if mark != REROLLED]
        best_first.sort(key=lambda index: faces[index], reverse=pool.keeps_highest)
        kept = pool.kept(len(best_first))
        for index in best_first[kept:]:
            marks[index] += DROPPED
        total = 0
        for index in best_first[:kept]:
            score = pool.score(faces[index])
            total += score
            if pool.success and score:
                marks[index] += SUCCESS
        self.faces.append(tuple(faces))
        self.marks.append(tuple(marks))
        return total

    def _throw(self, pool: Pool) -> tuple[list[int], list[str]]:
        """Throw a pool's dice, and one more for each reroll or explosion. Returns every face and its mark."""
        rerolled = pool.matching(pool.reroll)
        exploding = pool.matching(pool.explode)
        die = pool.faces
        faces: list[int] = []
        marks: list[str] = []
        unsettled = pool.count
        may_reroll = True
        while unsettled:
            if not self._throws_left:
                raise Refusal("dice-endless")
            self._throws_left -= 1
            face = die.start + self._dice.roll(pool.sides) - 1
            if may_reroll and face in rerolled:
                mark = REROLLED
            elif face in exploding:
                mark = EXPLODED
            else:
                mark = ""
                unsettled -= 1
            may_reroll = not (pool.once and mark == REROLLED)
            faces.append(face)
            marks.append(mark)
        return faces, marks
