"""What fire, smoke, heat and falling timber do to a character."""

import pytest

from rules.budget import Budget
from rules.dice import seeded
from rules.fire.actions.building import Rebuild
from rules.fire.actions.revising import Revise
from rules.fire.model import events as ev
from rules.fire.model.character import Exposure, Item
from rules.fire.queries.outlook import collapse_outlook
from rules.fire.rounds import play_rounds
from tests.rules.fire.scenes import (
    BORIS,
    alight,
    boris,
    by_gm,
    changed,
    drawn,
    only,
    refusal_of,
    room,
    storeys,
    tick,
    ticks,
    with_boris,
)
from tests.scripted import scripted


def hearth(at, **figures):
    """One timber square that burns for 600 rounds and has nothing to spread to: B1 is beside it, C1 is not."""
    scene, _ = by_gm(room("stone", size=(8, 1)), Rebuild(["A1"], "timber"))
    return with_boris(changed(alight(scene, "A1"), collapse="off"), at, **figures)


def in_smoke(**figures):
    """Beside the flames, but too well armoured for them, and with lungs that fail only on a 1."""
    return hearth("B1", **{"ac": 99, "fortitude": 999} | figures)


def test_the_fire_rolls_against_ac_and_a_hit_deals_1d6():
    scene = hearth("B1", ac=14)
    assert boris(tick(scene, BORIS, d20=[11, 20])[0]).hp == 100
    assert boris(tick(scene, BORIS, d20=[12, 15, 20], d100=[21], d6=[4])[0]).hp == 96


def test_smoke_turns_aside_one_hit_in_five():
    assert boris(tick(hearth("B1"), BORIS, d20=[19, 20], d100=[20])[0]).hp == 100


def test_natural_rolls_decide_attacks_and_saves():
    _, events = tick(hearth("B1", ac=99, reflex=50, fortitude=-20), BORIS, d20=[20, 1, 20], d100=99, d6=1)
    assert [save.passed for save in only(ev.Saved, events)] == [False, True]
    assert not only(ev.Attacked, tick(hearth("B1", ac=0), BORIS, d20=[1, 20])[1])[0].hit


def test_failing_reflex_15_sets_one_alight_for_another_1d6_at_once():
    scene, _ = tick(hearth("B1", reflex=2), BORIS, d20=[19, 12, 20], d100=99, d6=[4, 3])
    assert (boris(scene).hp, boris(scene).alight) == (93, True)


def test_each_later_round_a_failure_deals_1d6_and_a_success_ends_it():
    scene, _ = tick(hearth("H1", state={"alight_since": 0}), d20=[14], d6=[5])
    assert (boris(scene).hp, boris(scene).alight) == (95, True)
    assert not boris(tick(scene, d20=[15])[0]).alight


def test_being_alight_does_not_stack():
    _, events = tick(hearth("B1", state={"alight_since": 0}), BORIS, d20=[19, 2, 20], d100=99, d6=[1, 1])
    assert [save.against for save in only(ev.Saved, events)] == ["burning", "smoke"]


def test_each_item_saves_and_one_that_fails_shares_its_owners_damage_until_they_are_put_out():
    gear = Item("cloak", 2), Item("bow", 5), Item("rope", 2), Item("sword", 0, flammable=False)
    scene, _ = tick(hearth("B1", gear=gear, ac=15), BORIS, d20=[19, 2, 14, 14, 15, 20], d100=99, d6=[6, 3])
    assert [item.hp for item in boris(scene).gear] == [0, 2, 2, 0]
    scene, _ = tick(scene, d20=[2, 3, 20], d6=[1])
    scene, _ = tick(scene, d20=[20, 20])
    assert [(item.hp, item.alight) for item in boris(scene).gear[:3]] == [(0, False), (1, False), (2, False)]


def test_ending_a_turn_in_fire_is_an_automatic_hit():
    scene, events = tick(hearth("A1", ac=99), d20=[20, 20], d6=[5])
    assert (boris(scene).hp, only(ev.Attacked, events)) == (95, [])


