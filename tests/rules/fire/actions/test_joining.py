"""Coming into a fire, being corrected, and leaving."""

from itertools import islice

import pytest
from msgspec.structs import replace

from rules.fire.actions.building import Rebuild
from rules.fire.actions.dousing import BUCKET_LINE
from rules.fire.actions.joining import FIRST_SECRET_ID, Join, Leave, TakeOver, free_ids, free_names
from rules.fire.actions.revising import Revise
from rules.fire.model import events as ev
from rules.fire.model.character import NOBODY, Item, Sheet
from rules.fire.model.events import Summary
from rules.fire.model.grid import OUTSIDE
from rules.fire.model.validation import unsound_part
from tests.rules.fire.scenes import (
    ANNA,
    BORIS,
    anna,
    area,
    boris,
    by_gm,
    by_player,
    changed,
    drawn,
    only,
    refusal_of,
    room,
    with_boris,
)
from tests.scripted import scripted

HALL = room("stone")


def joining(*names, first_id=BORIS, at="A1", **marks):
    return Join(names=dict(enumerate(names, first_id)), sheet=Sheet(), place=[set(area(at))], **marks)


def crowd(count, first_id, **marks):
    ids = range(first_id, first_id + count)
    return Join(names={who: f"Guest {who}" for who in ids}, sheet=Sheet(), place=[{OUTSIDE}], **marks)


def test_the_gm_is_refused_past_50_characters_counting_the_hidden():
    scene, _ = by_gm(HALL, crowd(49, 100, hidden=True))
    assert refusal_of(by_gm, scene, joining("Boris", "Anna")) == "too-many-characters"
    scene, _ = by_gm(scene, joining("Boris"))
    assert len(scene.state.characters) == 50
    assert refusal_of(by_gm, scene, joining("Anna", first_id=ANNA)) == "too-many-characters"


def test_players_join_beside_the_hidden_up_to_100_in_all():
    scene, _ = by_gm(HALL, crowd(50, 100, hidden=True))
    for who in range(1, 51):
        scene, _ = by_player(scene, joining(f"Player {who}", first_id=who), who=NOBODY)
    assert len(scene.state.characters) == 100
    assert unsound_part(scene, Summary()) is None

    # Only an edited export can have more than 50 hidden.
    one_more_hidden = replace(boris(scene), hidden=True, bystander=True)
    scene = changed(scene, characters=(*scene.state.characters[1:], one_more_hidden))
    assert refusal_of(by_player, scene, joining("Tom", first_id=99), who=NOBODY) == "too-many-characters"


@pytest.mark.parametrize("mark", ["bystander", "asleep", "hidden", "flees"])
def test_only_the_gm_brings_in_someone_with_a_mark(mark):
    join = joining("Cook", **{mark: True})
    scene, _ = by_gm(HALL, join)
    assert getattr(boris(scene), mark)
    assert boris(scene).bystander == (mark in ("bystander", "hidden"))
    assert refusal_of(by_player, HALL, join, who=NOBODY) == "not-gm"


def test_several_join_in_one_step_each_on_a_free_square_and_only_by_the_gm():
    join = joining("Boris", "Anna", at="A1:B1")
    scene, events = by_gm(HALL, join)
    assert {boris(scene).at, anna(scene).at} == {"A1", "B1"}
    assert [type(event) for event in events] == [ev.Joined, ev.Joined, ev.Measured]
    assert refusal_of(by_player, HALL, join, who=NOBODY) == "not-gm"


@pytest.mark.parametrize(("hidden", "at"), [(False, "A1"), (True, "B1")])
def test_only_the_hidden_keep_off_the_squares_of_the_hidden(hidden, at):
    scene, _ = by_gm(HALL, joining("Cook", hidden=True))
    scene, _ = by_gm(scene, joining("Anna", first_id=ANNA, at="A1:B1", hidden=hidden))
    assert anna(scene).at == at


def test_a_name_is_taken_whatever_its_case_or_apostrophe():
    scene = with_boris(HALL, "A1", name="O'Dell")
    assert refusal_of(by_gm, scene, joining("o’dell", first_id=ANNA)) == "name-taken"


def test_ids_count_on_from_the_highest_known_and_the_hidden_draw_theirs():
    assert list(islice(free_ids([], "seed", hidden=False), 2)) == [1, 2]
    assert next(free_ids([1, 4, FIRST_SECRET_ID], "seed", hidden=False)) == 5
    first, second = islice(free_ids([], "seed", hidden=True), 2)
    assert FIRST_SECRET_ID <= first < 10 * FIRST_SECRET_ID
    assert next(free_ids([first], "seed", hidden=True)) == second


