"""A weapon's figures: `+2 1d6`."""

import re

from bot.parsing.dice import check_dice, read_dice
from bot.parsing.text import folded, within
from rules.dice.expression import throws_in
from rules.fire.model.character import Weapon
from rules.refusal import Refusal

LARGEST_BONUS = 99
_MOST_DICE = 100  # fifty foes may roll them every round

_NAME = r"(?:[^0-9+(]*? )?"
# In `2 d6` the 2 may count the dice, so there a bonus needs its sign. Of `+6/+1`, only the first blow is played.
_BONUS = r"(?P<bonus>[+-] ?[0-9]{1,3}(?:/[+-][0-9]{1,3})*|0|[0-9]{1,3}(?=[,;/]| [0-9(]))"
_WORDS = r"(?: [^\W\d]{2,})*"
_OTHER_DAMAGE = r"[dдк][0-9]|: [0-9]+ [^(]"  # `1d8` or `Hit: 1 piercing`
# `Longsword +3 melee (1d8+1)`, or a whole line of 5e. A second bonus or damage would leave a doubt.
_IN_BRACKETS = re.compile(rf"{_NAME}{_BONUS}(?:(?!{_OTHER_DAMAGE})[^()+-])*\((?P<damage>[^()]+)\)[^0-9]*")
# `+2 1d6`, `0, d8` or `+3 to hit, 1d6+1 slashing`.
_IN_A_ROW = re.compile(rf"{_NAME}{_BONUS}{_WORDS}(?: ?[,;/] ?| )(?P<damage>[^ +-].*?){_WORDS}")
_CRITICAL = re.compile(
    r" ?/ ?(?:[0-9]+-20|[x×х*][0-9])"
)  # `/19-20` or `/x3`, which dice would take for division
_SPAN = re.compile(r"[0-9]+ ?- ?[0-9]+")  # `1-6`, which dice would take for subtraction
_LONGEST = 300


def read_weapon(text: str, option: str) -> Weapon:
    """Read the bonus to hit, and then the damage. Both are needed, since `1d6 +2` could mean either."""
    typed = _CRITICAL.sub("", folded(text))
    figures = None if len(typed) > _LONGEST else _IN_BRACKETS.fullmatch(typed) or _IN_A_ROW.fullmatch(typed)
    if figures is None or _SPAN.fullmatch(figures["damage"]):
        raise Refusal("weapon", text=text, option=option)
    first_bonus, *_ = figures["bonus"].replace(" ", "").split("/")
    weapon = Weapon(int(first_bonus), read_dice(figures["damage"]))
    check_weapon(weapon, option)
    return weapon


def check_weapon(weapon: Weapon, option: str) -> None:
    """Refuse figures beyond the limits. `option` is quoted in the refusal."""
    within(weapon.bonus, option, -LARGEST_BONUS, LARGEST_BONUS)
    check_dice(weapon.damage, option)
    if throws_in(weapon.damage) > _MOST_DICE:
        raise Refusal("weapon-dice", option=option, limit=_MOST_DICE)
