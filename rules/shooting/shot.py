"""One shot: the aimed roll, the band, and the stray check."""

from typing import Literal, get_args

from msgspec import Struct

from rules.criticals import Critical, critical_damage, roll_critical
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
from rules.systems import ARTICLES, SYSTEMS, Bow, Reach, System, SystemName

FEET_PER_PENALTY = 10
ON_TARGET = 10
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
_BOWS = get_args(Bow)


class Shot(Struct, frozen=True):
    """Everything about a shot that is settled before the dice.

    `group` is a tuple of members, or a `crowd`, `feet` away. `target` is one of them, or None for any enemy.
    `ac` descends, and serves the target and any enemy who has none. `bonus` counts only in the aimed roll,
    `vs_armor` only against armour, and `magic` in both. `damage` is rolled for a hit, and `smoke` may hide
    whoever is hit. `shortcut` says when the aimed roll is skipped: "auto", "on", "always" or "off". With
    `fumbles` a natural 1 endangers the shooter's side, and `round_group` rounds N to a handy figure.
    `level` is the fighter level, for hopeless range, where that is not `bonus`. `shooter_ac` serves a fumble.

    `system` is "articles", "bx", "basic_fantasy", "3.5" or "5e", and every AC descends in all of them. Outside the
    first, the `weapon`, "short_bow", "long_bow" or "crossbow", has its ranges, and there is no shortcut.
    `advantage` is 1 to keep the better of two aimed d20s, and -1 the worse.

    `shoot` and `odds` refuse a negative distance, an unknown shortcut or side, a member of fewer than one
    fighter or of a size below 1, a target who is not in the group, a damage die with no sides, and a target
    past the weapon's longest range (`out-of-range`).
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
    system: SystemName = "articles"
    weapon: Bow = "short_bow"
    advantage: int = 0

    @property
    def game(self) -> System:
        return SYSTEMS[self.system]

    @property
    def reaches(self) -> tuple[Reach, ...]:
        """The weapon's ranges, the nearest first. Where there are none, a shot can be at any distance."""
        return self.game.reaches.get(self.weapon, ())

    @property
    def reach(self) -> Reach:
        return reach_at(self.feet, self.weapon, self.game)

    @property
    def range_penalty(self) -> int:
        return -self.reach.modifier

    @property
    def edge(self) -> int:
        """1 if the better of two d20s is kept, and -1 the worse. Advantage and a long range cancel out."""
        return (self.advantage > 0) - (self.advantage < 0 or self.reach.disadvantage)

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
        return not self.reaches and self.feet >= self.hopeless_from

    @property
    def takes_shortcut(self) -> bool:
        if self.reaches:
            return False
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

    def least_on_target(self, ac: DescendingAC | None) -> int:
        """The lowest aimed total that stays on a target of this AC: 10, or less if less would hit them."""
        return ON_TARGET if ac is None else min(ON_TARGET, self.game.to_hit - ac)

    def course_for(self, die: int, target: Member) -> Course:
        """Where an aimed d20 sends the shot, if it is at this member."""
        least = self.least_on_target(self.target_ac(target))
        return course_of(die, self.aim, self.band_round((target,)), self.fumbles, least)

    def smoke_hides(self, member: Member) -> bool:
        return self.smoke and member != SHOOTER

    def check(self) -> None:
        """Refuse a shot that could not be taken."""
        require(self.feet >= 0, "feet", self.feet)
        require(self.shortcut in _SHORTCUTS, "shortcut", self.shortcut)
        require(self.system in SYSTEMS, "system", self.system)
        require(self.weapon in _BOWS, "weapon", self.weapon)
        require(self.advantage in (-1, 0, 1), "advantage", self.advantage)
        reach_at(self.feet, self.weapon, self.game)
        for member in self.group:
            require(member.count >= 1, "count", member.count)
            require(member.size >= 1, "size", member.size)
            require(member.side in _SIDES, "side", member.side)
        if self.target:
            require(self.target.member in with_target(self.group), "target", self.target)
            require(0 <= self.target.number <= self.target.member.count, "target", self.target)
        if self.damage:
            self.damage.check()
            critical_damage(self.damage, self.game, self.weapon).check()


class Check(Struct, frozen=True):
    """A d20 set against one fighter's armour. With the `modifier` and the AC, it must come to `to_hit`."""

    fighter: Fighter
    die: int
    modifier: int
    ac: DescendingAC | None
    verdict: Verdict
    by_hand: bool = False
    smoke_die: int | None = None
    damage: Roll | None = None
    to_hit: int = ARTICLES.to_hit
    critical: Critical | None = None

    @property
    def best_ac_hit(self) -> int:
        return self.to_hit - self.die - self.modifier

    @property
    def harm(self) -> int:
        return max(LEAST_DAMAGE, self.damage.total) if self.damage else 0


