from io import BytesIO

import pytest
from PIL import Image

from bot.maps import art
from bot.maps.indoors import with_indoors
from bot.pictures.framing import whole_framing
from bot.pictures.map import fire_map
from bot.wording import words
from rules import Refusal
from tests.bot.maps.samples import DWELLING, UVTT, points, read, saved
from tests.rules.fire.scenes import area


def test_universal_vtt_walls_fall_between_the_centres_they_pass():
    plan = read(UVTT)
    building = plan.scene.building
    assert {edge: barrier.kind for edge, barrier in building.barriers.items()} == {
        **dict.fromkeys(["A1|B1", "A2|B2", "C1|D1", "C2|D2", "C2|C3"], "wall"),
        "B2|B3": "door",
    }
    assert [room.squares for room in building.rooms] == [("B1", "C1", "B2", "C2")]
    assert not plan.lit


def test_the_art_lies_under_the_picture():
    plan = read(UVTT)
    framing = whole_framing(plan.scene.building)
    red, green, blue = fire_map(plan.scene, plan.art, framing, words("en")).getpixel(
        tuple(map(int, framing.frames[0].centre("D3")))
    )
    assert blue > 240 > 50 > max(red, green)


def test_a_universal_vtt_map_with_no_walls_is_one_room():
    plan = read({"resolution": UVTT["resolution"], "image": ""})
    assert (len(plan.scene.building.rooms[0].squares), plan.art) == (12, None)


def test_art_that_is_too_large_is_left_out_with_a_note(monkeypatch):
    monkeypatch.setattr(art, "MOST_PIXELS", 1000)
    plan = read(UVTT)
    assert (plan.art, plan.notes[-1].key) == (None, "art-too-big")


def test_an_open_arch_leaves_a_building_indoors_and_the_gm_can_overrule_the_guess():
    plan = saved("arch-and-closet.dd2vtt")
    assert set(plan.scene.building.room_of) == set(area("B2:I7"))
    assert "E7|E8" not in plan.scene.building.barriers
    assert set(with_indoors(plan, area("B2:C3")).scene.building.room_of) == set(area("B2:C3"))
    with pytest.raises(Refusal, match="indoors-needs-map"):
        with_indoors(read(DWELLING), ["B2"])


@pytest.mark.parametrize(("gap", "indoors"), [(3, 4 + 36), (4, 4)])
def test_a_gap_wider_than_an_arch_is_open_to_the_sky(gap, indoors):
    yard = points((1, 2), (1, 1), (7, 1), (7, 7), (1, 7), (1, 2 + gap))
    shed = points((8, 1), (10, 1), (10, 3), (8, 3), (8, 1))
    plan = read({"resolution": {"map_size": {"x": 11, "y": 8}}, "line_of_sight": [yard, shed]})
    assert len(plan.scene.building.room_of) == indoors


def test_a_door_under_an_open_frame_is_shut():
    scene = saved("door-then-frame.dd2vtt").scene
    assert (scene.building.barriers["D3|E3"].kind, scene.state.open) == ("door", set())


def test_art_that_ends_within_a_square_is_not_stretched():
    picture = Image.open(BytesIO(saved("fractional-size.dd2vtt").art))
    assert picture.size == (8 * 64, 7 * 64)
    assert max(picture.getpixel((256, round(6.3 * 64)))) < 60 < max(picture.getpixel((256, 5 * 64)))


@pytest.mark.parametrize("path", ["maps/inn.png", "C:\\maps\\inn", "https://example.com/inn", "Трактир.webp"])
def test_an_image_that_is_a_path_leaves_the_walls_without_art(path):
    plan = read(UVTT | {"image": path})
    assert (plan.scene, plan.art, plan.notes[-1].key) == (read(UVTT).scene, None, "art-apart")
