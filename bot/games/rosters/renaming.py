"""Who is still who when a roster is edited."""

from collections import Counter
from collections.abc import Callable, Hashable
from difflib import SequenceMatcher

from bot.wording.singular import singular
from rules.names import name_key
from rules.shooting.group import Group, Member
from rules.shooting.mustering import Succession, successions

_LEAST_LIKENESS = 0.75  # one letter in four


def identities(before: Group, after: Group) -> Callable[[Member], Hashable]:
    """What a member is known by on both sides of an edit: its name, or its old one if it is plainly renamed."""
    pairs = successions(before, after, _name)
    left = [old for old, new in pairs if old and not new]
    came = [new for old, new in pairs if new and not old]
    likely = [(old, new) for old in left for new in came if _looks_renamed(old, new)]
    # A renaming is plain only if neither member has another likely partner.
    olds = Counter(old for old, _ in likely)
    news = Counter(new for _, new in likely)
    formerly = {new: old for old, new in likely if olds[old] == 1 and news[new] == 1}
    return lambda member: _name(formerly.get(member, member))


def altered(before: Group, after: Group) -> tuple[Succession, ...]:
    """The members who came, left or changed."""
    return tuple(
        (old, new) for old, new in successions(before, after, identities(before, after)) if old != new
    )


def _name(member: Member) -> str:
    """A member's name for comparing, or else its side. It is singular, so that `ogre` is the first of `2 ogres`."""
    return name_key(singular(member.name, member.count) if member.plural else member.name) or member.side


def _looks_renamed(old: Member, new: Member) -> bool:
    """Whether they have the same count, side and hit points, and names that differ by added words or by a slip."""
    if (old.count, old.side, old.hp, old.own_hp) != (new.count, new.side, new.hp, new.own_hp):
        return False
    old_name = _name(old)
    new_name = _name(new)
    old_words = set(old_name.split())
    new_words = set(new_name.split())
    if old_words <= new_words or new_words <= old_words:
        return True
    single_words = len(old_words) == len(new_words) == 1
    as_long = abs(len(old_name) - len(new_name)) <= 1  # a hobgoblin is no goblin
    # A name as it was typed may be long enough to tell a slip by, where its singular is not: `orks` and `ork`.
    likeness = max(_likeness(old_name, new_name), _likeness(name_key(old.name), name_key(new.name)))
    return single_words and as_long and likeness >= _LEAST_LIKENESS


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one, other).ratio()
