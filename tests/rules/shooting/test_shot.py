from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules import DiceExpression, Member, Refusal, Shot, crowd, seeded, shoot
from rules.shooting.group import SHOOTER, Fighter, neighbours, rounded, someone
from rules.shooting.shot import loose, takers_of_ac
from rules.shooting.volley import outcome, tally, tolls, volley
from tests.scripted import scripted

ORC, ORCS = Member("orc"), Member("orcs", 4, 6)
BORIS = Member("Boris", ac=2, side="ally")
D20S = range(1, 21)

# bonus, feet, AC, N; then in %: hit, armour, stray check, clean miss, bystander hit
CHANCES = [
    ((1, 30, 7, 1), (30, 15, 5, 50, 2)),
    ((1, 30, 7, 5), (30, 15, 25, 30, 10)),
    ((1, 100, 7, 10), (5, 5, 50, 40, 20)),
    ((4, 60, 5, 5), (20, 25, 25, 30, 7.5)),
    ((8, 30, 3, 1), (45, 35, 5, 15, 1)),
    ((1, 300, 7, 40), (5, 0, 95, 0, 38)),
]


def fall(shot, *d20s, lots=0, **more):
    dice = scripted(d20=d20s, lots=lots, **more)
    result = shoot(shot, dice)
    assert dice.used_up
    return result


