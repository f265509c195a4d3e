"""The fighter whom a name picks out of a group."""

import re

from bot.parsing.roster.nouns import same_noun
from bot.parsing.text import folded, tidy
from rules.names import LONGEST_NAME, spelling_key
from rules.refusal import Refusal
from rules.shooting.group import Fighter, Group, Member, enemies, with_target

# `orc 2`, `orc #2`, `2`
_NUMBERED = re.compile(r"(?P<name>.*?) ?[#№]? ?(?P<number>[0-9]{1,9})")
# Longer than any name can grow by taking endings.
_LONGEST_INFLECTED_NAME = 2 * LONGEST_NAME


def read_target(text: str, group: Group) -> Fighter:
    """Find one of the enemies, by name and perhaps by number: `orc`, `orc 2`, or just `2` among the nameless."""
    everyone = with_target(group)
    for name, number in _readings(tidy(text)):
        called = _called(name, everyone)
        match enemies(called):
            case [member]:
                return _fighter(member, number, text)
            case [] if called:
                raise Refusal("target-ally", text=text)
    if names := tuple(member.name for member in enemies(everyone) if member.name):
        raise Refusal("target-unknown", text=text, names=names)
    raise Refusal("target-nameless", text=text)


def _readings(typed: str) -> list[tuple[str, int | None]]:
    """The text as a whole name and then, if it ends in a figure, as a name and a number."""
    readings: list[tuple[str, int | None]] = [(typed, None)]
    if numbered := _NUMBERED.fullmatch(typed):
        readings.append((numbered["name"], int(numbered["number"])))
    return readings


def _called(name: str, members: Group) -> Group:
    """Find the members of that very name; failing that, "wolf" for "4 wolves", or a name in another case."""
    typed = folded(name)
    namesakes = tuple(member for member in members if folded(member.name) == typed)
    if namesakes:
        # A roster from an earlier version may hold both `O'Dell` and `O’Dell`.
        spelt_so = tuple(member for member in namesakes if spelling_key(member.name) == spelling_key(name))
        return spelt_so or namesakes
    if not 0 < len(typed) <= _LONGEST_INFLECTED_NAME:
        return ()
    return tuple(member for member in members if same_noun(typed, member.name, plural=member.count > 1))


def _fighter(member: Member, number: int | None, text: str) -> Fighter:
    """The member's fighter of that number. Without one, it is the only fighter, or any of several."""
    if number is None:
        return Fighter(member, number=1 if member.count == 1 else 0)
    if not 1 <= number <= member.count:
        raise Refusal("target-number", text=text, count=member.count)
    return Fighter(member, number)