def test_a_square_that_has_just_caught_does_not_yet_burn_whoever_stands_there():
    scene, events = tick(with_boris(drawn("xs"), "B1"), "B1", d6=[5], d10=1, d20=[20])
    assert "B1" in scene.state.burning and not only(ev.StoodInFire, events)


def test_smoke_is_fortitude_15_and_one_more_each_round():
    _, events = ticks(in_smoke(), 3, d20=10)
    assert [save.dc for save in only(ev.Saved, events, against="smoke")] == [15, 16, 17]


def test_each_pair_of_choking_rounds_deals_1d6_nonlethal():
    scene, events = ticks(in_smoke(fortitude=0, resistance=10), 5, d20=2, d6=3)
    assert [hurt.round for hurt in only(ev.Hurt, events, cause="smoke", lethal=False)] == [2, 4]
    assert (boris(scene).nonlethal, boris(scene).choking, boris(scene).heatstroke) == (6, True, False)


def test_a_breath_between_two_choking_rounds_spares_the_damage():
    scene, _ = ticks(in_smoke(fortitude=0), 3, d20=[2, 2, 20, 2])
    assert boris(scene).nonlethal == 0


@pytest.mark.parametrize(("rounds", "dc"), [(9, 18), (10, 15)])
def test_a_full_minute_clear_resets_the_clock(rounds, dc):
    scene, _ = ticks(hearth("H1", state={"smoke": Exposure(3, 3)}), rounds)
    assert boris(scene).smoke.dc == dc


def test_extreme_heat_deals_1d6_a_minute_with_no_save():
    _, events = ticks(in_smoke(), 21, d20=10, d6=4)
    assert [(hurt.round, hurt.damage, hurt.lethal) for hurt in only(ev.Hurt, events)] == [
        (10, 4, True),
        (20, 4, True),
    ]


def test_extreme_heat_calls_for_a_save_every_five_minutes_in_place_of_severe_heats():
    _, events = ticks(in_smoke(fortitude=0, armor="heavy", hp=999), 100, d20=17, d6=1, d4=3)
    saves = [save for save in only(ev.Saved, events) if save.against != "smoke"]
    assert [(save.round, save.against, save.bonus, save.dc) for save in saves] == [
        (50, "extreme_heat", -4, 15),
        (100, "extreme_heat", -4, 16),
    ]
    assert [(hurt.sides, hurt.lethal) for hurt in only(ev.Hurt, events, cause="extreme_heat")] == [
        (4, False)
    ] * 2


@pytest.mark.parametrize("metal", [{"armor": "metal"}, {"state": {"touching_metal": True}}])
def test_heat_metal_runs_one_cycle(metal):
    _, events = ticks(in_smoke(**metal), 19, d20=10, d4=1, d6=1)
    burns = [(hurt.round, len(hurt.dice)) for hurt in only(ev.Hurt, events, cause="hot_metal")]
    assert burns == [(2, 1), (3, 2), (4, 2), (5, 2), (6, 1)]


def test_heat_metal_starts_with_the_touch_and_runs_its_course_outside_the_heat():
    scene, _ = ticks(in_smoke(), 8, d20=10)
    scene, _ = ticks(by_gm(scene, Revise(touching_metal=True), who=BORIS)[0], 1, d20=10)
    scene, events = ticks(by_gm(scene, Revise(at="H1"), who=BORIS)[0], 10, d4=1)
    assert [hurt.damage for hurt in only(ev.Hurt, events)] == [1, 2, 2, 2, 1]
    assert boris(scene).metal_rounds == 0


def test_severe_heat_fills_the_building_with_a_save_every_ten_minutes():
    scene, events = ticks(hearth("H1", fortitude=1, armor="metal", survival=2), 200, d20=16, d4=[3])
    assert [(save.round, save.bonus, save.dc, save.passed) for save in only(ev.Saved, events)] == [
        (100, -1, 15, True),
        (200, -1, 16, False),
    ]
    assert (boris(scene).hp, boris(scene).nonlethal) == (100, 3)


