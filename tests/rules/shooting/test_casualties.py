from collections import Counter
from fractions import Fraction

import pytest
from msgspec.structs import replace

from rules import DiceExpression, Fighter, Member, Shot, odds, seeded, shoot
from rules.refusal import Refusal
from rules.shooting.casualties import FighterHealth, Skirmish, Wound, standing
from rules.shooting.mustering import muster, successions, thinnings
from tests.scripted import scripted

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


def hit_points(roster):
    return [(health.hp, health.full, health.condition) for _, health in roster.fighters()]


def wounded(roster, number, points):
    fighter = Fighter(roster.group[0], number)
    health = roster.health_of(fighter)
    return roster.after([Wound(fighter, health, health.changed_by(-points))])


def test_rolled_hit_points_are_at_least_one():
    rats = Member("rats", 3, hp=DiceExpression(((1, 4),), -2))
    assert [hp for hp, _, _ in hit_points(muster((rats,), scripted(d4=[1, 2, 4])))] == [1, 1, 2]


@pytest.mark.parametrize(
    ("health", "points", "after"),
    [
        (FighterHealth(3, 5), 9, FighterHealth(5, 5)),
        (FighterHealth(3, 5), -2, FighterHealth(1, 5)),
        (FighterHealth(3, 5), -9, FighterHealth(0, 5, down=True)),
        (FighterHealth(0, 5, down=True), 1, FighterHealth(1, 5)),
        (FighterHealth(), -9, FighterHealth()),
        (FighterHealth(down=True), 0, FighterHealth(down=True)),
        (FighterHealth(down=True), 1, FighterHealth()),
    ],
)
def test_hit_points_stay_between_nothing_and_the_maximum(health, points, after):
    assert health.changed_by(points) == after


def test_a_fighter_is_felled_and_restored_with_or_without_hit_points():
    assert FighterHealth(3, 5).felled() == FighterHealth(0, 5, down=True)
    assert FighterHealth(3, 5).felled().restored() == FighterHealth(5, 5)
    assert FighterHealth().felled() == FighterHealth(down=True)
    assert FighterHealth().felled().restored() == FighterHealth()


@pytest.mark.parametrize(
    ("changes", "d8", "expected"),
    [
        ({"count": 4}, [7], [(3, 5, "hurt"), (0, 6, "down"), (4, 4, "standing"), (7, 7, "standing")]),
        ({"count": 2}, [], [(3, 5, "hurt"), (4, 4, "standing")]),
        (
            {"hp": DiceExpression(((1, 8),), 1)},
            [8, 8, 1],
            [(7, 9, "hurt"), (0, 9, "down"), (2, 2, "standing")],
        ),
        ({"own_hp": (10, 20, 1)}, [], [(8, 10, "hurt"), (0, 20, "down"), (1, 1, "standing")]),
        ({"hp": None}, [], [(None, None, "standing"), (None, None, "down"), (None, None, "standing")]),
        ({"count": 1, "name": "goblin"}, [2], [(2, 2, "standing")]),
    ],
    ids=["more", "fewer", "other dice", "their own figures", "no hit points", "another name"],
)
def test_an_edited_roster_keeps_its_wounds_and_rolls_only_what_is_new(changes, d8, expected):
    orcs = Member("orcs", 3, 6, hp=DiceExpression(((1, 8),)))
    before = wounded(wounded(muster((orcs,), scripted(d8=[5, 6, 4])), 1, 2), 2, 9)
    assert hit_points(muster((replace(orcs, **changes),), scripted(d8=d8), before)) == expected


