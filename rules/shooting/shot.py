"""One shot: the aimed roll, the band, and the stray check."""

from typing import Literal, get_args

from msgspec import Struct

from rules.dice import Dice, DiceExpression, Roll, succeeds
from rules.refusal import Refusal, require
from rules.shooting.group import (
    BEST_AC,
    SHOOTER,
    WORST_AC,
    DescendingAC,
    Fighter,
    Group,
    Member,
    Side,
    allies,
    enemies,
    neighbours,
    rounded,
    someone,
    with_target,
)
from rules.smoke import lost_in_smoke

FEET_PER_PENALTY = 10
ON_TARGET = 10
TO_HIT = 20
HOPELESS_MARGIN = 10
SHORTCUT_GROUP = 10
LEAST_DAMAGE = 1

# "auto" takes the shortcut at hopeless range into a large group, "on" into any group, "always" at any range.
Shortcut = Literal["auto", "on", "always", "off"]
Course = Literal["on_target", "stray", "fumble", "miss", "shortcut", "loosed"]
# "unknown" is a roll that would hit some armour classes, against a fighter whose own was not given.
Verdict = Literal["hit", "stopped", "smoke", "unknown"]

_SHORTCUTS = get_args(Shortcut)
_SIDES = get_args(Side)


class Shot(Struct, frozen=True):
    """Everything about a shot that is settled before the dice.

    `group` is a tuple of members, or a `crowd`, `feet` away. `target` is one of them, or None for any enemy.
    `ac` descends, and serves the target and any enemy who has none. `bonus` counts only in the aimed roll,
    `vs_armor` only against armour, and `magic` in both. `damage` is rolled for a hit, and `smoke` may hide
    whoever is hit. `shortcut` says when the aimed roll is skipped: "auto", "on", "always" or "off". With
    `fumbles` a natural 1 endangers the shooter's side, and `round_group` rounds N to a handy figure.
    `level` is the fighter level, for hopeless range, where that is not `bonus`. `shooter_ac` serves a fumble.

    `shoot` and `odds` refuse a negative distance, an unknown shortcut or side, a member of fewer than one
    fighter or of a size below 1, a target who is not in the group, and a damage die with no sides.
    """

    group: Group
    feet: int = 0
    bonus: int = 0
    ac: DescendingAC | None = None
    target: Fighter | None = None
    magic: int = 0
    vs_armor: int = 0
    damage: DiceExpression | None = None
    smoke: bool = False
    shortcut: Shortcut = "auto"
    fumbles: bool = False
    round_group: bool = False
    level: int | None = None
    shooter_ac: DescendingAC | None = None

    @property
    def range_penalty(self) -> int:
        return self.feet // FEET_PER_PENALTY

    @property
    def aim(self) -> int:
        """What is added to the d20 of the aimed roll."""
        return self.bonus + self.magic - self.range_penalty

    @property
    def stray_bonus(self) -> int:
        """What is added to the d20 of a stray check: skill and range play no part."""
        return self.magic + self.vs_armor

    @property
    def neighbours(self) -> int:
        return neighbours(self.group, self.targets)

    @property
    def band(self) -> range:
        return self.band_round(self.targets)

    def band_round(self, targets: Group) -> range:
        """The band, which in a melee depends on the size of whoever is aimed at."""
        count = neighbours(self.group, targets)
        return stray_band(rounded(count) if self.round_group else count)

    @property
    def fighter_level(self) -> int:
        return self.bonus if self.level is None else self.level

    @property
    def hopeless_from(self) -> int:
        """The distance in feet at which aiming becomes hopeless."""
        return max(0, self.fighter_level + HOPELESS_MARGIN) * FEET_PER_PENALTY

    @property
    def hopeless(self) -> bool:
        return self.feet >= self.hopeless_from

    @property
    def takes_shortcut(self) -> bool:
        if self.shortcut == "auto":
            return self.hopeless and self.neighbours >= SHORTCUT_GROUP
        return self.shortcut == "always" or (self.shortcut == "on" and self.hopeless)

    @property
    def targets(self) -> Group:
        return (self.target.member,) if self.target else enemies(with_target(self.group))

    @property
    def fumble_victims(self) -> Group:
        return (SHOOTER, *allies(self.group))

    def victim_ac(self, member: Member) -> DescendingAC | None:
        """A member's own AC, else the shot's, which the shooter's side never inherits."""
        if member == SHOOTER:
            return self.shooter_ac
        inherits = member.ac is None and not member.on_our_side
        return self.ac if inherits else member.ac

    def target_ac(self, member: Member) -> DescendingAC | None:
        """The AC of a member who is aimed at: the shot's, unless that can have been meant for other enemies."""
        for_the_target = self.ac is not None and all(target.ac is not None for target in self.targets)
        return self.ac if for_the_target else self.victim_ac(member)

    def smoke_hides(self, member: Member) -> bool:
        return self.smoke and member != SHOOTER

    def check(self) -> None:
        """Refuse a shot that could not be taken."""
        require(self.feet >= 0, "feet", self.feet)
        require(self.shortcut in _SHORTCUTS, "shortcut", self.shortcut)
        for member in self.group:
            require(member.count >= 1, "count", member.count)
            require(member.size >= 1, "size", member.size)
            require(member.side in _SIDES, "side", member.side)
        if self.target:
            require(self.target.member in with_target(self.group), "target", self.target)
            require(0 <= self.target.number <= self.target.member.count, "target", self.target)
        if self.damage:
            self.damage.check()


class Check(Struct, frozen=True):
    """A d20 set against one fighter's armour."""

    fighter: Fighter
    die: int
    modifier: int
    ac: DescendingAC | None
    verdict: Verdict
    by_hand: bool = False
    smoke_die: int | None = None
    damage: Roll | None = None

    @property
    def best_ac_hit(self) -> int:
        return TO_HIT - self.die - self.modifier

    @property
    def harm(self) -> int:
        return max(LEAST_DAMAGE, self.damage.total) if self.damage else 0


