from bot.maps import art
from bot.pictures.frame import frame_on
from bot.pictures.map import fire_map
from bot.wording import words
from tests.bot.maps.samples import UVTT, read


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
    frame = frame_on(plan.scene.building)
    red, green, blue = fire_map(plan.scene, plan.art, frame, words("en")).getpixel(
        tuple(map(int, frame.centre("D3")))
    )
    assert blue > 240 > 50 > max(red, green)


def test_a_universal_vtt_map_with_no_walls_is_one_room():
    plan = read({"resolution": UVTT["resolution"], "image": ""})
    assert (len(plan.scene.building.rooms[0].squares), plan.art) == (12, None)


def test_art_that_is_too_large_is_left_out_with_a_note(monkeypatch):
    monkeypatch.setattr(art, "MOST_PIXELS", 1000)
    plan = read(UVTT)
    assert (plan.art, plan.notes[-1].key) == (None, "art-too-big")
