from fractions import Fraction

import pytest

from rules import Refusal, play_round
from rules.fire.actions.building import SetBarriers
from rules.fire.actions.lighting import Snuff
from rules.fire.model import events as ev
from rules.fire.model.building import DOOR
from rules.fire.model.targets import Target
from rules.fire.queries.places import smoke_of
from rules.fire.queries.stall import Stall, stall_of
from tests.rules.fire.scenes import (
    BORIS,
    alight,
    by_gm,
    changed,
    drawn,
    only,
    room,
    tick,
    ticks,
    with_boris,
    with_object,
)
from tests.scripted import scripted


def test_hardness_comes_off_the_rounds_sum_once():
    after, _ = tick(room("plank", "A1:C3"), "D2", "D2", "D2", d6=[6, 6, 4])
    assert after.hp("D2") == 10 - (3 + 3 + 2 - 5)


def test_half_damage_rounds_down_but_is_at_least_one():
    _, events = tick(room("plank", "A1:C3"), "D2", d6=[1, 3, 5])
    assert only(ev.Scorched, events)[0].shares == (1, 1, 2)


def test_an_especially_flammable_square_takes_the_die_whole():
    assert tick(room("straw", "A1"), "B2", d6=[4])[0].hp("B2") == 6


def test_a_square_catches_at_half_and_counts_from_the_next_round():
    scene, events = tick(room("straw", "A1:C1"), "A2", d6=[5], d10=4)
    assert only(ev.Caught, events) == [ev.Caught(1, "A2", 4)]
    assert tick(scene, "A3", d6=[1, 1])[0].hp("A3") == 8


def test_a_square_that_loses_everything_at_once_burns_out_for_good():
    scene, events = tick(room("straw", "A1:B2"), "C1", d6=[6, 4])
    assert only(ev.BurntOut, events) == [ev.BurntOut(1, "C1", at_once=True)]
    with pytest.raises(Refusal, match="burnt-out"):
        alight(scene, "C1")


@pytest.mark.parametrize(("material", "rounds"), [("straw", 10), ("plank", 20)])
def test_a_burning_square_loses_one_hp_at_a_time_until_it_is_out(material, rounds):
    scene = room(material, "A1", size=(1, 1))
    assert [ticks(scene, n)[0].hp("A1") for n in (rounds - 1, rounds)] == [5, 4]
    assert [ticks(scene, n)[0].state.out for n in (5 * rounds - 1, 5 * rounds)] == [False, True]


def test_the_fire_presses_one_square_until_it_will_catch_and_then_the_next():
    _, events = tick(room("straw", "A1:C3"), d6=[3, 2, 1], d10=1)
    assert [event.dice for event in only(ev.Scorched, events)] == [(3, 2), (1,)]


def test_the_fire_goes_for_what_is_nearest_to_catching():
    scene = drawn(".d.", "sxs")
    assert only(ev.Scorched, tick(changed(scene, damage={"B2": 5, "C2": 2}), d6=[1])[1])[0].at == "C2"


def test_ties_are_drawn_at_random():
    struck = [only(ev.Scorched, tick(drawn("sxs"), d6=[1], lots=lot)[1])[0].at for lot in (0, 1)]
    assert struck == ["A1", "C1"]


def test_a_square_that_was_put_out_catches_again_only_on_taking_more():
    scene, _ = by_gm(room("dry", "A1:B1"), Snuff(["B1"]))
    assert "B1" not in tick(scene, "B1", d6=[5])[0].state.burning
    assert "B1" in tick(scene, "B1", d6=[6], d10=1)[0].state.burning


def test_a_hit_object_catches_and_is_consumed_from_the_next_round():
    scene, events = tick(with_object(room("plank", "A1"), "B1", "furniture"), "B1", d6=[6, 6])
    assert only(ev.ObjectDamaged, events) == [ev.ObjectDamaged(1, "B1", "furniture", True, 6, 0, 15)]
    scene, _ = tick(scene, "A2", d6=[6, 1, 1])
    assert scene.state.objects["B1"][0].hp == 9


def test_burning_objects_deal_their_square_one_die_in_the_same_sum():
    scene = with_object(with_object(room("dry", "A1"), "B1", "lamp", alight=True), "B1", "lamp", alight=True)
    _, events = tick(scene, "B1", d6=[1, 1, 4, 3, 1, 1])
    assert only(ev.Scorched, events) == [ev.Scorched(1, "B1", (4, 3), (4, 3), 5, 2, 8)]


