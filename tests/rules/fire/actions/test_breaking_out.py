"""Stairs, blows and jumps, and the GM's edits to thick walls."""

import pytest

from bot.maps.legend import plan_of
from rules import Refusal
from rules.dice import DiceExpression
from rules.fire.actions.breaking import Break, nearest_to_break
from rules.fire.actions.building import PierceWalls, Rebuild, SetBarriers
from rules.fire.actions.editing import Figures
from rules.fire.actions.furnishing import Clear
from rules.fire.actions.jumping import Jump
from rules.fire.actions.moving import Move
from rules.fire.model import events as ev
from rules.fire.model.building import DOOR, WINDOW, Barrier, Tile
from rules.fire.model.character import Turn
from rules.fire.model.events import Summary
from rules.fire.model.grid import OUTSIDE
from rules.fire.model.validation import unsound_part
from tests.rules.fire.scenes import (
    ANNA,
    BORIS,
    alight,
    area,
    boris,
    by_gm,
    by_player,
    changed,
    drawn,
    field,
    only,
    refusal_of,
    room,
    storeys,
    way,
    with_boris,
)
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


def upstairs(at="F2^1", scene=HOUSE, **figures):
    return with_boris(scene, at, **figures)


def harm(events, who="Boris"):
    return [(hurt.damage, hurt.lethal) for hurt in only(ev.Hurt, events, who=who)]


def test_stairs_are_ten_feet_and_a_route_goes_round_a_hole():
    _, events = by_gm(with_boris(HOUSE, "C2"), Move(way("B2^1")), who=BORIS)
    assert (events[0].route, events[0].feet) == (("C2", "B2", "B2^1"), 15)
    holed = changed(upstairs("E3^1"), gone=frozenset({"F3^1"}))
    assert "F3^1" not in by_gm(holed, Move(way("F2^1")), who=BORIS)[1][0].route
    with pytest.raises(Refusal, match="no-way"):
        by_gm(changed(holed, gone=frozenset({"D3^1"})), Move(way("B2")), who=BORIS)


@pytest.mark.parametrize(
    ("barrier", "hardness", "hp"),
    [(DOOR, 5, 15), (Barrier("wall", "timber"), 5, 60), (Barrier("wall", "stone"), 8, 90), (WINDOW, 1, 1)],
)
def test_blows_add_up_past_hardness_until_there_is_a_gap(barrier, hardness, hp):
    scene = with_boris(by_gm(room("stone", size=(2, 1)), SetBarriers(["A1|B1"], barrier))[0], "A1")

    def blow(scene, total):
        return by_gm(scene, Break("A1|B1", blow=DiceExpression(((1, 100),))), scripted(d100=total), who=BORIS)

    scene, events = blow(scene, hardness + hp - 1)
    assert only(ev.Struck, events, damage=hp - 1, hp=1) and unsound_part(scene, Summary()) is None
    scene, events = blow(scene, hardness)
    assert only(ev.Struck, events, damage=0, hp=1) and not scene.state.gone
    scene, _ = blow(scene, hardness + 1)
    assert boris(by_gm(scene, Move(way("B1")), who=BORIS)[0]).at == "B1"
    with pytest.raises(Refusal, match="nothing-to-break"):
        blow(scene, 9)


def test_a_thick_wall_upstairs_leaves_a_floor_and_blows_do_not_kindle_it():
    scene, _ = by_gm(upstairs("E2^1"), Break("D2^1"), scripted(d8=8), who=BORIS)
    assert scene.state.battered == {"D2^1": 3} and not scene.state.damage
    scene, _ = by_gm(scene, Break("D2^1", blow=DiceExpression(((1, 100),))), scripted(d100=62), who=BORIS)
    assert by_gm(scene, Move(way("C2^1")), who=BORIS)[1][0].route == ("E2^1", "D2^1", "C2^1")
    assert not scene.state.battered and unsound_part(scene, Summary()) is None


def test_a_blow_needs_reach_and_at_a_strict_table_the_action():
    with pytest.raises(Refusal, match="out-of-reach"):
        by_player(with_boris(HOUSE, "E2"), Break("D2^1"))
    scene, _ = by_player(changed(upstairs("E2^1"), strict=True), Break("D2^1"), scripted(d8=1))
    with pytest.raises(Refusal, match="already-acted"):
        by_player(scene, Break("D2^1"))


