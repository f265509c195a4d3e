"""A roster that takes casualties. The rule for one shot sees only those who stand, and knows nothing of this."""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.dice import Dice
from rules.refusal import Refusal
from rules.shooting.group import Fighter, Group, Member, enemies
from rules.shooting.shot import Shot, ShotResult

Condition = Literal["standing", "hurt", "down"]
# A member before an edit and after it. One who came has no before, and one who left no after.
Succession = tuple[Member | None, Member | None]


class FighterHealth(Struct, frozen=True, omit_defaults=True):
    """One fighter's hit points: `hp` of `full`. Both are None if nobody gave any."""

    hp: int | None = None
    full: int | None = None
    down: bool = False

    @property
    def condition(self) -> Condition:
        if self.down:
            return "down"
        return "standing" if self.hp == self.full else "hurt"

    def changed_by(self, points: int) -> "FighterHealth":
        """Healed, or with negative `points` hurt. At 0 they are down."""
        if self.hp is None or self.full is None:
            return FighterHealth(down=self.down and points <= 0)
        hp = max(0, min(self.full, self.hp + points))
        return FighterHealth(hp, self.full, down=hp == 0)

    def felled(self) -> "FighterHealth":
        """Down, whatever they had left."""
        return FighterHealth(None if self.hp is None else 0, self.full, down=True)

    def restored(self) -> "FighterHealth":
        """As they began."""
        return FighterHealth(self.full, self.full)


class Wound(Struct, frozen=True):
    """A change in one fighter's health, for better or worse."""

    fighter: Fighter
    before: FighterHealth
    after: FighterHealth


class Roster(Struct, frozen=True):
    """A group, and how its fighters are faring.

    `health` has, for each member, the fighters who have hit points or are down, by their numbers.
    """

    group: Group
    health: tuple[dict[int, FighterHealth], ...]

    def health_of(self, fighter: Fighter) -> FighterHealth:
        return self.health[self.group.index(fighter.member)].get(fighter.number, FighterHealth())

    def fighters(self) -> Iterator[tuple[Fighter, FighterHealth]]:
        """Everyone, in order."""
        unknown = FighterHealth()
        for member, health in zip(self.group, self.health, strict=True):
            for number in range(1, member.count + 1):
                yield Fighter(member, number), health.get(number, unknown)

    @property
    def down(self) -> tuple[tuple[int, ...], ...]:
        """For each member, the numbers of those who are down."""
        return tuple(
            tuple(sorted(number for number, health in by_number.items() if health.down))
            for by_number in self.health
        )

    def after(self, wounds: Iterable[Wound]) -> "Roster":
        """The roster once these have been dealt."""
        health = {member: dict(by_number) for member, by_number in zip(self.group, self.health, strict=True)}
        for wound in wounds:
            health[wound.fighter.member][wound.fighter.number] = wound.after
            if wound.after == FighterHealth():
                del health[wound.fighter.member][wound.fighter.number]
        return Roster(self.group, tuple(health.values()))


def muster(
    group: Group,
    dice: Dice,
    before: Roster | None = None,
    identity: Callable[[Member], Hashable] = lambda member: member.name,
) -> Roster:
    """Roll each fighter's hit points, at least 1. Whoever was in the roster `before` keeps their number and wounds.

    A member stays if it has the same `identity`. It is rolled for again only if its `hp` has changed.
    """
    earlier = dict(zip(before.group, before.health, strict=True)) if before else {}
    health = []
    for old, member in successions(tuple(earlier), group, identity):
        if member is None:
            continue
        had = earlier[old] if old else {}
        same_dice = old is not None and old.hp == member.hp and not old.own_hp
        health.append(_muster_member(member, dice, had=had, same_dice=same_dice))
    return Roster(group, tuple(health))


def _muster_member(
    member: Member, dice: Dice, *, had: dict[int, FighterHealth], same_dice: bool
) -> dict[int, FighterHealth]:
    """The health of a member's fighters, who keep the wounds that they `had`, and with `same_dice` their rolls."""
    kept = {number: health for number, health in had.items() if number <= member.count}
    if member.hp is None:
        return {number: FighterHealth(down=True) for number, health in kept.items() if health.down}
    for number in range(1, member.count + 1):
        if member.own_hp:
            full = member.own_hp[number - 1]
        elif same_dice and number in kept:
            continue
        else:
            full = max(1, member.hp.roll(dice).total)
        kept[number] = _with_full_hp(kept.get(number, FighterHealth()), full)
    return kept


