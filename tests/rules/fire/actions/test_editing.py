"""The GM's changes to the map."""

import pytest

from rules.fire.actions.blasts import Blast
from rules.fire.actions.building import PierceWalls, Rebuild, SetBarriers
from rules.fire.actions.doors import SwingDoor
from rules.fire.actions.dousing import BUCKET
from rules.fire.actions.editing import Figures
from rules.fire.actions.finishing import Done
from rules.fire.actions.furnishing import Clear, DropLamps, PlaceObjects
from rules.fire.actions.lighting import Light, Snuff, kindle
from rules.fire.actions.options import SetOptions
from rules.fire.actions.shooting import Volley
from rules.fire.model import events as ev
from rules.fire.model.building import DOOR, WINDOW, Barrier, Tile
from rules.fire.model.character import NOBODY
from rules.fire.model.events import Summary
from rules.fire.model.materials import Fuel
from rules.fire.model.scene import Object, State
from rules.fire.model.validation import unsound_part
from rules.fire.model.wind import Wind
from tests.rules.fire.scenes import (
    BORIS,
    area,
    by_gm,
    by_player,
    changed,
    drawn,
    only,
    refusal_of,
    room,
    with_boris,
    with_object,
)
from tests.scripted import scripted

STONE_WALL = Barrier("wall", "stone")


def edited(scene, *edits):
    for edit in edits:
        scene, _ = by_gm(scene, edit, scripted(d10=5))
        assert unsound_part(scene, Summary()) is None
    return scene


def told(scene, edit):
    return [(event.places, event.to) for event in only(ev.Edited, by_gm(scene, edit)[1])]


@pytest.mark.parametrize("wall", ["=", "#"])
def test_stone_on_thick_walls_alone_makes_stone_walls(wall):
    scene = drawn(f".{wall}{wall}.")
    edit = Rebuild(["B1", "C1"], "stone")
    tile = edited(scene, edit).building.tiles["B1"]
    assert (tile.material, tile.solid) == ("stone", True)
    assert told(scene, edit) == [(("B1", "C1"), "stone_wall")]


def test_any_other_floor_on_thick_walls_alone_replaces_them():
    tile = edited(drawn(".=."), Rebuild(["B1"], "straw")).building.tiles["B1"]
    assert (tile.material, tile.solid) == ("straw", False)


@pytest.mark.parametrize(
    ("edit", "places", "to"),
    [
        (Rebuild(["A1", "B1"], "stone"), ("A1",), "stone"),
        (Rebuild(["A1"], "timber", solid=True), ("A1",), "wall"),
        (Rebuild(["A1"], "stone", solid=True), ("A1",), "stone_wall"),
        (Rebuild(["A1"], None, figures=Figures(hp=3)), ("A1",), "figures"),
        (SetBarriers(["C1|D1"], STONE_WALL), ("C1|D1",), "stone_wall"),
        (SetBarriers(["C1|D1"], Barrier("wall", "timber")), ("C1|D1",), "wall"),
        (SetBarriers(["C1|D1"], WINDOW), ("C1|D1",), "window"),
        (PierceWalls(["B1"], DOOR), ("B1",), "door"),
        (Clear(["B1"]), ("B1",), "empty"),
        (Clear(["C1", "D1"]), ("D1",), "empty"),
    ],
)
def test_an_edit_is_told_by_what_it_changed(edit, places, to):
    assert told(drawn(".#.f"), edit) == [(places, to)]


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (Clear(["C1"]), "nothing-to-remove"),
        (SetBarriers(["C1|D1"], None), "nothing-to-remove"),
        (PierceWalls(["C1"], DOOR), "edge-or-wall"),
        (PlaceObjects(["B1"], "lamp"), "no-room-for-object"),
        (PlaceObjects(["D1"], "lamp"), "no-room-for-object"),
        (Rebuild(["C1"], "cheese"), "not-a-material"),
        (Rebuild(["C1"], "stone", solid=True), "square-occupied"),
        (Light(["A1"]), "already-burning"),
        (Snuff(["C1"]), "nothing-burns-there"),
        (SwingDoor("C1|D1"), "no-door"),
    ],
)
def test_an_edit_that_makes_no_sense_is_refused(edit, reason):
    assert refusal_of(by_gm, with_boris(drawn("x#.~"), "C1"), edit) == reason


@pytest.mark.parametrize(
    ("edit", "kept"),
    [
        (Rebuild(["A1"], "water"), False),
        (Rebuild(["A1"], "timber", solid=True), False),
        (Rebuild(["A1"], "stone"), True),
    ],
)
def test_water_and_a_wall_take_the_place_of_objects(edit, kept):
    assert bool(edited(drawn("f."), edit).state.objects) == kept


def test_a_square_that_is_made_anew_is_whole_and_of_one_material_under_its_old_ceiling():
    scene = changed(drawn("^:."), gone=frozenset({"A1"}), damage={"C1": 3})
    scene = edited(scene, Rebuild(["A1", "C1"], "timber"))
    assert [scene.hp(square) for square in area("A1:C1")] == [60, 10, 60]
    assert not edited(scene, Rebuild(["A1"], "timber", solid=True)).building.tiles["A1"].up


def test_a_burning_square_that_is_made_anew_burns_on_from_half():
    scene = edited(drawn("x"), Rebuild(["A1"], "timber"))
    assert (list(scene.state.burning), scene.hp("A1")) == (["A1"], 30)


def test_a_square_that_a_new_wall_weakens_keeps_a_hit_point():
    scene = changed(room("timber"), damage={"A1": 20})
    assert edited(scene, SetBarriers(["A1|B1"], Barrier("wall", "plank"))).hp("A1") == 1


