"""A weapon's figures: `+2 1d6`."""

import re
from typing import get_args

from bot.parsing.attack_bonus import advantage_in, attack_bonus, without_thac0
from bot.parsing.dice import check_dice, read_dice
from bot.parsing.text import folded, within
from bot.wording.vocabulary import any_of, spelling
from rules.dice.expression import throws_in
from rules.fire.model.character import Weapon
from rules.refusal import Refusal
from rules.systems import ARTICLES, Bow, System

LARGEST_BONUS = 99
_MOST_DICE = 100  # fifty foes may roll them every round
_LONGEST = 600

# `Longsword `, or `+1 longsword `.
_NAME = r"(?:(?:\+[0-9] (?=[^\W\d]{3}))??[^0-9+(]*? )?"
# In `2 d6` the 2 may count the dice, so there a bonus needs its sign. Of `+6/+1`, only the first blow is played.
_BONUS = r"(?P<bonus>[+-] ?[0-9]{1,3}(?:/[+-][0-9]{1,3})*|0|[0-9]{1,3}(?=[,;/]| [0-9(]))"
_WORDS = r"(?: [^\W\d]{2,})*"
# ` melee `, or ` to hit, reach 5 ft. Hit: 7 `: anything but another bonus, or damage.
_BETWEEN = r"(?:(?![dдк][0-9]|: [0-9]+ [^(])[^()+-])*"
_SPELLINGS = (
    # `Longsword +3 melee (1d8+1 plus poison)`, or a line of 5e
    re.compile(rf"{_NAME}{_BONUS}{_BETWEEN}\((?P<damage>[0-9dдк][^()]*?){_WORDS}\)(?! ?[+-] ?[0-9]).*"),
    # `+0 to hit. Hit: 1 piercing damage`
    re.compile(rf"{_NAME}{_BONUS}{_BETWEEN}: (?P<damage>[0-9]+) [^(].*"),
    # `+2 1d6`, `0, d8` or `+3 to hit, 1d6+1 slashing`
    re.compile(rf"{_NAME}{_BONUS}{_WORDS}(?: ?[,;/] ?| )(?P<damage>[^ +-].*?){_WORDS}"),
)
# `/19-20` or `/x3`, which dice would take for division.
_CRITICAL = re.compile(r" ?/ ?(?:[0-9]+-20|[x×х*][0-9])")
# `1-6`, which dice would take for subtraction.
_SPAN = re.compile(r"[0-9]+ ?- ?[0-9]+")
# `plus 7 (2d6) poison`, which would be lost.
_MORE_DAMAGE = re.compile(rf"\b{any_of('weapons.plus')} [0-9]")
_MELEE = re.compile(rf"\b{any_of('weapons.melee')}\b")
_BOWS: dict[Bow, re.Pattern[str]] = {kind: spelling(f"weapons.{kind}") for kind in get_args(Bow)}
_RANGED = re.compile(rf"\b{any_of('weapons.ranged')}\b")


def read_weapon(text: str, option: str, system: System = ARTICLES) -> Weapon:
    """Read the bonus to hit, and then the damage, of the `attack` or the `bow`. Of several attacks, the first counts.

    Both figures are needed, since `1d6 +2` could mean either.
    """
    typed = _CRITICAL.sub("", without_thac0(folded(text)))
    unreadable = Refusal("weapon", text=text, option=option)
    if len(typed) > _LONGEST or _MORE_DAMAGE.search(typed):
        raise unreadable
    figures = next(filter(None, (spelling.fullmatch(typed) for spelling in _SPELLINGS)), None)
    if figures is None or _SPAN.fullmatch(figures["damage"]):
        raise unreadable
    if advantage_in(typed[: figures.start("damage")])[1]:
        raise Refusal("weapon-advantage")
    _check_kind(typed[: figures.start("damage")], text, option)
    try:
        damage = read_dice(figures["damage"])
    except Refusal as refusal:
        raise (unreadable if refusal.reason in ("dice", "dice-leftover") else refusal) from None
    first_bonus, *_ = figures["bonus"].replace(" ", "").split("/")
    weapon = Weapon(
        attack_bonus(int(first_bonus), system),
        damage,
        _kind_of(typed[: figures.start("bonus")]) or "short_bow",
    )
    check_weapon(weapon, option)
    return weapon


def _check_kind(before_damage: str, text: str, option: str) -> None:
    """Refuse a line that calls itself ranged for blows, or melee for shots. A spear may be both."""
    is_melee = _MELEE.search(before_damage)
    is_ranged = _RANGED.search(before_damage)
    if option == "attack" and is_ranged and not is_melee:
        raise Refusal("weapon-ranged", text=text)
    if option == "bow" and is_melee and not is_ranged:
        raise Refusal("weapon-melee", text=text)


def split_bow(damage: str) -> tuple[str, Bow | None]:
    """Split a form's damage, such as `longbow 1d8/x3`, into its dice and the bow that it names, if any."""
    typed = _CRITICAL.sub("", folded(damage))
    kind = _kind_of(typed)
    return (_BOWS[kind].sub("", typed).strip(" ,") if kind else typed), kind


def _kind_of(name: str) -> Bow | None:
    return next((kind for kind, words in _BOWS.items() if words.search(name)), None)


def check_weapon(weapon: Weapon, option: str) -> None:
    """Refuse figures beyond the limits. `option` is quoted in the refusal."""
    within(weapon.bonus, option, -LARGEST_BONUS, LARGEST_BONUS)
    check_dice(weapon.damage, option)
    if throws_in(weapon.damage) > _MOST_DICE:
        raise Refusal("weapon-dice", option=option, limit=_MOST_DICE)
