"""Sleepers, the helpless, those who flee, and those who are carried."""

import pytest

from rules import Refusal
from rules.fire.actions.jumping import Jump
from rules.fire.actions.moving import Move
from rules.fire.actions.revising import Revise
from rules.fire.actions.waking import Wake
from rules.fire.model import events as ev
from rules.fire.model.building import Tile
from rules.fire.model.character import Item, Sheet
from rules.fire.model.grid import OUTSIDE
from rules.fire.queries.forecast import one_future
from rules.fire.queries.rescue import Rescue, rescue_of
from tests.rules.fire.scenes import (
    ANNA,
    BORIS,
    alight,
    anna,
    boris,
    by_gm,
    by_player,
    changed,
    drawn,
    field,
    only,
    remarks,
    room,
    tick,
    ticks,
    way,
    with_anna,
    with_boris,
    with_object,
)
from tests.scripted import scripted

ASLEEP = {"asleep": True, "bystander": True}
FLEES = {"flees": True, "bystander": True}
ALARMED = FLEES | {"alarmed": True}
QUIET = {"d20": 20, "d6": 1, "d100": 100}


def hall(length):
    """A stone passage with its only door in the east, and a fire shut in a cell of its own in the west."""
    return drawn("#" * (length + 4), "#x#" + ":" * length + "+", "#" * (length + 4))


def go(scene, to, **options):
    return by_player(scene, Move(way(to), **options), scripted(**QUIET), who=ANNA)


@pytest.mark.parametrize(("die", "asleep"), [(15, True), (14, False)])
def test_smoke_wakes_a_sleeper_only_by_choking_them(die, asleep):
    scene, events = ticks(with_boris(room("plank", "A1:B2"), "D1", state=ASLEEP), 1, d20=[die], d6=1)
    assert boris(scene).asleep == asleep
    assert bool(only(ev.Became, events, condition="awake")) != asleep


@pytest.mark.parametrize(("resistance", "asleep"), [(0, False), (5, True)])
def test_damage_wakes_a_sleeper_unless_it_is_all_resisted(resistance, asleep):
    scene = with_boris(room("plank", "A1"), "B1", state=ASLEEP, resistance=resistance)
    assert boris(tick(scene, BORIS, d20=20, d100=100, d6=3)[0]).asleep == asleep


def test_the_gms_damage_wakes_too_and_a_new_sheet_does_not():
    scene = with_boris(room("plank"), "B1", state=ASLEEP)
    assert not boris(by_gm(scene, Revise(damage=1), who=BORIS)[0]).asleep
    assert boris(by_gm(scene, Revise(sheet=Sheet(hp=5)), who=BORIS)[0]).asleep


def test_waking_someone_is_an_action_taken_beside_them():
    scene = changed(with_anna(with_boris(hall(14), "D2", state=ASLEEP), "H2"), strict=True)
    with pytest.raises(Refusal, match="out-of-reach"):
        by_player(scene, Wake(BORIS), who=ANNA)
    scene, events = by_player(scene, Wake(BORIS), who=ANNA, walk=True)
    assert (anna(scene).at, anna(scene).turn.actions, boris(scene).asleep) == ("E2", 1, False)
    assert only(ev.Roused, events, who="Anna", whom="Boris")
    with pytest.raises(Refusal, match="not-asleep"):
        by_gm(scene, Wake(BORIS), who=ANNA, walk=True)


def test_a_sleeper_cannot_act_and_no_round_waits_for_them():
    scene = with_anna(hall(4), "D2", state={"asleep": True})
    assert not anna(scene).waiting
    with pytest.raises(Refusal, match="asleep"):
        go(scene, "E2")


@pytest.mark.parametrize(
    ("state", "penalty"),
    [({}, 0), ({"nonlethal": 100}, 0), (ASLEEP, 5), ({"nonlethal": 101}, 5), ({"hp": -1}, 5)],
)
def test_the_helpless_lose_5_from_ac_and_reflex(state, penalty):
    scene = with_boris(room("plank", "A1"), "B1", state=state, ac=14, reflex=3)
    (attack,) = only(ev.Attacked, tick(scene, BORIS, d20=[2, 20])[1])
    assert (attack.ac, boris(scene).reflex) == (14 - penalty, 3 - penalty)


