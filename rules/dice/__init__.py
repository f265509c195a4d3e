"""Dice expressions, and the source of randomness that callers pass to every rule."""

from rules.dice.expression import DiceExpression, Roll, dice_in, highest_total, throws_in
from rules.dice.source import Dice, RandomDice, pick, roll_several, seeded, succeeds

Expression = DiceExpression

__all__ = [
    "Dice",
    "DiceExpression",
    "Expression",
    "RandomDice",
    "Roll",
    "dice_in",
    "highest_total",
    "pick",
    "roll_several",
    "seeded",
    "succeeds",
    "throws_in",
]
