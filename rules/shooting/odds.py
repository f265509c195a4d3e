"""Exact chances, found by putting every face of the dice through the rules that resolve a shot."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import lcm
from typing import get_args

from msgspec import Struct

from rules.criticals import critical_damage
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
# Each face of a roll, with how many of the ways in which two d20s can fall give it.
_Faces = tuple[tuple[int, int], ...]
_WAYS = 20 * 20
_FACES_BY_EDGE: dict[int, _Faces] = {
    1: tuple(Counter(map(max, product(D20, D20))).items()),
    0: tuple((face, len(D20)) for face in D20),
    -1: tuple(Counter(map(min, product(D20, D20))).items()),
}
_PLAIN = _FACES_BY_EDGE[0]
# Chances are counted in whole lots, out of those ways times a d100, and become fractions at the end.
_LOTS = _WAYS * 100


class Odds(Struct, frozen=True):
    """The chances of one shot.

    `outcomes` sum to 1. `struck` is each member's chance of being hit, `unsure` of a roll awaiting an AC.
    `critical` is the chance of a critical hit, which is part of that of a hit.
    """

    outcomes: dict[ShotOutcome, Fraction]
    struck: dict[Member, Fraction]
    unsure: dict[Member, Fraction]
    critical: Fraction = Fraction()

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
    # Targets of one size share a band, unless a total in it would hit them, and leave as many men for a stray.
    alike: dict[tuple[int, int], Group] = defaultdict(tuple)
    for target in shot.targets:
        alike[target.size, shot.least_on_target(_or(shot.target_ac(target), assumed))] += (target,)
    # Every way of picking a fighter divides this evenly, so that the sums stay whole.
    men = sum(men_at_risk(with_target(shot.group)))
    heads = headcount(shot.targets)
    draws = lcm(men, sum(men_at_risk(shot.fumble_victims)), *(max(1, men - size) for size, _ in alike))
    scale = _WAYS * heads * draws
    for (_, least_on_target), targets in alike.items():
        part = scale * headcount(targets) // heads
        for course, faces in _courses(shot, targets, least_on_target).items():
            if course == "miss":
                outcomes["miss"] += part * _ways_of(faces) * _LOTS // _WAYS
                continue
            checks = _checks(shot, targets, course, faces=faces, scale=part, assumed=assumed)
            for member, share, verdicts in checks:
                for verdict, lots in verdicts.items():
                    outcomes[outcome_of(course == "on_target", verdict)] += share * lots
                    marked[verdict][member] += share * lots
    whole = scale * _LOTS
    return Odds(
        outcomes={name: Fraction(outcomes[name], whole) for name in get_args(ShotOutcome)},
        struck={member: Fraction(lots, whole) for member, lots in marked["hit"].items() if lots},
        unsure={member: Fraction(lots, whole) for member, lots in marked["unknown"].items() if lots},
        critical=_chance_of_a_critical(shot, assumed),
    )


def mean_damage(shot: Shot, *, critical: bool = False) -> Fraction | None:
    """The average damage of one hit, or of a `critical` one. None if it has none, or none that is exact."""
    if shot.damage is None:
        return None
    damage = critical_damage(shot.damage, shot.game, shot.weapon) if critical else shot.damage
    try:
        return damage.mean(at_least=LEAST_DAMAGE)
    except Refusal as refusal:
        if refusal.reason != "damage-too-wide":
            raise
        return None


def _chance_of_a_critical(shot: Shot, assumed: DescendingAC | None) -> Fraction:
    """That of a natural 20 which the smoke does not spoil and, where it must be, is confirmed."""
    criticals = shot.game.criticals
    if criticals is None:
        return Fraction()
    twenty = tuple(face for face in _FACES_BY_EDGE[shot.edge] if face[0] == 20)
    modifier = shot.aim + shot.vs_armor
    chance = Fraction()
    for target in shot.targets:
        ac = _or(shot.target_ac(target), assumed)
        threat = _verdicts(twenty, modifier, ac, shot.game.to_hit, shot.smoke_hides(target))["hit"]
        again = (
            _verdicts(_PLAIN, modifier, ac, shot.game.to_hit, False)["hit"] if criticals.confirmed else _LOTS
        )
        chance += target.count * Fraction(threat * again, _LOTS * _LOTS)
    return chance / headcount(shot.targets)


def _or(ac: DescendingAC | None, assumed: DescendingAC | None) -> DescendingAC | None:
    return assumed if ac is None else ac


def _ways_of(faces: _Faces) -> int:
    return sum(ways for _, ways in faces)


def _courses(shot: Shot, targets: Group, least_on_target: int) -> dict[Course, _Faces]:
    """The faces of the aimed d20 that send a shot at these `targets` on each course."""
    if shot.takes_shortcut:
        return {"shortcut": _PLAIN}
    faces: dict[Course, _Faces] = defaultdict(tuple)
    aim = shot.aim
    band = shot.band_round(targets)
    for die, ways in _FACES_BY_EDGE[shot.edge]:
        faces[course_of(die, aim, band, shot.fumbles, least_on_target)] += ((die, ways),)
    return faces


def _checks(
    shot: Shot,
    targets: Group,
    course: Course,
    *,
    faces: _Faces,
    scale: int,
    assumed: DescendingAC | None,
) -> Iterator[tuple[Member, int, Counter[Verdict]]]:
    """Each member this course can reach, its share of `scale`, and how the check against it falls."""
    to_hit = shot.game.to_hit
    if course == "on_target":
        modifier = shot.aim + shot.vs_armor
        each = scale // headcount(targets)
        for member, ac in zip(targets, map(shot.target_ac, targets), strict=True):
            verdicts = _verdicts(faces, modifier, _or(ac, assumed), to_hit, shot.smoke_hides(member))
            yield member, each * member.count, verdicts
        return
    group = shot.fumble_victims if course == "fumble" else with_target(shot.group)
    heads = _besides_the_target(group, targets) if course == "stray" else men_at_risk(group)
    each = scale * _ways_of(faces) // _WAYS // sum(heads)
    for member, count in zip(group, heads, strict=True):
        ac = shot.victim_ac(member)
        verdicts = _verdicts(_PLAIN, shot.stray_bonus, _or(ac, assumed), to_hit, shot.smoke_hides(member))
        yield member, each * count, verdicts


@lru_cache(maxsize=16)
def _besides_the_target(group: Group, targets: Group) -> list[int]:
    """How often each member is at risk, summed over every fighter who could be the target."""
    rows = [[target.count * heads for heads in men_at_risk(group, target)] for target in targets]
    return [sum(column) for column in zip(*rows, strict=True)]


@lru_cache(maxsize=2048)
def _verdicts(
    faces: _Faces, modifier: int, ac: DescendingAC | None, to_hit: int, smoke: bool
) -> Counter[Verdict]:
    """How many lots each verdict gets against this armour, out of 100 for each way in which the `faces` fall."""
    lots: Counter[Verdict] = Counter()
    for die, ways in faces:
        verdict = against_armour(die, modifier, ac, to_hit)
        lost = SMOKE_MISS_PERCENT if smoke and verdict != "stopped" else 0
        lots["smoke"] += ways * lost
        lots[verdict] += ways * (100 - lost)
    return lots


def _on_our_side(chances: dict[Member, Fraction]) -> Fraction:
    return sum((chance for member, chance in chances.items() if member.on_our_side), Fraction())
