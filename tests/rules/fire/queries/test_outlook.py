"""What the outlook announces is what the rounds then bring."""

from fractions import Fraction

import pytest

from rules.fire.model import events as ev
from rules.fire.model.character import Exposure, Turn
from rules.fire.model.materials import FUELS
from rules.fire.queries.outlook import CollapseOutlook, Hazard, collapse_outlook, hazards_ahead
from rules.fire.queries.places import smoke_of
from rules.fire.queries.stall import Stall, stall_of
from tests.rules.fire.scenes import area, boris, changed, drawn, only, room, ticks, with_boris, with_object


@pytest.mark.parametrize(("at", "peril"), [("C1", "extreme_heat"), ("L10", "severe_heat")])
def test_the_heat_comes_in_the_round_and_at_the_dc_announced(at, peril):
    scene = with_boris(changed(room("timber", "A1:B2"), collapse="off"), at, hp=5000, ac=99)
    scene, _ = ticks(scene, 3, d6=1, d20=19)
    ahead = {hazard.kind: hazard for hazard in hazards_ahead(scene, boris(scene), smoke_of(scene))}
    _, events = ticks(scene, ahead["heat"].rounds, d6=1, d20=19)
    (save,) = only(ev.Saved, events, against=peril)
    assert (save.round, save.dc) == (3 + ahead["heat"].rounds, ahead["heat"].dc)
    if peril == "extreme_heat":
        assert only(ev.Hurt, events, cause="hot_air")[0].round == 3 + ahead["hot_air"].rounds
        assert only(ev.Saved, events, against="smoke")[0].dc == ahead["smoke"].dc == 18


def test_flames_await_the_burning_and_nothing_awaits_the_dead():
    for state, expected in (
        ({"alight_since": 0}, [Hazard("burning", 15)]),
        ({"alight_since": 0, "hp": -10}, []),
    ):
        scene = with_boris(room("timber"), "C1", state=state)
        assert hazards_ahead(scene, boris(scene), set()) == expected


def test_collapse_goes_from_soon_to_beams_to_the_ceiling():
    scene = room("timber", "A1:B2")
    assert collapse_outlook(scene) == CollapseOutlook("soon", rounds=10)
    scene, _ = ticks(scene, 10, d6=1)
    rooms = tuple(scene.building.rooms)
    assert collapse_outlook(scene) == CollapseOutlook("beams", rooms, 90)
    assert collapse_outlook(changed(scene, round=99)) == CollapseOutlook("ceiling", rooms)
    assert collapse_outlook(changed(scene, round=99, collapse="beams")) == CollapseOutlook("beams", rooms)
    assert collapse_outlook(changed(scene, collapse="off")) is None


def ahead(at, **figures):
    scene = with_boris(drawn("x__ "), at, **figures)
    return hazards_ahead(scene, boris(scene), smoke_of(scene))


@pytest.mark.parametrize(("breathed", "delay"), [(False, 0), (True, 1)])
def test_air_that_was_settled_with_a_move_puts_each_hazard_a_round_later(breathed, delay):
    clocks = {
        "extreme_heat": Exposure(13, 1),
        "severe_heat": Exposure(130, 2),
        "turn": Turn(breathed=breathed),
    }
    assert ahead("B1", armor="metal", state=clocks) == [
        Hazard("smoke", 15, 1 + delay),
        Hazard("metal", None, 2 + delay),
        Hazard("hot_air", None, 7 + delay),
        Hazard("heat", 16, 37 + delay),
    ]
    assert ahead("C1", armor="metal", state=clocks) == [Hazard("heat", 17, 70 + delay)]


def test_hot_metal_awaits_out_of_the_heat_until_its_cycle_is_over():
    assert ahead("D1", armor="metal", state={"metal_rounds": 5}) == [Hazard("metal")]
    assert ahead("D1", armor="metal", state={"metal_rounds": 6}) == []


def test_the_unconscious_have_no_save_against_severe_heat_ahead():
    assert ahead("C1", state={"hp": -1}) == []


def test_beams_are_announced_by_the_longest_burning_square_under_a_ceiling_that_still_stands():
    scene = changed(drawn("xx#x"), rounds_burned={"A1": 3, "B1": 1, "D1": 7})
    assert collapse_outlook(scene) == CollapseOutlook("soon", rounds=3)
    assert collapse_outlook(changed(scene, fallen=frozenset({"D1"}))) == CollapseOutlook("soon", rounds=7)
    assert collapse_outlook(changed(scene, fallen=frozenset(area("A1:D1")))) is None


def test_a_stall_names_the_likeliest_fuel_and_ends_above_one_chance_in_six():
    assert stall_of(drawn(".xd")) == Stall(FUELS["dry"], most=6, chance=Fraction(1, 6))
    assert stall_of(with_object(drawn("xd"), "B1", "torch", alight=True)) is None
    assert stall_of(changed(drawn("xs"), gone=frozenset({"B1"}))) == Stall()
    assert stall_of(room("plank")) is None


def test_oil_keeps_a_fire_from_stalling_only_while_it_burns_on_something_that_can_catch():
    assert stall_of(with_object(drawn("x#."), "C1", "spill", alight=True)) is None
    assert stall_of(with_object(drawn("x#_"), "C1", "spill", alight=True)) == Stall()
    assert stall_of(with_object(drawn("x#."), "A1", "spill", alight=True)) == Stall()


def test_metal_that_is_hot_already_burns_a_round_later_for_air_that_was_settled():
    state = {"metal_rounds": 2, "turn": Turn(breathed=True)}
    assert ahead("D1", armor="metal", state=state) == [Hazard("metal", rounds=2)]


def test_a_burning_object_alone_has_one_die_against_its_square():
    scene = with_object(room("plank"), "C3", "torch", alight=True)
    assert stall_of(scene) == Stall(FUELS["plank"], most=3, objects_only=True)