def test_nobody_outside_feels_it():
    assert not only(ev.Personal, ticks(hearth("outside"), 100)[1])


def test_the_unconscious_take_1d4_lethal_from_severe_heat_instead():
    scene, events = ticks(hearth("H1", state={"nonlethal": 101}), 100, d4=[3])
    assert (boris(scene).hp, only(ev.Saved, events)) == (97, [])


def test_heatstroke_lasts_until_all_of_the_heats_damage_is_healed():
    scene, _ = ticks(hearth("H1", ac=12, reflex=3), 100, d20=2, d4=3)
    assert (boris(scene).ac, boris(scene).reflex) == (11, 2)
    healed = [boris(by_gm(scene, Revise(heal=amount), who=BORIS)[0]) for amount in (2, 3)]
    assert [character.heatstroke for character in healed] == [True, False]


def test_resistance_comes_off_each_instance_of_fire():
    scene, _ = tick(hearth("B1", resistance=3), BORIS, d20=[19, 2, 20], d100=99, d6=[5, 2])
    assert boris(scene).hp == 98


@pytest.mark.parametrize(
    ("hp", "nonlethal", "health"),
    [
        (5, 4, "well"),
        (5, 5, "staggered"),
        (5, 6, "unconscious"),
        (0, 0, "disabled"),
        (-1, 0, "dying"),
        (-9, 0, "dying"),
        (-10, 0, "dead"),
    ],
)
def test_conditions(hp, nonlethal, health):
    assert boris(hearth("H1", state={"hp": hp, "nonlethal": nonlethal})).health == health


def under_planks(**state):
    """Boris is across the room from a square that has burned for nine rounds."""
    scene = with_boris(drawn("x~~~s#s"), "E1", ac=15, resistance=9)
    return changed(scene, **{"rounds_burned": {"A1": 9}} | state)


def test_beams_start_to_fall_after_ten_rounds_of_burning():
    assert not only(ev.BeamRolled, tick(under_planks(rounds_burned={"A1": 8}))[1])
    assert [only(ev.BeamRolled, tick(under_planks(), d100=[die], d20=1)[1])[0].fell for die in (20, 21)] == [
        True,
        False,
    ]


def test_a_beam_attacks_at_plus_ten_for_2d6():
    assert boris(tick(under_planks(), d100=[1], d20=[4])[0]).hp == 100
    assert boris(tick(under_planks(), d100=[1], d20=[5], d6=[3, 4])[0]).hp == 93


def test_collapse_goes_room_by_room():
    scene, events = tick(with_boris(under_planks(), "G1", who=2, name="Next door"), d100=[99])
    assert [event.who for event in only(ev.BeamRolled, events)] == ["Boris"]
    assert len(collapse_outlook(scene).rooms) == 1


@pytest.mark.parametrize(("save", "hp"), [(14, 100 - 25), (15, 100 - 12)])
def test_after_ten_minutes_the_ceiling_falls_instead_for_8d6_or_half(save, hp):
    assert only(ev.BeamRolled, tick(under_planks(round=98), d100=[21])[1])
    assert not tick(under_planks(round=99), d100=[21])[0].state.fallen
    scene, _ = tick(under_planks(round=99), d100=[20], d20=[save], d6=[3] * 7 + [4])
    assert boris(scene).hp == hp
    assert not only(ev.CeilingRolled | ev.BeamRolled, tick(scene)[1])


def test_the_gm_can_turn_collapse_down_or_off():
    assert only(ev.BeamRolled, tick(under_planks(round=150, collapse="beams"), d100=[99])[1])
    assert not only(ev.CeilingRolled | ev.BeamRolled, tick(under_planks(round=150, collapse="off"))[1])


def test_a_stone_vault_never_falls():
    assert collapse_outlook(ticks(changed(hearth("H1"), collapse="on"), 20)[0]) is None


