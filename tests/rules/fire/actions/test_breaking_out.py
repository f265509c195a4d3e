"""Stairs, blows and jumps, and the GM's edits to thick walls."""

import pytest

from bot.maps.legend import plan_of
from rules import Refusal
from rules.dice import DiceExpression
from rules.fire import (
    DOOR,
    WINDOW,
    Barrier,
    Figures,
    Summary,
    jump,
    move,
    pierce_walls,
    rebuild,
    remove_objects,
    set_barriers,
    strike,
    unsound_part,
    way_out,
)
from rules.fire import events as ev
from rules.fire.model.character import Turn
from tests.rules.fire.scenes import BORIS, alight, area, boris, changed, drawn, only, room, with_boris
from tests.scripted import scripted

GROUND = """\
#######__
#^....%__
#.....#__
###+###__
__~~~____"""
UPSTAIRS = """\
=======
=..=..%
=.....=
===%==="""
HOUSE = plan_of({0: GROUND.replace("_", " ").split("\n"), 1: UPSTAIRS.split()}).scene
ANNA = 2


def upstairs(at="F2^1", scene=HOUSE, **figures):
    return with_boris(scene, at, **figures)


def harm(events, who="Boris"):
    return [(it.damage, it.lethal) for it in only(ev.Hurt, events, who=who)]


def test_stairs_are_ten_feet_and_a_route_goes_round_a_hole():
    _, events = move(with_boris(HOUSE, "C2"), BORIS, [[{"B2^1"}]], scripted())
    assert (events[0].route, events[0].feet) == (("C2", "B2", "B2^1"), 15)
    holed = changed(upstairs("E3^1"), gone=frozenset({"F3^1"}))
    assert "F3^1" not in move(holed, BORIS, [[{"F2^1"}]], scripted())[1][0].route
    with pytest.raises(Refusal, match="no-way"):
        move(changed(holed, gone=frozenset({"D3^1"})), BORIS, [[{"B2"}]], scripted())


@pytest.mark.parametrize(
    ("barrier", "hardness", "hp"),
    [(DOOR, 5, 15), (Barrier("wall", "timber"), 5, 60), (Barrier("wall", "stone"), 8, 90), (WINDOW, 1, 1)],
)
def test_blows_add_up_past_hardness_until_there_is_a_gap(barrier, hardness, hp):
    scene = with_boris(set_barriers(room("stone", size=(2, 1)), ["A1|B1"], barrier, scripted())[0], "A1")

    def blow(scene, total):
        return strike(scene, BORIS, "A1|B1", scripted(d100=total), blow=DiceExpression(((1, 100),)))

    scene, events = blow(scene, hardness + hp - 1)
    assert only(ev.Struck, events, damage=hp - 1, hp=1) and unsound_part(scene, Summary()) is None
    scene, events = blow(scene, hardness)
    assert only(ev.Struck, events, damage=0, hp=1) and not scene.state.gone
    scene, _ = blow(scene, hardness + 1)
    assert boris(move(scene, BORIS, [[{"B1"}]], scripted())[0]).at == "B1"
    with pytest.raises(Refusal, match="nothing-to-break"):
        blow(scene, 9)


def test_a_thick_wall_upstairs_leaves_a_floor_and_blows_do_not_kindle_it():
    scene, _ = strike(upstairs("E2^1"), BORIS, "D2^1", scripted(d8=8))
    assert scene.state.battered == {"D2^1": 3} and not scene.state.damage
    scene, _ = strike(scene, BORIS, "D2^1", scripted(d100=62), blow=DiceExpression(((1, 100),)))
    assert move(scene, BORIS, [[{"C2^1"}]], scripted())[1][0].route == ("E2^1", "D2^1", "C2^1")
    assert not scene.state.battered and unsound_part(scene, Summary()) is None


def test_a_blow_needs_reach_and_at_a_strict_table_the_action():
    with pytest.raises(Refusal, match="out-of-reach"):
        strike(with_boris(HOUSE, "E2"), BORIS, "D2^1", scripted(), by_gm=False)
    scene, _ = strike(changed(upstairs("E2^1"), strict=True), BORIS, "D2^1", scripted(d8=1), by_gm=False)
    with pytest.raises(Refusal, match="already-acted"):
        strike(scene, BORIS, "D2^1", scripted(), by_gm=False)


