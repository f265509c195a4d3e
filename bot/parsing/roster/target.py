"""The fighter whom a name picks out of a group."""

import re

from bot.parsing.roster.nouns import same_noun
from bot.parsing.text import LONGEST_NAME, folded
from rules.refusal import Refusal
from rules.shooting.group import Fighter, Group, Member, enemies, with_target


def read_target(text: str, group: Group) -> Fighter:
    """One of the enemies, by name and perhaps by number: `orc`, `orc 2`, or just `2` among the nameless."""
    everyone, typed = with_target(group), folded(text)
    foes = enemies(everyone)
    numbered = re.fullmatch(r"(.*?) ?[#№]? ?([0-9]{1,9})", typed)
    readings = [(typed, None), *([(numbered[1], int(numbered[2]))] if numbered else [])]
    for name, nth in readings:
        called = _called(name, everyone)
        match enemies(called):
            case [member]:
                if nth is not None and not 1 <= nth <= member.count:
                    raise Refusal("target-number", text=text, count=member.count)
                return Fighter(member, nth or int(member.count == 1))
            case [] if called:
                raise Refusal("target-ally", text=text)
    names = ", ".join(member.name for member in foes if member.name)
    raise (
        Refusal("target-unknown", text=text, names=names) if names else Refusal("target-nameless", text=text)
    )


def _called(name: str, members: Group) -> tuple[Member, ...]:
    """Those of that exact name; failing that, "wolf" for "4 wolves", or a name in another case."""
    exact = tuple(member for member in members if folded(member.name) == name)
    if exact or not 0 < len(name) <= 2 * LONGEST_NAME:
        return exact
    return tuple(member for member in members if same_noun(name, member.name, plural=member.count > 1))
