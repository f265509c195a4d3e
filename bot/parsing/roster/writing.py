"""Groups as a card shows them, which read back the same."""

from bot.parsing.roster.clauses import plain, read_clauses
from bot.parsing.roster.group import QUALIFIER
from bot.wording import Words
from bot.wording.dice import write_dice
from bot.wording.text import number
from rules.shooting.group import Group, Member, crowd


def write_group(group: Group, say: Words) -> str:
    """The group as it would be typed."""
    heads = sum(member.count for member in group)
    if group == crowd(heads):
        return str(heads)
    return ", ".join(_write(member, say, follows=index > 0) for index, member in enumerate(group))


def write_member(member: Member, say: Words) -> str:
    """A member as it would be typed."""
    return _write(member, say, follows=False)


def _write(member: Member, say: Words, *, follows: bool) -> str:
    ally, name = member.side == "ally", plain(member.name)
    if not name:
        parts = [
            say("roster-allies" if ally else "roster-enemies", count=member.count, digits=str(member.count))
        ]
    elif member.plural:
        parts = [f"{member.count} {member.name}"]
    elif follows and (QUALIFIER.fullmatch(name) or read_clauses(name, begun=True)):
        # A count in front keeps it from being read as more of the entry before.
        parts = [f"{member.count}{'×' if member.count > 1 else ''} {member.name}"]
    else:
        parts = [member.name if member.count == 1 else f"{member.name} ×{member.count}"]
    if member.ac is not None:
        parts.append(say("ac", ac=number(member.ac)))
    if member.hp is not None and not member.own_hp:
        parts.append(say("typed-hp", hp=write_dice(member.hp, say)))
    if member.size != 1:
        parts.append(say("typed-size", size=str(member.size)))
    if name and ally:
        parts.append(say("on-our-side"))
    if member.own_hp:  # last, lest its last figure be read as a count: `2 ally`
        parts.append(say("typed-hp", hp=", ".join(map(str, member.own_hp))))
    return " ".join(parts)