@pytest.mark.parametrize(
    ("d20", "check", "hurt"), [(14, 0, [(4, False)]), (12, 3, []), (20, -6, [(4, False)])]
)
def test_a_jump_opens_the_nearest_window_and_is_softened_by_the_check(d20, check, hurt):
    scene, events = by_gm(upstairs(), Jump(check_bonus=check), scripted(d20=d20, d6=4), who=BORIS)
    assert boris(scene).at == "H2" and harm(events) == hurt and only(ev.DoorMoved, events, barrier="window")


def test_two_jump_together_and_the_pond_is_harmless():
    scene = with_boris(upstairs(), "E3^1", who=ANNA, name="Anna", state={"hp": -1, "alight_since": 0})
    after, events = by_gm(scene, Jump(carry=ANNA, towards=frozenset(area("C5:E5"))), who=BORIS)
    assert [(character.at, character.alight) for character in after.state.characters] == [("D5", False)] * 2
    _, events = by_gm(
        scene, Jump(carry=ANNA, towards=frozenset({"H2"})), scripted(d20=[15, 2], d6=3), who=BORIS
    )
    assert (harm(events), harm(events, "Anna")) == ([], [(3, False)])


def test_a_window_on_the_ground_is_climbed_through_and_a_hole_is_the_last_resort():
    scene, events = by_gm(with_boris(HOUSE, "F2"), Jump(), who=BORIS)
    assert boris(scene).at == "H2" and not only(ev.Fell, events)
    with pytest.raises(Refusal, match="nowhere-to-jump"):
        by_gm(scene, Jump(), who=BORIS)
    holed = changed(upstairs("B3^1"), gone=frozenset({"C3^1"}))
    assert boris(by_gm(holed, Jump(), scripted(d20=15), who=BORIS)[0]).at == "C3"
    beside_a_hole = changed(upstairs("E3^1"), gone=frozenset({"E2^1"}))
    _, events = by_gm(beside_a_hole, Jump(), scripted(d20=15), who=BORIS)
    assert only(ev.DoorMoved, events, barrier="window")


def test_a_strict_jump_needs_five_feet_of_the_round():
    scene = changed(upstairs(state={"turn": Turn(actions=1, steps=10)}), strict=True)
    after, events = by_player(scene, Jump())
    assert boris(after).at == "G2^1" and only(ev.Noted, events, remark="fell_short")


@pytest.mark.parametrize(
    "edit",
    [
        SetBarriers(["F3|G3"], DOOR),
        PierceWalls(["G3"], DOOR),
        Clear(["G3"]),
        SetBarriers(["F3|G3"], None),
    ],
)
def test_one_edit_makes_a_way_through_a_thick_wall(edit):
    scene, _ = by_gm(with_boris(HOUSE, "F3"), edit)
    _, events = by_gm(scene, Move(way("H3")), who=BORIS)
    assert events[0].route == ("F3", "G3", "H3")
    assert len(only(ev.DoorMoved, events)) == len(scene.building.barriers) - len(HOUSE.building.barriers)


def test_a_door_within_the_run_of_a_wall_is_refused():
    with pytest.raises(Refusal, match="inside-a-wall"):
        by_gm(HOUSE, SetBarriers(["C1|D1"], DOOR))


def test_a_firebreak_keeps_the_walls_and_the_stairs():
    scene, events = by_gm(alight(HOUSE, "B3^1"), Rebuild(area("B1^1:B4^1"), "stone"))
    assert [(event.places, event.to) for event in only(ev.Edited, events)] == [
        (("B2^1", "B3^1"), "stone"),
        (("B1^1", "B4^1"), "stone_wall"),
    ]
    assert scene.building.tiles["B1^1"].solid and not scene.state.burning
    tiles = by_gm(HOUSE, Rebuild(area("A2:C2"), "straw"))[0].building.tiles
    assert tiles["A2"] == HOUSE.building.tiles["A2"] and tiles["B2"].up


def test_new_figures_raise_no_burnt_wall_round_someone():
    scene = with_boris(changed(drawn(".=."), gone=frozenset({"B1"})), "B1")
    with pytest.raises(Refusal, match="square-occupied"):
        by_gm(scene, Rebuild(["B1"], None, figures=Figures(hp=20)))


def test_the_bare_word_means_the_weakest_of_its_kind_in_reach_or_else_the_nearest():
    scene = changed(drawn("=:=:::+:"), battered={"C1": 5})
    assert nearest_to_break(scene, "B1", "wall") == ["C1"]
    assert nearest_to_break(changed(scene, battered={"A1": 5}), "B1", "wall") == ["A1"]
    assert nearest_to_break(changed(scene, battered={"A1": 5}), "F1", "wall") == ["C1"]
    assert nearest_to_break(scene, "B1", "door") == ["G1|H1"]
    assert nearest_to_break(scene, "B1", "window") == nearest_to_break(scene, OUTSIDE, "door") == []