def successions(before: Group, after: Group, identity: Callable[[Member], Hashable]) -> list[Succession]:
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


def _with_full_hp(health: FighterHealth, full: int) -> FighterHealth:
    """The same wounds, on a fighter whose `full` hit points have changed."""
    fresh = FighterHealth(full, full)
    lost = (health.full or 0) - (health.hp or 0)
    return fresh.felled() if health.down else fresh.changed_by(-lost)


def standing(group: Group, down: Iterable[tuple[int, ...]]) -> dict[Member, Member]:
    """Each member who has anyone standing, and what is left of it."""
    return {
        member: replace(
            member,
            count=member.count - len(fallen),
            own_hp=tuple(hp for number, hp in enumerate(member.own_hp, 1) if number not in fallen),
        )
        for member, fallen in zip(group, down, strict=True)
        if len(fallen) < member.count
    }


def beaten(group: Group, left: Iterable[Member]) -> bool:
    """Whether the group had enemies, and none of them is among those `left`."""
    return bool(enemies(group)) and not enemies(tuple(left))


def _place(numbers: list[int], number: int) -> int:
    """Where a number is among sorted ones, from 1; or 0."""
    index = bisect_left(numbers, number)
    found = index < len(numbers) and numbers[index] == number
    return index + 1 if found else 0


class Skirmish:
    """A roster under fire: it puts each shot to those who stand, and takes the damage off whoever is hit."""

    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self._wounds: dict[Fighter, Wound] = {}
        self._left = standing(roster.group, roster.down)
        self._standing_numbers = {
            member: sorted(set(range(1, member.count + 1)).difference(down))
            for member, down in zip(roster.group, roster.down, strict=True)
        }

    @property
    def wounds(self) -> tuple[Wound, ...]:
        """One for each fighter hurt so far."""
        return tuple(self._wounds.values())

    @property
    def over(self) -> bool:
        """Whether every enemy is down."""
        return beaten(self._roster.group, self._left)

    def stands(self, fighter: Fighter) -> bool:
        """Whether a fighter still stands; for number 0, whether any of that member does."""
        if fighter.member not in self._standing_numbers:  # the unnamed target, where only friends are listed
            return True
        numbers = self._standing_numbers[fighter.member]
        return bool(_place(numbers, fighter.number) if fighter.number else numbers)

    def among_standing(self, shot: Shot) -> Shot:
        """A shot at the whole roster, as it is now. If its target is down, it is at their like, or else at anyone."""
        target = shot.target
        if target and target.member in self._left:
            numbers = self._standing_numbers[target.member]
            place = _place(numbers, target.number)
            target = Fighter(self._left[target.member], place)
        elif target and target.member in self._standing_numbers:
            target = None
        now = replace(shot, group=tuple(self._left.values()), target=target)
        # An `ac` that was for enemies without one must not pass to others when those are down.
        was_needed = any(member.ac is None for member in shot.targets)
        is_needed = any(member.ac is None for member in now.targets)
        return replace(now, ac=None) if was_needed and not is_needed else now

    def take(self, shot: Shot, rule: Callable[[Shot], ShotResult]) -> ShotResult:
        """Resolve one shot by `rule`. The result names fighters by their own numbers."""
        if not self._left and self._roster.group:
            raise Refusal("nobody-stands")
        result = rule(self.among_standing(shot))
        target = result.target and self._numbered(result.target)
        check = result.check and replace(result.check, fighter=self._numbered(result.check.fighter))
        if check and check.verdict == "hit" and check.fighter.member in self._standing_numbers:
            self._hurt(check.fighter, check.harm)
        return replace(result, target=target, check=check)

    def _numbered(self, fighter: Fighter) -> Fighter:
        """One of those who stand, under their own number in the roster."""
        for member, left in self._left.items():
            if left is fighter.member:
                return Fighter(member, self._standing_numbers[member][fighter.number - 1])
        return fighter

    def _hurt(self, fighter: Fighter, harm: int) -> None:
        """Take damage off a fighter. One who drops is left out of later shots."""
        first = self._roster.health_of(fighter)
        before = self._wounds[fighter].after if fighter in self._wounds else first
        if (after := before.changed_by(-harm)) == before:
            return
        self._wounds[fighter] = Wound(fighter, first, after)
        if after.down:
            numbers = self._standing_numbers[fighter.member]
            numbers.remove(fighter.number)
            self._left[fighter.member] = replace(fighter.member, count=len(numbers))
            if not numbers:
                del self._left[fighter.member]