def test_the_helpless_get_no_save_for_their_gear():
    scene = with_boris(room("plank", "A1"), "B1", state={"nonlethal": 101}, gear=(Item("bow", 5),))
    scene, events = tick(scene, BORIS, d20=[20, 19, 20], d100=[100], d6=[1, 1])  # hit, catching, smoke
    assert boris(scene).gear == (Item("bow", 4, alight=True),)
    assert not only(ev.Saved, events, against="gear")


def test_one_who_flees_goes_30_ft_a_round_and_opens_doors():
    scene, places = with_boris(hall(10), "D2", state=ALARMED), []
    for _ in range(3):
        scene, _ = ticks(scene, 1, **QUIET)
        places.append(boris(scene).at)
    assert places == ["J2", OUTSIDE, OUTSIDE]


@pytest.mark.parametrize(
    ("state", "at"),
    [
        (FLEES, "D2"),
        (ALARMED | ASLEEP, "D2"),
        (ALARMED | {"hidden": True}, "D2"),
        (ALARMED | {"choked": 1}, "E2"),
    ],
)
def test_the_unaware_the_sleeping_and_the_hidden_stay_and_the_choking_stumble(state, at):
    assert boris(ticks(with_boris(hall(10), "D2", state=state), 1, **QUIET)[0]).at == at


def test_smoke_in_the_room_a_warning_or_being_woken_sets_them_running():
    smoky = with_boris(room("plank", "A1"), "H8", state=FLEES)
    warned = with_anna(with_boris(hall(10), "D2", state=FLEES), "K2")
    woken = by_gm(
        with_anna(with_boris(hall(10), "D2", state=FLEES | ASLEEP), OUTSIDE), Wake(BORIS), who=ANNA
    )[0]
    for scene in smoky, warned, woken:
        assert only(ev.Moved, ticks(scene, 1, **QUIET)[1], who="Boris")


def test_nobody_flees_through_fire_and_whoever_is_cut_off_backs_out_of_the_smoke():
    scene = with_boris(drawn("########", "#::::x:+", "########"), "E2", state=ALARMED)
    assert boris(ticks(scene, 2, **QUIET)[0]).at == "D2"


def test_a_forecast_lets_them_flee():
    def smoke_reaches(state):
        scene = with_boris(drawn("sssssssss", "xxsssssss", "xxsssssss"), "I2", state=state)
        return BORIS in one_future(scene, 12, scripted(d6=5, d10=5, d20=20, d100=100)).smoke

    assert smoke_reaches({}) and not smoke_reaches(FLEES)


def short_of_the_door():
    scene = changed(with_anna(with_boris(hall(20), "D2", state=ASLEEP), "D2"), strict=True)
    scene, _ = ticks(go(scene, OUTSIDE, carry=BORIS)[0], 1, **QUIET)
    assert anna(scene).at == boris(scene).at == "P2"
    return scene


def test_a_carry_that_falls_short_goes_on_to_the_next_place_that_is_typed():
    scene, events = go(short_of_the_door(), "R2")
    assert (boris(scene).at, boris(scene).carried_by, remarks(events)) == ("R2", 0, ["set_down"])
    scene, _ = go(short_of_the_door(), OUTSIDE)
    assert boris(scene).at == OUTSIDE
    scene, _ = go(ticks(scene, 1, **QUIET)[0], "V2")
    assert (anna(scene).at, boris(scene).at) == ("V2", OUTSIDE)


def test_someone_carried_to_a_place_by_name_is_set_down_there():
    scene, _ = go(short_of_the_door(), "R2", carry=BORIS)
    assert boris(go(scene, "T2")[0]).at == "R2"


def test_a_choking_carrier_who_stumbles_on_is_said_to_leave_them():
    scene = ticks(short_of_the_door(), 1, **QUIET)[0]
    scene = with_anna(changed(scene, characters=(boris(scene),)), "P2", state={"choked": 1})
    scene, events = go(scene, "Q2")
    assert boris(scene).at == "P2" and only(ev.Noted, events, who="Boris", remark="set_down")


