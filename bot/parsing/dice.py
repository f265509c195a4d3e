"""Dice expressions: `2d6+1`, `1к6`, `d%`, `4d6kh3`, `(2d6+3)/2`."""

import re
from contextlib import suppress
from functools import lru_cache

from bot.parsing.dice_grammar import DICE, DIE, TIMES, is_plain_sum, parse
from bot.parsing.text import folded, pattern
from bot.wording.vocabulary import any_of
from rules.dice import DiceExpression, Expression
from rules.dice.limits import MOST_SIDES
from rules.dice.tree import Node, Operation, Pool, pools
from rules.refusal import Refusal

MOST_DICE = 1000
MOST_TERMS = 20
LARGEST_MODIFIER = 1_000_000
_USUAL_SIDES = (3, 4, 6, 8, 10, 12, 20)
_PARTS_OF_A_D8 = {"½": "1d4", "1/2": "1d4", "¼": "1d2", "1/4": "1d2"}

SPAN = "[0-9]{1,2}-[0-9]{1,3}"  # `2-8`
# `2d6+2`, `1-4 hp`, `½` or `3+1**`; but not `3 to 7` or `6/8`.
_HIT_DICE = pattern(
    rf"(?>(?P<points>{DICE}(?: ?[+-] ?[0-9]{{1,3}})?|(?:{SPAN}|[0-9]{{1,3}})(?= ?{any_of('roster.hp')}\b(?!:? ?[0-9])))"
    r"|(?P<count>[½¼]|1/[24]|[1-9][0-9]?)\**(?: ?(?P<sign>[+-]) ?(?P<modifier>[0-9]{1,2}))?)"
    rf"(?![0-9]|\.[0-9]| ?{DIE}[0-9]|[* ]*(?:\([^()]*\) )?(?:[/+-]|{any_of('fields.ranges')} ) ?[0-9])"
)
# `3x2d6`, which may be three rolls, or one roll tripled.
_REPEATS_OR_TIMES = re.compile(rf"(?P<times>[0-9]{{1,12}}) ?{TIMES} ?(?P<dice>.*{DIE}.*)")


@lru_cache(maxsize=256)  # a table rolls the same few expressions all evening
def read_dice(text: str) -> Expression:
    """Read an expression. Refuses anything left over or open to two readings, and too many dice."""
    typed = folded(text)
    tree = parse(typed, text)
    if ambiguous := _REPEATS_OR_TIMES.match(typed):
        raise Refusal("dice-times", times=ambiguous["times"], dice=ambiguous["dice"])
    expression = _expression(tree)
    check_dice(expression, text)
    return expression


def check_dice(expression: Expression, text: str) -> None:
    """Refuse an expression with an empty term, or beyond the limits. `text` is quoted in the refusal."""
    terms = expression.terms
    if expression.formula:
        terms = tuple((pool.count, pool.sides) for pool in pools(expression.formula))
    for count, sides in terms:
        if count == 0 or sides < 1:
            raise Refusal("dice-zero", text=text)
        if sides > MOST_SIDES:
            raise Refusal("dice-limit", text=text, dice=MOST_DICE, sides=MOST_SIDES)
    if sum(abs(count) for count, _ in terms) > MOST_DICE:
        raise Refusal("dice-limit", text=text, dice=MOST_DICE, sides=MOST_SIDES)
    if len(expression.terms) > MOST_TERMS or abs(expression.modifier) > LARGEST_MODIFIER:
        raise Refusal("dice-too-long", text=text, terms=MOST_TERMS, modifier=LARGEST_MODIFIER)
    if expression.formula:
        expression.check()


def read_book_dice(text: str) -> Expression | None:
    """Read dice, or an old book's span: `2-8` is 2d4, and `2-7` is 1d6+1. None if they cannot be rolled."""
    if re.fullmatch(SPAN, text):
        least, most = map(int, text.split("-"))
        if least and most % least == 0 and most // least in _USUAL_SIDES:
            return DiceExpression(((least, most // least),))
        sides = most - least + 1
        return DiceExpression(((1, sides),), least - 1) if sides in (2, *_USUAL_SIDES) else None
    with suppress(Refusal):
        return read_dice(text) if text.strip("0") else None
    return None


def read_hit_dice(text: str) -> Expression | None:
    """Read the Hit Dice that a text begins with, as d8s: `3+1` is 3d8+1. None unless they are plain."""
    found = _HIT_DICE.match(text)
    if not found:
        return None
    if found["points"] or found["count"] in _PARTS_OF_A_D8:
        return read_book_dice(found["points"] or _PARTS_OF_A_D8[found["count"]])
    if found["sign"] == "-" and int(found["modifier"]) > int(found["count"]):
        return None  # `3-7` is a range of Hit Dice
    return read_dice(f"{found['count']}d8{found['sign'] or '+'}{found['modifier'] or 0}")


def _expression(tree: Node) -> Expression:
    """Keep a tree only for what is more than a plain sum."""
    if isinstance(tree, int) or is_plain_sum(tree):
        return _as_terms(tree)
    return DiceExpression(formula=tree)


def _as_terms(plain_sum: Node) -> Expression:
    """Flatten a plain sum into its dice and one modifier: `(d6+1)-(d4-2)` is `1d6−1d4+3`."""
    terms: list[tuple[int, int]] = []
    modifier = 0
    waiting = [(plain_sum, +1)]  # a stack, since a long sum is too deep a tree for recursion
    while waiting:
        node, sign = waiting.pop()
        if isinstance(node, Operation):
            waiting.append((node.right, -sign if node.operator == "-" else sign))
            waiting.append((node.left, sign))
        elif isinstance(node, Pool):
            terms.append((sign * node.count, node.sides))
        else:
            modifier += sign * node
    return DiceExpression(tuple(terms), modifier)
