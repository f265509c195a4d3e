"""The first attack of a stat block, in any book's notation."""

from contextlib import suppress

from bot.parsing.dice import SPAN, read_book_dice
from bot.parsing.dice_grammar import DICE, TIMES
from bot.parsing.text import IS, pattern
from bot.parsing.weapon import read_weapon
from bot.wording.vocabulary import any_of
from rules.refusal import Refusal
from rules.shooting.group import Attack
from rules.systems import SUM_OF_BOTH_ACS

# `+3 melee (1d8+1)`, or `+4 to hit, reach 5 ft. Hit: 5 (1d6 + 2) slashing damage`
_LINE = pattern(
    rf"[+-][0-9]{{1,2}}(?:(?:/[+-][0-9]+){{0,3}} {any_of('fields.attack_kinds')}[^()]{{0,9}}\([^()]{{1,80}}\)"
    rf"|(?: {any_of('fields.to_hit')}|,)[^:+]{{1,120}}\b{any_of('fields.hit')}: [^.0-9]{{0,20}}[0-9][^.]{{0,120}})"
)
_THAC0 = pattern(rf"\b{any_of('fields.thac0')}{IS}(?P<value>-?[12]?[0-9])\b")
# `AB +2`, or the `(+9)` that Basic Fantasy puts after Hit Dice; but not the first of `(+9) to 20 (+13)`.
_BONUS = pattern(
    rf"(?:(?<!base )\b{any_of('fields.bonus')}{IS}|\b{any_of('fields.hit_dice')}{IS}[0-9]{{1,2}}\** \()"
    r"(?P<value>[+-][0-9]{1,2})\b(?!\) \w+ [0-9]+\** \()"
)
# The dice of `Dmg 2-8` or `Att 2 × claw (1d3+1)`; but not of `1d4 + 1 point of Strength`.
_DAMAGE = pattern(
    rf"(?<!\w)(?:{any_of('fields.damage_labels')}{IS}|{any_of('fields.attacks')}\b{IS}"
    rf"\[?[+0-9]{{0,2}} ?×? ?(?:[^\W\d]|[ -]){{1,30}}(?:{TIMES}[0-9] )?(?:\(|(?={DICE})))"
    rf"(?P<value>(?>{SPAN}|{DICE}(?: ?[+-] ?[0-9]{{1,3}})?))(?!\w| ?[+×-] ?[0-9]| {any_of('fields.points')})"
)


def first_attack(text: str) -> Attack | None:
    """As much of a `normalised` block's first attack as is plain: its bonus, its damage, or both."""
    if line := _LINE.search(text):
        with suppress(Refusal):
            weapon = read_weapon(line[0], option="")
            return None if weapon.damage.formula else Attack(weapon.bonus, weapon.damage)
        return None
    bonus = None
    if thac0 := _THAC0.search(text):
        bonus = SUM_OF_BOTH_ACS - int(thac0["value"])
    elif given := _BONUS.search(text):
        bonus = int(given["value"])
    found = _DAMAGE.search(text)
    damage = read_book_dice(found["value"]) if found else None
    return None if bonus is None and damage is None else Attack(bonus, damage)
