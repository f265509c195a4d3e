"""Groups as a card shows them, which read back the same."""

from collections.abc import Sequence

from bot.parsing.roster.clauses import normalised, read_clauses
from bot.parsing.roster.group import QUALIFIER
from bot.wording import Words
from bot.wording.armour import write_ac
from bot.wording.dice import write_dice
from rules.shooting.group import UNTOLD_HP, Fighter, Member, crowd
from rules.shooting.references import Part, Reference


def write_group(parts: Sequence[Part], say: Words) -> str:
    """Write a group as it would be typed."""
    heads = sum(part.count for part in parts if isinstance(part, Member))
    if tuple(parts) == crowd(heads):
        return str(heads)
    return ", ".join(_entry(part, say, after_comma=index > 0) for index, part in enumerate(parts))


def write_member(part: Part, say: Words) -> str:
    """Write a member, or a reference to a roster, as it would be typed."""
    return _entry(part, say, after_comma=False)


def write_fighter(fighter: Fighter, say: Words) -> str:
    """Write what to type for one fighter."""
    member = fighter.member
    name = member.name or (say("ally") if member.side == "ally" else "")
    return name if name and member.count == 1 else f"{name} {fighter.number}".strip()


def _entry(part: Part, say: Words, *, after_comma: bool) -> str:
    if isinstance(part, Reference):
        return _reference(part, say)
    return _member(part, say, after_comma=after_comma)


def _reference(reference: Reference, say: Words) -> str:
    parts = [reference.name]
    if reference.ac is not None:
        parts.append(write_ac(reference.ac, say))
    if reference.size:
        parts.append(say("typed-size", size=str(reference.size)))
    if reference.side:
        parts.append(say("on-our-side" if reference.side == "ally" else "typed-enemy"))
    return " ".join(parts)


def _member(member: Member, say: Words, *, after_comma: bool) -> str:
    parts = [_count_and_name(member, say, after_comma=after_comma)]
    if member.ac is not None:
        parts.append(write_ac(member.ac, say))
    if member.hp is not None and member.hp != UNTOLD_HP and not member.own_hp:
        parts.append(say("typed-hp", hp=write_dice(member.hp, say)))
    if member.size != 1:
        parts.append(say("typed-size", size=str(member.size)))
    if member.name and member.side == "ally":
        parts.append(say("on-our-side"))
    if member.own_hp:  # last, lest its last figure be read as a count: `2 ally`
        parts.append(say("typed-hp", hp=", ".join(map(str, member.own_hp))))
    return " ".join(parts)


def _count_and_name(member: Member, say: Words, *, after_comma: bool) -> str:
    """Write `3 enemies`, `4 orcs`, `ogre` or `orc ×4`."""
    if not member.name:
        key = "roster-allies" if member.side == "ally" else "roster-enemies"
        return say(key, count=member.count, digits=str(member.count))
    if member.plural:
        return f"{member.count} {member.name}"
    name = normalised(member.name)
    if after_comma and (QUALIFIER.fullmatch(name) or read_clauses(name, begun=True)):
        # A count in front keeps `giant` from being read as more of the entry before.
        return f"1 {member.name}" if member.count == 1 else f"{member.count}× {member.name}"
    return member.name if member.count == 1 else f"{member.name} ×{member.count}"