@pytest.mark.parametrize(("size", "lowest"), [(1, 9), (5, 5), (10, 0), (20, -10)])
def test_the_four_bands_of_the_article(size, lowest):
    strayed = set()
    for feet, aimed, stray in product((0, 100, 200), range(1, 20), D20S):
        result = shoot(Shot(crowd(size), feet, ac=7, shortcut="off"), scripted(d20=[aimed, stray]))
        if result.course == "stray":
            strayed.add(aimed - feet // 10)
    assert strayed == set(range(lowest, 10))


@pytest.mark.parametrize(("setup", "percents"), CHANCES)
def test_the_table_of_chances_comes_out_of_all_400_rolls(setup, percents):
    bonus, feet, ac, size = setup
    shot = Shot(crowd(size), feet, bonus, ac, shortcut="off")
    seen = Counter(outcome(shoot(shot, scripted(d20=pair))) for pair in product(D20S, D20S))
    counts = (
        seen["hit"],
        seen["armour"],
        seen["stray_hit"] + seen["stray_miss"],
        seen["miss"],
        seen["stray_hit"],
    )
    assert tuple(Fraction(count, 4) for count in counts) == percents


@pytest.mark.parametrize(("feet", "penalty"), [(0, 0), (9, 0), (10, 1), (59, 5), (60, 6)])
def test_range_costs_one_for_each_full_ten_feet(feet, penalty):
    assert Shot(crowd(5), feet).aim == -penalty


@pytest.mark.parametrize(
    ("group", "count"),
    [
        (crowd(0), 0),
        (crowd(1), 1),
        (crowd(2), 2),
        ((Member("soldiers", 5),), 5),
        ((ORC,), 0),
        ((ORC, BORIS), 1),
        ((BORIS,), 1),
        ((ORCS, BORIS), 4),
    ],
)
def test_n_as_a_gm_would_type_it(group, count):
    assert neighbours(group) == count


def test_on_target_never_strays_even_when_armour_stops_it():
    result = fall(Shot(crowd(20), ac=2), 10)
    assert (result.course, result.check.verdict) == ("on_target", "stopped")


def test_magic_helps_the_aim_and_weapon_against_armour_does_not():
    assert fall(Shot(crowd(0), ac=9, magic=1), 9).course == "on_target"
    assert fall(Shot(crowd(0), ac=9, vs_armor=5), 9).course == "miss"
    assert fall(Shot(crowd(0), ac=7, vs_armor=2), 11).check.verdict == "hit"


def test_the_stray_check_ignores_skill_and_range_but_not_magic_or_weapon():
    shot = Shot((ORC, BORIS), 50, bonus=7, ac=9, magic=1, vs_armor=1)
    assert fall(shot, 6, 16).check.verdict == "hit"
    assert fall(shot, 6, 15).check.verdict == "stopped"


def test_a_stray_reaches_everyone_but_the_target():
    shot = Shot((ORCS, BORIS), target=Fighter(ORCS, 2))
    victims = [fall(shot, 9, 10, lots=lot).check.fighter for lot in range(4)]
    assert victims == [Fighter(ORCS, 1), Fighter(ORCS, 3), Fighter(ORCS, 4), Fighter(BORIS)]


def test_an_unnamed_target_is_any_enemy_and_never_an_ally():
    dice = seeded(1)
    assert {shoot(Shot((BORIS, ORCS)), dice).target for _ in range(100)} == {
        Fighter(ORCS, n) for n in range(1, 5)
    }


def test_an_ally_never_inherits_the_targets_ac():
    check = fall(Shot((ORC, Member("Boris", side="ally")), ac=9), 9, 16).check
    assert (check.ac, check.verdict, check.best_ac_hit) == (None, "unknown", 4)


def test_the_shots_ac_fills_gaps_and_outranks_the_roster_only_for_the_target():
    goblins = Member("goblins", 2)
    assert Shot((ORCS, goblins), ac=8).target_ac(ORCS) == 6
    assert Shot((ORCS, goblins), ac=8).target_ac(goblins) == 8
    assert Shot((ORCS, goblins), ac=8, target=Fighter(ORCS)).target_ac(ORCS) == 8
    assert Shot((ORCS,), ac=8).victim_ac(ORCS) == 6


def test_a_natural_twenty_hits_aimed_or_astray():
    assert fall(Shot(crowd(5), 300, ac=-5), 20).check.verdict == "hit"
    assert fall(Shot(crowd(5), ac=-5), 9, 20).check.verdict == "hit"


def test_a_natural_one_never_hits_but_can_stray():
    assert fall(Shot(crowd(5), bonus=30, ac=9), 1).check.verdict == "stopped"
    assert fall(Shot(crowd(10), ac=9, vs_armor=20), 1, 1).check.verdict == "stopped"
    assert fall(Shot(crowd(10), ac=9), 1, 11).check.verdict == "hit"


def test_a_fumble_is_a_stray_check_on_the_shooter_or_a_friend():
    shot = Shot((ORCS, BORIS), bonus=15, fumbles=True)
    assert [fall(shot, 1, 18, lots=[0, lot]).check.fighter.member for lot in (0, 1)] == [SHOOTER, BORIS]


@pytest.mark.parametrize(
    ("size", "feet", "mode", "taken"),
    [
        (10, 119, "auto", False),
        (10, 120, "auto", True),
        (9, 120, "auto", False),
        (2, 120, "on", True),
        (2, 110, "on", False),
        (2, 0, "always", True),
        (40, 500, "off", False),
    ],
)
def test_the_shortcut_at_hopeless_range(size, feet, mode, taken):
    result = shoot(Shot(crowd(size), feet, bonus=2, shortcut=mode), scripted(d20=3))
    assert (result.course == "shortcut") == taken


def test_the_shortcut_can_hit_the_named_target_too():
    shot = Shot((ORC, BORIS), target=Fighter(ORC), shortcut="always")
    assert fall(shot, 5).check.fighter == Fighter(ORC)


def test_rounding_goes_to_the_nearest_handy_figure_and_ties_go_down():
    sizes = [0, 1, 3, 4, 7, 8, 15, 16, 35, 36, 75, 76, 9999]
    assert list(map(rounded, sizes)) == [0, 1, 2, 5, 5, 10, 10, 20, 20, 50, 50, 100, 10000]


def test_rounding_moves_the_band_only():
    shot = Shot(crowd(8), 200, round_group=True)
    assert (shot.band, shot.takes_shortcut) == (range(10), False)


def test_smoke_loses_one_hit_in_five():
    shot = Shot(crowd(5), ac=9, smoke=True)
    assert [fall(shot, 15, d100=[die]).check.verdict for die in (20, 21)] == ["smoke", "hit"]


def test_dice_from_the_table_are_used_and_marked():
    result = shoot(Shot(crowd(5), ac=7), scripted(), roll=7, stray_roll=13)
    assert (result.die, result.by_hand, result.check.die, result.check.by_hand) == (7, True, 13, True)


def test_a_hit_deals_at_least_one():
    assert fall(Shot(crowd(0), ac=9, damage=DiceExpression(((1, 4),), -3)), 15, d4=[1]).check.harm == 1


def test_a_loosed_shot_reaches_only_those_listed():
    assert loose(Shot((BORIS,)), scripted(d20=18)).check.fighter == Fighter(BORIS)
    with pytest.raises(Refusal, match="nobody-to-hit"):
        loose(Shot(crowd(0)), scripted())


def test_a_volley_is_tallied_by_outcome_and_victim():
    shot = Shot((ORC, BORIS), ac=6, damage=DiceExpression(((1, 6),)))
    results = volley(shot, 5, scripted(d20=[14, 20, 10, 9, 18, 2], d6=[3, 4, 5]))
    assert tally(results) == {"hit": 2, "armour": 1, "stray_hit": 1, "miss": 1}
    assert {who.member.name: (toll.hits, toll.damage) for who, toll in tolls(results).items()} == {
        "orc": (2, 7),
        "Boris": (1, 5),
    }


@pytest.mark.parametrize(
    ("group", "takers"),
    [
        ((Member("orc"), Member("ogre", 1, 5), Member("Boris", side="ally")), ["orc"]),
        ((Member("ogre", 1, 5), Member("Boris", side="ally")), ["Boris"]),
        ((Member("ogre", 1, 5),), ["ogre"]),
        ((Member("ogre", 1, 5), Member("Boris", 1, 2, "ally")), []),
    ],
)
def test_a_loosed_shots_ac_serves_enemies_without_one_or_else_whoever_it_can_mean(group, takers):
    assert [member.name for member in takers_of_ac(Shot(group, ac=9))] == takers
    assert takers_of_ac(Shot(group)) == ()


@pytest.mark.parametrize(
    ("figures", "feet"), [({"bonus": 2}, 120), ({"bonus": 2, "level": 5}, 150), ({"bonus": -12}, 0)]
)
def test_range_is_hopeless_from_ten_steps_above_the_fighters_level(figures, feet):
    assert Shot((), **figures).hopeless_from == feet


def test_a_large_fighter_has_two_lots_in_a_stray_and_one_as_a_target():
    ogres = Member("ogres", 2, size=2)
    rat = Member("rat")
    strays = [someone((ogres, rat), scripted(lots=lot)) for lot in range(5)]
    assert strays == [Fighter(ogres, 1)] * 2 + [Fighter(ogres, 2)] * 2 + [Fighter(rat, 1)]
    targets = [someone((ogres, rat), scripted(lots=lot), by_size=False) for lot in range(3)]
    assert targets == [Fighter(ogres, 1), Fighter(ogres, 2), Fighter(rat, 1)]


def test_a_shot_with_no_aimed_roll_marks_only_its_check_as_from_the_table():
    shot = Shot((Member("orcs", 3, 6),), shortcut="always")
    for result in shoot(shot, scripted(), roll=14), loose(shot, scripted(), roll=14):
        assert (result.die, result.by_hand) == (None, False)
        assert (result.check.die, result.check.by_hand) == (14, True)
