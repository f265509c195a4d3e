"""Spells, flasks, torches and spilt oil."""

import pytest
from msgspec.structs import replace

from bot.maps.builtin import builtin
from bot.wording import LANGUAGES, words
from rules import seeded
from rules.dice import DiceExpression
from rules.fire.actions.blasts import Blast
from rules.fire.actions.building import Rebuild, SetBarriers
from rules.fire.actions.dousing import Douse
from rules.fire.actions.editing import Figures
from rules.fire.actions.furnishing import DropLamps, PlaceObjects
from rules.fire.actions.moving import Move
from rules.fire.actions.revising import Revise
from rules.fire.engine.board import current_layout
from rules.fire.engine.sight import in_sight
from rules.fire.model import events as ev
from rules.fire.model.blasts import BLASTS
from rules.fire.model.building import DOOR, WINDOW, Barrier
from rules.fire.model.character import NOBODY
from rules.fire.model.events import Summary
from rules.fire.model.grid import OUTSIDE, storey_of
from rules.fire.model.validation import unsound_part
from rules.fire.queries.replay import replay
from rules.fire.queries.stall import stall_of
from rules.refusal import Refusal
from tests.rules.fire.scenes import (
    BORIS,
    area,
    boris,
    by_gm,
    by_player,
    changed,
    drawn,
    field,
    only,
    refusal_of,
    remarks,
    room,
    storeys,
    tick,
    ticks,
    way,
    with_anna,
    with_boris,
    with_object,
)
from tests.scripted import scripted

STONE = Barrier("wall", "stone")


def d(count, sides):
    return DiceExpression(((count, sides),))


def cast(scene, kind, at, *, play=by_gm, damage=None, dc=None, radius=None, by=NOBODY, **faces):
    dice = scripted(**{"d10": 5} | faces)
    outcome = play(scene, Blast(kind, area(at), damage, dc, radius), dice, who=by)
    assert dice.used_up and unsound_part(outcome[0], Summary()) is None
    return outcome


def filled(events):
    return set(only(ev.Blasted, events)[0].squares)


def walled(scene, *edges, barrier=STONE):
    return by_gm(scene, SetBarriers(edges, barrier))[0]


def hps(scene):
    return [character.hp for character in scene.state.characters]


def test_everyone_takes_one_roll_with_their_own_save_and_resistance_and_nobody_catches():
    scene = with_boris(room("stone"), "E5", reflex=2)
    scene = with_boris(scene, "I5", who=2, name="Anna", resistance=5)
    scene = with_boris(scene, "J5", who=3, name="Tom")
    scene = with_boris(scene, "E6", who=4, name="Guest", state={"hidden": True})
    scene, _ = cast(scene, "fireball", "E5", d6=[6, 5, 4, 3, 3], d20=[12, 13, 2])
    assert hps(scene) == [90, 84, 100, 79]
    assert not any(character.alight for character in scene.state.characters)


def test_a_fireball_in_straw_is_colossal_at_once_and_leaves_no_ash():
    scene, events = cast(room("straw"), "fireball", "F5", d6=6)
    assert set(scene.state.burning) == filled(events) and len(filled(events)) == 61
    assert scene.state.size.name == "colossal" and not scene.state.gone
    assert set(scene.state.damage.values()) == {5}


def test_each_square_rolls_for_itself_halved_and_less_hardness():
    scene, _ = cast(room("plank"), "fire", "A1:C1", damage=d(1, 30), d30=[1, 20, 19, 11])
    assert list(scene.state.burning) == ["A1"] and scene.state.damage == {"A1": 5, "B1": 4}


def test_a_fireball_goes_round_a_corner_and_an_ice_storm_does_not():
    scene = walled(room("stone"), "E4|F4", "E5|F5", "E6|F6")
    assert "F4" in filled(cast(scene, "fireball", "E4", d6=1)[1])
    assert "F4" not in filled(cast(scene, "ice_storm", "E4", d6=1)[1])


def test_a_blast_stays_on_its_storey():
    inn = builtin("inn").scene
    assert set(map(storey_of, filled(cast(inn, "fireball", "B4", d6=1)[1]))) == {0}
    with pytest.raises(Refusal, match="blast-one-storey"):
        by_gm(inn, Blast("fire", ["C3", "C3^1"], d(1, 6)))


