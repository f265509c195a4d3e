"""The fighter, or the side, that a name picks out of a group."""

import re

from msgspec.structs import replace

from bot.parsing.roster.entries import ALLY, ENEMY
from bot.parsing.roster.nouns import same_noun
from bot.parsing.text import folded, pattern, tidy
from bot.wording import LANGUAGES, words
from rules.names import LONGEST_NAME, spelling_key
from rules.refusal import Refusal
from rules.shooting.group import Fighter, Group, Member, Side, enemies, with_target

_NUMBERED = re.compile(r"(?P<name>.*?) ?[#№]? ?(?P<number>[0-9]{1,9})")  # `orc 2`, `orc #2`, `2`
_SIDES: dict[Side, re.Pattern[str]] = {"ally": pattern(ALLY), "enemy": pattern(ENEMY)}
_LONGEST_INFLECTED_NAME = 2 * LONGEST_NAME  # longer than any name can grow by taking endings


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


def find_fighter(text: str, group: Group) -> Fighter | None:
    """Find a fighter of either side, named as a target would be. A nameless ally is `ally` in any language."""
    has_nameless_allies = any(member.side == "ally" and not member.name for member in group)
    for language in LANGUAGES if has_nameless_allies else LANGUAGES[:1]:
        as_targets = {_as_target(member, words(language)("ally")): member for member in group}
        try:
            found = read_target(text, tuple(as_targets))
        except Refusal as refusal:
            if refusal.reason == "target-number":
                raise
            continue
        if found.member in as_targets:
            return Fighter(as_targets[found.member], found.number)
    return None


def read_side(text: str) -> Side | None:
    """The side that a word such as `enemies` stands for, in any language."""
    return next((side for side, word in _SIDES.items() if word.fullmatch(folded(text))), None)


def _as_target(member: Member, word_for_ally: str) -> Member:
    """The member as an enemy, since `read_target` finds only those."""
    if member.side == "ally" and not member.name:
        return replace(member, side="enemy", name=word_for_ally)
    return replace(member, side="enemy")


def _readings(typed: str) -> list[tuple[str, int | None]]:
    """The text as a whole name and then, if it ends in a figure, as a name and a number."""
    numbered = _NUMBERED.fullmatch(typed)
    return [(typed, None), *([(numbered["name"], int(numbered["number"]))] if numbered else [])]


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
