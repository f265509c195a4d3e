"""A fire in each game system."""

import pytest
from msgspec.structs import replace

from rules import DiceExpression
from rules.fire.actions.blasts import Blast
from rules.fire.actions.revising import Revise
from rules.fire.actions.shooting import Volley
from rules.fire.actions.striking import Strike
from rules.fire.actions.tending import Tend
from rules.fire.model import events as ev
from rules.fire.model.events import Summary
from rules.fire.model.scene import begun_in
from rules.fire.model.validation import unsound_part
from tests.rules.fire.scenes import (
    ANNA,
    BORIS,
    BOW,
    ORC,
    SWORD,
    boris,
    by_gm,
    by_player,
    changed,
    only,
    refusal_of,
    room,
    tick,
    with_anna,
    with_boris,
    with_foe,
)
from tests.scripted import scripted


def played_in(system, scene):
    return replace(scene, state=begun_in(scene.state, system))


def hurt_by(damage, system):
    """Boris, of 10 hp, after so much damage. Anna is beside him."""
    scene = with_anna(with_boris(played_in(system, room("stone")), "A1", hp=10), "B1")
    return by_gm(scene, Revise(damage=damage), who=BORIS)[0]


@pytest.mark.parametrize(
    ("system", "damage", "hp", "health"),
    [
        ("articles", 10, 0, "disabled"),
        ("3.5", 19, -9, "dying"),
        ("3.5", 20, -10, "dead"),
        ("bx", 9, 1, "well"),
        ("bx", 10, 0, "dead"),
        ("basic_fantasy", 10, 0, "dead"),
        ("5e", 10, 0, "dying"),
        ("5e", 19, 0, "dying"),
        ("5e", 20, 0, "dead"),
    ],
)
def test_what_0_hp_does(system, damage, hp, health):
    scene = hurt_by(damage, system)
    assert (boris(scene).hp, boris(scene).health) == (hp, health)
    assert boris(scene).helpless == (health in ("dying", "dead"))
    assert unsound_part(scene, Summary()) is None


@pytest.mark.parametrize(
    ("dice", "hp", "health", "stable"),
    [
        ([10, 9, 19, 9, 10], 0, "dying", True),
        ([9, 10, 2, 10, 9], 0, "dead", False),
        ([1, 9], 0, "dead", False),
        ([9, 9, 20], 1, "well", False),
    ],
)
def test_death_saves_go_on_until_three_either_way(dice, hp, health, stable):
    scene = hurt_by(10, "5e")
    for die in dice:
        assert boris(scene).bleeds
        scene, events = tick(scene, d20=[die])
        assert only(ev.DeathSaved, events, die=die)
    assert (boris(scene).hp, boris(scene).health, boris(scene).stable) == (hp, health, stable)
    assert only(ev.Became, events)
    assert not scene.state.in_play


def test_a_wound_at_0_hp_fails_a_save_and_any_healing_ends_them():
    scene, _ = by_gm(hurt_by(10, "5e"), Revise(damage=3), who=BORIS)
    assert (boris(scene).hp, boris(scene).saves_failed) == (0, 1)
    scene, _ = by_gm(scene, Revise(heal=2), who=BORIS)
    assert (boris(scene).hp, boris(scene).saves_failed, boris(scene).health) == (2, 0, "well")


@pytest.mark.parametrize(
    ("system", "die", "stable"), [("5e", 10, True), ("5e", 9, False), ("3.5", 14, False)]
)
def test_first_aid_has_its_systems_dc(system, die, stable):
    scene, _ = by_player(hurt_by(11, system), Tend(BORIS), scripted(d20=die), who=ANNA)
    assert boris(scene).stable == stable


def duel(system, foe_at, **weapons):
    scene = with_boris(room("stone", size=(40, 3)), "A1", **weapons)
    return played_in(system, with_foe(scene, foe_at, hp=30))


def test_a_foe_makes_no_death_saves():
    scene, _ = by_gm(duel("5e", "B1"), Revise(damage=30), who=ORC)
    assert not scene.character(ORC).alive


@pytest.mark.parametrize(
    ("system", "d20", "hp"), [("bx", [20], 25), ("5e", [20], 20), ("3.5", [20, 7], 20), ("3.5", [20, 6], 25)]
)
def test_a_blow_of_20_is_critical_where_the_system_has_that(system, d20, hp):
    scene, _ = by_player(duel(system, "B1", attack=SWORD), Strike(ORC), scripted(d20=d20, d8=5))
    assert scene.character(ORC).hp == hp


def test_an_arrow_has_its_bows_ranges():
    far = duel("bx", "AG1", bow=BOW)  # 160 ft
    assert refusal_of(by_player, far, Volley(at=ORC)) == "out-of-range"
    _, events = by_player(
        duel("bx", "AG1", bow=replace(BOW, kind="long_bow")), Volley(at=ORC), scripted(d20=9, d6=1)
    )
    assert only(ev.ShotAt, events, aim=1, hit=True)
    _, events = by_player(duel("5e", "AG1", bow=BOW), Volley(at=ORC), scripted(d20=[20, 3]))
    assert only(ev.ShotAt, events, die=3, other_die=20, hit=False)


@pytest.mark.parametrize(("system", "dice"), [("articles", 5), ("bx", 5), ("5e", 8)])
def test_the_usual_fireball(system, dice):
    _, events = by_gm(played_in(system, room("stone")), Blast("fireball", ["F5"]), scripted(d6=1))
    assert only(ev.Blasted, events)[0].roll.total == dice


def test_a_scene_whose_people_are_of_another_system_is_unsound():
    assert unsound_part(changed(hurt_by(1, "bx"), system="5e"), Summary())


@pytest.mark.parametrize(("system", "hp"), [("3.5", 95), ("5e", 97)])
def test_resistance_takes_off_its_figure_or_halves(system, hp):
    scene = played_in(system, with_boris(room("stone"), "A1", resistance=2))
    scene, _ = by_gm(scene, Blast("fire", ["A1"], DiceExpression((), 7)))
    assert boris(scene).hp == hp


@pytest.mark.parametrize(("system", "dc"), [("3.5", 14), ("bx", 15)])
def test_a_blast_is_a_plain_saving_throw_where_saves_are_targets(system, dc):
    scene = played_in(system, with_boris(room("stone"), "A1"))
    assert only(ev.Saved, by_gm(scene, Blast("fireball", ["A1"]), scripted(d6=1, d20=10))[1], dc=dc)