def test_doors_and_windows_take_it_and_objects_catch():
    scene = walled(walled(room("stone"), "A1|B1", barrier=DOOR), "A1|A2", barrier=WINDOW)
    scene, _ = by_gm(scene, PlaceObjects(["A1", "B1"], "furniture"))
    scene, events = cast(scene, "fireball", "A1", d6=6)
    assert scene.hp("A1|B1") == 5 and scene.state.gone == {"A1|A2"}
    assert scene.state.burning_objects == ["A1"] and filled(events) == {"A1"}
    assert "A1|B1" in cast(scene, "fireball", "A1", d6=6)[0].state.gone


def test_a_cone_is_a_quarter_circle_that_spares_its_caster():
    scene, events = cast(with_boris(room("stone"), "C5"), "burning_hands", "H5", by=BORIS, d4=4)
    assert filled(events) == {*area("D4:D6"), *area("E3:E7"), *area("F4:F6")}
    assert boris(scene).hp == 100 and boris(scene).turn.actions == 1


def test_cold_harms_a_fire_once_puts_out_objects_and_ignores_resistance():
    scene = with_object(room("straw", "C3:F6"), "H5", "lamp", alight=True)
    before = with_boris(scene, "G5", resistance=20)
    scene, events = cast(before, "ice_storm", "E5", d6=[5, 3, 1, 1, 2])
    assert [event.damage for event in only(ev.Chilled, events)] == [
        12
    ] and scene.state.hp <= before.state.hp - 12
    assert only(ev.PutOut, events)[0].squares == ("E5",) and not scene.state.burning_objects
    assert boris(scene).hp == 100 - 8 - 4


def test_a_flask_splashes_burns_again_and_on_stone_lasts_two_rounds():
    scene = with_boris(with_boris(room("stone"), "C3"), "D4", who=2, name="Anna")
    scene, _ = cast(scene, "alchemists_fire", "C3", d6=[4])
    assert hps(scene) == [96, 99]
    scene, _ = tick(scene, d6=[3])
    assert hps(scene) == [93, 99] and not scene.state.out
    scene, _ = tick(scene)
    assert hps(scene) == [93, 99] and scene.state.over


def test_oil_lights_half_the_time_and_a_torch_lights_what_did_not():
    assert cast(room("plank"), "oil", "C3", d100=50, d6=1)[0].state.burning_objects == ["C3"]
    scene, _ = cast(room("plank"), "oil", "C3", d100=51)
    assert not scene.state.lit and scene.building == room("plank").building
    scene, _ = tick(cast(scene, "torch", "C3")[0], d6=1, d10=5)
    assert list(scene.state.burning) == ["C3"]


def test_a_dropped_lamp_lights_planks_next_round_and_then_stalls():
    scene, _ = by_gm(room("plank"), DropLamps(["C3"]))
    assert stall_of(scene) is None and not scene.state.burning
    assert by_gm(scene, Douse("blanket", at="C3"))[0].state.over
    scene, _ = tick(scene, d6=1, d10=5)
    assert list(scene.state.burning) == ["C3"] and scene.hp("C3") == 5 and stall_of(scene).chance == 0


@pytest.mark.parametrize(("floor", "catches"), [("straw", True), ("oil", True), ("plank", False)])
def test_a_torch_lights_straw_and_oil_but_not_planks(floor, catches):
    scene, _ = ticks(cast(room(floor), "torch", "C3")[0], 2, d6=5, d10=5)
    assert ("C3" in scene.state.burning) == catches


@pytest.mark.parametrize(
    ("kind", "at", "given", "reason"),
    [
        ("fireball", "C3", {"damage": d(11, 6)}, "gm-blasts-harder"),
        ("fireball", "C3", {"damage": DiceExpression((), 60)}, "gm-blasts-harder"),
        ("fireball", "C3", {"radius": 25}, "gm-blasts"),
        ("fire", "C3", {"damage": d(1, 6)}, "gm-blasts"),
        ("torch", "C3", {"damage": d(1, 6)}, "blast-unused"),
        ("ice_storm", "C3", {"dc": 12}, "blast-unused"),
        ("torch", "L1", {}, "out-of-reach"),
        ("torch", "A3", {}, "no-clear-line"),
        ("burning_hands", "A1", {}, "cone-needs-way"),
        ("fire", "C3", {"play": by_gm}, "blast-needs-damage"),
        ("fireball", "C1", {"play": by_gm, "damage": d(1000, 6)}, "blast-dice"),
    ],
)
def test_what_is_refused(kind, at, given, reason):
    scene = changed(with_boris(walled(room("stone"), "A2|A3"), "A1"), strict=True)
    with pytest.raises(Refusal) as refusal:
        cast(scene, kind, at, by=BORIS, **{"play": by_player} | given)
    assert refusal.value.reason == reason


