"""Who holds whom, when they are set down, and who is credited."""

import pytest

from rules.fire.actions.act import act
from rules.fire.actions.actor import Actor
from rules.fire.actions.building import Rebuild
from rules.fire.actions.joining import Leave
from rules.fire.actions.jumping import Jump
from rules.fire.actions.moving import Move
from rules.fire.actions.revising import Revise
from rules.fire.actions.waking import Wake
from rules.fire.model import events as ev
from rules.fire.model.building import Tile
from rules.fire.model.character import NOBODY
from rules.fire.model.events import Summary
from rules.fire.model.grid import OUTSIDE
from rules.fire.model.summary import summary_after
from rules.fire.queries.places import smoke_of
from rules.fire.queries.replay import replay
from rules.fire.queries.rescue import rescue_of
from rules.fire.queries.views import seen_events, seen_scene
from tests.rules.fire.scenes import (
    ANNA,
    BORIS,
    alight,
    anna,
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
    strict,
    ticks,
    way,
    with_anna,
    with_boris,
)
from tests.scripted import scripted

DYING = {"hp": -1, "bystander": True}
HELD = DYING | {"carried_by": BORIS}
QUIET = {"d20": 20, "d6": 1, "d100": 100}


def cottage(at="B2", state=DYING):
    """Boris and Anna in a stone room, whose door in D2 opens on a yard."""
    return with_anna(with_boris(drawn("####    ", "#::+    ", "####    "), at), at, state=state)


def rescuer_of_anna(events):
    return summary_after(Summary(), events).people[ANNA].rescuer


def test_someone_taken_out_of_a_window_into_smoke_is_held_until_safe():
    scene = with_anna(
        with_boris(drawn("####    ", "#:x%    ", "#:s#    ", "####    "), "D2"), "D2", state=DYING
    )
    scene = alight(by_gm(scene, Rebuild(area("B2:B3"), "straw"))[0], ["B2", "B3", "C3"])
    scene, _ = by_player(scene, Jump(carry=ANNA), scripted(**QUIET))
    assert (anna(scene).at, anna(scene).carried_by) == ("E2", BORIS)
    assert "E2" in smoke_of(scene)

    scene, _ = by_player(scene, Move("outside"), scripted(**QUIET))
    assert (anna(scene).at, anna(scene).carried_by) == (OUTSIDE, NOBODY)


def test_someone_who_is_safe_in_the_yard_is_not_carried_back_in():
    scene = strict(cottage(state=HELD))
    scene, _ = by_player(scene, Move(way("F2")))
    scene, _ = by_player(scene, Move(way("B2")))
    assert (boris(scene).at, anna(scene).at) == ("B2", "F2")


def test_a_carry_that_falls_short_in_the_yard_ends_there():
    scene = strict(with_anna(with_boris(drawn(":" + " " * 20), "A1"), "A1", state=DYING))
    scene, _ = by_player(scene, Move(way("U1"), carry=ANNA))
    assert (anna(scene).at, anna(scene).carried_by) == ("M1", NOBODY)


def test_a_jump_into_water_credits_the_rescuer():
    scene = with_anna(with_boris(storeys([":~"], [":"]), "A1^1"), "A1^1", state=DYING)
    scene, events = by_player(scene, Jump(carry=ANNA, towards="water"))
    assert anna(scene).at == "B1"
    assert rescuer_of_anna(events) == "Boris"


def test_whoever_carries_someone_is_credited_before_whoever_woke_them():
    scene = with_boris(cottage(state={"asleep": True, "bystander": True}), "C2", who=3, name="Tom")
    _, woken = by_player(scene, Wake(ANNA), who=3)
    _, carried = by_player(scene, Move("outside", carry=ANNA))
    assert rescuer_of_anna(woken) == "Tom"
    assert rescuer_of_anna(woken + carried) == rescuer_of_anna(carried + woken) == "Boris"


@pytest.mark.parametrize("action", [Revise(damage=101), Leave()], ids=["drops", "leaves"])
def test_a_load_is_set_down_when_the_carrier(action):
    scene, _ = by_gm(cottage(state=HELD), action, who=BORIS)
    assert (anna(scene).at, anna(scene).carried_by) == ("B2", NOBODY)


def test_the_gms_edit_of_a_carriers_place_brings_the_load_along():
    scene, events = by_gm(cottage(state=HELD), Revise(at="C2"), who=BORIS)
    assert (anna(scene).at, anna(scene).carried_by) == ("C2", BORIS)
    assert only(ev.Moved, events, who="Anna", route=("B2", "C2"), feet=5, carried_by="Boris")


def test_the_gms_edit_of_a_loads_place_takes_them_from_the_carrier():
    scene, _ = by_gm(cottage(state=HELD), Revise(at="C2"), who=ANNA)
    assert (boris(scene).at, anna(scene).at, anna(scene).carried_by) == ("B2", "C2", NOBODY)


