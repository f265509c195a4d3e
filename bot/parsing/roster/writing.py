"""Groups as a card shows them, which read back the same."""

from collections.abc import Iterator, Sequence

from bot.parsing.roster.cutting import QUALIFIER
from bot.parsing.roster.entries import read_clauses
from bot.parsing.text import normalised
from bot.wording import Words
from bot.wording.armour import write_ac
from bot.wording.dice import write_dice
from bot.wording.text import signed
from rules.shooting.group import UNTOLD_HP, Fighter, Member, crowd, headcount
from rules.shooting.references import Part, Reference, members_among


def write_group(parts: Sequence[Part], say: Words) -> str:
    """Write a group as it would be typed."""
    heads = headcount(members_among(parts))
    if tuple(parts) == crowd(heads):
        return str(heads)
    return ", ".join(write_member(part, say, after_comma=index > 0) for index, part in enumerate(parts))


def write_member(part: Part, say: Words, *, after_comma: bool = False) -> str:
    """Write a member, or a reference to a roster, as it would be typed."""
    name = part.name if isinstance(part, Reference) else _count_and_name(part, say, after_comma=after_comma)
    ac = [] if part.ac is None else [write_ac(part.ac, say)]
    rest = _of_a_reference(part, say) if isinstance(part, Reference) else _of_a_member(part, say)
    return " ".join([name, *ac, *rest])


def write_fighter(fighter: Fighter, say: Words) -> str:
    """Write what to type for one fighter."""
    member = fighter.member
    name = member.name or (say("ally") if member.side == "ally" else "")
    return name if name and member.count == 1 else f"{name} {fighter.number}".strip()


def _of_a_reference(reference: Reference, say: Words) -> Iterator[str]:
    if reference.size:
        yield say("typed-size", size=str(reference.size))
    if reference.side:
        yield say("on-our-side" if reference.side == "ally" else "typed-enemy")


def _of_a_member(member: Member, say: Words) -> Iterator[str]:
    if member.hp is not None and member.hp != UNTOLD_HP and not member.own_hp:
        yield say("typed-hp", hp=write_dice(member.hp, say))
    if attack := member.attack:
        bonus = "" if attack.bonus is None else signed(attack.bonus)
        damage = write_dice(attack.damage, say) if attack.damage else ""
        yield say("typed-attack", attack=f"{bonus} {damage}".strip())
    if member.size != 1:
        yield say("typed-size", size=str(member.size))
    if member.name and member.side == "ally":
        yield say("on-our-side")
    if member.own_hp:  # last, lest its last figure be read as a count: `2 ally`
        yield say("typed-hp", hp=", ".join(map(str, member.own_hp)))


def _count_and_name(member: Member, say: Words, *, after_comma: bool) -> str:
    """Write `3 enemies`, `4 orcs`, `ogre` or `orc ×4`."""
    if not member.name:
        key = "roster-allies" if member.side == "ally" else "roster-enemies"
        return say(key, count=member.count, digits=str(member.count))
    if member.plural:
        return f"{member.count} {member.name}"
    name = normalised(member.name)
    if after_comma and ((QUALIFIER.fullmatch(name) and member.ac is not None) or read_clauses(f", {name}")):
        # A count in front keeps `giant` from being read as more of the entry before.
        return f"1 {member.name}" if member.count == 1 else f"{member.count}× {member.name}"
    return member.name if member.count == 1 else f"{member.name} ×{member.count}"