def test_a_strict_turn_has_room_for_one_blast_of_the_most_dice():
    scene = changed(with_boris(room("stone"), "A1"), strict=True)
    scene, _ = cast(scene, "fireball", "J8", by=BORIS, play=by_player, damage=d(10, 6), d6=1)
    with pytest.raises(Refusal, match="already-acted"):
        cast(scene, "torch", "B2", by=BORIS, play=by_player)


def test_lines_between_storeys_and_from_off_the_map():
    inn = builtin("inn").scene
    shut, opened = current_layout(inn), current_layout(changed(inn, open=inn.state.open | {"F1^1|F2^1"}))
    assert in_sight(shut, "F1", ["F4^2", "F2^1", "F3"]) == ["F4^2"]
    assert in_sight(opened, "F1", ["F2^1"]) == ["F2^1"] and in_sight(opened, "F2^1", ["F1"]) == ["F1"]
    assert in_sight(shut, "F3", ["F3^1", "F3^2", OUTSIDE]) == []
    assert in_sight(shut, OUTSIDE, ["F1", "F4^2", "F3"]) == ["F1", "F4^2"]


def test_the_gm_sets_someone_alight_and_puts_them_out():
    scene, _ = by_gm(with_boris(room("stone"), "C3"), Revise(alight=True), scripted(d6=4), who=BORIS)
    scene, _ = tick(scene, d20=2, d6=3)
    assert boris(scene).alight and boris(scene).hp == 93
    assert not boris(by_gm(scene, Revise(alight=False), who=BORIS)[0]).alight


@pytest.mark.parametrize("kind", BLASTS)
def test_every_row_has_its_names_and_is_replayed(kind):
    assert all(words(language).has(f"blast.{kind}") for language in LANGUAGES)
    start = with_boris(builtin("inn").scene, "J5")
    scene, events = by_gm(start, DropLamps(["H6"]), seeded(kind))
    damage = d(9, 6) if BLASTS[kind].shape == "place" else None
    scene, more = by_gm(scene, Blast(kind, ["H5"], damage), seeded(kind), who=BORIS)
    events += more
    if not scene.state.over:
        scene, more = tick(scene, d6=2, d10=5, d20=15, d100=50)
        events += more
    (replayed,) = replay(start, events, scene, [scene.state.round])
    for part in "burning", "objects", "gone", "hp":
        assert getattr(replayed.state, part) == getattr(scene.state, part)
    assert boris(replayed).hp == boris(scene).hp


def test_a_square_of_one_hit_point_catches_with_it_left():
    scene, _ = by_gm(room("straw"), Rebuild(["C3"], None, figures=Figures(hp=1)))
    scene, _ = by_gm(scene, Blast("alchemists_fire", ["C3"]), scripted(d6=6, d10=5))
    assert "C3" in scene.state.burning and scene.hp("C3") == 1


@pytest.mark.parametrize(
    ("stands", "at", "noted"), [("A1", "K1", []), ("A1", "L1", ["out_of_reach"]), (OUTSIDE, "T1", [])]
)
def test_a_throw_from_the_map_carries_50_ft(stands, at, noted):
    _, events = cast(with_boris(field({}), stands), "torch", at, by=BORIS, play=by_player)
    assert remarks(events) == noted


def test_a_flasks_second_die_is_lost_in_deep_water():
    scene, _ = cast(with_boris(drawn("::~"), "B1"), "alchemists_fire", "B1", d6=[4])
    scene, _ = by_player(scene, Move(way("C1")))
    assert hps(tick(scene)[0]) == [96]


def test_someone_hit_in_deep_water_takes_no_second_die_on_climbing_out():
    scene = with_object(with_boris(drawn("::~"), "C1"), "A1", "lamp", alight=True)
    scene, _ = cast(scene, "alchemists_fire", "C1", d6=[4])
    scene, _ = by_player(scene, Move(way("B1")))
    assert hps(tick(scene, d6=1)[0]) == [96]


