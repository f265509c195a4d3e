"""A bonus to hit, as a sheet has it: `+5`, `+5 adv`, `+6/+1`, `THAC0 17`, `17 [+2]`."""

import re

from bot.parsing.text import folded, read_whole
from bot.wording.vocabulary import any_of
from rules.systems import SUM_OF_BOTH_ACS, System

_SURELY_THAC0 = range(15, 21)  # no monster's bonus is so high
_MAYBE_THAC0 = range(10, 15)
# `thac0 17`, `17 [+2]` or both, and perhaps the `+1` of a strong arm.
_THAC0 = re.compile(
    r"(?:thac[0o]:? ?|\b(?=[0-9]{1,2} ?\[[+-]?[0-9]{1,2}\]))(?P<figure>[0-9]{1,2})(?: ?\[[+-]?[0-9]{1,2}\])?"
    r"(?: ?(?P<more>[+-][0-9]{1,2})(?![^ ,]))?"
)
_LATER_ATTACKS = re.compile(r"(?:/[+-][0-9]{1,3})+")
_ADVANTAGES = {
    advantage: re.compile(rf"(?<![^\W\d]){any_of(f'dice.{word}')}(?![^\W\d])")
    for advantage, word in ((1, "advantage"), (-1, "disadvantage"))
}


def attack_bonus(typed: int, system: System) -> int:
    """The bonus that a figure stands for. Where sheets give THAC0, one that is past any bonus is that."""
    return SUM_OF_BOTH_ACS - typed if system.has_thac0 and typed in _SURELY_THAC0 else typed


def may_be_thac0(bonus: int, system: System) -> bool:
    """Whether a figure that was taken for a bonus could as well be a THAC0."""
    return system.has_thac0 and bonus in _MAYBE_THAC0


def without_thac0(typed: str) -> str:
    """A folded text, with any THAC0 as the bonus that it comes to."""
    return _THAC0.sub(
        lambda found: f"{SUM_OF_BOTH_ACS - int(found['figure']) + int(found['more'] or 0):+}", typed
    )


def advantage_in(typed: str) -> tuple[str, int]:
    """A folded text without any word for advantage; and 1 for that, -1 for its opposite, or 0."""
    for advantage, word in _ADVANTAGES.items():
        if word.search(typed):
            return word.sub("", typed, count=1).strip(), advantage
    return typed, 0


def read_bonus(text: str, largest: int) -> tuple[int, int]:
    """Read the bonus of a form, which may be blank, and its advantage."""
    typed, advantage = advantage_in(folded(text))
    figure = _LATER_ATTACKS.sub("", without_thac0(typed))
    return read_whole(figure or "0", "bonus", -largest, largest), advantage
