"""The syntax tree of an expression that is more than a sum. It is stored as it is."""

from collections.abc import Callable, Iterator
from operator import add, floordiv, mul, sub
from typing import Literal

from msgspec import Struct

Operator = Literal["+", "-", "*", "/"]
Choice = Literal["kh", "kl", "dh", "dl"]  # keep or drop, the highest or the lowest
OPERATORS: dict[Operator, Callable[[int, int], int]] = {"+": add, "-": sub, "*": mul, "/": floordiv}


class Faces(Struct, frozen=True):
    """Some of a die's faces, such as matching `>=` 7."""

    sign: Literal["=", "<=", ">="]
    face: int

    def among(self, sides: int) -> range:
        """The faces that pass this test on a die of so many `sides`."""
        least = 1 if self.sign == "<=" else max(1, self.face)
        most = sides if self.sign == ">=" else min(sides, self.face)
        return range(least, most + 1)


class Pool(Struct, frozen=True, omit_defaults=True, tag="pool"):
    """Dice of one kind, which are rerolled, explode, are chosen among and are counted, in that order.

    A `fate` die has three sides, from −1 to 1. With `once`, a die is rerolled no more than once. `choose` keeps or
    drops so many of the highest or lowest. With `success`, the total is how many dice show one of those faces.
    4d6kh3 is `Pool(4, 6, choose=("kh", 3))`.
    """

    count: int
    sides: int
    fate: bool = False
    reroll: Faces | None = None
    once: bool = False
    explode: Faces | None = None
    choose: tuple[Choice, int] | None = None
    success: Faces | None = None

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.fate else range(1, self.sides + 1)

    def matching(self, test: Faces | None) -> range:
        """The faces that pass one of this pool's tests, such as `reroll`. None pass a test that is not set."""
        return test.among(self.sides) if test else range(0)

    def score(self, face: int) -> int:
        """What a kept die adds to the total."""
        return int(face in self.matching(self.success)) if self.success else face

    @property
    def keeps_highest(self) -> bool:
        """Whether the dice that are kept are the highest, and not the lowest."""
        return self.choose is None or self.choose[0] in ("kh", "dl")

    def kept(self, dice: int) -> int:
        """How many of so many `dice` are kept."""
        if self.choose is None:
            return dice
        choice, chosen = self.choose
        return chosen if choice in ("kh", "kl") else dice - chosen


class Operation(Struct, frozen=True, tag="operation"):
    """Arithmetic. Division rounds down."""

    operator: Operator
    left: "Node"
    right: "Node"


Node = int | Pool | Operation


def nodes(tree: Node) -> Iterator[Node]:
    """Every part of a tree, from left to right, however deep it is."""
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        yield node
        if isinstance(node, Operation):
            waiting += node.right, node.left


def pools(tree: Node) -> list[Pool]:
    """A tree's dice, in the order that they are rolled."""
    return [node for node in nodes(tree) if isinstance(node, Pool)]