def test_whoever_is_still_carried_goes_out_of_the_window_too():
    scene = with_boris(drawn("#%###", "#:::#", "#####"), "D2", state=ASLEEP | {"carried_by": ANNA})
    scene, _ = by_gm(with_anna(scene, "D2"), Jump(), who=ANNA)
    assert boris(scene).at == anna(scene).at != "D2"


def test_a_rescue_is_won_when_more_than_half_are_safe():
    scene = with_anna(with_boris(hall(4), OUTSIDE), "D2")
    safe, inside, dead = rescue = rescue_of(scene, scene.state.characters)
    assert (safe, inside, dead, rescue.won) == ([boris(scene)], [anna(scene)], [], False)
    out = changed(scene, burning={}, hp=0)
    assert rescue_of(out, out.state.characters).won


def test_one_who_falls_short_of_fetching_someone_leaves_them_with_their_carrier():
    scene = with_boris(room("stone", size=(30, 1)), "A1")
    scene = with_boris(scene, "A1", who=2, name="Cook", state={"bystander": True, "carried_by": BORIS})
    scene = changed(with_boris(scene, "Z1", who=3, name="Anna"), strict=True)
    scene, _ = by_player(scene, Move(way("Z1"), carry=2), who=3)
    assert scene.state.characters[1].carried_by == BORIS


@pytest.mark.parametrize(("at", "alarmed"), [("G1", True), ("H1", False)])
def test_out_of_doors_a_bystander_notices_what_is_within_30_ft(at, alarmed):
    scene = with_boris(with_object(field({}), "A1", "lamp", alight=True), at, state=FLEES)
    assert boris(ticks(scene, 1, **QUIET)[0]).alarmed == alarmed


@pytest.mark.parametrize("state", [{"bystander": True}, {"asleep": True}])
def test_neither_a_bystander_nor_a_sleeper_gives_warning(state):
    scene = with_anna(with_boris(hall(10), "D2", state=FLEES), "K2", state=state)
    assert boris(ticks(scene, 1, **QUIET)[0]).at == "D2"


def test_all_who_can_flee_do_so_whoever_else_stays():
    scene = with_anna(with_boris(hall(14), OUTSIDE, state=ALARMED), "D2", state=FLEES)
    scene = with_boris(scene, "E2", who=3, name="Tom", state=ALARMED)
    assert ticks(scene, 1, **QUIET)[0].character(3).at == "K2"


def test_a_wound_alarms_one_who_flees():
    scene, _ = by_gm(with_boris(hall(4), "D2", state=FLEES), Revise(damage=1), who=BORIS)
    assert boris(scene).alarmed


@pytest.mark.parametrize(
    ("at", "state", "fate"),
    [
        ("H1", {}, "safe"),
        ("H1", {"alight_since": 0}, "inside"),
        ("H1", {"hp": -10}, "dead"),
        ("B1", {}, "inside"),
        ("E1", {}, "inside"),
        ("F1", {}, "inside"),
        ("F1^1", {}, "inside"),
    ],
    ids=["bare ground", "alight", "dead", "in smoke", "on hay", "indoors", "on a stone roof"],
)
def test_safe_is_alive_and_not_alight_on_open_ground_that_cannot_burn_clear_of_smoke(at, state, fate):
    hay = Tile("straw", outdoors=True)
    scene = alight(
        field({"A1": hay, "E1": hay, "F1": Tile("stone"), "F1^1": Tile("stone", outdoors=True)}), "A1"
    )
    scene = with_boris(scene, at, state=state)
    rescue = rescue_of(scene, scene.state.characters)
    assert (getattr(rescue, fate), rescue.won) == ([boris(scene)], fate == "safe")


def test_the_dead_count_against_a_rescue():
    assert not Rescue(safe=["Anna", "Boris"], inside=["Cook"], dead=["Tom"]).won
    assert Rescue(safe=["Anna", "Boris", "Clara"], inside=["Cook"], dead=["Tom"]).won
