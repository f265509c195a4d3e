"""A shot in each game system."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import icepool
import pytest

from rules import DiceExpression, Fighter, Member, Refusal, Shot, crowd, odds, seeded, shoot
from rules.criticals import Critical, critical_damage
from rules.dice.tree import Operation, Pool
from rules.shooting.odds import mean_damage
from rules.shooting.volley import outcome
from rules.systems import SYSTEMS
from tests.scripted import scripted

ARROW = DiceExpression(((1, 6),), 1)


def ascending(ac):
    return 19 - ac


@pytest.mark.parametrize(
    ("system", "ac", "chances"),
    [
        ("articles", 6, "1/20 1/20 1/4 7/80 13/20"),
        ("bx", 6, "1/2 3/20 1/4 1/10 1/10"),
        ("basic_fantasy", ascending(14), "2/5 1/5 1/4 7/80 3/20"),
        ("3.5", ascending(14), "3/10 1/5 1/4 7/80 1/4"),
        ("5e", ascending(14), "1/4 6/25 33/80 231/1600 39/400"),
    ],
)
def test_a_short_bow_at_120_ft_into_five(system, ac, chances):
    found = odds(Shot(crowd(5), 120, 3, ac, system=system))
    outcomes = found.outcomes
    got = outcomes["hit"], outcomes["armour"], found.stray_check, outcomes["stray_hit"], outcomes["miss"]
    assert got == tuple(map(Fraction, chances.split()))


# The books' figures, written apart from the rules' own rows.
RANGES = {
    "bx": {"short_bow": (50, 100, 150), "long_bow": (70, 140, 210), "crossbow": (80, 160, 240)},
    "basic_fantasy": {"short_bow": (50, 100, 150), "long_bow": (70, 140, 210), "crossbow": (60, 120, 180)},
    "3.5": {"short_bow": (60, 600), "long_bow": (100, 1000), "crossbow": (80, 800)},
    "5e": {"short_bow": (80, 320), "long_bow": (150, 600), "crossbow": (80, 320)},
}


def by_the_book(system, weapon, feet, bonus, ac, advantage):
    """The chances of each outcome and the mean damage, by icepool, of 1d6+1 into five of this ascending AC."""
    near, *further = RANGES[system][weapon]
    modifier = 0
    if system == "3.5":
        modifier = -2 * (feet // near)
    elif system != "5e":
        modifier = 1 if feet <= near else 0 if feet <= further[0] else {"bx": -1, "basic_fantasy": -2}[system]
    is_far = system == "5e" and feet > near
    edge = (advantage > 0) - (advantage < 0 or is_far)
    aimed = {1: icepool.d20.highest(2), 0: icepool.d20, -1: icepool.d20.lowest(2)}[edge]

    def hits(face, plus):
        return face == 20 or (face > 1 and face + plus >= ac)

    def fate(face):
        total = face + bonus + modifier
        if face == 20 and system == "5e":
            return "critical"
        if face == 20 and system == "3.5":
            return icepool.d20.map(lambda again: "critical" if hits(again, bonus + modifier) else "hit")
        if hits(face, bonus + modifier):
            return "hit"
        if total >= min(10, ac):
            return "armour"
        if total >= 5:
            return icepool.d20.map(lambda stray: "stray_hit" if hits(stray, 0) else "stray_miss")
        return "miss"

    plain = icepool.d6 + 1
    critical = 2 @ icepool.d6 + 1 if system == "5e" else (2 if weapon == "crossbow" else 3) @ plain
    fates = aimed.map(fate)
    damage = fates.map(lambda it: {"hit": plain, "stray_hit": plain, "critical": critical}.get(it, 0))
    return fates, damage.mean()


@pytest.mark.parametrize(("system", "weapon"), [(system, bow) for system in RANGES for bow in RANGES[system]])
def test_the_odds_agree_with_icepool(system, weapon):
    *limits, longest = RANGES[system][weapon]
    distances = {5, longest, *limits, *(limit - 1 for limit in limits), *(limit + 1 for limit in limits)}
    for feet, (bonus, ac), advantage in product(distances, [(3, 14), (0, 7), (-2, 22), (12, 11)], (-1, 0, 1)):
        shot = Shot(
            crowd(5),
            feet,
            bonus,
            ascending(ac),
            damage=ARROW,
            system=system,
            weapon=weapon,
            advantage=advantage,
        )
        found = odds(shot)
        fates, damage = by_the_book(system, weapon, feet, bonus, ac, advantage)
        assert found.critical == fates.probability("critical"), shot
        assert found.outcomes["hit"] == fates.probability("hit") + fates.probability("critical"), shot
        for name in "armour", "stray_hit", "stray_miss", "miss":
            assert found.outcomes[name] == fates.probability(name), shot
        ordinary = sum(found.struck.values()) - found.critical
        assert ordinary * mean_damage(shot) + found.critical * mean_damage(shot, critical=True) == damage, (
            shot
        )
    with pytest.raises(Refusal, match="out-of-range"):
        odds(Shot(crowd(5), longest + 1, system=system, weapon=weapon))


@pytest.mark.parametrize("system", SYSTEMS)
def test_shots_fall_as_their_odds_say(system):
    group = Member("ooze", 2, ascending(6)), Member("knight", 1, ascending(18)), Member("Boris", 1, 5, "ally")
    shot = Shot(group, 40, 2, smoke=True, fumbles=True, system=system, advantage=1)
    dice = seeded(system)
    results = [shoot(shot, dice) for _ in range(4000)]
    counts = Counter(map(outcome, results))
    criticals = sum(bool(it.check and it.check.critical and it.check.critical.stands) for it in results)
    found = odds(shot)
    assert sum(found.outcomes.values()) == 1
    for name, chance in found.outcomes.items():
        assert counts[name] / 4000 == pytest.approx(chance, abs=0.02)
    assert criticals / 4000 == pytest.approx(found.critical, abs=0.012)


def aimed_20(system, ac=5, **options):
    dice = scripted(d20=options.pop("d20"), d6=2)
    result = shoot(Shot((), ac=ac, damage=ARROW, system=system, **options), dice)
    assert dice.used_up
    return result.check.critical, result.check.harm


def test_what_an_aimed_20_does():
    assert aimed_20("articles", d20=[20]) == aimed_20("bx", d20=[20]) == (None, 3)
    assert aimed_20("5e", d20=[20]) == (Critical(2), 5)
    assert aimed_20("3.5", d20=[20, 14]) == (Critical(3, die=14), 9)
    assert aimed_20("3.5", d20=[20, 14], weapon="crossbow") == (Critical(2, die=14), 6)
    assert aimed_20("3.5", d20=[20, 13]) == (Critical(3, stands=False, die=13), 3)
    assert aimed_20("3.5", None, d20=[20, 13]) == (Critical(3, stands=None, die=13), 3)


def test_a_stray_is_one_plain_d20_and_never_critical():
    dice = scripted(d20=[6, 7, 20], d6=2)
    result = shoot(Shot(crowd(5), ac=5, damage=ARROW, system="5e", advantage=1), dice)
    assert (result.die, result.other_die, result.course) == (7, 6, "stray")
    assert (result.check.critical, result.check.harm) == (None, 3)


def test_a_total_in_the_band_hits_a_target_whose_ac_it_meets():
    ooze = Member("ooze", 5, ascending(7))
    shot = Shot((ooze,), target=Fighter(ooze), system="5e")
    assert shoot(shot, scripted(d20=[7])).check.verdict == "hit"
    assert shoot(shot, scripted(d20=[6, 2])).course == "stray"


def test_only_the_articles_have_the_shortcut():
    assert Shot(crowd(20), 140).takes_shortcut
    assert not Shot(crowd(20), 140, shortcut="on", system="bx").takes_shortcut


def test_no_distance_is_no_bonus_for_short_range():
    assert [Shot((), feet, system="bx").aim for feet in (0, 5)] == [0, 1]


def test_the_dice_of_a_formula_are_doubled_or_the_whole_of_it_repeated():
    best = Pool(2, 6, choose=("kh", 1))
    damage = DiceExpression(formula=Operation("+", best, 3))
    assert critical_damage(damage, SYSTEMS["5e"], None).roll(scripted(d6=[1, 5, 2, 4])).total == 12
    assert critical_damage(damage, SYSTEMS["3.5"], None).roll(scripted(d6=[1, 5, 2, 4])).total == 15


@pytest.mark.parametrize("options", [{"system": "4e"}, {"weapon": "sling"}, {"advantage": 2}])
def test_what_no_system_has_is_refused(options):
    with pytest.raises(Refusal):
        odds(Shot(crowd(5), **options))


def test_no_rule_asks_for_a_system_by_name():
    names = "|".join(re.escape(name) for name in SYSTEMS)
    asks = re.compile(rf"""(?:==|!=|\bin|\bcase) \(?"(?:{names})"|\bis (?:not )?ARTICLES""")
    assert asks.search('if shot.system == "5e":')
    for file in (Path(__file__).parents[3] / "rules").rglob("*.py"):
        assert not asks.search(file.read_text(encoding="utf-8")), file
