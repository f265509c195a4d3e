"""Blows, and the attacks that a panel offers."""

from collections import Counter
from fractions import Fraction

import pytest

from rules import Shot, odds
from rules.dice import DiceExpression, seeded
from rules.fire.actions.actor import Actor
from rules.fire.actions.building import SetBarriers
from rules.fire.actions.legal import legal_actions
from rules.fire.actions.shooting import Volley
from rules.fire.actions.striking import Strike
from rules.fire.model import events as ev
from rules.fire.model.building import Barrier
from rules.fire.model.character import Weapon
from rules.shooting.group import Fighter, Member
from tests.rules.fire.scenes import (
    ANNA,
    BORIS,
    BOW,
    ORC,
    SWORD,
    alight,
    by_gm,
    by_player,
    only,
    refusal_of,
    room,
    strict,
    with_anna,
    with_boris,
    with_foe,
)
from tests.scripted import scripted


def duel(boris_at="F5", floor="stone", **weapons):
    """Boris, and an orc of AC 14 at G5."""
    return with_foe(with_boris(room(floor), boris_at, **weapons or {"attack": SWORD}), "G5", ac=14)


def attacks(scene, who=BORIS):
    offers = legal_actions(scene, Actor(character=who, is_gm=False))
    return [offer for offer in offers if offer.verb == "attack"]


@pytest.mark.parametrize(("die", "hp"), [(11, 95), (10, 100)])
def test_a_blow_is_d20_and_the_bonus_against_ascending_ac(die, hp):
    scene, events = by_player(duel(), Strike(ORC), scripted(d20=die, d8=5))
    (swing,) = only(ev.Swung, events, die=die, bonus=3, ac=14, whom="Orc")
    assert bool(swing.damage) == (hp < 100)
    assert scene.character(ORC).hp == hp
    assert scene.character(BORIS).turn.actions == 1


@pytest.mark.parametrize(("die", "bonus", "hp"), [(20, -50, 95), (1, 50, 100)])
def test_a_20_always_hits_and_a_1_never(die, bonus, hp):
    scene, _ = by_player(duel(), Strike(ORC, bonus), scripted(d20=die, d8=5))
    assert scene.character(ORC).hp == hp


def test_figures_that_are_given_replace_the_sheets_and_a_hit_deals_at_least_1():
    scene, _ = by_player(duel(), Strike(ORC, 0, DiceExpression(((1, 4),), -3)), scripted(d20=14, d4=1))
    assert scene.character(ORC).hp == 99


@pytest.mark.parametrize(("smoke_die", "hp"), [(20, 100), (21, 95)])
def test_smoke_spoils_one_hit_in_five(smoke_die, hp):
    scene = alight(duel(floor="straw"), "H4")
    assert by_player(scene, Strike(ORC), scripted(d20=20, d100=smoke_die, d8=5))[0].character(ORC).hp == hp
    assert attacks(scene)[0].prospect.chances.hit == Fraction(1, 2) * Fraction(4, 5)


def test_a_blow_needs_the_target_within_touch():
    assert refusal_of(by_player, duel("A5"), Strike(ORC)) == "out-of-reach"
    walled, _ = by_gm(duel(), SetBarriers(["F5|G5"], Barrier("wall", "stone")))
    assert refusal_of(by_player, walled, Strike(ORC)) == "out-of-reach"


def test_a_striker_walks_up_to_a_square_of_their_own():
    scene = with_anna(duel("A5"), "F5")
    scene, events = by_player(strict(scene), Strike(ORC), scripted(d20=11, d8=5), walk=True)
    assert scene.character(BORIS).at in ("F4", "F6")
    assert only(ev.Swung, events)


def test_nobody_strikes_one_who_is_surrounded():
    scene = with_foe(with_boris(room("stone"), "F5", attack=SWORD), "A1")
    for who, square in (10, "A2"), (11, "B1"), (12, "B2"):
        scene = with_boris(scene, square, who=who, name=f"Guard {who}")
    assert refusal_of(by_player, scene, Strike(ORC), walk=True) == "surrounded"