def test_iron_has_hardness_10_and_60_hit_points():
    scene = with_boris(field({}, barriers={"A1|B1": Barrier("door", "iron")}), "A1")
    scene, events = by_player(scene, Break("A1|B1", DiceExpression((), 13)))
    assert only(ev.Struck, events, hardness=10, hp=57)
    assert (scene.state.battered, scene.state.damage) == ({"A1|B1": 3}, {})


def test_the_fires_damage_and_blows_count_together_and_a_broken_wall_burns_no_more():
    scene = with_boris(alight(drawn("###", ":=:", "###"), "B2"), "A2")
    scene, events = by_player(scene, Break("B2", DiceExpression((), 34)))
    assert only(ev.Struck, events, hp=1)
    scene, _ = by_player(scene, Break("B2", DiceExpression((), 6)))
    assert scene.state.out
    assert len(scene.building.rooms) == 2


def test_blows_at_a_wooden_door_are_damage_like_the_fires():
    scene, _ = by_player(with_boris(drawn(":+:"), "B1"), Break("B1|C1"), scripted(d8=8))
    assert (scene.hp("B1|C1"), scene.state.battered) == (12, {})


@pytest.mark.parametrize(
    ("ground", "lands"),
    [(" #### ", "A1"), (" ####~", "A1"), (":#### ", "F1"), ("x####:", "A1"), ("~#### ", "A1")],
    ids=["the nearest", "not further for water", "not into a room", "the nearer of two bad", "into water"],
)
def test_a_jump_takes_the_nearest_of_the_least_risky_edges(ground, lands):
    scene = storeys(["######", ground, "######"], [" ####", " ::::", " ####"])
    scene, _ = by_player(with_boris(scene, "C2^1"), Jump(), scripted(d20=15))
    assert boris(scene).at == lands.replace("1", "2")


def test_from_one_square_water_is_taken_before_earth():
    assert boris(by_player(with_boris(storeys(["~# "], [" :"]), "B1^1"), Jump())[0]).at == "A1"


def test_a_jump_over_flames_is_taken_only_if_there_is_no_other():
    tiles = {"A1": Tile("straw", outdoors=True), "B1^1": Tile("stone"), "C1^1": Tile("stone")}
    walls = dict.fromkeys(["B0^1|B1^1", "C0^1|C1^1", "B1^1|B2^1", "C1^1|C2^1"], Barrier("wall", "stone"))
    scene = with_boris(alight(field(tiles, barriers=walls), "A1"), "B1^1")
    assert boris(by_player(scene, Jump(), scripted(d20=15))[0]).at == "D1"


def test_a_jump_costs_a_step_and_is_refused_where_there_is_none():
    scene, events = by_player(upstairs("G2^1"), Jump(), scripted(d20=15))
    assert boris(scene).turn.steps == 2
    assert only(ev.Fell, events, start="G2^1", at="H2", feet=10, die=15, passed=True, water=False)
    assert refusal_of(by_player, upstairs(), Jump(towards=frozenset({"A5"}))) == "no-jump-there"
    assert refusal_of(by_player, upstairs(OUTSIDE), Jump()) == "nowhere-to-jump"


def test_a_window_between_two_rooms_is_no_way_out():
    assert (
        refusal_of(by_player, with_boris(drawn("#####", "#:%:#", "#####"), "B2"), Jump()) == "nowhere-to-jump"
    )


def test_a_window_on_the_inner_face_of_a_thick_wall_opens_on_its_sill():
    scene, _ = by_gm(drawn("#### ", "#::# ", "#### "), SetBarriers(["C2|D2"], WINDOW))
    assert boris(by_player(with_boris(scene, "B2"), Jump())[0]).at == "D2"


def test_a_fall_on_a_thick_wall_ends_beside_it():
    scene = with_boris(storeys(["###", "##:", "###"], ["##", ": ", "##"]), "A2^1")
    assert boris(by_player(scene, Jump(towards=frozenset({"B2"})), scripted(d20=15))[0]).at == "C2"


def test_neither_a_door_nor_a_window_upstairs_is_climbed_through_from_the_ground():
    scene = with_boris(storeys(["#### ", "#^:+ ", "#### "], ["####", "#::%", "####"]), "C2")
    assert refusal_of(by_player, scene, Jump()) == "nowhere-to-jump"
