"""Dice expressions, and the source of randomness that callers pass to every rule."""

from rules.dice.plain import DiceExpression, Roll
from rules.dice.source import Dice, RandomDice, pick, roll_several, seeded, succeeds

Expression = DiceExpression


def dice_in(expression: Expression) -> int:
    """How many dice an expression rolls, before any reroll or explosion."""
    return sum(abs(count) for count, _ in expression.terms)


__all__ = [
    "Dice",
    "DiceExpression",
    "Expression",
    "RandomDice",
    "Roll",
    "dice_in",
    "pick",
    "roll_several",
    "seeded",
    "succeeds",
]
