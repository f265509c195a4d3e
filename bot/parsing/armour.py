"""The descending armour class of the shooting rules: `6`, `КЗ 6`, `7[12]`, `aac 15`, `plate`."""

import re

from bot.parsing.text import folded
from bot.wording.vocabulary import any_of, pairs
from rules.refusal import Refusal
from rules.shooting.group import BEST_AC, WORST_AC, DescendingAC

ASCENDING_BASE = 19
UNARMOURED = 9

DESCENDING, ASCENDING = any_of("armour.descending"), any_of("armour.ascending")
WEARING, SHIELD = any_of("armour.wearing"), any_of("armour.shield")
_ARMOURS = pairs("armour.classes")
_AND = rf"(?: ?[+&] ?| {any_of('armour.with')} | )"
WORN = rf"(?:{'|'.join(spellings for spellings, _ in _ARMOURS)})(?:{_AND}{SHIELD})?"
FIGURE = r"(?:[+-] ?)?[0-9]{1,9}"
BRACKETED = r" ?\[ ?[0-9]{1,2} ?\]"
_AC = re.compile(
    rf"(?:(?:({ASCENDING})|{DESCENDING}|{WEARING}) ?[:=]? ?)?({FIGURE}(?:{BRACKETED})?|{WORN}|{SHIELD})"
)


def read_ac(text: str) -> DescendingAC:
    """A descending armour class, from a figure or the name of an armour."""
    found = _AC.fullmatch(folded(text))
    figure = found and re.match(FIGURE, found[2])
    if not found or (found[1] and not (figure and figure[0] == found[2])):
        raise Refusal("ac", text=text)
    if not figure:
        return _worn(found[2])
    ac = int(figure[0].replace(" ", ""))
    if found[1]:
        ac = ASCENDING_BASE - ac
    elif WORST_AC < ac <= ASCENDING_BASE - BEST_AC:
        raise Refusal("ac-ascending", text=text, typed=ac, descending=ASCENDING_BASE - ac)
    if not BEST_AC <= ac <= WORST_AC:
        raise Refusal("ac-limit", text=text, best=BEST_AC, worst=WORST_AC)
    return DescendingAC(ac)


def _worn(text: str) -> DescendingAC:
    ac = next((ac for spellings, ac in _ARMOURS if re.match(spellings, text)), UNARMOURED)
    return DescendingAC(ac - bool(re.search(SHIELD, text)))