@pytest.mark.parametrize(
    ("d20", "check", "hurt"), [(14, 0, [(4, False)]), (12, 3, []), (20, -6, [(4, False)])]
)
def test_a_jump_opens_the_nearest_window_and_is_softened_by_the_check(d20, check, hurt):
    scene, events = jump(upstairs(), BORIS, scripted(d20=d20, d6=4), check=check)
    assert boris(scene).at == "H2" and harm(events) == hurt and only(ev.DoorMoved, events, barrier="window")


def test_two_jump_together_and_the_pond_is_harmless():
    scene = with_boris(upstairs(), "E3^1", who=ANNA, name="Anna", state={"hp": -1, "alight_since": 0})
    after, events = jump(scene, BORIS, scripted(), carry=ANNA, towards=set(area("C5:E5")))
    assert [(it.at, it.alight) for it in after.state.characters] == [("D5", False)] * 2
    _, events = jump(scene, BORIS, scripted(d20=[15, 2], d6=3), carry=ANNA, towards={"H2"})
    assert (harm(events), harm(events, "Anna")) == ([], [(3, False)])


def test_a_window_on_the_ground_is_climbed_through_and_a_hole_is_the_last_resort():
    scene, events = jump(with_boris(HOUSE, "F2"), BORIS, scripted())
    assert boris(scene).at == "H2" and not only(ev.Fell, events)
    with pytest.raises(Refusal, match="nowhere-to-jump"):
        jump(scene, BORIS, scripted())
    holed = changed(upstairs("B3^1"), gone=frozenset({"C3^1"}))
    assert boris(jump(holed, BORIS, scripted(d20=15))[0]).at == "C3"
    assert way_out(changed(upstairs("E3^1"), gone=frozenset({"E2^1"})), "E3^1").window


def test_a_strict_jump_needs_five_feet_of_the_round():
    scene = changed(upstairs(state={"turn": Turn(actions=1, steps=10)}), strict=True)
    after, events = jump(scene, BORIS, scripted(), by_gm=False)
    assert boris(after).at == "G2^1" and only(ev.Noted, events, remark="fell_short")


@pytest.mark.parametrize(
    "edit",
    [
        lambda scene: set_barriers(scene, ["F3|G3"], DOOR, scripted()),
        lambda scene: pierce_walls(scene, ["G3"], DOOR, scripted()),
        lambda scene: remove_objects(scene, ["G3"], scripted()),
        lambda scene: set_barriers(scene, ["F3|G3"], None, scripted()),
    ],
)
def test_one_edit_makes_a_way_through_a_thick_wall(edit):
    scene, _ = edit(with_boris(HOUSE, "F3"))
    _, events = move(scene, BORIS, [[{"H3"}]], scripted(), open_doors=True)
    assert events[0].route == ("F3", "G3", "H3")
    assert len(only(ev.DoorMoved, events)) == len(scene.building.barriers) - len(HOUSE.building.barriers)


def test_a_door_within_the_run_of_a_wall_is_refused():
    with pytest.raises(Refusal, match="inside-a-wall"):
        set_barriers(HOUSE, ["C1|D1"], DOOR, scripted())


def test_a_firebreak_keeps_the_walls_and_the_stairs():
    scene, events = rebuild(alight(HOUSE, "B3^1"), area("B1^1:B4^1"), "stone", scripted())
    assert [(it.places, it.to) for it in only(ev.Edited, events)] == [
        (("B2^1", "B3^1"), "stone"),
        (("B1^1", "B4^1"), "stone_wall"),
    ]
    assert scene.building.tiles["B1^1"].solid and not scene.state.burning
    tiles = rebuild(HOUSE, area("A2:C2"), "straw", scripted())[0].building.tiles
    assert tiles["A2"] == HOUSE.building.tiles["A2"] and tiles["B2"].up


def test_new_figures_raise_no_burnt_wall_round_someone():
    scene = with_boris(changed(drawn(".=."), gone=frozenset({"B1"})), "B1")
    with pytest.raises(Refusal, match="square-occupied"):
        rebuild(scene, ["B1"], None, scripted(), figures=Figures(hp=20))