def test_what_cannot_be_struck():
    assert refusal_of(by_player, duel(), Strike(BORIS)) == "not-to-be-shot"
    dead = with_foe(with_boris(room("stone"), "F5"), "G5", state={"hp": -10})
    assert refusal_of(by_player, dead, Strike(ORC)) == "not-to-be-shot"


def test_only_the_gm_deals_more_than_100():
    mighty = Strike(ORC, 0, DiceExpression((), 101))
    assert refusal_of(by_player, duel(), mighty) == "gm-strikes"
    assert by_gm(duel(), mighty, scripted(d20=20), who=BORIS)[0].character(ORC).hp == -1


@pytest.mark.parametrize(
    ("at", "weapons", "labels"),
    [
        ("F5", {"attack": SWORD, "bow": BOW}, ["fight.strike"]),
        ("F5", {"bow": BOW}, ["fight.shoot"]),
        ("B5", {"attack": SWORD, "bow": BOW}, ["fight.strike", "fight.shoot"]),
        ("B5", {"attack": None}, []),
    ],
)
def test_an_attack_is_offered_for_each_weapon_on_the_sheet(at, weapons, labels):
    assert [offer.label for offer in attacks(strict(duel(at, **weapons)))] == labels


def test_a_foe_too_far_to_strike_this_round_is_closed_in_on():
    scene = with_foe(with_boris(strict(room("stone", size=(30, 3))), "A2", attack=SWORD), "Z2")
    (offer,) = attacks(scene)
    assert offer.label == "fight.close_in"
    assert offer.prospect.deed_must_wait
    assert offer.prospect.chances is None


@pytest.mark.parametrize("state", [{"hidden": True}, {"asleep": True}, {"hp": -1}])
def test_no_attack_is_offered_on_the_hidden_or_the_helpless(state):
    scene = with_foe(with_boris(room("stone"), "F5", attack=SWORD, bow=BOW), "G5", state=state)
    assert attacks(scene) == []


def melee_in_smoke():
    """Anna and a second orc stand with the orc, 30 ft from Boris's bow."""
    scene = with_anna(duel("A5", "straw", bow=Weapon(4, BOW.damage)), "H5", ac=12)
    return alight(with_foe(scene, "G6", who=9, name="Goblin", ac=11), "H4")


def test_a_shot_into_a_melee_has_the_odds_of_the_same_groupshot():
    (offer,) = (offer for offer in attacks(melee_in_smoke()) if offer.subject == ORC)
    orc = Member("Orc", 1, 5, "enemy")
    group = orc, Member("Anna", 1, 7, "ally"), Member("Goblin", 1, 8, "enemy")
    expected = odds(Shot(group, 30, 4, target=Fighter(orc), damage=BOW.damage, smoke=True))
    assert offer.prospect.chances.friend == expected.ally_hit > 0
    assert offer.prospect.chances.hit == expected.struck[orc]
    assert offer.prospect.is_risky


def test_the_chances_that_are_offered_are_how_often_it_happens():
    scene = melee_in_smoke()
    (offer,) = (offer for offer in attacks(scene) if offer.subject == ORC)
    dice = seeded(1)
    shots = 2000
    hits = Counter(
        hurt.who_id for _ in range(shots) for hurt in only(ev.Hurt, by_player(scene, offer.action, dice)[1])
    )
    assert hits[ORC] / shots == pytest.approx(offer.prospect.chances.hit, rel=0.1)
    assert hits[ANNA] / shots == pytest.approx(offer.prospect.chances.friend, rel=0.3)


def test_a_volley_with_no_figures_uses_the_sheets_bow():
    bow = Weapon(7, DiceExpression(((1, 12),)))
    scene, events = by_player(duel("A5", bow=bow), Volley(at=ORC), scripted(d20=20, d12=9))
    assert only(ev.Loosed, events, bonus=7, whom="Orc")
    assert scene.character(ORC).hp == 91
