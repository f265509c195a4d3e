"""Arrows in a fire."""

import pytest
from msgspec.structs import replace

from rules.dice import DiceExpression
from rules.fire.actions.act import act
from rules.fire.actions.actor import THE_GM, Actor, Archery
from rules.fire.actions.building import SetBarriers
from rules.fire.actions.shooting import Volley
from rules.fire.model import events as ev
from rules.fire.model.building import Barrier
from rules.fire.model.character import NOBODY
from rules.fire.model.grid import OUTSIDE
from rules.refusal import Refusal
from tests.rules.fire.scenes import (
    alight,
    area,
    by_gm,
    by_player,
    changed,
    only,
    refusal_of,
    room,
    storeys,
    ticks,
    with_boris,
)
from tests.scripted import scripted

ORC, ANNA, TOM, ARCHER = 1, 2, 3, 4


def melee(floor="stone", **orc):
    """A chain from the orc to Tom, and an archer 30 ft from the orc."""
    scene = with_boris(room(floor), "G5", name="Orc", **{"ac": 14, "state": {"bystander": True}} | orc)
    scene = with_boris(scene, "H5", who=ANNA, name="Anna", ac=12)
    scene = with_boris(scene, "I6", who=TOM, name="Tom", ac=5)
    return with_boris(scene, "A5", who=ARCHER, name="Archer")


def loosed(scene, volley, who=NOBODY, **faces):
    dice = scripted(**faces)
    scene, events = by_gm(scene, volley, dice, who=who)
    assert dice.used_up
    return scene, events, [character.hp for character in scene.state.characters]


@pytest.mark.parametrize(("die", "hp"), [(16, 96), (15, 100)])
def test_the_range_is_from_the_shooter_and_ac_descends_from_19(die, hp):
    _, events, hps = loosed(melee(), Volley(at=ORC, bonus=2), ARCHER, d20=[die], d6=4)
    (shot,) = only(ev.ShotAt, events)
    assert (shot.aim, shot.ac, hps[0]) == (2 - 3, 5, hp)


def test_a_stray_finds_a_friend_of_the_chain_whose_ac_is_at_most_10():
    scene, events, hps = loosed(
        melee(), Volley(at=ORC, flaming=True), ARCHER, d20=[11, 10], lots=1, d6=[4, 5]
    )
    (shot,) = only(ev.ShotAt, events)
    assert (shot.who, shot.course, shot.neighbours, shot.ac) == ("Tom", "stray", 2, 10)
    assert hps == [100, 100, 91, 100] and not scene.state.characters[2].alight and not scene.state.objects


def test_enemies_count_whole_and_the_hidden_and_the_fallen_do_not():
    scene = with_boris(melee(), "G4", who=6, name="Fallen", state={"nonlethal": 101})
    scene = with_boris(scene, "G6", who=5, name="Guest", state={"hidden": True})
    (shot,) = only(ev.ShotAt, loosed(scene, Volley(at=ORC, feet=60), d20=[2])[1])
    assert (shot.neighbours, shot.aim) == (3, -6)


def test_those_off_the_map_stand_together():
    scene = with_boris(with_boris(room("stone"), OUTSIDE), OUTSIDE, who=2, name="Anna")
    assert loosed(scene, Volley(at=1, flaming=True), d20=[9, 20], d6=1)[2] == [100, 98]


def test_smoke_takes_one_hit_in_five():
    scene = alight(melee("straw"), "G4")
    assert loosed(scene, Volley(at=ORC, shots=2), d20=20, d100=[20, 21], d6=[3])[2][0] == 97


def test_resistance_stops_the_flame_and_not_the_arrow():
    assert loosed(melee(resistance=10), Volley(at=ORC, flaming=True), d20=20, d6=6)[2][0] == 94


def test_a_volley_is_one_action_and_ends_when_its_target_drops():
    scene, _, hps = loosed(melee(hp=7), Volley(at=ORC, shots=5), ARCHER, d20=[20, 20], d6=6)
    assert hps[0] == -5 and scene.state.characters[3].turn.actions == 1
    with pytest.raises(Refusal, match="already-acted"):
        by_player(changed(scene, strict=True), Volley(at=["C3"]), who=ARCHER)