@pytest.mark.parametrize(("state", "holder"), [(DYING, BORIS), ({"bystander": True}, NOBODY)])
def test_the_helpless_are_not_set_down_in_deep_water(state, holder):
    pond = field({"C1": Tile("water", outdoors=True)})
    scene = with_anna(with_boris(pond, "A1"), "A1", state=state)
    scene, _ = by_player(scene, Move(way("C1"), carry=ANNA))
    assert (anna(scene).at, anna(scene).carried_by) == ("C1", holder)
    assert bool(rescue_of(scene, [anna(scene)]).safe) == (holder == NOBODY)


def test_whoever_picks_up_another_sets_down_the_first():
    scene = with_boris(cottage(state=HELD), "C2", who=3, name="Tom", state=DYING)
    scene, events = by_player(scene, Move("outside", carry=3))
    assert (anna(scene).at, anna(scene).carried_by, scene.character(3).at) == ("B2", NOBODY, OUTSIDE)
    assert only(ev.Noted, events, who="Anna", remark="set_down")


def test_a_carrier_who_is_picked_up_lets_go():
    scene = with_boris(cottage(state=HELD), "C2", who=3, name="Tom")
    scene, _ = by_gm(scene, Move("outside", carry=BORIS), who=3)
    assert (boris(scene).at, anna(scene).at, anna(scene).carried_by) == (OUTSIDE, "B2", NOBODY)


def test_a_players_character_who_can_walk_is_carried_only_as_a_companion_and_for_one_move():
    scene = strict(with_anna(with_boris(room("stone", size=(20, 1)), "A1"), "A1"))
    carry = Move(way("T1"), carry=ANNA)
    assert refusal_of(by_player, scene, carry) == "can-walk"
    assert refusal_of(by_player, scene, Jump(carry=ANNA)) == "can-walk"
    assert refusal_of(by_gm, scene, carry, who=ANNA) == "carry-self"

    owner_of_both = Actor(character=BORIS, is_gm=False, companions=frozenset({ANNA}))
    scene, _ = act(scene, owner_of_both, carry, scripted(), secret_dice=scripted())
    assert (anna(scene).at, anna(scene).carried_by) == ("M1", NOBODY)


def test_the_choking_can_pick_up_nobody():
    scene = with_anna(with_boris(room("stone"), "A1", state={"choked": 1}), "A1", state=DYING)
    assert refusal_of(by_player, scene, Move("outside", carry=ANNA)) == "choking"


def test_a_carrier_with_no_step_left_leaves_someone_lying_beside_them():
    scene = strict(with_anna(with_boris(room("stone", size=(20, 1)), "A1"), "N1", state=DYING))
    scene, _ = by_player(scene, Move(way("T1"), carry=ANNA))
    assert (boris(scene).at, anna(scene).at, anna(scene).carried_by) == ("M1", "N1", NOBODY)


def test_someone_carried_falls_with_the_carrier_and_stays_in_their_arms():
    scene = with_anna(with_boris(storeys(["::"], ["x."]), "A1^1"), "A1^1", state=HELD)
    scene = changed(scene, damage={"A1^1": 9}, rounds_burned={"A1^1": 19})
    scene, events = ticks(scene, 1, d10=5, **QUIET)
    assert [(fall.who, fall.carried_by) for fall in only(ev.Fell, events)] == [
        ("Boris", ""),
        ("Anna", "Boris"),
    ]
    assert (anna(scene).at, anna(scene).carried_by) == ("A1", BORIS)


def test_one_who_flees_stays_in_a_carriers_arms():
    scene = alight(with_boris(room("plank"), "H8"), "A1")
    scene = with_anna(scene, "H8", state={"bystander": True, "flees": True, "carried_by": BORIS})
    scene, _ = ticks(scene, 1, **QUIET)
    assert (anna(scene).at, anna(scene).alarmed) == ("H8", True)


def test_a_hidden_carrier_is_found_where_they_pick_someone_up():
    scene = with_boris(drawn(":::+:::"), "F1")
    scene = with_anna(scene, "A1", state={"hidden": True, "bystander": True})
    start = seen_scene(scene, "players")
    scene, events = by_gm(scene, Move(way("A1"), carry=BORIS), who=ANNA)
    (shown,) = replay(start, seen_events(events, "players"), seen_scene(scene, "players"), [0])
    assert boris(shown).at == anna(shown).at == "A1"


@pytest.mark.parametrize("carry", [Move("outside", carry=3), Jump(carry=3)])
def test_nobody_picks_up_another_while_holding_someone_helpless_in_deep_water(carry):
    scene = with_anna(with_boris(drawn("~:"), "A1"), "A1", state=HELD)
    scene = with_boris(scene, "B1", who=3, name="Tom", state=DYING)
    assert refusal_of(by_player, scene, carry) == "would-sink"
    assert anna(by_player(scene, Move("outside", carry=ANNA))[0]).at == OUTSIDE
