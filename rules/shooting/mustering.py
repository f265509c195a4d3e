"""Rolling a roster's hit points, and who keeps which wounds and which number when it is edited."""

from collections.abc import Callable, Hashable, Iterator

from msgspec import Struct

from rules.dice import Dice, throws_in
from rules.shooting.casualties import FighterHealth, Roster, Wound
from rules.shooting.group import Fighter, Group, Member

MOST_WITH_HP = 1000
MOST_HIT_DICE = 20_000

# A member before an edit and after it. One who came has no before, and one who left no after.
Succession = tuple[Member | None, Member | None]
Identity = Callable[[Member], Hashable]
_Healths = dict[int, FighterHealth]


class Thinning(Struct, frozen=True):
    """An edit that made a `member` fewer: the numbers of those who `left`, and the `new_numbers` of any who moved."""

    member: Member
    left: tuple[int, ...]
    new_numbers: dict[int, int]


def can_muster(group: Group) -> bool:
    """Whether few enough have hit points, and those take few enough dice, for a roster to keep them."""
    fighters = sum(member.count for member in group if member.hp)
    throws = sum(member.count * throws_in(member.hp) for member in group if member.hp)
    return fighters <= MOST_WITH_HP and throws <= MOST_HIT_DICE


def muster(
    group: Group, dice: Dice, before: Roster | None = None, identity: Identity = lambda member: member.name
) -> Roster:
    """Roll each fighter's hit points, at least 1. Whoever was in the roster `before` keeps their wounds.

    A member stays if it has the same `identity`. It is rolled for again only if its `hp` has changed.
    """
    earlier = dict(zip(before.group, before.health, strict=True)) if before else {}
    health = []
    for old, member in successions(tuple(earlier), group, identity):
        if member is None:
            continue
        had = _carried_over(old, member, earlier[old]) if old else {}
        same_dice = old is not None and old.hp == member.hp and not old.own_hp
        health.append(_muster_member(member, dice, had=had, same_dice=same_dice))
    return Roster(group, tuple(health))


def successions(before: Group, after: Group, identity: Identity) -> list[Succession]:
    """Each member `after` an edit, in order, with the one of the same `identity` before it; then those who left."""
    earlier = list(before)
    pairs: list[Succession] = []
    for member in after:
        alike = [other for other in earlier if identity(other) == identity(member)]
        # Of several, one that is unchanged is the best match, and then one with the same armour.
        old = max(alike, key=lambda other: (other == member, other.ac == member.ac), default=None)
        if old:
            earlier.remove(old)
        pairs.append((old, member))
    return pairs + [(old, None) for old in earlier]


def thinnings(before: Roster, after: Roster, identity: Identity) -> Iterator[Thinning]:
    """Who left each member that an edit made fewer, and who has a new number."""
    for old, new, had in _staying(before, after, identity):
        if new.count < old.count:
            stayers = _stayers(old, new, had)
            left = set(range(1, old.count + 1)).difference(stayers)
            moved = {number: place for place, number in enumerate(stayers, 1) if number != place}
            yield Thinning(old, tuple(sorted(left)), moved)


def felled_by_edit(before: Roster, after: Roster, identity: Identity) -> Iterator[Wound]:
    """Those who dropped because an edit left them no more hit points than they had lost."""
    for old, new, had in _staying(before, after, identity):
        for number, health in _carried_over(old, new, had).items():
            fighter = Fighter(new, number)
            now = after.health_of(fighter)
            if now.down and not health.down:
                yield Wound(fighter, before=health, after=now)


def _staying(before: Roster, after: Roster, identity: Identity) -> Iterator[tuple[Member, Member, _Healths]]:
    """Each member who is on both sides of an edit: as it was, as it is, and the health that it had."""
    for old, new in successions(before.group, after.group, identity):
        if old and new:
            yield old, new, before.health[before.group.index(old)]


def _carried_over(old: Member, new: Member, had: _Healths) -> _Healths:
    """The health that those who stay `had`, under their new numbers."""
    stayers = _stayers(old, new, had)
    return {place: had[number] for place, number in enumerate(stayers, 1) if number in had}


def _stayers(old: Member, new: Member, had: _Healths) -> list[int]:
    """The old numbers of those who stay, in the order of their new ones.

    The fallen leave first, and then the last. Whoever is numbered past the new count takes a number that fell free.
    """
    numbers = range(1, old.count + 1)
    if new.count >= old.count:
        return list(numbers)
    fallen_last = sorted(numbers, key=lambda number: number in had and had[number].down)
    if listed := _with_listed_hp(old, new, fallen_last):
        return listed
    staying = set(fallen_last[: new.count])
    movers = iter(sorted(number for number in staying if number > new.count))
    return [number if number in staying else next(movers) for number in range(1, new.count + 1)]


def _with_listed_hp(old: Member, new: Member, candidates: list[int]) -> list[int]:
    """Those whose own hit points are still listed, as when `hp 7, 5, 4` becomes `hp 7, 4`; none if any is new."""
    unmatched = list(candidates) if old.own_hp else []
    matched = []
    for hp in new.own_hp:
        number = next((number for number in unmatched if old.own_hp[number - 1] == hp), None)
        if number is None:
            return []
        unmatched.remove(number)
        matched.append(number)
    return matched


def _muster_member(member: Member, dice: Dice, *, had: _Healths, same_dice: bool) -> _Healths:
    """The health of a member's fighters, who keep the wounds that they `had`, and with `same_dice` their rolls."""
    if member.hp is None:
        return {number: FighterHealth(down=True) for number, health in had.items() if health.down}
    kept = dict(had)
    for number in range(1, member.count + 1):
        if member.own_hp:
            full = member.own_hp[number - 1]
        elif same_dice and number in kept:
            continue
        else:
            full = max(1, member.hp.roll(dice).total)
        kept[number] = _with_full_hp(kept.get(number, FighterHealth()), full)
    return kept


def _with_full_hp(health: FighterHealth, full: int) -> FighterHealth:
    """The same wounds, on a fighter whose `full` hit points have changed."""
    fresh = FighterHealth(full, full)
    lost = (health.full or 0) - (health.hp or 0)
    return fresh.felled() if health.down else fresh.changed_by(-lost)
