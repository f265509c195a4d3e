from fractions import Fraction
from random import Random

import icepool
import pytest
from msgspec.structs import replace

from rules import Member, Shot, crowd, odds
from rules.dice import DiceExpression
from rules.refusal import Refusal
from rules.shooting.group import Fighter
from rules.shooting.odds import mean_damage, odds_assuming
from tests.rules.shooting.test_shot import CHANCES


@pytest.mark.parametrize(("setup", "percents"), CHANCES)
def test_the_table_of_chances(setup, percents):
    bonus, feet, ac, size = setup
    found = odds(Shot(crowd(size), feet, bonus, ac, shortcut="off"))
    of = found.outcomes
    chances = of["hit"], of["armour"], found.stray_check, of["miss"], of["stray_hit"]
    assert tuple(chance * 100 for chance in chances) == percents


def oracle(shot):
    """The rules written out again for icepool, sharing no code with the bot's: (outcome, whose side is hit)."""
    people = [
        (m.name, n, m.side, shot.ac if m.ac is None else m.ac) for m in shot.group for n in range(m.count)
    ]
    foes = [person for person in people if person[2] == "enemy"]
    friends = [person for person in people if person[2] == "ally"]
    size = len(people) - 1 if friends or len(people) == 1 else len(people)
    width = min((0, 1, 2, 5, 10, 20, 50), key=lambda handy: abs(handy - size)) if shot.round_group else size
    hopeless = shot.feet // 10 - shot.bonus >= 10
    skip = {"auto": hopeless and size >= 10, "on": hopeless, "always": True, "off": False}[shot.shortcut]

    def landed(name, side, otherwise):
        return (
            icepool.Die({(name, side): 4, (otherwise, ""): 1}) if shot.smoke else icepool.Die([(name, side)])
        )

    def stray_at(person):
        if person[2] == "shooter":  # whose AC nobody gave, and who is not in the smoke

            def own(die):
                sure = die == 20 or (die > 1 and die + shot.magic + shot.vs_armor - 20 >= 20)
                might = die > 1 and die + shot.magic + shot.vs_armor + 10 >= 20
                return ("stray_hit", "ally") if sure else ("stray_unknown" if might else "stray_miss", "")

            return icepool.d20.map(own)
        hits = icepool.d20.map(
            lambda die: die == 20 or (die > 1 and die + shot.magic + shot.vs_armor + person[3] >= 20)
        )
        return hits.if_else(landed("stray_hit", person[2], "stray_miss"), icepool.Die([("stray_miss", "")]))

    def anyone_of(victims):
        return icepool.Die([checks[victim[2:]] for victim in victims]).simplify()

    shooter = ("", 0, "shooter", None)
    checks = {person[2:]: stray_at(person) for person in [*people, shooter]}

    def aimed_at(target):
        others = [person for person in people if person != target]
        strays = anyone_of(others) if others else None

        def resolve(die):
            total = die + shot.bonus + shot.magic - shot.feet // 10
            if die == 1 and shot.fumbles:
                return anyone_of([shooter, *friends])
            if die == 20 or (die > 1 and total >= 10 and total + target[3] + shot.vs_armor >= 20):
                return landed("hit", "enemy", "smoke")
            return ("armour", "") if total >= 10 else strays if total >= 10 - width else ("miss", "")

        return icepool.d20.map(resolve)

    targets = [foe for foe in foes if not shot.target or foe[0] == shot.target.member.name]
    return anyone_of(people) if skip else icepool.Die([aimed_at(target) for target in targets])


def random_shot(random):
    foes = [Member(f"foe{n}", random.randint(1, 6), random.choice([None, *range(-2, 10)])) for n in range(3)]
    friends = [Member(f"pal{n}", random.randint(1, 2), random.randint(-2, 9), "ally") for n in range(2)]
    group = (*foes[: random.randint(1, 3)], *friends[: random.randint(0, 2)])
    target = random.choice([None, Fighter(group[0], 0), Fighter(group[0], 1)])
    gaps = any(member.ac is None for member in ((target.member,) if target else group))
    if not gaps:  # so that the shot's AC is not meant for the target
        group = tuple(member for member in group if member.ac is not None)
    return Shot(
        group,
        feet=random.randint(0, 250),
        bonus=random.randint(-3, 14),
        ac=random.randint(0, 9) if gaps else None,
        target=target,
        magic=random.randint(-1, 3),
        vs_armor=random.randint(-3, 3),
        smoke=random.random() < 0.3,
        shortcut=random.choice(["auto", "auto", "on", "off", "always"]),
        fumbles=random.random() < 0.5,
        round_group=random.random() < 0.5,
    )


def test_odds_equal_icepools_exactly():
    random = Random(20)
    for shot in (random_shot(random) for _ in range(300)):
        found = odds(shot)
        expected = oracle(shot)
        outcomes = expected.marginals[0]
        assert found.outcomes == {name: outcomes.probability(name) for name in found.outcomes}, shot
        assert found.ally_hit == expected.marginals[1].probability("ally"), shot


def test_each_friend_has_a_chance_of_their_own():
    boris = Member("Boris", ac=2, side="ally")
    ivan = Member("Ivan", ac=9, side="ally")
    struck = odds(Shot((Member("orc", ac=6), boris, ivan))).struck
    assert (struck[boris], struck[ivan]) == (
        Fraction(1, 20) * Fraction(3, 20),
        Fraction(1, 20) * Fraction(10, 20),
    )


def test_without_an_ac_only_the_sure_things_are_counted_as_hits():
    outcomes = odds(Shot(crowd(0))).outcomes
    assert (outcomes["hit"], outcomes["unknown"]) == (Fraction(1, 20), Fraction(10, 20))


def test_an_assumed_ac_serves_only_those_who_have_none():
    orcs = Member("orcs", 3)
    boris = Member("Boris", 1, None, "ally")
    ogre = Member("ogre", 1, 2)
    assumed = odds_assuming(Shot((orcs, ogre, boris)), 7)
    given = odds(Shot((replace(orcs, ac=7), ogre, replace(boris, ac=7))))
    assert (assumed.outcomes, assumed.ally_hit, assumed.ally_unsure) == (given.outcomes, given.ally_hit, 0)


def test_a_friend_without_an_ac_may_be_hit_by_a_stray_check_of_10_or_more():
    found = odds(Shot((Member("ogre", 1, 2), Member("Boris", 1, None, "ally"))))
    assert (found.stray_check, found.ally_hit) == (Fraction(1, 20), Fraction(1, 400))
    assert found.ally_unsure == Fraction(10, 400)


def test_the_mean_damage_counts_a_hit_as_at_least_one_and_is_never_guessed():
    assert mean_damage(Shot((), damage=DiceExpression(((1, 4),), -2))) == Fraction(5, 4)
    assert mean_damage(Shot(())) is None
    assert mean_damage(Shot((), damage=DiceExpression(((500, 1000), (-500, 1000))))) is None
    with pytest.raises(Refusal, match="impossible-value"):
        mean_damage(Shot((), damage=DiceExpression(((1, 0),))))