@pytest.mark.parametrize(
    ("kind", "usual", "most", "length", "saves"),
    [
        ("fireball", d(5, 6), d(10, 6), 9, True),
        ("burning_hands", d(1, 4), d(5, 4), 3, True),
        ("alchemists_fire", d(1, 6), d(1, 6), 1, False),
        ("oil", d(1, 6), d(1, 6), 1, False),
        ("ice_storm", d(2, 6), d(2, 6), 9, False),
        ("cone_of_cold", d(9, 6), d(15, 6), 12, True),
    ],
)
def test_the_table_of_blasts(kind, usual, most, length, saves):
    """The `length` is how many squares of a corridor it fills."""
    scene = with_boris(room("stone", size=(20, 1)), "A1")
    scene = with_anna(scene, "B1" if BLASTS[kind].shape == "cone" else "H1")
    faces = {"by": BORIS, "play": by_player, "d4": 1, "d6": 1, "d20": 13, "d100": 1}
    _, events = cast(scene, kind, "H1", **faces)
    assert (events[0].roll.expression, len(filled(events))) == (usual, length)
    assert [save.dc for save in only(ev.Saved, events)] == [14] * saves
    assert cast(scene, kind, "H1", damage=most, **faces)[1][0].roll.expression == most
    assert (
        refusal_of(cast, scene, kind, "H1", damage=replace(most, modifier=1), **faces) == "gm-blasts-harder"
    )


def test_the_gms_own_blast_takes_a_radius_and_a_dc():
    scene = with_boris(room("stone"), "D3")
    scene, events = cast(scene, "cold", "C3", damage=d(1, 6), radius=5, dc=10, d6=5, d20=10)
    assert (filled(events), hps(scene)) == (set(area("B2:D4")), [98])


def test_a_blast_that_rolls_below_nothing_harms_nothing():
    scene, _ = cast(with_boris(room("straw"), "A1"), "fire", "A1", damage=DiceExpression(((1, 6),), -3), d6=1)
    assert (hps(scene), scene.state.damage) == ([100], {})


def test_a_blast_fills_at_most_1000_squares():
    hall = room("stone", size=(40, 26))
    squares = area("A1:AN26")
    assert len(filled(by_gm(hall, Blast("cold", squares[:1000], d(1, 6)), scripted(d6=1))[1])) == 1000
    assert refusal_of(by_gm, hall, Blast("cold", squares[:1001], d(1, 6))) == "blast-too-wide"


def test_oil_needs_no_fuse_where_something_burns():
    for scene in room("plank", "C3"), with_object(room("stone"), "C3", "torch", alight=True):
        assert only(ev.Blasted, cast(scene, "oil", "C3", d6=1)[1], fuse_die=None, lit=True)


def test_a_torch_falls_through_a_hole_and_is_lost_in_water():
    holed = changed(storeys([":~"], [".."]), gone=frozenset({"A1^1", "B1^1"}))
    assert cast(holed, "torch", "A1^1")[0].state.burning_objects == ["A1"]
    assert only(ev.Landed, cast(holed, "torch", "B1^1")[1], at="B1", lies=False)


def test_a_fireball_sears_the_thick_walls_round_it_and_nothing_behind_them():
    assert filled(cast(drawn("_==_"), "fireball", "A1", d6=1)[1]) == {"A1", "B1"}


def test_a_room_stands_for_the_square_nearest_its_middle_that_the_caster_can_see():
    scene = with_boris(walled(room("stone", size=(7, 1)), "B1|C1"), "A1")
    assert only(ev.Blasted, cast(scene, "torch", "A1:G1", by=BORIS)[1], at="B1")
    assert only(ev.Blasted, cast(scene, "torch", "A1:G1")[1], at="D1")


def test_a_cone_needs_a_caster_on_the_map_with_a_clear_line():
    scene = walled(room("stone", size=(3, 1)), "A1|B1")
    assert refusal_of(cast, scene, "burning_hands", "C1") == "cone-needs-caster"
    assert (
        refusal_of(cast, with_boris(scene, OUTSIDE), "burning_hands", "C1", by=BORIS) == "cone-needs-caster"
    )
    assert refusal_of(cast, with_boris(scene, "A1"), "burning_hands", "C1", by=BORIS) == "no-clear-line"


@pytest.mark.parametrize(("kind", "splash"), [("oil", 1), ("alchemists_fire", 1), ("torch", 0)])
def test_a_burning_flask_splashes_those_beside_it_for_one(kind, splash):
    scene = with_anna(with_boris(room("stone"), "B1"), "C1")
    assert hps(cast(scene, kind, "A1", d6=1, d100=1)[0]) == [100 - splash, 100]