def test_numbered_names_fill_the_gaps():
    assert free_names([], "Guest", 2) == ["Guest 1", "Guest 2"]
    others = with_boris(HALL, "A1", name="guest 2").state.characters
    assert free_names(others, "Guest", 2) == ["Guest 1", "Guest 3"]
    assert free_names(others, "Child", 1) == ["Child 1"]


def test_taking_over_a_character_changes_nothing_of_them():
    before = with_boris(HALL, "A1", state={"hp": 3})
    scene, events = by_player(before, TakeOver(BORIS), who=NOBODY)
    assert scene == before
    assert only(ev.Noted, events, who_id=BORIS, remark="taken_over")


def test_someone_who_leaves_takes_their_bucket_line():
    scene, _ = by_player(with_boris(room("plank", "A1"), "C1"), BUCKET_LINE, scripted(d6=1))
    scene, _ = by_player(scene, Leave())
    assert (scene.state.characters, scene.state.bucket_lines) == ((), ())


def test_someone_who_joins_asleep_in_water_wakes():
    scene, events = by_gm(drawn("~"), joining("Boris", asleep=True))
    assert not boris(scene).asleep
    assert only(ev.Became, events, condition="awake")


@pytest.mark.parametrize(
    ("edit", "who"), [(Rebuild(["A1"], "water"), NOBODY), (Revise(at="B1"), BORIS)], ids=["flooded", "moved"]
)
def test_water_wakes_and_puts_out_someone_who_is_edited_into_it(edit, who):
    scene = with_boris(drawn(":~"), "A1", state={"asleep": True, "alight_since": 0})
    scene, _ = by_gm(scene, edit, who=who)
    assert (boris(scene).asleep, boris(scene).alight) == (False, False)


def test_healing_stops_at_full_hit_points_and_takes_as_much_nonlethal_damage():
    scene = with_boris(HALL, "A1", state={"hp": 97, "nonlethal": 7, "heat_damage": 2})
    scene, events = by_player(scene, Revise(heal=5))
    assert (boris(scene).hp, boris(scene).nonlethal, boris(scene).heat_damage) == (100, 2, 0)
    assert [type(event) for event in events] == [ev.Healed, ev.Measured]
    assert boris(by_player(scene, Revise(heal=5))[0]).nonlethal == 0


def test_damage_from_outside_the_fire_is_lethal_and_not_resisted():
    scene, events = by_player(with_boris(HALL, "A1", resistance=9), Revise(damage=4))
    assert boris(scene).hp == 96
    assert events[0] == ev.Hurt(0, "Boris", "gm", (), 0, False, 0, 4, True, who_id=BORIS)


def test_a_new_sheet_keeps_the_wounds_and_the_scorched_gear_unless_the_gear_is_new():
    bow = Item("bow", 5)
    scene = with_boris(
        HALL, "A1", gear=(bow,), state={"hp": 90, "gear": (Item("bow", 1),), "touching_metal": True}
    )
    stronger = boris(by_player(scene, Revise(sheet=Sheet(hp=120, gear=(bow,))))[0])
    assert (stronger.hp, stronger.gear, stronger.touching_metal) == (110, (Item("bow", 1),), True)
    assert boris(by_player(scene, Revise(sheet=Sheet(gear=(Item("rope"),))))[0]).gear == (Item("rope"),)


def test_a_correction_and_catching_fire_are_one_step():
    _, events = by_gm(
        with_boris(HALL, "A1"), Revise(at="B1", damage=1, alight=True), scripted(d6=1), who=BORIS
    )
    assert [type(event) for event in events] == [ev.Revised, ev.Hurt, ev.Became, ev.Hurt, ev.Measured]


@pytest.mark.parametrize(
    ("play", "at", "state", "revision", "reason"),
    [
        (by_player, "A1", {}, Revise(), "nothing-to-change"),
        (by_player, "A1", {}, Revise(alight=True), "gm-lights"),
        (by_player, "A1", {"alight_since": 0}, Revise(alight=False), "gm-lights"),
        (by_player, "A1", {}, Revise(at="B1"), "gm-places"),
        (by_gm, "A1", {}, Revise(alight=False), "alight-not"),
        (by_gm, "A1", {"alight_since": 0}, Revise(alight=True), "alight-already"),
        (by_gm, "A1", {"hp": -10}, Revise(alight=True), "alight-cannot"),
        (by_gm, "B1", {}, Revise(alight=True), "alight-cannot"),
    ],
)
def test_a_correction_is_refused(play, at, state, revision, reason):
    scene = with_boris(drawn(":~"), at, state=state)
    assert refusal_of(play, scene, revision, who=BORIS) == reason
