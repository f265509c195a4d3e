from collections import Counter
from fractions import Fraction

import pytest

from rules import DiceExpression, Fighter, Member, Shot, odds, seeded, shoot
from rules.shooting.casualties import FighterHealth, Skirmish, Wound, muster

ORCS = Member("orcs", 3, 6, hp=DiceExpression((), 5))
OGRE = Member("ogre", 1, 5, size=2)
BORIS = Member("Boris", 1, 2, "ally")


@pytest.mark.parametrize(
    ("group", "target", "n"),
    [((OGRE,), OGRE, 0), ((ORCS, OGRE), OGRE, 5), ((OGRE, BORIS), OGRE, 1), ((ORCS, OGRE, BORIS), ORCS, 5)],
)
def test_size_counts_in_n(group, target, n):
    assert len(Shot(group, target=Fighter(target)).band) == n


def test_odds_with_sizes_are_those_of_the_shots():
    shot = Shot((ORCS, OGRE, BORIS), bonus=2)
    dice = seeded("sizes")
    found = odds(shot)
    # At an orc, 3 times in 4, five faces stray among five men; at the ogre, four among four.
    assert found.struck[BORIS] == Fraction(1, 20) * Fraction(3, 20) and sum(found.outcomes.values()) == 1
    assert found.struck[OGRE] == Fraction(1, 4) * Fraction(8, 20) + Fraction(3, 4) * Fraction(
        2, 20
    ) * Fraction(6, 20)
    checks = (shoot(shot, dice).check for _ in range(10_000))
    hits = Counter(check.fighter.member for check in checks if check and check.verdict == "hit")
    assert all(abs(hits[member] / 10_000 - chance) < 0.012 for member, chance in found.struck.items())


def test_the_down_are_never_hit_and_the_rest_keep_their_numbers():
    dice = seeded("numbers")
    roster = muster((ORCS, BORIS), dice)
    second = Fighter(ORCS, 2)
    health = roster.health_of(second)
    skirmish = Skirmish(roster.after([Wound(second, health, health.felled())]))
    shot = Shot(roster.group, damage=DiceExpression((), 2))
    hit = Counter()
    while not skirmish.over:
        check = skirmish.take(shot, lambda now: shoot(now, dice)).check
        if check and check.verdict == "hit" and check.fighter.member == ORCS:
            hit[check.fighter.number] += 1
    assert hit == {1: 3, 3: 3}


def test_an_ac_given_for_the_fallen_does_not_pass_to_the_rest():
    rat = Fighter(Member("rat"))
    roster = muster((rat.member, OGRE), seeded("ac"))
    skirmish = Skirmish(roster.after([Wound(rat, FighterHealth(), FighterHealth(down=True))]))
    assert skirmish.among_standing(Shot(roster.group, ac=9)).target_ac(OGRE) == 5
    assert skirmish.among_standing(Shot(roster.group, ac=9, target=Fighter(OGRE))).target_ac(OGRE) == 9
