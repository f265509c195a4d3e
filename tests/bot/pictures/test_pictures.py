import pytest
from PIL import ImageStat

from bot.pictures.frame import frame_on
from bot.pictures.framing import whole_framing
from bot.pictures.map import draw_scene
from bot.pictures.ruler import ZONE_COLOURS, ruler
from bot.wording import words
from rules import Shot, crowd, plain_room, shoot
from tests.rules.fire.scenes import changed, room
from tests.scripted import scripted


def test_the_ruler_colours_each_face_by_what_it_would_do():
    shot = Shot(crowd(5), feet=60, bonus=4, ac=5)
    image = ruler(shot, shoot(shot, scripted(), roll=20), words("en"))
    zones = {colour: zone for zone, colour in ZONE_COLOURS.items()}
    seen = [zones[image.getpixel((37 + 34 * face, 92))] for face in range(20)]
    assert seen == ["miss"] * 6 + ["stray"] * 5 + ["stopped"] * 5 + ["hit"] * 4


@pytest.mark.parametrize("flames", [["A1"], ["CV100"], ["AX50", "BQ69"], ["B2", "C2", "CU99"]])
def test_a_big_map_is_framed_on_flames_at_a_legible_size(flames):
    frame = frame_on(plain_room(100, 100, "dry"), flames)
    assert frame.cell >= 25 and frame.size[0] <= 720 and frame.shows(flames[0])
    assert frame.shows(flames[-1]) == (len(flames) < 3)


def test_a_square_darkens_as_it_nears_catching_even_without_colour():
    scene = changed(room("straw", size=(6, 1)), damage={"B1": 1, "C1": 2, "D1": 4}, gone=frozenset({"E1"}))
    framing = whole_framing(scene.building)
    frame, grey = framing.frames[0], draw_scene(scene, None, framing, words("en"))[0].convert("L")
    corners = [frame.corner(f"{column}1") for column in "ABCDE"]
    light = [ImageStat.Stat(grey.crop((x, y, x + frame.cell, y + frame.cell))).mean[0] for x, y in corners]
    assert light == sorted(light, reverse=True) and len(set(map(round, light))) == 5
