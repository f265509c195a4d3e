"""Searching, setting down, first aid, bleeding, hot metal and standing by."""

import pytest

from bot.maps.builtin import builtin
from rules.dice.expression import DiceExpression
from rules.fire.actions.cooling import CoolMetal
from rules.fire.actions.finishing import Done, StandBy
from rules.fire.actions.jumping import Jump
from rules.fire.actions.moving import Move
from rules.fire.actions.options import SetOptions
from rules.fire.actions.revising import Revise
from rules.fire.actions.searching import Search
from rules.fire.actions.setting_down import SetDown
from rules.fire.actions.tending import Tend
from rules.fire.model import events as ev
from rules.fire.model.grid import OUTSIDE
from rules.fire.queries.rescue import rescue_of
from tests.rules.fire.scenes import (
    ANNA,
    alight,
    anna,
    boris,
    by_gm,
    by_player,
    changed,
    drawn,
    only,
    refusal_of,
    remarks,
    room,
    strict,
    tick,
    ticks,
    way,
    with_anna,
    with_boris,
)
from tests.scripted import scripted

HIDDEN = {"hidden": True, "bystander": True}
POTION = DiceExpression(((1, 8),))


def smoky_room():
    return with_anna(with_boris(drawn("x_____"), "F1"), "B1", state=HIDDEN)


def with_dying_anna(at="B1", hp=-3, **state):
    scene = with_boris(drawn("________x"), "A1")
    return changed(with_anna(scene, at, state={"hp": hp, "bystander": True} | state), bleeding=True)


def test_a_search_is_an_action_that_finds_whom_the_smoke_hides_and_marks_the_room():
    scene, _ = by_player(smoky_room(), Done())
    assert anna(scene).hidden and not scene.state.searched
    scene, events = by_player(scene, Search())
    assert [(found.who, found.by) for found in only(ev.Found, events)] == [("Anna", "Boris")]
    assert only(ev.Searched, events)[0].found == 1
    assert (scene.state.searched, boris(scene).turn.actions) == ({"A1"}, 1)


def test_a_search_finds_nobody_in_the_next_room_and_is_refused_out_of_doors():
    scene = with_anna(with_boris(drawn("::+::"), "A1"), "E1", state=HIDDEN)
    assert only(ev.Searched, by_player(scene, Search())[1])[0].found == 0
    assert refusal_of(by_player, with_boris(room("stone"), OUTSIDE), Search()) == "no-room-to-search"


def test_a_room_that_a_players_character_sees_clear_of_smoke_is_searched():
    scene = with_boris(drawn("::+::"), "A1")
    assert scene.state.searched == {"A1"}
    assert len(by_player(scene, Move(way("E1")))[0].state.searched) == 2
    outside = with_boris(drawn("::+::"), OUTSIDE, state={"bystander": True})
    assert not by_gm(outside, Move(way("E1")), who=1)[0].state.searched


def test_a_hidden_searcher_gives_themself_away():
    scene, events = by_gm(smoky_room(), Search(), who=ANNA)
    assert [type(event) for event in events[:2]] == [ev.Found, ev.Searched]
    assert not anna(scene).hidden


def test_setting_down_is_free_and_is_refused_with_empty_arms_or_in_deep_water():
    scene, events = by_player(strict(with_dying_anna("A1", carried_by=1)), SetDown())
    assert (anna(scene).carried_by, boris(scene).turn.actions, remarks(events)) == (0, 0, ["set_down"])
    assert refusal_of(by_player, scene, SetDown()) == "carries-nobody"
    pond = with_anna(with_boris(drawn("~_"), "A1"), "A1", state={"hp": -1, "carried_by": 1})
    assert refusal_of(by_player, pond, SetDown()) == "would-sink"


@pytest.mark.parametrize(
    ("die", "bonus", "stable"), [(15, 0, True), (14, 0, False), (1, 14, True), (20, -6, False)]
)
def test_first_aid_is_an_action_against_dc_15(die, bonus, stable):
    scene, _ = by_player(with_dying_anna(), Tend(ANNA, bonus), scripted(d20=[die]))
    assert (anna(scene).stable, anna(scene).hp, boris(scene).turn.actions) == (stable, -3, 1)


@pytest.mark.parametrize(("die", "hp", "stable"), [(1, -2, True), (3, 0, False), (8, 5, False)])
def test_any_healing_ends_the_bleeding(die, hp, stable):
    scene, _ = by_player(with_dying_anna(), Tend(ANNA, healing=POTION), scripted(d8=[die]))
    assert (anna(scene).hp, anna(scene).stable, anna(scene).bleeds) == (hp, stable, False)


