from io import BytesIO

import pytest
from PIL import Image

from bot.cards.fire import note_lines
from bot.maps.art import Art
from bot.maps.indoors import with_indoors
from bot.wording import LANGUAGES, words
from rules import Refusal
from tests.bot.maps.samples import FOUNDRY, FOUNDRY_LEVELS, picture, read
from tests.bot.maps.samples import foundry_walls as walls
from tests.rules.fire.scenes import area


def with_walls(*more, **fields):
    return read(FOUNDRY | {"walls": [*FOUNDRY["walls"], *more]} | fields)


def kinds(plan):
    return {edge: barrier.kind for edge, barrier in plan.scene.building.barriers.items()}


def noted(plan):
    return {note.key: note.facts for note in plan.notes}


def test_a_house_stands_in_its_yard_without_the_frame():
    plan = read(FOUNDRY)
    building = plan.scene.building
    assert (plan.name, building.width, building.height, len(building.barriers)) == ("Cottage", 10, 7, 14)
    assert (kinds(plan)["C4|C5"], kinds(plan)["C1|C2"], kinds(plan)["A2|B2"]) == ("door", "window", "wall")
    assert set(building.room_of) == set(area("B2:E4"))


@pytest.mark.parametrize(
    ("fields", "kind", "is_open"),
    [
        ({}, "wall", False),
        ({"ds": 1}, "wall", False),
        ({"move": 0}, None, False),
        ({"sight": 10}, None, False),
        ({"sight": None, "sense": 2, "move": 1}, None, False),
        ({"sight": None, "sense": 1, "move": 1}, "wall", False),
        ({"sight": None, "sense": 0, "move": 1}, "window", False),
        ({"sight": 0}, "window", False),
        ({"sight": 40}, "window", False),
        ({"sight": 30, "door": 1, "ds": 1}, "window", True),
        ({"door": 1, "ds": 1}, "door", True),
        ({"door": 1, "ds": 2}, "door", False),
        ({"door": 2}, "wall", False),
        ({"door": 2, "ds": 1}, "door", True),
        ({"flags": {"wall-height": {"bottom": 10, "top": 20}}}, None, False),
        ({"flags": {"wall-height": {"bottom": None, "top": 10}}}, "wall", False),
    ],
)
def test_each_kind_of_wall(fields, kind, is_open):
    plan = with_walls(*walls((4, 1), (4, 4), **fields))
    assert (kinds(plan).get("D3|E3"), "D3|E3" in plan.scene.state.open) == (kind, is_open)


def test_a_fence_makes_no_room():
    plan = with_walls(*walls((5, 1), (8, 1), (8, 4), (5, 4), sight=0))
    assert plan.scene == read(FOUNDRY).scene and "scenery" in noted(plan)


def test_a_pillar_is_solid_and_a_closet_with_no_door_is_indoors():
    pillar = walls((7, 5), (8, 5), (8, 6), (7, 6), (7, 5))
    closet = [*walls((4, 1), (4, 2)), *walls((4, 3), (4, 4))]
    building = with_walls(*pillar, *closet).scene.building
    assert building.tiles["H6"].solid and set(building.room_of) == set(area("B2:E4"))


def test_a_house_that_fills_the_picture_keeps_its_outer_walls():
    outer = [*walls((0, 0), (10, 0), (10, 7), (0, 7), (0, 1)), *walls((0, 1), (0, 0), door=1)]
    building = read(FOUNDRY | {"walls": outer}).scene.building
    assert (len(building.barriers), len(building.room_of)) == (34, 70)


def test_a_scene_with_no_building_is_open_air_that_burns():
    building = read(FOUNDRY | {"walls": []}).scene.building
    assert not building.rooms and all(map(building.fuel, building.tiles))


def test_only_the_gm_is_told_of_secret_doors_and_they_fit_in_a_message():
    plan = with_walls(*walls((4, 1), (4, 2), door=2))
    assert [note.secret for note in plan.notes if "D2|E2" in note.facts.values()] == [True]
    many = [wall for x in (80, 81) for wall in walls((x, 10), (x, 90), door=2)]
    plan = with_walls(*many, width=10_000, height=10_000, padding=0)
    assert noted(plan)["secret-edges-more"] == {"count": 76}
    for language in LANGUAGES:
        assert len("\n".join(note_lines([it for it in plan.notes if it.secret], words(language)))) < 2000


def test_an_old_export_reads_the_same():
    old = {key: value for key, value in FOUNDRY.items() if key != "padding"} | {"grid": 100, "gridType": 1}
    old["walls"] = [
        {"c": wall["c"], "move": 1, "sense": int(wall["sight"] == 20), "door": wall.get("door", 0)}
        for wall in FOUNDRY["walls"]
    ]
    assert read(old).scene == read(FOUNDRY).scene


@pytest.mark.parametrize("shift", [{"shiftX": -125}, {"background": {"offsetX": -125}}])
def test_a_shifted_picture_keeps_its_place_on_foundrys_squares(shift):
    plan = read(FOUNDRY | shift)
    assert kinds(plan)["B4|B5"] == "door"
    art = Image.open(BytesIO(Art(picture((1000, 700))).laid(plan.art_box)))
    assert [art.getpixel((round(x * 64), 9))[0] > 200 for x in (0.1, 0.4, 5.1, 5.4)] == [
        False,
        True,
        True,
        False,
    ]


def test_a_scale_other_than_five_feet_is_noted():
    plan = read(FOUNDRY | {"grid": {"size": 100, "distance": 10, "units": "ft"}})
    assert noted(plan)["other-scale"] == {"distance": "10 ft"}


def test_levels_are_storeys_joined_by_their_stairs_or_a_ladder():
    plan = read(FOUNDRY_LEVELS)
    for building in plan.scene.building, with_indoors(plan, area("B2:F5")).scene.building:
        assert building.storeys == [-1, 0, 1]
        assert [square for square, tile in building.tiles.items() if tile.up] == ["B2^-1", "D2"]
    assert kinds(plan)["A2^1|B2^1"] == "window" and noted(plan)["ladder"] == {"at": "B2", "floor": -1}
    with pytest.raises(Refusal, match="indoors-on-the-ground"):
        with_indoors(plan, ["B2^1"])


def test_floor_lays_one_level_on_the_ground():
    assert set(read(FOUNDRY_LEVELS, 1).scene.building.room_of) == set(area("B2:E3"))
    with pytest.raises(Refusal, match="map-floor"):
        read(FOUNDRY_LEVELS, 3)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"grid": {"size": 100, "type": 2}}, "map-hexes"),
        ({"grid": 100, "gridType": 4}, "map-hexes"),
        ({"grid": 0}, "map-field"),
        ({"width": 10_100}, "map-too-big"),
        ({"walls": [{"c": [0, 0, 1]}]}, "map-field"),
        ({"walls": [{"c": [0, 0, 1, 1]}] * 20_001}, "map-too-detailed"),
        ({"walls": [{"c": [0, -9999, 0, 9999]}] * 3000}, "map-too-detailed"),
        ({"levels": [{}] * 17}, "map-too-detailed"),
        ({"levels": [{}] * 9}, "map-storeys"),
    ],
)
def test_a_bad_scene_is_refused_by_its_cause(fields, reason):
    with pytest.raises(Refusal, match=f"^{reason}$"):
        read(FOUNDRY | fields)


def test_tokens_do_not_count_against_the_limit():
    assert read(FOUNDRY | {"tokens": ["x" * 4 * 2**20]}).scene == read(FOUNDRY).scene
