"""Dice expressions written out, in a form that reads back the same."""

from collections.abc import Callable

from bot.wording import Words
from bot.wording.text import number, signed
from rules.dice import Expression
from rules.dice.tree import Faces, Node, Operation, Pool

_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "/"}


def write_dice(expression: Expression, say: Words) -> str:
    """The expression as a card shows it."""
    if expression.formula:
        return write_tree(expression.formula, lambda pool: _pool(pool, say))
    terms = [f"{signed(count)}{say('die-letter')}{sides}" for count, sides in expression.terms]
    if not terms:
        return number(expression.modifier)
    return ("".join(terms) + (signed(expression.modifier) if expression.modifier else "")).removeprefix("+")


def write_tree(node: Node, write_pool: Callable[[Pool], str], space: str = "") -> str:
    """Arithmetic with only the brackets it needs. `write_pool` is called for each pool, from left to right."""
    if isinstance(node, int):
        return number(node)
    if isinstance(node, Pool):
        return write_pool(node)

    def side(part: Node, rank: int) -> str:
        written = write_tree(part, write_pool, space)
        return f"({written})" if _rank(part) < rank else written

    left, right = side(node.left, _rank(node)), side(node.right, _rank(node) + 1)
    if node.operator == "-" and node.left == 0:
        return f"−{right}"
    return space.join((left, _SIGNS[node.operator], right))


def _rank(node: Node) -> int:
    if isinstance(node, Operation):
        return 1 if node.operator in "+-" else 2
    return 0 if isinstance(node, Pool) and node.success else 3


def _pool(pool: Pool, say: Words) -> str:
    text = f"{pool.count}{say('die-letter')}{'F' if pool.fate else pool.sides}"
    if pool.reroll:
        text += ("ro" if pool.once else "rr") + _faces(pool.reroll)
    if pool.explode:
        usual = pool.explode == Faces("=", pool.sides) and not pool.success
        text += "!" if usual else "e" + _faces(pool.explode)
    if pool.choose:
        text += "{}{}".format(*pool.choose)
    return text + (f"{pool.success.sign}{pool.success.face}" if pool.success else "")


def _faces(faces: Faces) -> str:
    return f"{faces.sign.removeprefix('=')}{faces.face}"
