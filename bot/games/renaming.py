"""Who is still who when a roster is edited."""

from collections.abc import Callable, Hashable
from difflib import SequenceMatcher

from bot.wording.singular import singular
from rules.fire import name_key
from rules.shooting.casualties import Succession, successions
from rules.shooting.group import Group, Member

_NEAR = 0.8


def identities(before: Group, after: Group) -> Callable[[Member], Hashable]:
    """What a member is known by on both sides of an edit: its name, or its old one if it is plainly renamed."""
    pairs = successions(before, after, _name)
    left, came = (
        [old for old, new in pairs if old and not new],
        [new for old, new in pairs if new and not old],
    )
    likely = [(old, new) for old in left for new in came if _renamed(old, new)]
    was = {new: old for old, new in likely if sum(old == one or new == other for one, other in likely) == 1}
    return lambda member: _name(was.get(member, member))


def altered(before: Group, after: Group) -> tuple[Succession, ...]:
    """The members who came, left or changed."""
    return tuple(
        (old, new) for old, new in successions(before, after, identities(before, after)) if old != new
    )


def _name(member: Member) -> str:
    """So that `ogre` is the first of `2 ogres`."""
    return name_key(singular(member.name, member.count) if member.plural else member.name) or member.side


def _renamed(old: Member, new: Member) -> bool:
    """The same count, side and hit points, under a name with words added or dropped, or with a slip mended."""
    if (old.count, old.side, old.hp, old.own_hp) != (new.count, new.side, new.hp, new.own_hp):
        return False
    one, other = _name(old), _name(new)
    ones, others = set(one.split()), set(other.split())
    alike = len(ones) == len(others) == 1 and abs(len(one) - len(other)) <= 1  # a hobgoblin is no goblin
    respelt = alike and SequenceMatcher(None, one, other).ratio() >= _NEAR
    return ones <= others or others <= ones or respelt