@pytest.mark.parametrize(
    ("scene", "tend", "reason"),
    [
        (with_dying_anna(hp=-10), Tend(ANNA, healing=POTION), "past-help"),
        (with_dying_anna(hp=0), Tend(ANNA), "not-dying"),
        (with_dying_anna(stable=True), Tend(ANNA), "stable-already"),
        (with_dying_anna(hp=100), Tend(ANNA, healing=POTION), "not-hurt"),
        (with_dying_anna(), Tend(ANNA, healing=DiceExpression(((26, 8),))), "gm-heals"),
        (strict(with_dying_anna("C1")), Tend(ANNA), "out-of-reach"),
    ],
)
def test_help_that_cannot_be_given_is_refused(scene, tend, reason):
    assert refusal_of(by_player, scene, tend) == reason


@pytest.mark.parametrize(("die", "hp", "stable"), [(10, -3, True), (11, -4, False)])
def test_the_dying_bleed_each_round_unless_they_roll_10_or_less(die, hp, stable):
    scene, _ = tick(with_dying_anna(), d100=[die], d6=1)
    assert (anna(scene).hp, anna(scene).stable) == (hp, stable)


def test_nobody_bleeds_unless_the_gm_has_set_it_and_a_new_wound_ends_being_stable():
    scene, _ = by_gm(with_dying_anna(), SetOptions(bleeding=False))
    assert anna(tick(scene, d6=1)[0]).hp == -3
    stable = with_dying_anna(stable=True)
    assert anna(tick(stable, d6=1)[0]).hp == -3
    assert anna(by_gm(stable, Revise(damage=1), who=ANNA)[0]).bleeds
    assert anna(ticks(with_dying_anna("I1", hp=-1, stable=True), 1, d6=1, d20=20, d100=50)[0]).bleeds


def test_one_who_bleeds_is_not_saved_and_keeps_the_rounds_going_after_the_fire():
    scene = with_dying_anna(OUTSIDE, hp=-9)
    assert rescue_of(scene, [anna(scene)]).inside
    assert rescue_of(changed(scene, bleeding=False), [anna(scene)]).safe
    out = changed(scene, burning={}, hp=0)
    assert out.state.out and not out.state.over
    after, _ = tick(out, d100=[50])
    assert not anna(after).alive and after.state.over


def in_hot_metal(row, at):
    return with_boris(drawn(row), at, armor="metal", state={"metal_rounds": 2})


def test_a_bucket_or_deep_water_ends_heat_metal():
    scene = in_hot_metal("x______~", "G1")
    assert only(ev.Hurt, tick(scene, d4=2, d6=1)[1], cause="hot_metal")
    for action in CoolMetal(1), Move("water"):
        cooled, events = by_player(scene, action)
        assert "metal_cooled" in remarks(events)
        assert not only(ev.Hurt, tick(cooled, d6=1)[1])
    assert refusal_of(by_player, scene, CoolMetal(1, gallons=2)) == "too-little-to-cool"
    assert refusal_of(by_player, cooled, CoolMetal(1)) == "friend-not-alight"


def test_metal_does_not_heat_up_in_deep_water():
    scene, events = ticks(with_boris(drawn("x~"), "B1", armor="metal", ac=40), 4, d20=19, d6=1)
    assert boris(scene).smoke.rounds == 4 and not only(ev.Hurt, events)


def test_no_round_waits_for_one_who_stands_by_until_they_move():
    scene, _ = by_player(with_boris(drawn("x______"), "F1"), StandBy())
    scene, _ = ticks(scene, 3, d6=1)
    assert not boris(scene).waiting
    assert refusal_of(by_player, scene, Done()) == "standing-by"
    assert boris(by_player(scene, Move(way("G1")))[0]).waiting


def test_smoke_calls_back_one_who_stands_by_and_nobody_can_stand_by_in_it():
    scene, _ = by_player(with_boris(room("straw"), "C1"), StandBy())
    scene = alight(scene, "B1")
    assert boris(scene).waiting
    assert refusal_of(by_player, scene, StandBy()) == "in-danger-already"


@pytest.mark.parametrize(
    ("state", "reason"), [({"hp": -10}, "cannot-act"), ({"bystander": True}, "never-awaited")]
)
def test_done_says_truly_why_a_round_does_not_wait(state, reason):
    assert refusal_of(by_gm, with_boris(room("stone"), "A1", state=state), Done(), who=1) == reason


def jumped_from_the_burning_inn_with(child, towards):
    scene = with_boris(alight(builtin("inn").scene, "B2^-1"), "D7^1")
    scene = with_anna(scene, "D7^1", state={"bystander": True} | child)
    return by_player(scene, Jump(carry=ANNA, towards=towards), scripted(d20=20))[0]


def test_a_child_who_is_landed_in_the_pond_under_a_burning_wall_moves_away():
    scene = jumped_from_the_burning_inn_with({"asleep": True}, "water")
    assert anna(scene).at == "D8"
    assert anna(tick(scene, d6=1)[0]).at == OUTSIDE


def test_someone_helpless_is_not_safe_under_a_burning_wall_and_is_still_held():
    scene = jumped_from_the_burning_inn_with({"hp": -1}, frozenset({"C1"}))
    assert (anna(scene).at, anna(scene).carried_by) == ("C1", 1)
    assert rescue_of(scene, [anna(scene)]).inside
