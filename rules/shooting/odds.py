"""Exact chances, found by putting every face of the dice through the rules that resolve a shot."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import get_args

from msgspec import Struct

from rules.refusal import Refusal
from rules.shooting.group import DescendingAC, Group, Member, headcount, men_at_risk, with_target
from rules.shooting.shot import (
    LEAST_DAMAGE,
    Course,
    Shot,
    Verdict,
    against_armour,
    course_of,
)
from rules.shooting.volley import ShotOutcome, outcome_of
from rules.smoke import SMOKE_MISS_PERCENT

D20 = tuple(range(1, 21))
# Chances are counted in whole lots, out of a d20 times a d100, and become fractions at the end.
_LOTS = 20 * 100


class Odds(Struct, frozen=True):
    """The chances of one shot.

    `outcomes` sum to 1. `struck` is each member's chance of being hit, `unsure` of a roll awaiting an AC.
    """

    outcomes: dict[ShotOutcome, Fraction]
    struck: dict[Member, Fraction]
    unsure: dict[Member, Fraction]

    @property
    def stray_check(self) -> Fraction:
        return self.outcomes["stray_hit"] + self.outcomes["stray_unknown"] + self.outcomes["stray_miss"]

    @property
    def ally_hit(self) -> Fraction:
        return _on_our_side(self.struck)

    @property
    def ally_unsure(self) -> Fraction:
        return _on_our_side(self.unsure)


def odds(shot: Shot) -> Odds:
    """The exact chance of each outcome of a `shot`. Refuses an impossible shot, as `Shot` describes."""
    return odds_assuming(shot, None)


def odds_assuming(shot: Shot, assumed: DescendingAC | None) -> Odds:
    """The odds if everyone whose AC was not given had this one."""
    shot.check()
    outcomes: Counter[ShotOutcome] = Counter()
    marked: dict[Verdict, Counter[Member]] = defaultdict(Counter)
    # Targets of one size share a band, and leave as many men for a stray to find.
    by_size: dict[int, Group] = defaultdict(tuple)
    for target in shot.targets:
        by_size[target.size] += (target,)
    # Every way of picking a fighter divides this evenly, so that the sums stay whole.
    men = sum(men_at_risk(with_target(shot.group)))
    heads = headcount(shot.targets)
    draws = lcm(men, sum(men_at_risk(shot.fumble_victims)), *(max(1, men - size) for size in by_size))
    scale = 20 * heads * draws
    for targets in by_size.values():
        part = scale * headcount(targets) // heads
        for course, faces in _courses(shot, targets).items():
            if course == "miss":
                outcomes["miss"] += part * len(faces) * _LOTS // 20
                continue
            checks = _checks(shot, targets, course, faces=tuple(faces), scale=part, assumed=assumed)
            for member, share, verdicts in checks:
                for verdict, lots in verdicts.items():
                    outcomes[outcome_of(course == "on_target", verdict)] += share * lots
                    marked[verdict][member] += share * lots
    whole = scale * _LOTS
    return Odds(
        outcomes={name: Fraction(outcomes[name], whole) for name in get_args(ShotOutcome)},
        struck={member: Fraction(lots, whole) for member, lots in marked["hit"].items() if lots},
        unsure={member: Fraction(lots, whole) for member, lots in marked["unknown"].items() if lots},
    )


def mean_damage(shot: Shot) -> Fraction | None:
    """The average damage of one hit. None if it has no damage, or that cannot be worked out exactly."""
    try:
        return shot.damage.mean(at_least=LEAST_DAMAGE) if shot.damage else None
    except Refusal as refusal:
        if refusal.reason != "damage-too-wide":
            raise
        return None


def _courses(shot: Shot, targets: Group) -> dict[Course, list[int]]:
    """The faces of the aimed d20 that send a shot at these `targets` on each course."""
    if shot.takes_shortcut:
        return {"shortcut": list(D20)}
    faces: dict[Course, list[int]] = defaultdict(list)
    aim = shot.aim
    band = shot.band_round(targets)
    for die in D20:
        faces[course_of(die, aim, band, shot.fumbles)].append(die)
    return faces


def _checks(
    shot: Shot,
    targets: Group,
    course: Course,
    *,
    faces: tuple[int, ...],
    scale: int,
    assumed: DescendingAC | None,
) -> Iterator[tuple[Member, int, Counter[Verdict]]]:
    """Each member this course can reach, its share of `scale`, and how the check against it falls."""
    if course == "on_target":
        modifier = shot.aim + shot.vs_armor
        each = scale // headcount(targets)
        for member, ac in zip(targets, map(shot.target_ac, targets), strict=True):
            verdicts = _verdicts(faces, modifier, assumed if ac is None else ac, shot.smoke_hides(member))
            yield member, each * member.count, verdicts
        return
    group = shot.fumble_victims if course == "fumble" else with_target(shot.group)
    heads = _besides_the_target(group, targets) if course == "stray" else men_at_risk(group)
    each = scale * len(faces) // 20 // sum(heads)
    for member, count in zip(group, heads, strict=True):
        ac = shot.victim_ac(member)
        verdicts = _verdicts(D20, shot.stray_bonus, assumed if ac is None else ac, shot.smoke_hides(member))
        yield member, each * count, verdicts


@lru_cache(maxsize=16)
def _besides_the_target(group: Group, targets: Group) -> list[int]:
    """How often each member is at risk, summed over every fighter who could be the target."""
    rows = [[target.count * heads for heads in men_at_risk(group, target)] for target in targets]
    return [sum(column) for column in zip(*rows, strict=True)]


@lru_cache(maxsize=2048)
def _verdicts(
    faces: tuple[int, ...], modifier: int, ac: DescendingAC | None, smoke: bool
) -> Counter[Verdict]:
    """How many lots each verdict gets against this armour, out of 100 for each of the `faces`."""
    lots: Counter[Verdict] = Counter()
    for die in faces:
        verdict = against_armour(die, modifier, ac)
        lost = SMOKE_MISS_PERCENT if smoke and verdict != "stopped" else 0
        lots["smoke"] += lost
        lots[verdict] += 100 - lost
    return lots


def _on_our_side(chances: dict[Member, Fraction]) -> Fraction:
    return sum((chance for member, chance in chances.items() if member.on_our_side), Fraction())
