"""A roster that takes casualties. The rule for one shot sees only those who stand, and knows nothing of this."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.refusal import Refusal
from rules.shooting.group import SHOOTER, Fighter, Group, Member, enemies
from rules.shooting.shot import Shot, ShotResult

Condition = Literal["standing", "hurt", "down"]


class FighterHealth(Struct, frozen=True, omit_defaults=True):
    """One fighter's hit points: `hp` of `full`. Both are None if nobody gave any, or they are `untold`."""

    hp: int | None = None
    full: int | None = None
    down: bool = False
    hurt: bool = False  # set only in place of figures that are untold

    @property
    def condition(self) -> Condition:
        if self.down:
            return "down"
        return "hurt" if self.hurt or self.hp != self.full else "standing"

    def untold(self) -> "FighterHealth":
        """The same condition, without the figures."""
        return FighterHealth(down=self.down, hurt=self.condition == "hurt")

    def changed_by(self, points: int) -> "FighterHealth":
        """Healed, or with negative `points` hurt. At 0 they are down."""
        if self.hp is None or self.full is None:
            return FighterHealth(down=self.down and points <= 0, hurt=self.hurt)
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

    def reversed(self) -> "Wound":
        """The change that takes this one back."""
        return Wound(self.fighter, before=self.after, after=self.before)

    def untold(self) -> "Wound":
        """The same change of condition, without the figures."""
        fighter = Fighter(self.fighter.member.untold(), self.fighter.number)
        return Wound(fighter, before=self.before.untold(), after=self.after.untold())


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

    @property
    def standing(self) -> dict[Member, Member]:
        """Each member who has anyone standing, and what is left of it."""
        return standing(self.group, self.down)

    def after(self, wounds: Iterable[Wound]) -> "Roster":
        """The roster once these have been dealt."""
        health = {member: dict(by_number) for member, by_number in zip(self.group, self.health, strict=True)}
        for wound in wounds:
            health[wound.fighter.member][wound.fighter.number] = wound.after
            if wound.after == FighterHealth():
                del health[wound.fighter.member][wound.fighter.number]
        return Roster(self.group, tuple(health.values()))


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


def out_of_the_way(roster: Roster, shooter: Fighter | None) -> tuple[tuple[int, ...], ...]:
    """For each member, the numbers of those whom no stray can find: the fallen, and the shooter."""
    return tuple(
        (*down, shooter.number) if shooter and shooter.member == member else down
        for member, down in zip(roster.group, roster.down, strict=True)
    )


def beaten(group: Group, left: Iterable[Member]) -> bool:
    """Whether the group had enemies, and none of them is among those `left`."""
    return bool(enemies(group)) and not enemies(tuple(left))


def _place(numbers: list[int], number: int) -> int:
    """Where a number is among sorted ones, from 1; or 0."""
    index = bisect_left(numbers, number)
    found = index < len(numbers) and numbers[index] == number
    return index + 1 if found else 0


class Skirmish:
    """A roster under fire: it puts each shot to those who stand, and takes the damage off whoever is hit.

    A `shooter` who is named is out of their own way, and is hit only by their fumble. They need not be in the roster.
    """

    def __init__(self, roster: Roster, shooter: tuple[Fighter, FighterHealth] | None = None) -> None:
        self._roster = roster
        self._shooter = shooter[0] if shooter else None
        self._shooters_health = shooter[1] if shooter else FighterHealth()
        self._wounds: dict[Fighter, Wound] = {}
        absent = out_of_the_way(roster, self._shooter)
        self._left = standing(roster.group, absent)
        self._standing_numbers = {
            member: sorted(set(range(1, member.count + 1)).difference(numbers))
            for member, numbers in zip(roster.group, absent, strict=True)
        }

    @property
    def wounds(self) -> tuple[Wound, ...]:
        """One for each fighter hurt so far."""
        return tuple(self._wounds.values())

    @property
    def over(self) -> bool:
        """Whether every enemy is down, or the shooter is."""
        shooter_fell = self._shooter in self._wounds and self._wounds[self._shooter].after.down
        return shooter_fell or beaten(self._roster.group, self._left)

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
        if check and check.verdict == "hit" and self._is_tracked(check.fighter):
            self._hurt(check.fighter, check.harm)
        return replace(result, target=target, check=check)

    def _is_tracked(self, fighter: Fighter) -> bool:
        """Whether this is someone of the roster or a named shooter, and not an unnamed target or shooter."""
        return fighter == self._shooter or fighter.member in self._standing_numbers

    def _numbered(self, fighter: Fighter) -> Fighter:
        """One of those who stand, under their own number in the roster; or the shooter, under their name."""
        if fighter.member == SHOOTER:
            return self._shooter or fighter
        for member, left in self._left.items():
            if left is fighter.member:
                return Fighter(member, self._standing_numbers[member][fighter.number - 1])
        return fighter

    def _hurt(self, fighter: Fighter, harm: int) -> None:
        """Take damage off a fighter. One who drops is left out of later shots."""
        first = self._shooters_health if fighter == self._shooter else self._roster.health_of(fighter)
        before = self._wounds[fighter].after if fighter in self._wounds else first
        if (after := before.changed_by(-harm)) == before:
            return
        self._wounds[fighter] = Wound(fighter, first, after)
        if after.down and fighter != self._shooter:
            numbers = self._standing_numbers[fighter.member]
            numbers.remove(fighter.number)
            self._left[fighter.member] = replace(fighter.member, count=len(numbers))
            if not numbers:
                del self._left[fighter.member]