class ShotResult(Struct, frozen=True):
    """What came of a shot.

    `target` and `die` belong to the aimed roll, if there was one; `check` is missing from a clean miss.
    With advantage or its opposite, `other_die` is the one that was not kept.
    """

    course: Course
    target: Fighter | None = None
    die: int | None = None
    by_hand: bool = False
    check: Check | None = None
    other_die: int | None = None


def reach_at(feet: int, bow: Bow, system: System) -> Reach:
    """What a range does to the aimed roll. No distance at all does nothing. Refuses one that is too far."""
    reaches = system.reaches.get(bow)
    if not (reaches and feet):
        return Reach(feet, -(feet // FEET_PER_PENALTY))
    if feet > reaches[-1].feet:
        raise Refusal("out-of-range", feet=str(feet), bow=bow, limit=str(reaches[-1].feet))
    return next(reach for reach in reaches if feet <= reach.feet)


def stray_band(neighbours: int) -> range:
    """The aimed totals that miss the target but may hit one of its `neighbours`. Refuses a negative count."""
    require(neighbours >= 0, "neighbours", neighbours)
    return range(ON_TARGET - neighbours, ON_TARGET)


def course_of(die: int, aim: int, band: range, fumbles: bool, least_on_target: int) -> Course:
    """Where an aimed d20 sends the shot, before armour is considered."""
    if die == 1 and fumbles:
        return "fumble"
    if die == 20 or die + aim >= least_on_target:
        return "on_target"
    return "stray" if die + aim in band else "miss"


def against_armour(die: int, modifier: int, ac: DescendingAC | None, to_hit: int) -> Verdict:
    """Whether a d20 beats armour: with the modifier and the AC it must come to `to_hit`.

    Without an AC, the verdict is known only where every armour class would share it.
    """
    if ac is not None:
        return "hit" if succeeds(die, die + modifier + ac, to_hit) else "stopped"
    best = against_armour(die, modifier, BEST_AC, to_hit)
    worst = against_armour(die, modifier, WORST_AC, to_hit)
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
    die, other_die = (roll, None) if roll else _aimed_dice(shot.edge, dice)
    by_hand = roll is not None
    course = shot.course_for(die, target.member)
    check = None
    if course == "on_target":
        ac = shot.target_ac(target.member)
        modifier = shot.aim + shot.vs_armor
        check = _check(shot, target, dice, die=die, modifier=modifier, ac=ac, by_hand=by_hand, aimed=True)
    elif course == "stray":
        check = _stray(shot, someone(everyone, dice, spared=target), dice, stray_roll)
    elif course == "fumble":
        check = _stray(shot, someone(shot.fumble_victims, dice), dice, stray_roll)
    return ShotResult(course, target=target, die=die, by_hand=by_hand, check=check, other_die=other_die)


def _aimed_dice(edge: int, dice: Dice) -> tuple[int, int | None]:
    """Roll the aimed d20, or two of them: the one that is kept, and any other."""
    if not edge:
        return dice.roll(20), None
    lower, higher = sorted((dice.roll(20), dice.roll(20)))
    return (higher, lower) if edge > 0 else (lower, higher)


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
    aimed: bool = False,
) -> Check:
    """Set a d20 against a fighter's armour, and then roll for smoke, a critical and damage where they apply."""
    game = shot.game
    verdict = against_armour(die, modifier, ac, game.to_hit)
    smoke_die = dice.roll(100) if verdict != "stopped" and shot.smoke_hides(fighter.member) else None
    if lost_in_smoke(smoke_die):
        verdict = "smoke"

    def hits_again(face: int) -> bool | None:
        again = against_armour(face, modifier, ac, game.to_hit)
        return None if again == "unknown" else again == "hit"

    threatens = aimed and die == 20 and verdict == "hit"
    critical = roll_critical(game, shot.weapon, dice, hits=hits_again) if threatens else None
    harm = shot.damage
    if harm and critical and critical.stands:
        harm = critical_damage(harm, game, shot.weapon)
    damage = harm.roll(dice) if harm and verdict in ("hit", "unknown") else None
    return Check(
        fighter,
        die=die,
        modifier=modifier,
        ac=ac,
        verdict=verdict,
        by_hand=by_hand,
        smoke_die=smoke_die,
        damage=damage,
        to_hit=game.to_hit,
        critical=critical,
    )
