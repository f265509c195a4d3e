"""The descending armour class of the shooting rules: `6`, `КЗ 6`, `7[12]`, `aac 15`, `plate`."""

import re

from bot.parsing.text import folded
from bot.wording.vocabulary import any_of, pairs
from rules.refusal import Refusal
from rules.shooting.group import BEST_AC, WORST_AC, DescendingAC

ASCENDING_BASE = 19  # what an ascending class and its descending one add up to
UNARMOURED = 9
_SHIELD_BONUS = 1

DESCENDING = any_of("armour.descending")  # `ac`
ASCENDING = any_of("armour.ascending")  # `aac`
WEARING = any_of("armour.wearing")  # the `in` of `in plate`
SHIELD = any_of("armour.shield")  # `shield`
FIGURE = r"(?:[+-] ?)?[0-9]{1,9}"  # `6`, `-2`
BRACKETED = r" ?\[ ?[0-9]{1,2} ?\]"  # the `[12]` of `7 [12]`

_ARMOURS = pairs("armour.classes")  # `chain mail`, with its class
_ANY_ARMOUR = "|".join(spellings for spellings, _ in _ARMOURS)
_AND = rf"(?: ?[+&] ?| {any_of('armour.with')} | )"  # `+`, ` and `, or only a space
WORN = rf"(?:{_ANY_ARMOUR})(?:{_AND}{SHIELD})?"  # `plate`, `chain and shield`
_AC = re.compile(
    rf"(?:(?:(?P<ascending>{ASCENDING})|{DESCENDING}|{WEARING}) ?[:=]? ?)?"  # perhaps `ac: `, `aac ` or `in `
    rf"(?:(?P<figure>{FIGURE})(?P<bracketed>{BRACKETED})?|(?P<worn>{WORN}|{SHIELD}))"  # `7 [12]` or `plate`
)


def read_ac(text: str) -> DescendingAC:
    """Read a descending armour class, from a figure or the name of an armour."""
    found = _AC.fullmatch(folded(text))
    if not found or (found["ascending"] and (found["worn"] or found["bracketed"])):
        raise Refusal("ac", text=text)
    if found["worn"]:
        return _class_of(found["worn"])
    ac = int(found["figure"].replace(" ", ""))
    if found["ascending"]:
        ac = ASCENDING_BASE - ac
    elif WORST_AC < ac <= ASCENDING_BASE - BEST_AC:  # it makes sense only as an ascending class
        raise Refusal("ac-ascending", text=text, typed=ac, descending=ASCENDING_BASE - ac)
    if not BEST_AC <= ac <= WORST_AC:
        raise Refusal("ac-limit", text=text, best=BEST_AC, worst=WORST_AC)
    return DescendingAC(ac)


def _class_of(worn: str) -> DescendingAC:
    """The armour class of an armour, a shield, or both."""
    ac = next((ac for spellings, ac in _ARMOURS if re.match(spellings, worn)), UNARMOURED)
    return DescendingAC(ac - _SHIELD_BONUS if re.search(SHIELD, worn) else ac)
