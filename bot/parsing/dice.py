"""Dice expressions: `2d6+1`, `1к6`, `d%`, `4d6kh3`, `(2d6+3)/2`."""

import re
from functools import lru_cache

from bot.parsing.dice_grammar import DIE, TIMES, parse
from bot.parsing.text import folded
from bot.wording.dice import write_dice
from rules.dice import DiceExpression, Expression
from rules.dice.limits import MOST_SIDES
from rules.dice.tree import Node, Pool, pools
from rules.refusal import Refusal

__all__ = ["MOST_DICE", "check_dice", "read_dice", "write_dice"]

MOST_DICE = 1000
MOST_TERMS = 20
LARGEST_MODIFIER = 1_000_000

_TERM = re.compile(
    rf" ?([+-](?: ?[+-])?)? ?(?:([0-9]{{0,12}}) ?{DIE} ?([0-9]{{1,12}}|%)|([0-9]{{1,12}}))(?![0-9])"
)
_REPEATS_OR_TIMES = re.compile(rf"([0-9]{{1,12}}) ?{TIMES} ?(.*{DIE}.*)")


@lru_cache(maxsize=256)  # a table rolls the same few expressions all evening
def read_dice(text: str) -> Expression:
    """The expression typed. Refuses anything left over or open to two readings, and too many dice."""
    rest = folded(text)
    expression = _plain_sum(rest)
    if expression is None:
        tree = parse(rest, text)
        if both := _REPEATS_OR_TIMES.match(rest):
            raise Refusal("dice-times", times=both[1], dice=both[2])
        expression = _expression(tree)
    check_dice(expression, text)
    return expression


def _plain_sum(rest: str) -> Expression | None:
    """Most expressions are sums, which are read faster without a tree."""
    terms: list[tuple[int, int]] = []
    modifier = at = 0
    while at < len(rest) or not at:
        term = _TERM.match(rest, at)
        if term is None or (at and not term[1]):
            return None
        signs, count, sides, constant = term.groups()
        sign = -1 if signs and signs.count("-") == 1 else 1
        if constant:
            modifier += sign * int(constant)
        else:
            terms.append((sign * int(count or 1), 100 if sides in ("%", "00") else int(sides)))
        at = term.end()
    return DiceExpression(tuple(terms), modifier)


def _expression(node: Node) -> Expression:
    """A sum in brackets is still a plain sum."""
    if isinstance(node, int):
        return DiceExpression((), node)
    if isinstance(node, Pool):
        if node == Pool(node.count, node.sides):
            return DiceExpression(((node.count, node.sides),))
    elif node.operator in "+-":
        left, right = _expression(node.left), _expression(node.right)
        if not (left.formula or right.formula):
            sign = 1 if node.operator == "+" else -1
            terms = tuple((sign * count, sides) for count, sides in right.terms)
            return DiceExpression(left.terms + terms, left.modifier + sign * right.modifier)
    return DiceExpression(formula=node)


def check_dice(expression: Expression, text: str) -> None:
    """Refuse an expression with an empty term, or beyond the limits. `text` is quoted in the refusal."""
    dice, formula = 0, expression.formula
    for count, sides in [(it.count, it.sides) for it in pools(formula)] if formula else expression.terms:
        if count == 0 or sides < 1:
            raise Refusal("dice-zero", text=text)
        if sides > MOST_SIDES:
            raise Refusal("dice-limit", text=text, dice=MOST_DICE, sides=MOST_SIDES)
        dice += abs(count)
    if dice > MOST_DICE:
        raise Refusal("dice-limit", text=text, dice=MOST_DICE, sides=MOST_SIDES)
    if len(expression.terms) > MOST_TERMS or abs(expression.modifier) > LARGEST_MODIFIER:
        raise Refusal("dice-too-long", text=text, terms=MOST_TERMS, modifier=LARGEST_MODIFIER)
    if expression.formula:
        expression.check()
