"""The descending armour class of the shooting rules: `6`, `КЗ 6`, `7[12]`, `aac 15`, `plate`."""

import re

from bot.parsing.text import folded
from rules.refusal import Refusal
from rules.shooting.group import BEST_AC, WORST_AC, DescendingAC

ASCENDING_BASE = 19
UNARMOURED = 9

_ARMOURS = {
    r"none|no armou?r|unarmou?red|нет|без доспех(?:а|ов)": UNARMOURED,
    r"leather|кож[аие]|кожан(?:ый|ка)(?: доспех)?": 7,
    r"chain(?: ?mail)?|mail|кольчуг[аие]": 5,
    r"plate(?: ?mail)?|лат(?:ы|ах)": 3,
}
_SHIELD = r"(?:shield|щит(?:ом)?)"
_AND = r"(?: ?[+&] ?| (?:and|with|и|со) | )"
_ARMOUR = "|".join(_ARMOURS)
_NUMBER = r"[+-]? ?[0-9]{1,9}"
_DESCENDING, _ASCENDING = r"(?:ac|кз|кд|ас)", r"(?:aac|вкз)"
_VALUE = rf"{_NUMBER}(?: ?\[ ?[0-9]{{1,2}} ?\])?|(?:{_ARMOUR})(?:{_AND}{_SHIELD})?|{_SHIELD}"

# An armour class at the end of a roster's entry, where a bare number or a bare "shield" would be ambiguous.
IN_A_ROSTER = (
    rf"(?:{_ASCENDING}|{_DESCENDING}) ?[:=]? ?(?:{_VALUE})"
    rf"|(?:(?:in|в) )?(?:{_ARMOUR})(?:{_AND}{_SHIELD})?"
    rf"|{_NUMBER} ?\[ ?[0-9]{{1,2}} ?\]"
)


def read_ac(text: str) -> DescendingAC:
    """A descending armour class, from a figure or the name of an armour."""
    found = re.fullmatch(rf"(?:(?:({_ASCENDING})|{_DESCENDING}|in|в) ?[:=]? ?)?({_VALUE})", folded(text))
    figure = found and re.match(_NUMBER, found[2])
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
    ac = next((ac for spellings, ac in _ARMOURS.items() if re.match(spellings, text)), UNARMOURED)
    return DescendingAC(ac - bool(re.search(_SHIELD, text)))
