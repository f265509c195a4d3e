"""What characters do about it."""

import pytest

from rules import DiceExpression, Refusal
from rules.fire.actions.doors import SwingDoor
from rules.fire.actions.dousing import Douse, StopBucketLine
from rules.fire.actions.extinguishing import GetIntoWater, PutOutFriend, RollOnTheGround
from rules.fire.actions.moving import Move, Route
from rules.fire.model import events as ev
from rules.fire.model.character import Exposure
from rules.fire.queries.outlook import hazards_ahead
from rules.fire.queries.places import smoke_of
from tests.rules.fire.scenes import (
    BORIS,
    alight,
    area,
    boris,
    by_gm,
    by_player,
    changed,
    drawn,
    only,
    remarks,
    room,
    tick,
    way,
    with_boris,
    with_object,
)
from tests.scripted import scripted

ALIGHT = {"alight_since": 0}


def thrown(scene, throw, **faces):
    dice = scripted(**faces)
    after, _ = by_gm(scene, throw, dice)
    assert dice.used_up
    return after


def go(scene, *squares, dice=None, **how):
    return by_gm(scene, Move(way(*squares), **how), dice, who=BORIS)


@pytest.mark.parametrize("agent", ["water", "blanket"])
def test_a_gallon_or_a_blanket_deals_1d6(agent):
    assert thrown(room("straw", "A1:B2"), Douse(agent, 2), d6=[3, 4]).state.hp == 50 - 7


def test_cold_deals_half_as_much_again():
    assert (
        thrown(room("straw", "A1:B2"), Douse("cold", cold=DiceExpression(((1, 6),))), d6=[5]).state.hp
        == 50 - 7
    )


def test_quench_puts_out_every_square_and_object_but_no_character():
    scene = with_object(room("straw", "A1:F6"), "J9", "lamp", alight=True)
    after = thrown(with_boris(scene, "L1", state=ALIGHT), Douse("quench"))
    assert (after.state.out, after.state.over, boris(after).alight) == (True, False, True)


def test_at_no_hit_points_everything_goes_out():
    assert thrown(changed(room("straw", "A1:C3"), hp=4), Douse("water"), d6=[4]).state.out


def test_every_ten_points_put_out_the_nearest_square_and_the_rest_carries_over():
    scene = thrown(room("straw", "A1:C3"), Douse("water", 3, at="D3"), d6=[6, 6, 5])
    assert (set(room("straw", "A1:C3").state.burning) - set(scene.state.burning), scene.hp("C3")) == (
        {"C3"},
        5,
    )
    assert len(thrown(scene, Douse("water"), d6=[3]).state.burning) == 7


def test_the_last_square_is_never_beaten_back():
    assert list(thrown(room("straw", "A1:B1"), Douse("water", 4, at="A1"), d6=6).state.burning) == ["B1"]


@pytest.mark.parametrize("agent", ["water", "blanket"])
def test_a_gallon_or_a_blanket_on_the_lamp_prevents_the_fire(agent):
    scene = with_object(room("straw"), "C3", "lamp", alight=True)
    assert thrown(scene, Douse(agent)).state.over


def test_a_bucket_line_throws_each_round_in_which_its_character_can_act():
    scene = with_boris(drawn("x~"), "B1", ac=99)
    scene, _ = by_gm(scene, Douse("water", repeat=True), scripted(d6=[1]), who=BORIS)
    scene, _ = tick(scene, d20=[20], d6=[2])
    scene, _ = tick(scene, d20=[2, 2])
    assert scene.state.hp == 25 - 3
    scene, _ = by_gm(scene, StopBucketLine(), who=BORIS)
    assert tick(scene, d20=[20])[0].state.hp == 25 - 3


def test_a_second_action_or_a_long_throw_is_noted_and_allowed():
    scene, events = by_gm(with_boris(room("plank", "A1"), "C1"), Douse("water"), scripted(d6=1), who=BORIS)
    assert remarks(events) == []
    scene, events = by_gm(scene, Douse("blanket"), scripted(d6=1), who=BORIS)
    assert (remarks(events), scene.state.hp) == (["second_action", "out_of_reach"], 23)


@pytest.mark.parametrize(("state", "reason"), [({"hp": -1}, "cannot-act"), ({"choked": 1}, "choking")])
def test_only_the_gm_can_act_for_the_unconscious_or_the_choking(state, reason):
    scene = with_boris(room("plank", "A1"), "B1", state=state)
    with pytest.raises(Refusal, match=reason):
        by_player(scene, Douse("water"))
    assert by_gm(scene, Douse("water"), scripted(d6=2), who=BORIS)[0].state.hp == 23


def test_a_choking_character_stumbles_one_square_a_round():
    scene = with_boris(drawn("x.... "), "B1", state={"choked": 1})
    with pytest.raises(Refusal, match="choking"):
        by_player(scene, Move(way("D1")))
    scene, _ = by_player(scene, Move(Route([[{"D1", "E1"}]])))
    assert boris(scene).at == "C1"
    with pytest.raises(Refusal, match="choking"):
        by_player(scene, Move(way("D1")))


def test_rolling_on_the_ground_is_one_extra_save_a_round_at_plus_four():
    scene = with_boris(room("plank", "A1"), "L9", reflex=1, state=ALIGHT)
    assert not boris(by_gm(scene, RollOnTheGround(), scripted(d20=[10]), who=BORIS)[0]).alight
    scene, events = by_gm(scene, RollOnTheGround(die=9), who=BORIS)
    assert boris(scene).alight and only(ev.Saved, events)[0].by_hand
    with pytest.raises(Refusal, match="already-rolled"):
        by_gm(scene, RollOnTheGround(), who=BORIS)