class ShotResult(Struct, frozen=True):
    """What came of a shot.

    `target` and `die` belong to the aimed roll, if there was one; `check` is missing from a clean miss.
    """

    course: Course
    target: Fighter | None = None
    die: int | None = None
    by_hand: bool = False
    check: Check | None = None


def stray_band(neighbours: int) -> range:
    """The aimed totals that miss the target but may hit one of its `neighbours`. Refuses a negative count."""
    require(neighbours >= 0, "neighbours", neighbours)
    return range(ON_TARGET - neighbours, ON_TARGET)


def course_of(die: int, aim: int, band: range, fumbles: bool) -> Course:
    """Where an aimed d20 sends the shot, before armour is considered."""
    if die == 1 and fumbles:
        return "fumble"
    if die == 20 or die + aim >= ON_TARGET:
        return "on_target"
    return "stray" if die + aim in band else "miss"


def against_armour(die: int, modifier: int, ac: DescendingAC | None) -> Verdict:
    """Whether a d20 beats armour: with the modifier and the AC it must come to 20.

    Without an AC, the verdict is known only where every armour class would share it.
    """
    if ac is not None:
        return "hit" if succeeds(die, die + modifier + ac, TO_HIT) else "stopped"
    best = against_armour(die, modifier, BEST_AC)
    worst = against_armour(die, modifier, WORST_AC)
    return best if best == worst else "unknown"


def shoot(shot: Shot, dice: Dice, *, roll: int | None = None, stray_roll: int | None = None) -> ShotResult:
    """Resolve a `shot` with `dice`. `roll` and `stray_roll` are d20s already rolled at the table.

    Refuses a d20 outside 1 to 20, and an impossible shot, as `Shot` describes.
    """
    shot.check()
    _check_d20(roll, "roll")
    _check_d20(stray_roll, "stray_roll")
    return resolve(shot, dice, roll=roll, stray_roll=stray_roll)


def resolve(shot: Shot, dice: Dice, *, roll: int | None = None, stray_roll: int | None = None) -> ShotResult:
    """Shoot a shot that has been checked, so that a volley checks its group only once."""
    everyone = with_target(shot.group)
    if shot.takes_shortcut:
        # Only one d20 is needed, so either die from the table will do.
        return ShotResult("shortcut", check=_stray(shot, someone(everyone, dice), dice, stray_roll or roll))
    named = shot.target if shot.target and shot.target.number else None
    target = named or someone(shot.targets, dice, by_size=False)
    die = roll or dice.roll(20)
    by_hand = roll is not None
    course = course_of(die, shot.aim, shot.band_round((target.member,)), shot.fumbles)
    check = None
    if course == "on_target":
        ac = shot.target_ac(target.member)
        check = _check(shot, target, dice, die=die, modifier=shot.aim + shot.vs_armor, ac=ac, by_hand=by_hand)
    elif course == "stray":
        check = _stray(shot, someone(everyone, dice, spared=target), dice, stray_roll)
    elif course == "fumble":
        check = _stray(shot, someone(shot.fumble_victims, dice), dice, stray_roll)
    return ShotResult(course, target=target, die=die, by_hand=by_hand, check=check)


def loose(shot: Shot, dice: Dice, *, roll: int | None = None) -> ShotResult:
    """The stray check alone, against anyone listed in the group."""
    shot.check()
    _check_d20(roll, "roll")
    if not shot.group:
        raise Refusal("nobody-to-hit")
    victim = someone(shot.group, dice)
    ac = shot.ac if victim.member in takers_of_ac(shot) else victim.member.ac
    die = roll or dice.roll(20)
    check = _check(shot, victim, dice, die=die, modifier=shot.stray_bonus, ac=ac, by_hand=roll is not None)
    return ShotResult("loosed", check=check)


def takers_of_ac(shot: Shot) -> Group:
    """Whom `ac` serves in a stray check alone: enemies without one; failing those, whoever else it can mean."""
    if shot.ac is None:
        return ()
    without = tuple(member for member in shot.group if member.ac is None)
    foes = tuple(member for member in without if not member.on_our_side)
    return foes or without or (shot.group if len(shot.group) == 1 else ())


def _check_d20(face: int | None, option: str) -> None:
    if face is not None and face not in range(1, 21):
        raise Refusal("number-range", text=str(face), option=option, least=1, most=20)


def _stray(shot: Shot, victim: Fighter, dice: Dice, roll: int | None) -> Check:
    """Make the stray check against a victim, with the table's `roll` if there is one."""
    ac = shot.victim_ac(victim.member)
    die = roll or dice.roll(20)
    return _check(shot, victim, dice, die=die, modifier=shot.stray_bonus, ac=ac, by_hand=roll is not None)


def _check(
    shot: Shot,
    fighter: Fighter,
    dice: Dice,
    *,
    die: int,
    modifier: int,
    ac: DescendingAC | None,
    by_hand: bool,
) -> Check:
    """Set a d20 against a fighter's armour, and then roll for smoke and for damage where they apply."""
    verdict = against_armour(die, modifier, ac)
    smoke_die = dice.roll(100) if verdict != "stopped" and shot.smoke_hides(fighter.member) else None
    if lost_in_smoke(smoke_die):
        verdict = "smoke"
    damage = shot.damage.roll(dice) if shot.damage and verdict in ("hit", "unknown") else None
    return Check(
        fighter,
        die=die,
        modifier=modifier,
        ac=ac,
        verdict=verdict,
        by_hand=by_hand,
        smoke_die=smoke_die,
        damage=damage,
    )