def test_the_gms_figures_go_over_the_usual_ones_or_over_planks():
    scene = edited(
        drawn("__~"),
        Rebuild(["A1"], None, figures=Figures(hardness=0)),
        Rebuild(["C1"], "water", figures=Figures(hp=7)),
        SetBarriers(["A1|B1"], DOOR, Figures(flammable=True)),
        PlaceObjects(["B1"], "lamp", Figures(hp=4)),
    )
    assert [scene.building.fuel(place) for place in ("A1", "C1", "A1|B1")] == [
        Fuel(0, 10),
        None,
        Fuel(5, 15, True),
    ]
    assert scene.state.objects["B1"][0].fuel == Fuel(0, 4, True)


def test_a_new_door_is_shut_and_whole_and_taking_it_away_leaves_the_thick_wall_beside_it():
    scene = edited(drawn(".#."), SetBarriers(["A1|B1"], STONE_WALL))
    assert edited(scene, SetBarriers(["A1|B1"], None)).building == drawn(".#.").building
    scene = changed(drawn(".+."), open=frozenset({"B1|C1"}), damage={"B1|C1": 4})
    assert edited(scene, SetBarriers(["B1|C1"], DOOR)).state == State()


@pytest.mark.parametrize(
    ("wall", "edge"), [("B1", "B0|B1"), ("A2", "@2|A2"), ("C2", "C2|D2"), ("B3", "B3|B4")]
)
def test_a_door_in_a_thick_wall_hangs_on_its_outer_face_over_the_rooms_floor(wall, edge):
    building = edited(drawn("###", "#s#", "###"), PierceWalls([wall], DOOR)).building
    assert (building.barriers, building.tiles[wall]) == ({edge: DOOR}, Tile("straw"))


@pytest.mark.parametrize(("wall", "floor"), [("=", "plank"), ("#", "stone")])
def test_a_wall_with_no_floor_beside_it_leaves_one_like_itself(wall, floor):
    assert edited(drawn(f"~{wall}#"), Clear(["B1"])).building.tiles["B1"] == Tile(floor)


def test_an_object_catches_only_if_it_is_placed_in_flames():
    scene, events = by_gm(drawn("x."), PlaceObjects(["A1", "B1"], "furniture"))
    assert scene.state.burning_objects == ["A1"]
    assert only(ev.ObjectCaught, events) == [ev.ObjectCaught(0, "A1", "furniture")]


def test_a_square_holds_ten_objects():
    scene = edited(room("stone"), PlaceObjects(["A1"] * 10, "furniture"))
    assert refusal_of(by_gm, scene, PlaceObjects(["A1"], "lamp")) == "too-many-objects"
    assert only(ev.Landed, by_gm(scene, Blast("torch", ["A1"]))[1], lies=False)


@pytest.mark.parametrize(
    ("action", "needs"),
    [
        (PlaceObjects(["A1", "B1"], "lamp"), 2),
        (DropLamps(["A1", "B1"]), 4),
        (Blast("torch", ["A1"]), 1),
        (Blast("ice_storm", ["A1"]), 0),
        (Volley(at=["A1"], shots=3, flaming=True), 3),
    ],
)
def test_a_map_holds_20000_objects(action, needs):
    def with_room_for(count):
        return changed(room("stone"), objects={"L10": (Object("furniture"),) * (20_000 - count)})

    scene, _ = by_gm(with_room_for(needs), action, scripted(d6=1))
    assert sum(map(len, scene.state.objects.values())) == 20_000
    assert refusal_of(by_gm, with_room_for(needs - 1), action) == "map-full-of-objects"


def test_plain_arrows_need_no_room_on_a_full_map():
    full = changed(room("stone"), objects={"L10": (Object("furniture"),) * 20_000})
    assert by_gm(full, Volley(at=["A1"], shots=3))[0].state.objects == full.state.objects


def test_on_stone_only_the_objects_are_lit_and_snuffed():
    scene = edited(with_object(room("stone"), "A1", "furniture"), Light(["A1"]))
    assert (scene.state.burning, scene.state.burning_objects) == ({}, ["A1"])
    assert edited(scene, Snuff(["A1"])).state.out


def test_a_fire_is_kindled_with_squares_and_lamps_each_in_one_step():
    scene, events = kindle(room("plank"), ["A1"], ["C3", "E5"], scripted(d10=5))
    assert (list(scene.state.burning), scene.state.burning_objects) == (["A1"], ["C3", "E5"])
    assert len(only(ev.Measured, events)) == 2
    assert scene.state.objects_alight == 2


def test_the_wind_and_strictness_are_set_and_unset():
    wind = Wind("strong", "east")
    scene, events = by_gm(room("stone"), SetOptions(wind=wind, strict=True))
    assert events[:2] == (ev.WindSet(0, wind), ev.OptionSet(0, "strict", "true"))
    assert edited(scene, SetOptions(pace="post")).state == State(pace="post", wind=wind, strict=True)
    scene, events = by_gm(scene, SetOptions(wind="none", strict=False))
    assert events[:2] == (ev.WindSet(0, None), ev.OptionSet(0, "strict", "false"))
    assert scene.state == State()


@pytest.mark.parametrize(
    ("play", "action", "who", "reason"),
    [
        (by_player, Light(["A1"]), BORIS, "not-gm"),
        (by_player, SetOptions(strict=False), BORIS, "not-gm"),
        (by_player, BUCKET, NOBODY, "not-gm"),
        (by_gm, Done(), NOBODY, "no-character"),
        (by_gm, BUCKET, 99, "character-left"),
    ],
)
def test_an_action_is_refused_to_the_wrong_actor(play, action, who, reason):
    assert refusal_of(play, with_boris(drawn("x."), "B1"), action, who=who) == reason