def test_a_friend_can_give_the_unconscious_that_same_save():
    scene = with_boris(
        with_boris(room("plank", "A1"), "L9", state=ALIGHT | {"hp": -1}), "L8", who=2, name="Anna"
    )
    assert [
        boris(by_player(scene, PutOutFriend(BORIS, "blanket"), scripted(d20=[die]), who=2)[0]).alight
        for die in (15, 16)  # the helpless are at −5
    ] == [True, False]


def test_deep_water_always_works():
    scene, _ = by_gm(with_boris(drawn("x....~"), "D1", state=ALIGHT), GetIntoWater(), who=BORIS)
    assert (boris(scene).at, boris(scene).alight) == ("F1", False)


def test_each_burning_square_on_the_route_provokes_an_attack():
    _, events = go(with_boris(drawn(".xxx."), "A1"), "E1", dice=scripted(d20=[2, 2, 2]))
    assert [(event.by, event.at) for event in only(ev.Attacked, events)] == [
        ("provoked", at) for at in area("B1:D1")
    ]


def test_the_route_goes_round_the_flames_if_it_can():
    _, events = go(with_boris(drawn(".xx.", ".xx.", "...."), "A1"), "D1")
    assert only(ev.Moved, events)[0].route == ("A1", "A2", "B3", "C3", "D2", "D1")


def test_someone_who_drops_on_the_way_goes_no_further():
    scene, _ = go(with_boris(drawn(".xx."), "A1", hp=2), "D1", dice=scripted(d20=[19, 20], d100=99, d6=[6]))
    assert (boris(scene).at, boris(scene).health) == ("B1", "dying")


def test_the_way_through_smoke_is_settled_with_the_move_and_only_once_a_round():
    scene, events = go(with_boris(drawn("~~x~~", "~~~~~", "#####"), "A2"), "E2", dice=scripted(d20=[2]))
    assert [type(event) for event in events[:2]] == [ev.Moved, ev.Saved] and boris(scene).choking
    after, _ = tick(scene)
    assert (boris(after).choking, boris(after).smoke.rounds, boris(after).smoke.clear) == (False, 1, 0)
    back_in_smoke, _ = tick(go(scene, "A2", "B2")[0])
    assert (boris(back_in_smoke).choking, boris(back_in_smoke).smoke.rounds) == (True, 1)


def test_the_dying_who_are_carried_out_take_the_hot_air_on_the_way_and_nothing_outside():
    state = {"hp": -5, "extreme_heat": Exposure(9)}
    scene = with_boris(
        with_boris(drawn("###x#", "#....", "#####"), "B2"), "C2", who=2, name="Anna", state=state
    )
    scene, events = go(scene, "outside", carry=2, dice=scripted(d20=20, d6=[2]))
    assert [(hurt.who, hurt.cause) for hurt in only(ev.Hurt, events)] == [("Anna", "hot_air")]
    assert [hazards_ahead(scene, character, smoke_of(scene)) for character in scene.state.characters] == [
        [],
        [],
    ]
    assert not only(ev.Personal, tick(scene, d6=1)[1])


def test_someone_carried_starts_on_their_own_square():
    scene = with_boris(with_boris(room("plank"), "A1"), "A4", who=2, name="Anna", state={"hp": -1})
    assert only(ev.Moved, go(scene, "C3", carry=2)[1], who="Anna")[0].route == ("A4", "B3", "C3")


def test_water_goes_on_flames_in_reach_rather_than_on_nearer_ones_behind_a_door():
    scene = alight(with_boris(drawn("..+..."), "D1"), ["F1", "B1"])
    _, events = by_gm(scene, Douse("water"), scripted(d6=1), who=BORIS)
    assert (only(ev.Doused, events)[0].at, remarks(events)) == ("F1", [])


def test_a_rescuer_fetches_the_fallen_who_then_shares_the_route():
    scene = with_boris(with_boris(drawn("...x."), "A1"), "C1", who=2, name="Anna", state={"hp": -1})
    scene, events = go(scene, "E1", dice=scripted(d20=[2, 2]), carry=2)
    assert [character.at for character in scene.state.characters] == ["E1", "E1"]
    assert [event.who for event in only(ev.Attacked, events)] == ["Boris", "Anna"]


def test_a_move_of_over_sixty_feet_is_noted():
    scene = with_boris(room("plank", size=(20, 1)), "A1")
    assert [remarks(go(scene, square)[1]) for square in ("M1", "N1")] == [[], ["long_move"]]


def test_walls_and_shut_doors_stop_movement():
    scene = with_boris(drawn(".+.#."), "A1")
    with pytest.raises(Refusal, match="no-way"):
        go(scene, "E1")
    with pytest.raises(Refusal, match="door-shut"):
        go(scene, "C1", open_doors=False)
    assert boris(go(by_gm(scene, SwingDoor("B1|C1"))[0], "C1", open_doors=False)[0]).at == "C1"
    assert go(scene, "C1")[0].state.open == {"B1|C1"}


def test_one_can_leave_a_map_that_has_no_outdoors_and_come_back():
    scene = with_boris(drawn("###", "#.#", "#+#"), "B2")
    scene, _ = by_gm(scene, Move("outside"), who=BORIS)
    assert boris(scene).at == "outside"
    assert boris(go(scene, "B2")[0]).at == "B2"


def test_the_choking_stumble_towards_the_outside_where_there_is_a_yard_too():
    scene = with_boris(drawn("####  ", "#::+  ", "####  "), "B2", state={"choked": 1})
    scene, events = by_player(scene, Move("outside"))
    assert (boris(scene).at, remarks(events)) == ("C2", ["stumbled"])
