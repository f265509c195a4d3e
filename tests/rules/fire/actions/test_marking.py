"""Names, roofs and entrances, and the numbers of nameless rooms."""

import pytest
from msgspec.structs import replace

from bot.maps.legend import plan_of
from rules.dice import seeded
from rules.fire.actions.act import act
from rules.fire.actions.actor import THE_GM
from rules.fire.actions.building import PierceWalls
from rules.fire.actions.marking import Mark
from rules.fire.model import events as ev
from rules.fire.model.building import DOOR
from rules.fire.model.grid import OUTSIDE
from rules.fire.model.rooms import with_numbers
from rules.fire.queries.views import seen_events, seen_scene, wholly_unseen
from rules.refusal import Refusal

ROW_OF_ROOMS = plan_of({0: ["..#..#..#.#~~"]}).scene
SECRET = (frozenset({"D1", "E1"}),)


def ruled(scene, action):
    return act(scene, THE_GM, action, seeded(1), secret_dice=seeded(2))


def names(building):
    return [room.name for room in building.rooms]


def test_a_cupboard_and_a_pond_get_no_number():
    assert names(with_numbers(ROW_OF_ROOMS.building, ())) == ["1", "2", "3", "", ""]


def test_no_gap_in_the_numbers_tells_of_a_secret_room():
    assert names(with_numbers(ROW_OF_ROOMS.building, SECRET)) == ["1", "", "2", "", ""]


def test_naming_a_secret_room_is_a_secret():
    scene = replace(ROW_OF_ROOMS, state=replace(ROW_OF_ROOMS.state, secret=SECRET))
    scene, events = ruled(scene, Mark(squares=["D1"], name="Vault"))
    assert wholly_unseen(events)
    assert "Vault" in names(scene.building) and "Vault" not in names(seen_scene(scene, "players").building)


def test_a_room_that_is_opened_to_the_sky_keeps_its_name_but_not_its_number():
    scene, _ = ruled(ROW_OF_ROOMS, Mark(squares=["A1"], name="Court"))
    for square in "A1", "D1":
        scene, _ = ruled(scene, Mark(squares=[square], roof=False))
    assert [(patch.name, patch.squares) for patch in scene.building.patches] == [("Court", ("A1", "B1"))]
    assert names(scene.building) == ["2", "", ""]


def test_a_rectangle_that_lies_mostly_in_one_room_names_that_room_and_not_the_ground():
    scene, _ = ruled(plan_of({0: [" ...#"]}).scene, Mark(squares=["A1", "B1", "C1"], name="Hall"))
    assert names(scene.building) == ["Hall"] and not scene.building.patches


def test_under_another_storey_a_room_can_be_named_but_not_uncovered():
    scene = plan_of({0: [".."], 1: [".."]}).scene
    assert "Shop" in names(ruled(scene, Mark(squares=["A1"], name="Shop"))[0].building)
    with pytest.raises(Refusal, match="floor-overhead"):
        ruled(scene, Mark(squares=["A1"], roof=False))


def test_the_outside_can_be_the_entrance_and_nothing_else():
    assert ruled(ROW_OF_ROOMS, Mark(squares=[OUTSIDE], entrance=True))[0].state.entrance == OUTSIDE
    with pytest.raises(Refusal, match="place-outside"):
        ruled(ROW_OF_ROOMS, Mark(squares=[OUTSIDE], name="Road"))


def test_only_the_gm_hears_of_a_dead_end():
    scene = plan_of({0: ["#####", ".###.", "#####"]}).scene
    _, events = ruled(scene, PierceWalls(["B2", "C2"], DOOR))
    assert ev.DeadEnd(0, "C2", "D2") in seen_events(events, "gm")
    assert not any(isinstance(event, ev.DeadEnd) for event in seen_events(events, "players"))
    _, events = ruled(scene, PierceWalls(["B2", "C2", "D2"], DOOR))
    assert not any(isinstance(event, ev.DeadEnd) for event in seen_events(events, "gm"))
