"""Dice expressions written out, in a form that reads back the same."""

from collections.abc import Callable
from enum import IntEnum

from bot.wording import Words
from bot.wording.text import number, signed
from rules.dice import Expression
from rules.dice.tree import Faces, Node, Operation, Pool

_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "/"}


class _Binding(IntEnum):
    """How tightly a part of an expression holds together. A looser part needs brackets inside a tighter one."""

    COUNT_OF_SUCCESSES = 0
    SUM = 1
    PRODUCT = 2
    VALUE = 3


def write_dice(expression: Expression, say: Words) -> str:
    """Write an expression as a card shows it."""
    if expression.formula:
        return write_tree(expression.formula, lambda pool: _write_pool(pool, say))
    if not expression.terms:
        return number(expression.modifier)
    terms = [f"{signed(count)}{say('die-letter')}{sides}" for count, sides in expression.terms]
    if expression.modifier:
        terms.append(signed(expression.modifier))
    return "".join(terms).removeprefix("+")


def write_tree(node: Node, write_pool: Callable[[Pool], str], space: str = "") -> str:
    """Write arithmetic with only the brackets it needs. `write_pool` is called for each pool, from left to right."""
    if isinstance(node, int):
        return number(node)
    if isinstance(node, Pool):
        return write_pool(node)
    left = write_tree(node.left, write_pool, space)
    if _binding(node.left) < _binding(node):
        left = f"({left})"
    right = write_tree(node.right, write_pool, space)
    if _binding(node.right) <= _binding(node):  # even among equals: `9−(4−1)` is not `9−4−1`
        right = f"({right})"
    if node.operator == "-" and node.left == 0:
        return f"−{right}"
    return space.join((left, _SIGNS[node.operator], right))


def _binding(node: Node) -> _Binding:
    if isinstance(node, Operation):
        return _Binding.SUM if node.operator in ("+", "-") else _Binding.PRODUCT
    if isinstance(node, Pool) and node.success:
        return _Binding.COUNT_OF_SUCCESSES
    return _Binding.VALUE


def _write_pool(pool: Pool, say: Words) -> str:
    """Write dice with all that is done to them, as in `4d6rr1!kh3`."""
    text = f"{pool.count}{say('die-letter')}{'F' if pool.fate else pool.sides}"
    if pool.reroll:
        text += ("ro" if pool.once else "rr") + _write_faces(pool.reroll)
    if pool.explode:
        on_the_highest_face = pool.explode == Faces("=", pool.sides)
        # `!` cannot stand before a count of successes, since `!>=7` is refused as ambiguous.
        text += "!" if on_the_highest_face and not pool.success else f"e{_write_faces(pool.explode)}"
    if pool.choose:
        how, count = pool.choose
        text += f"{how}{count}"
    if pool.success:
        text += f"{pool.success.sign}{pool.success.face}"
    return text


def _write_faces(faces: Faces) -> str:
    """Write `<=2`, or a bare `6` for one face."""
    return f"{faces.sign.removeprefix('=')}{faces.face}"
