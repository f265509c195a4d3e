"""An armour class in shooting: `6`, `КЗ 6`, `7[12]`, `aac 15`, `plate`. The rules keep it descending."""

import re

from bot.parsing.text import IS, folded, pattern
from bot.wording.vocabulary import any_of, pairs
from rules.refusal import Refusal
from rules.shooting.group import BEST_AC, WORST_AC, DescendingAC
from rules.systems import ARTICLES, SUM_OF_BOTH_ACS, System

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
_SURELY_DESCENDING = re.compile(any_of("armour.surely_descending"))  # `dac`
_AC = re.compile(
    rf"(?:(?:(?P<ascending>{ASCENDING})|{DESCENDING}|{WEARING}) ?[:=]? ?)?"  # perhaps `ac: `, `aac ` or `in `
    rf"(?:(?P<figure>{FIGURE})(?P<bracketed>{BRACKETED})?|(?P<worn>{WORN}|{SHIELD}))"  # `7 [12]` or `plate`
)
_THAC0 = pattern(rf"\b{any_of('fields.thac0')}{IS}-?[0-9]")
_LATER_GAME = pattern(rf"\b{any_of('fields.ascending')}{IS}[+-]?[0-9]")  # `touch 9`, `(2d8) Speed 30`
_EARLY_GAME = pattern(rf"(?<!\w){any_of('fields.descending')}{IS}[0-9]")  # `#AT 1`, `Morale 7`


def read_ac(text: str, system: System = ARTICLES, *, ascends: bool | None = None) -> DescendingAC:
    """Read a figure or the name of an armour. Unless told whether a bare figure `ascends`, the `system` decides."""
    typed = folded(text)
    found = _AC.fullmatch(typed)
    if not found or (found["ascending"] and (found["worn"] or found["bracketed"])):
        raise Refusal("ac", text=text)
    if found["worn"]:
        return _class_of(found["worn"], system)
    figure = int(found["figure"].replace(" ", ""))
    says_descending = found["bracketed"] or _SURELY_DESCENDING.match(typed)
    bare_ascends = system.shot_ac_ascends if ascends is None else ascends
    if found["ascending"] or (bare_ascends and not says_descending):
        return _from_ascending(figure, text)
    if found["bracketed"] and figure + int(found["bracketed"].strip(" []")) == SUM_OF_BOTH_ACS:
        return _from_ascending(SUM_OF_BOTH_ACS - figure, text)
    if WORST_AC < figure <= SUM_OF_BOTH_ACS - BEST_AC:  # it makes sense only as an ascending class
        raise Refusal("ac-ascending", text=text, typed=figure, descending=SUM_OF_BOTH_ACS - figure)
    if not BEST_AC <= figure <= WORST_AC:
        raise Refusal("ac-limit", text=text, best=BEST_AC, worst=WORST_AC)
    return DescendingAC(figure)


def ascends(figure: int, block: str) -> bool | None:
    """Whether a stat block's own marks make this figure an ascending AC. None if it has no such mark."""
    if not 0 <= figure <= WORST_AC or _THAC0.search(block):
        return figure > WORST_AC
    return True if _LATER_GAME.search(block) else False if _EARLY_GAME.search(block) else None


def _from_ascending(figure: int, text: str) -> DescendingAC:
    """It may be worse than any descending one, as an ooze's is."""
    best = SUM_OF_BOTH_ACS - BEST_AC
    if not 0 <= figure <= best:
        raise Refusal("aac-limit", text=text, best=best)
    return DescendingAC(SUM_OF_BOTH_ACS - figure)


def _class_of(worn: str, system: System) -> DescendingAC:
    """The armour class of an armour, a shield, or both. Refuses a system in which that depends on the wearer."""
    if not system.names_armour:
        raise Refusal("ac-by-name", text=worn)
    ac = next((ac for spellings, ac in _ARMOURS if re.match(spellings, worn)), ARTICLES.unarmoured)
    ac += system.unarmoured - ARTICLES.unarmoured
    return DescendingAC(ac - _SHIELD_BONUS if re.search(SHIELD, worn) else ac)