@pytest.mark.parametrize(
    ("scene", "faces", "halt", "round"),
    [
        (hearth("B1"), {"d20": [20, 19, 2, 20], "d100": 99, "d6": 1}, "alight", 2),
        (in_smoke(hp=1), {"d20": 10, "d6": 5}, "dropped", 10),
        (under_planks(round=98), {"d100": [99, 99, 1], "d20": 20, "d6": 1}, "ceiling", 101),
        (drawn("x"), {}, "out", 50),
    ],
)
def test_a_long_tick_stops_when_the_players_must_react(scene, faces, halt, round):
    dice = scripted(**faces)
    (after, _), why = play_rounds(scene, lambda _: dice, 600)
    assert (why, after.state.round) == (halt, round)


def test_nonstop_stops_only_when_the_fire_is_out():
    (after, _), why = play_rounds(
        with_boris(drawn("x~"), "B1", hp=1), lambda _: scripted(d20=10, d6=5, d100=99), 600, nonstop=True
    )
    assert (why, after.state.round, boris(after).health) == ("out", 50, "dead")


@pytest.mark.parametrize(("at", "rolls"), [("G1", 1), ("H1", 0), ("E5", 1), ("F5", 0)])
def test_beams_fall_only_within_30_ft_of_a_square_that_has_burned_for_ten_rounds(at, rolls):
    scene = changed(with_boris(room("plank", ["A1", "L1"]), at), rounds_burned={"A1": 10, "L1": 3})
    assert len(only(ev.BeamRolled, tick(scene, d6=1, d100=99)[1])) == rolls


@pytest.mark.parametrize(("gone", "falls"), [({"A1^1", "B1^1"}, True), ({"A1^1", "B1^1", "C1^1"}, False)])
@pytest.mark.parametrize("round", [20, 120], ids=["beams", "the ceiling"])
def test_nothing_falls_in_a_room_that_is_open_to_the_sky(round, gone, falls):
    scene = with_boris(storeys(["x__"], ["..."]), "C1")
    scene = changed(scene, round=round, rounds_burned={"A1": 11}, gone=frozenset(gone))
    _, events = tick(scene, d6=1, d100=99)
    assert bool(only(ev.BeamRolled | ev.CeilingRolled, events)) == falls
    assert bool(collapse_outlook(scene)) == falls


def test_beams_stop_within_a_long_tick_once_the_last_floor_overhead_has_burnt_out():
    scene = with_boris(storeys(["x__"], ["x__"]), "C1")
    scene = changed(scene, damage={"A1": 5, "A1^1": 9}, rounds_burned={"A1": 11, "A1^1": 17})
    (_, events), _ = play_rounds(scene, lambda _: scripted(d6=1, d100=99), 5)
    assert [beam.round for beam in only(ev.BeamRolled, events)] == [1, 2]


@pytest.mark.parametrize(("hp", "halt"), [(51, "wounded"), (52, None)])
def test_a_watchful_run_stops_at_exactly_half_hit_points(hp, halt):
    scene = hearth("H1", state={"hp": hp, "alight_since": 0})
    dice = scripted(d20=[2, 20], d6=[1])
    assert play_rounds(scene, lambda _: dice, 2, watchful=True)[1] == halt


def test_a_long_tick_stops_after_the_round_in_which_its_work_is_spent():
    with Budget() as counted:
        play_rounds(drawn("x"), seeded, 10)
    (scene, _), halt = play_rounds(drawn("x"), seeded, 10, most_work=counted.spent // 2)
    assert (halt, 1 < scene.state.round < 10) == ("budget", True)
    assert play_rounds(drawn("x"), seeded, 10, most_work=counted.spent)[1] is None


def test_no_round_is_played_before_the_fire_is_lit_or_after_it_is_out():
    assert refusal_of(tick, room("straw")) == "not-lit"
    assert refusal_of(tick, changed(room("straw"), lit=True)) == "fire-is-out"
