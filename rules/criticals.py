"""Critical hits, for a shot and for a blow, in the systems that have them."""

from collections.abc import Callable
from functools import reduce

from msgspec import Struct

from rules.dice import Dice, DiceExpression
from rules.dice.tree import Node, Operation, Pool
from rules.systems import Bow, System


class Critical(Struct, frozen=True):
    """What came of a natural 20: the damage is rolled so many `times`, if it `stands`.

    `die` is the roll to confirm it, if one was needed. `stands` is None while that hangs on an unknown AC.
    """

    times: int
    stands: bool | None = True
    die: int | None = None


def roll_critical(
    system: System, bow: Bow | None, dice: Dice, *, hits: Callable[[int], bool | None]
) -> Critical | None:
    """Follow up a natural 20 with a `bow`, or with None a blow. `hits` says whether a d20 would hit again."""
    criticals = system.criticals
    if criticals is None:
        return None
    if not criticals.confirmed:
        return Critical(criticals.times[bow])
    die = dice.roll(20)
    return Critical(criticals.times[bow], stands=hits(die), die=die)


def critical_damage(damage: DiceExpression, system: System, bow: Bow | None) -> DiceExpression:
    """The dice of a critical hit. In a system that has none, they are those of any hit."""
    criticals = system.criticals
    if criticals is None:
        return damage
    times = criticals.times[bow]
    if damage.formula:
        tree = (
            _with_dice_repeated(damage.formula, times)
            if criticals.only_dice
            else _repeated(damage.formula, times)
        )
        assert not isinstance(tree, int)
        return DiceExpression(formula=tree)
    terms = tuple((count * times, sides) for count, sides in damage.terms)
    return DiceExpression(terms, damage.modifier if criticals.only_dice else damage.modifier * times)


def _repeated(tree: Node, times: int) -> Node:
    """The sum of so many rolls of a tree."""
    return reduce(lambda total, one: Operation("+", total, one), [tree] * times)


def _with_dice_repeated(tree: Node, times: int) -> Node:
    if isinstance(tree, Operation):
        return Operation(
            tree.operator, _with_dice_repeated(tree.left, times), _with_dice_repeated(tree.right, times)
        )
    return _repeated(tree, times) if isinstance(tree, Pool) else tree