@pytest.mark.parametrize(
    ("count", "own_hp", "left", "new_numbers", "full"),
    [
        (3, (), (2,), {4: 2}, [7, 2, 4]),
        (2, (), (2, 4), {3: 2}, [7, 4]),
        (3, (7, 4, 2), (2,), {3: 2, 4: 3}, [7, 4, 2]),
        (3, (7, 5, 4), (4,), {}, [7, 5, 4]),
        (3, (9, 9, 9), (2,), {4: 2}, [9, 9, 9]),
    ],
    ids=["the fallen", "then the last", "listed", "listed with the fallen", "a new list"],
)
def test_who_leaves_a_member_that_becomes_fewer(count, own_hp, left, new_numbers, full):
    orcs = Member("orcs", 4, hp=DiceExpression(((1, 8),)), own_hp=(7, 5, 4, 2) if own_hp else ())
    before = wounded(muster((orcs,), scripted(d8=[7, 5, 4, 2])), 2, 9)
    after = muster((replace(orcs, count=count, own_hp=own_hp),), scripted(), before)
    (thinning,) = thinnings(before, after, lambda member: member.name)
    assert (thinning.left, thinning.new_numbers) == (left, new_numbers)
    assert [points for _, points, _ in hit_points(after)] == full
    assert after.down == (() if 2 in left else (2,),)


def test_a_shooter_is_out_of_the_way_of_all_but_their_fumble_which_can_end_a_volley():
    archers = replace(BORIS, count=2, hp=DiceExpression((), 3))
    roster = muster((OGRE, archers), scripted())
    shooter = Fighter(archers, 1)
    skirmish = Skirmish(roster, (shooter, roster.health_of(shooter)))
    shot = Shot(roster.group, damage=DiceExpression((), 2), fumbles=True)

    def victim(aimed):
        return skirmish.take(shot, lambda now: shoot(now, scripted(d20=[aimed, 20]))).check.fighter

    assert skirmish.among_standing(shot).neighbours == 1
    assert [victim(9), victim(1)] == [Fighter(archers, 2), shooter]
    assert not skirmish.over
    assert victim(1) == shooter
    assert skirmish.over


def test_a_member_succeeds_the_most_like_of_their_namesakes():
    in_plate = replace(ORCS, ac=2)
    fewer = replace(ORCS, count=1)
    before = (in_plate, ORCS, fewer, OGRE)
    more = replace(ORCS, count=9)
    assert successions(before, (fewer, more, BORIS), lambda member: member.name) == [
        (fewer, fewer),
        (ORCS, more),
        (None, BORIS),
        (in_plate, None),
        (OGRE, None),
    ]


def test_those_who_stand_keep_their_own_hit_points():
    orcs = replace(ORCS, own_hp=(4, 5, 6))
    assert standing((orcs, OGRE), [(2,), (1,)]) == {orcs: replace(orcs, count=2, own_hp=(4, 6))}


def test_a_volley_goes_on_at_the_targets_like_then_at_anyone_and_ends_when_none_stands():
    orcs = replace(ORCS, count=2)
    ogre = replace(OGRE, hp=DiceExpression((), 6))
    skirmish = Skirmish(muster((orcs, ogre), scripted()))
    second = Fighter(orcs, 2)
    shot = Shot((orcs, ogre), target=second, damage=DiceExpression((), 5))

    def next_victim():
        return skirmish.take(shot, lambda now: shoot(now, scripted(d20=20))).check.fighter

    assert next_victim() == second
    assert [skirmish.stands(Fighter(orcs, number)) for number in (0, 1, 2)] == [True, True, False]
    assert [next_victim() for _ in range(3)] == [Fighter(orcs, 1), Fighter(ogre, 1), Fighter(ogre, 1)]
    assert skirmish.wounds[-1] == Wound(Fighter(ogre, 1), FighterHealth(6, 6), FighterHealth(0, 6, down=True))
    assert skirmish.over
    assert not skirmish.stands(Fighter(orcs, 0))
    assert skirmish.stands(Fighter(BORIS))
    with pytest.raises(Refusal, match="nobody-stands"):
        next_victim()


def test_a_roster_of_friends_alone_is_never_beaten():
    assert not Skirmish(muster((BORIS,), scripted())).over
