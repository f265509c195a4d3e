"""A weapon's figures: `+2 1d6`."""

import re

from bot.parsing.dice import check_dice, read_dice
from bot.parsing.text import folded, within
from rules.dice.expression import throws_in
from rules.fire.model.character import Weapon
from rules.refusal import Refusal

LARGEST_BONUS = 99
_MOST_DICE = 100  # fifty foes may roll them every round
# `+2 1d6`, `0, d8` or `sword +4 (1d8+2)`. In `2 d6` the 2 may count the dice, so there a bonus needs its sign.
_WEAPON = re.compile(
    r"(?P<name>[^0-9+(]*? )?"
    r"(?P<bonus>[+-] ?[0-9]{1,3}|0|[0-9]{1,3}(?=[,;/]| [0-9(]))"
    r"(?: ?[,;/] ?| )"
    r"(?:\((?P<in_brackets>[^()]+)\)|(?P<damage>[^ +-].*))"
)


def read_weapon(text: str, option: str) -> Weapon:
    """Read the bonus to hit, and then the damage. Both are needed, since `1d6 +2` could mean either."""
    figures = _WEAPON.fullmatch(folded(text))
    if figures is None:
        raise Refusal("weapon", text=text, option=option)
    bonus = int(figures["bonus"].replace(" ", ""))
    weapon = Weapon(bonus, read_dice(figures["in_brackets"] or figures["damage"]))
    check_weapon(weapon, option)
    return weapon


def check_weapon(weapon: Weapon, option: str) -> None:
    """Refuse figures beyond the limits. `option` is quoted in the refusal."""
    within(weapon.bonus, option, -LARGEST_BONUS, LARGEST_BONUS)
    check_dice(weapon.damage, option)
    if throws_in(weapon.damage) > _MOST_DICE:
        raise Refusal("weapon-dice", option=option, limit=_MOST_DICE)
