"""Rolling a tree, and marking what became of each die."""

from rules.dice.limits import BUDGET
from rules.dice.source import Dice
from rules.dice.tree import OPERATORS, Node, Pool
from rules.refusal import Refusal

REROLLED, EXPLODED, DROPPED, SUCCESS = "r", "e", "d", "s"


class Rolling:
    """One roll under way. `faces` and `marks` gain an entry for each pool."""

    def __init__(self, dice: Dice) -> None:
        self._dice, self._budget = dice, BUDGET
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
        faces, marks = self._throw(pool)
        standing = [n for n, mark in enumerate(marks) if mark != REROLLED]
        kept, highest = pool.kept(len(standing))
        standing.sort(key=faces.__getitem__, reverse=highest)
        for n in standing[kept:]:
            marks[n] += DROPPED
        total = 0
        for n in standing[:kept]:
            total += (score := pool.score(faces[n]))
            if pool.success and score:
                marks[n] += SUCCESS
        self.faces.append(tuple(faces))
        self.marks.append(tuple(marks))
        return total

    def _throw(self, pool: Pool) -> tuple[list[int], list[str]]:
        again, exploding = pool.those(pool.reroll), pool.those(pool.explode)
        faces: list[int] = []
        marks: list[str] = []
        owed, may_reroll, offset = pool.count, True, pool.faces[0] - 1
        while owed:
            if not self._budget:
                raise Refusal("dice-endless")
            self._budget -= 1
            face = self._dice.roll(pool.sides) + offset
            mark = REROLLED if may_reroll and face in again else EXPLODED if face in exploding else ""
            may_reroll = not (pool.once and mark == REROLLED)
            owed -= not mark
            faces.append(face)
            marks.append(mark)
        return faces, marks