def test_a_dropped_lamp_starts_a_fire_that_has_no_pool_until_a_square_catches():
    scene = with_object(room("straw"), "C3", "lamp", alight=True)
    assert (scene.state.max_hp, scene.state.out) == (0, False)
    scene, _ = tick(scene, d6=[2, 5], d10=[7])
    assert (list(scene.state.burning), scene.state.hp) == (["C3"], 27)


def test_a_lamp_on_stone_burns_away_and_the_fire_is_over():
    scene, events = ticks(with_object(room("stone"), "C3", "lamp", alight=True), 3, d6=5)
    assert scene.state.over and not scene.state.objects
    assert only(ev.WentOut, events) == [ev.WentOut(3)]


def test_furniture_on_stone_is_lit_though_its_square_never_burns():
    scene, _ = tick(with_object(drawn("x "), "B1", "furniture"), d6=[2])
    assert scene.state.burning_objects == ["B1"]


def test_the_gm_can_aim_at_an_object_and_spare_its_square():
    scene = with_object(room("straw", "A1"), "B1", "lamp")
    after, _ = play_round(scene, scripted(d6=[4]), [Target("objects", "B1")])
    assert (after.hp("B1"), after.state.objects["B1"][0].hp) == (10, 11)


def test_a_door_never_catches_and_gives_way_at_no_hit_points():
    scene, _ = by_gm(room("straw", "A1:I1", size=(10, 1)), SetBarriers(["I1|J1"], DOOR))
    scene, _ = ticks(scene, 3, d6=6)
    assert (scene.hp("I1|J1"), scene.hp("J1"), len(scene.state.burning)) == (3, 10, 9)
    scene, events = tick(scene, d6=6)
    assert only(ev.GaveWay, events) == [ev.GaveWay(4, "I1|J1", "door")]
    assert tick(scene, d6=1)[0].hp("J1") == 7


def test_a_door_gives_way_when_a_square_beside_it_burns_out():
    scene, _ = by_gm(room("straw", "A1", size=(2, 1)), SetBarriers(["A1|B1"], DOOR))
    assert only(ev.GaveWay, ticks(scene, 50, d6=1)[1]) == [ev.GaveWay(50, "A1|B1", "door", beside="A1")]


def test_a_thick_timber_wall_burns_like_a_square_and_leaves_a_gap():
    scene = changed(alight(drawn("x=s"), "B1"), damage={"A1": 5, "B1": 59}, rounds_burned={"B1": 19})
    scene, events = tick(scene, d6=[1])
    assert only(ev.BurntOut, events) == [ev.BurntOut(1, "B1")]
    assert "B1" in smoke_of(scene)


def test_up_to_half_the_attacks_go_to_creatures_one_each():
    scene = room("straw", "A1:C3")
    for who, at in enumerate(("D1", "D2", "D3"), 1):
        scene = with_boris(scene, at, who=who, name=at)
    _, events = tick(scene, d20=[1, 20, 20, 20], d6=[1, 1])
    assert len(only(ev.Attacked, events)) == 1


def test_a_medium_fire_attacks_a_creature_every_other_round():
    _, events = ticks(with_boris(room("plank", "A1"), "B1", ac=30, fortitude=30), 4, d20=10, d6=1)
    assert [event.round for event in only(ev.Attacked, events)] == [2, 4]


@pytest.mark.parametrize(
    ("targets", "reason"),
    [
        (["C1"], "target-out-of-reach"),
        (["B1", "B1"], "too-many-targets"),
        (["A1"], "already-burning"),
        (["A2"], "target-cannot-burn"),
        ([BORIS], "target-out-of-reach"),
    ],
)
def test_an_attack_that_cannot_be_made_is_refused(targets, reason):
    with pytest.raises(Refusal, match=reason):
        tick(with_boris(drawn("xss", "~ss"), "C2"), *targets)


def test_a_stalled_fire_knows_why():
    assert stall_of(room("plank", "A1")).most == 3
    assert stall_of(room("plank", "A1:B2")).chance == Fraction(1, 36)
    assert stall_of(drawn("x#s")) == Stall()
    assert stall_of(room("plank", "A1:C3")) is None
    assert stall_of(room("straw", "A1")) is None
