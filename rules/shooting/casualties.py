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


class Health(Struct, frozen=True, omit_defaults=True):
    """`hp` of `full`. Both are None for a fighter whose hit points nobody gave."""

    hp: int | None = None
    full: int | None = None
    down: bool = False

    @property
    def condition(self) -> Condition:
        return "down" if self.down else "standing" if self.hp == self.full else "hurt"

    def changed_by(self, points: int) -> "Health":
        """Healed, or with negative `points` hurt. At 0 they are down."""
        if self.hp is None or self.full is None:
            return Health(down=self.down and points <= 0)
        hp = max(0, min(self.full, self.hp + points))
        return Health(hp, self.full, down=not hp)

    def felled(self) -> "Health":
        """Down, whatever they had left."""
        return Health(self.hp and 0, self.full, down=True)

    def restored(self) -> "Health":
        """As they began."""
        return Health(self.full, self.full)


class Wound(Struct, frozen=True):
    """A change in one fighter's health, for better or worse."""

    fighter: Fighter
    before: Health
    after: Health


class Roster(Struct, frozen=True):
    """`health` has, for each member, the fighters who have hit points or are down, by their numbers."""

    group: Group
    health: tuple[dict[int, Health], ...]

    def health_of(self, fighter: Fighter) -> Health:
        return self.health[self.group.index(fighter.member)].get(fighter.number, Health())

    def fighters(self) -> Iterator[tuple[Fighter, Health]]:
        """Everyone, in order."""
        unknown = Health()
        for member, health in zip(self.group, self.health, strict=True):
            for number in range(1, member.count + 1):
                yield Fighter(member, number), health.get(number, unknown)

    @property
    def down(self) -> tuple[tuple[int, ...], ...]:
        """For each member, the numbers of those who are down."""
        return tuple(tuple(sorted(n for n, it in health.items() if it.down)) for health in self.health)

    def after(self, wounds: Iterable[Wound]) -> "Roster":
        """The roster once these have been dealt."""
        health = {member: dict(it) for member, it in zip(self.group, self.health, strict=True)}
        for wound in wounds:
            health[wound.fighter.member][wound.fighter.number] = wound.after
            if wound.after == Health():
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
    for was, member in successions(tuple(earlier), group, identity):
        if member is None:
            continue
        old, had = (was, earlier[was]) if was else (Member(), {})
        kept = {number: it for number, it in had.items() if number <= member.count}
        if member.hp is None:
            health.append({number: Health(down=True) for number, it in kept.items() if it.down})
            continue
        for number in range(1, member.count + 1):
            if member.own_hp:
                kept[number] = _refitted(kept.get(number, Health()), member.own_hp[number - 1])
            elif number not in kept or old.hp != member.hp or old.own_hp:
                kept[number] = _refitted(kept.get(number, Health()), max(1, member.hp.roll(dice).total))
        health.append(kept)
    return Roster(group, tuple(health))


def successions(before: Group, after: Group, identity: Callable[[Member], Hashable]) -> list[Succession]:
    """Each member `after` an edit, in order, with the one of the same `identity` before it; then those who left."""
    earlier, pairs = list(before), list[Succession]()
    for member in after:
        alike = [it for it in earlier if identity(it) == identity(member)]
        old = min(alike, key=lambda it: (it != member, it.ac != member.ac), default=None)
        if old:
            earlier.remove(old)
        pairs.append((old, member))
    return pairs + [(old, None) for old in earlier]


def _refitted(was: Health, full: int) -> Health:
    fresh = Health(full, full)
    return fresh.felled() if was.down else fresh.changed_by((was.hp or 0) - (was.full or 0))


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
    at = bisect_left(numbers, number)
    return at + 1 if numbers[at : at + 1] == [number] else 0


class Skirmish:
    """A roster under fire: it puts each shot to those who stand, and takes the damage off whoever is hit."""

    def __init__(self, roster: Roster) -> None:
        self._roster, self._wounds = roster, dict[Fighter, Wound]()
        self._left = standing(roster.group, roster.down)
        self._numbers = {
            member: sorted(set(range(1, member.count + 1)).difference(down))
            for member, down in zip(roster.group, roster.down, strict=True)
        }

    @property
    def wounds(self) -> tuple[Wound, ...]:
        """One for each fighter hurt so far."""
        return tuple(self._wounds.values())

    @property
    def over(self) -> bool:
        return beaten(self._roster.group, self._left)

    def stands(self, fighter: Fighter) -> bool:
        """For number 0, whether any of that member does."""
        if fighter.member not in self._numbers:  # the unnamed target, where only friends are listed
            return True
        numbers = self._numbers[fighter.member]
        return bool(_place(numbers, fighter.number) if fighter.number else numbers)

    def among_standing(self, shot: Shot) -> Shot:
        """A shot at the whole roster, as it is now. If its target is down, it is at their like, or else at anyone."""
        target = shot.target
        if target and target.member in self._left:
            numbers = self._numbers[target.member]
            place = _place(numbers, target.number)
            target = Fighter(self._left[target.member], place)
        elif target and target.member in self._numbers:
            target = None
        now = replace(shot, group=tuple(self._left.values()), target=target)
        # An `ac` that was for enemies without one must not pass to others when those are down.
        spent = any(it.ac is None for it in shot.targets) and all(it.ac is not None for it in now.targets)
        return replace(now, ac=None) if spent else now

    def take(self, shot: Shot, rule: Callable[[Shot], ShotResult]) -> ShotResult:
        """Resolve one shot by `rule`. The result names fighters by their own numbers."""
        if not self._left and self._roster.group:
            raise Refusal("nobody-stands")
        result = rule(self.among_standing(shot))
        target = result.target and self._numbered(result.target)
        check = result.check and replace(result.check, fighter=self._numbered(result.check.fighter))
        if check and check.verdict == "hit" and check.fighter.member in self._numbers:
            self._hurt(check.fighter, check.harm)
        return replace(result, target=target, check=check)

    def _numbered(self, fighter: Fighter) -> Fighter:
        for member, left in self._left.items():
            if left is fighter.member:
                return Fighter(member, self._numbers[member][fighter.number - 1])
        return fighter

    def _hurt(self, fighter: Fighter, harm: int) -> None:
        first = self._roster.health_of(fighter)
        before = self._wounds[fighter].after if fighter in self._wounds else first
        if (after := before.changed_by(-harm)) == before:
            return
        self._wounds[fighter] = Wound(fighter, first, after)
        if after.down:
            numbers = self._numbers[fighter.member]
            numbers.remove(fighter.number)
            self._left[fighter.member] = replace(fighter.member, count=len(numbers))
            if not numbers:
                del self._left[fighter.member]
