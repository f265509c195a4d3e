"""Dice expressions: `2d6+1`, `1к6`, `d20 − 2`, `d%`."""

import re
from functools import lru_cache

from bot.parsing.text import folded
from bot.wording import Words
from bot.wording.text import number, signed
from rules.dice import DiceExpression
from rules.refusal import Refusal

MOST_DICE = 1000
MOST_SIDES = 1000
MOST_TERMS = 20
LARGEST_MODIFIER = 1_000_000

_TERM = re.compile(r" ?([+-](?: ?[+-])?)? ?(?:([0-9]{0,12}) ?[dкд] ?([0-9]{1,12}|%)|([0-9]{1,12}))(?![0-9])")


@lru_cache(maxsize=256)  # a table rolls the same few expressions all evening
def read_dice(text: str) -> DiceExpression:
    """The expression typed. Refuses anything left over, and too many dice."""
    rest = folded(text)
    terms: list[tuple[int, int]] = []
    modifier = at = 0
    while at < len(rest) or not at:
        term = _TERM.match(rest, at)
        if term is None or (at and not term[1]):
            raise Refusal("dice-leftover", text=text, rest=rest[at:]) if at else Refusal("dice", text=text)
        signs, count, sides, constant = term.groups()
        sign = -1 if signs and signs.count("-") == 1 else 1
        if constant:
            modifier += sign * int(constant)
        else:
            terms.append((sign * int(count or 1), 100 if sides == "%" else int(sides)))
        at = term.end()
    expression = DiceExpression(tuple(terms), modifier)
    check_dice(expression, text)
    return expression


def check_dice(expression: DiceExpression, text: str) -> None:
    """Refuse an expression with an empty term, or beyond the limits. `text` is quoted in the refusal."""
    dice = 0
    for count, sides in expression.terms:
        if count == 0 or sides < 1:
            raise Refusal("dice-zero", text=text)
        if sides > MOST_SIDES:
            raise Refusal("dice-limit", text=text, dice=MOST_DICE, sides=MOST_SIDES)
        dice += abs(count)
    if dice > MOST_DICE:
        raise Refusal("dice-limit", text=text, dice=MOST_DICE, sides=MOST_SIDES)
    if len(expression.terms) > MOST_TERMS or abs(expression.modifier) > LARGEST_MODIFIER:
        raise Refusal("dice-too-long", text=text, terms=MOST_TERMS, modifier=LARGEST_MODIFIER)


def write_dice(expression: DiceExpression, say: Words) -> str:
    """The expression as a card shows it, which reads back the same."""
    terms = [f"{signed(count)}{say('die-letter')}{sides}" for count, sides in expression.terms]
    if not terms:
        return number(expression.modifier)
    return ("".join(terms) + (signed(expression.modifier) if expression.modifier else "")).removeprefix("+")