def test_the_tables_fumbles_apply():
    archer = Actor(character=ARCHER, is_gm=False, archery=Archery(fumbles=True))
    dice = scripted(d20=[1, 20], d6=2)
    scene, _ = act(melee(), archer, Volley(at=ORC), dice, secret_dice=dice)
    assert [character.hp for character in scene.state.characters] == [100, 100, 100, 98]


def test_a_flaming_arrow_that_hits_nobody_lands_beside_the_target():
    scene, _, _ = loosed(melee(), Volley(at=ORC, flaming=True), d20=[2])
    assert scene.state.burning_objects[0] in set(area("F4:H6")) - {"G5"}


@pytest.mark.parametrize(("floor", "burning"), [("straw", {"C3", "D4"}), ("plank", set())])
def test_arrows_at_squares_never_miss_and_light_straw_but_not_planks(floor, burning):
    scene, _, _ = loosed(room(floor), Volley(at=area("C3:D4"), shots=2, flaming=True), lots=[0, 3])
    assert scene.state.burning_objects == ["C3", "D4"]
    assert set(ticks(scene, 1, d6=6, d10=5)[0].state.burning) == burning


@pytest.mark.parametrize(
    ("volley", "shooter", "reason"),
    [
        (Volley(at=ORC), ARCHER, "no-clear-line"),
        (Volley(at=["D5"]), ARCHER, "no-clear-line"),
        (Volley(at=ORC, feet=60), TOM, "range-is-known"),
        (Volley(at=TOM), TOM, "not-to-be-shot"),
    ],
)
def test_what_is_refused(volley, shooter, reason):
    scene, _ = by_gm(melee(), SetBarriers(["C5|D5"], Barrier("wall", "stone")))
    with pytest.raises(Refusal, match=reason):
        by_gm(scene, volley, who=shooter)


def test_a_volley_at_someone_who_is_down_goes_on_until_they_are_dead():
    _, events, hps = loosed(melee(state={"hp": -1}), Volley(at=ORC, shots=5), d20=20, d6=5)
    assert (hps[0], len(only(ev.ShotAt, events))) == (-11, 2)


def test_nobody_shoots_at_the_dead_or_more_than_20000_dice():
    assert refusal_of(by_gm, melee(state={"hp": -10}), Volley(at=ORC)) == "not-to-be-shot"
    heavy = Volley(at=["A1"], shots=20, damage=DiceExpression(((1000, 6),)))
    assert only(ev.Loosed, by_gm(melee(), heavy)[1], shots=20, feet=None)
    assert refusal_of(by_gm, melee(), replace(heavy, shots=21)) == "blast-dice"


@pytest.mark.parametrize(("shooter", "neighbours"), [({}, 2), ({"bystander": True}, 3)])
def test_only_a_players_character_has_allies(shooter, neighbours):
    scene = with_boris(melee(), "A6", who=5, name="Sniper", state=shooter)
    assert only(ev.ShotAt, loosed(scene, Volley(at=ANNA), 5, d20=[2])[1], neighbours=neighbours)


def test_the_range_off_the_map_is_as_given_or_else_nothing():
    assert only(ev.Loosed, loosed(melee(), Volley(at=ORC), d20=[2])[1], at="G5", feet=0)
    assert only(ev.Loosed, loosed(melee(), Volley(at=ORC), ARCHER, d20=[2])[1], by="Archer", feet=30)


def test_the_gms_own_hand_never_fumbles():
    dice = scripted(d20=[1])
    _, events = act(
        melee(), replace(THE_GM, archery=Archery(fumbles=True)), Volley(at=ORC), dice, secret_dice=dice
    )
    assert only(ev.ShotAt, events, course="miss", hit=False)


def test_an_arrow_is_told_with_its_check_against_armour():
    _, events, _ = loosed(melee(), Volley(at=ORC, shots=2), d20=[14, 15], d6=[3])
    stopped, hit = only(ev.ShotAt, events, course="on_target", ac=5, ascending_ac=14)
    assert (stopped.check_die, stopped.hit, hit.check_die, hit.hit, hit.damage.total) == (
        14,
        False,
        15,
        True,
        3,
    )


def test_arrows_at_a_room_land_on_its_floors_and_not_in_its_holes():
    scene = changed(storeys(["::"], [".."]), gone=frozenset({"A1^1"}))
    assert loosed(scene, Volley(at=["A1^1", "B1^1"], flaming=True))[0].state.burning_objects == ["B1^1"]
