from io import BytesIO
from itertools import combinations
from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace
from PIL import Image

from bot.maps.builtin import SceneName, builtin
from bot.pictures.backdrop import _KEPT
from bot.pictures.drawing import encoded
from bot.pictures.film import film
from bot.pictures.framing import framing_round, glance_framing, present_framing, whole_framing
from bot.pictures.map import fire_map, heat_map
from bot.pictures.names import labels_of
from bot.pictures.news import News
from bot.wording import words
from rules.fire.model.building import DOOR, GROUND, Barrier, Building, Tile
from rules.fire.model.grid import beside, edge_between, edges_of, square_at
from rules.fire.model.scene import Scene
from rules.fire.model.wind import Wind
from rules.fire.queries.views import seen_scene
from tests.rules.fire.scenes import alight, area, changed, ticks, with_anna, with_boris, with_object

EN = words("en")

PICTURE_ON_A_PHONE = 298  # px wide, on a screen of 390


def house():
    """A cellar, two floors and a thatch, in a yard."""
    tiles = dict.fromkeys(area("A1:P12"), GROUND)
    tiles |= dict.fromkeys(area("C3:N9") + area("C3^1:N9^1"), Tile("plank"))
    tiles |= dict.fromkeys(area("C3^-1:G6^-1"), Tile("stone"))
    tiles |= dict.fromkeys(area("C3^2:N6^2") + area("C7^2:H9^2"), Tile("thatch", outdoors=True))
    tiles |= {"D4": Tile("plank", up=True), "F5^-1": Tile("stone", up=True)}
    return Scene(Building(16, 12, tiles))


def storeys(framing):
    return [frame.storey for frame in framing.frames]


def patch(image, framing, square):
    """The middle of a square, clear of what is round it."""
    frame, (left, top) = next(
        it for it in zip(framing.frames, framing.corners, strict=True) if it[0].shows(square)
    )
    x, y = frame.corner(square)
    x, y, side = left + x + frame.cell // 4, top + y + frame.cell // 4, frame.cell // 2
    return image.crop((x, y, x + side, y + side)).tobytes()


def test_the_large_storey_is_the_one_with_people_in_need_or_else_with_the_flames():
    scene = changed(alight(house(), "M8^1"), round=1)
    assert storeys(present_framing(scene)) == [1, 2, 0, -1]
    assert [frame.is_small for frame in present_framing(scene).frames] == [False, True, True, True]
    in_the_cellar = with_boris(scene, "C3^-1")
    assert storeys(present_framing(in_the_cellar))[0] == -1
    assert storeys(present_framing(with_anna(in_the_cellar, "L8^1")))[0] == 1


def test_the_opening_card_shows_every_storey_alike():
    scene = alight(house(), "M8^1")
    assert storeys(present_framing(house())) == storeys(present_framing(scene)) == [2, 1, 0, -1]
    assert whole_framing(scene.building).is_all_of(scene.building)


def town_house(count):
    """So many storeys of 10 by 8 squares, each with a wide room, a narrow one and a closet."""
    plan = {"Living room": "A1^{0}:F8^{0}", "Gallery": "G1^{0}:H8^{0}", "Laboratory": "I1^{0}:J6^{0}"}
    plan["Bathroom"] = "I7^{0}:J8^{0}"
    tiles = {}
    for storey in range(count):
        for name, block in plan.items():
            squares = area(block.format(storey).replace("^0", ""))
            tiles |= dict.fromkeys(squares, Tile("plank", room=f"{name} {storey + 1}"))
    walls = {
        edge_between(square, other): Barrier("wall", "timber")
        for square, tile in tiles.items()
        for other in beside(square)
        if tiles.get(other, tile) != tile
    }
    return Scene(Building(10, 8, tiles, walls))


@pytest.mark.parametrize("count", range(2, 9))
def test_a_tall_houses_opening_picture_fills_a_phones_width_and_names_every_room(count):
    scene = town_house(count)
    framing = present_framing(scene)
    picture = fire_map(scene, None, framing, words("ru"), News())
    assert framing.is_all_of(scene.building)
    assert picture.height <= picture.width <= 720
    assert len(encoded(picture)) <= (90_000 if count < 8 else 95_000)
    labels = [label for frame in framing.frames for label in labels_of(scene.building, frame, set(), EN)]
    assert len(labels) == 4 * count and all(labels)


def test_a_name_is_turned_in_a_narrow_room_and_cut_short_only_in_a_closet():
    building = town_house(5).building
    labels = labels_of(building, glance_framing(building).frames[0], set(), EN)
    assert {(" ".join(best.text.split()), best.turned) for best, *_ in labels} == {
        ("Living room 5", False),
        ("Gallery 5", True),
        ("Laboratory 5", True),
        ("Bath. 5", False),
    }


@pytest.mark.parametrize("name", get_args(SceneName))
def test_no_rounds_picture_is_taller_than_it_is_wide_and_the_inns_squares_are_18_px_on_a_phone(name):
    plan = builtin(name)
    for room in plan.scene.building.rooms:
        scene = changed(with_boris(alight(plan.scene, plan.lit), room.squares[0]), round=1)
        for framing in present_framing(scene), framing_round(scene, room.squares[0]):
            width, height = fire_map(seen_scene(scene, "players"), None, framing, words("en"), News()).size
            assert height <= width
            assert name != "inn" or framing.frames[0].cell * PICTURE_ON_A_PHONE / width >= 18


@pytest.mark.parametrize(("side", "upper"), [(50, "A1^{0}:AX50^{0}"), (100, "A1^{0} CV100^{0}")])
def test_eight_storeys_fit_a_bounded_picture_without_overlapping(side, upper):
    squares = [square_at(x, y) for y in range(side) for x in range(side)]
    squares += [at for storey in range(1, 8) for part in upper.format(storey).split() for at in area(part)]
    framing = whole_framing(Building(side, side, dict.fromkeys(squares, Tile("plank"))))
    assert len(framing.frames) == 8 and framing.size[0] <= 1440 and framing.size[1] <= 2160
    boxes = [
        (x, y, x + it.size[0], y + it.size[1])
        for it, (x, y) in zip(framing.frames, framing.corners, strict=True)
    ]
    assert all(box[2] <= framing.size[0] and box[3] <= framing.size[1] for box in boxes)
    assert all(a[2] <= b[0] or a[3] <= b[1] for a, b in combinations(boxes, 2))


def test_flames_and_chances_are_drawn_on_their_own_storey_only():
    cold, framing = house(), whole_framing(house().building)
    before = fire_map(cold, None, framing, EN)
    for after in (
        fire_map(alight(cold, "M8^1"), None, framing, EN),
        heat_map(cold, None, framing, {"M8^1": 0.5}, words("ru")),
    ):
        assert patch(after, framing, "M8^1") != patch(before, framing, "M8^1")
        assert patch(after, framing, "M8") == patch(before, framing, "M8")


def test_a_hole_is_not_a_burnt_floor_and_stairs_show_their_way():
    scene = changed(house(), gone=frozenset({"M8", "M8^1"}))
    framing = whole_framing(scene.building)
    image = fire_map(scene, None, framing, EN)
    assert patch(image, framing, "M8") != patch(image, framing, "M8^1")
    assert patch(image, framing, "D4") == patch(image, framing, "F5^-1") != patch(image, framing, "D4^1")
    assert patch(image, framing, "D4^1") == patch(image, framing, "F5")


def test_a_stone_floor_under_wood_does_not_pass_for_a_firebreak():
    def middle(ceiling):
        building = Building(1, 1, {"A1": Tile("stone", ceiling=ceiling)})
        framing = whole_framing(building)
        return fire_map(Scene(building), None, framing, EN).crop((38, 38, 102, 102)).tobytes()

    assert middle("plank") != middle("stone") == middle("iron")


def test_each_wind_has_its_own_arrow():
    scene = house()
    framing = whole_framing(scene.building)
    winds = [None, Wind("moderate", "west"), Wind("strong", "west"), Wind("strong", "southeast")]
    x, y = framing.corners[0]
    pictures = [fire_map(changed(scene, wind=wind), None, framing, words("ru")) for wind in winds]
    assert len({it.crop((x, y, x + 38, y + 38)).tobytes() for it in pictures}) == 4


def test_the_film_has_every_storey_from_its_first_frame():
    start = alight(house(), "H5")
    end, events = ticks(start, 2, d20=1, d6=1)
    end = replace(end, state=replace(end.state, burning={"H5^2": 5}))
    gif = Image.open(BytesIO(film(start, events, end, {}, None, EN, 10**7)))
    width, height = glance_framing(start.building).size
    assert gif.n_frames > 1 and gif.size == (width, height + 58)


async def test_the_names_of_rooms_are_laid_out_once_however_often_a_roofed_map_is_shown(game):
    _KEPT.clear()
    for step in ("/fire start scene:inn", "/fire status", "/fire status"):
        await game.gm(step)
    assert {len(it.labels) for it in _KEPT.values()} == {1}


def odd_building(chance):
    """Up to eight storeys of any sizes and places, with flames, lamps, a door and people on each."""
    tiles, barriers, middles = {}, {}, []
    lowest = chance.randint(-3, 0)
    for storey in range(lowest, max(1, lowest + chance.randint(1, 8))):
        columns, rows = (chance.choice([1, 2, 7, 21, 45, 100]) for _ in range(2))
        rows = min(rows, 2400 // columns)
        left, top = chance.randint(0, 100 - columns), chance.randint(0, 100 - rows)
        squares = [square_at(left + x, top + y, storey) for x in range(columns) for y in range(rows)]
        tiles |= dict.fromkeys(squares, Tile("plank", room=f"room {storey}"))
        middles += chance.choices(squares, k=2)
        barriers[edges_of(middles[-1])[0]] = DOOR
    scene = changed(alight(Scene(Building(100, 100, tiles, barriers)), middles[::2]), round=1)
    for who, square in enumerate(middles, start=1):
        scene = with_object(with_boris(scene, square, who=who, name=f"Hero {who}"), square, "lamp")
    return scene


@pytest.mark.parametrize("seed", range(12))
def test_storeys_of_any_shape_open_no_taller_than_wide(seed):
    building = odd_building(Random(seed)).building
    framing = glance_framing(building)
    assert len(building.storeys) == 1 or framing.size[1] + 50 * framing.zoom <= framing.size[0]


@pytest.mark.parametrize("seed", range(12))
def test_a_building_of_any_shape_has_a_round_picture_and_a_panel_no_taller_than_wide(seed):
    scene = seen_scene(odd_building(Random(seed)), "players")
    for framing in present_framing(scene), framing_round(scene, scene.state.characters[-1].at):
        picture = fire_map(scene, None, framing, EN, News())
        assert picture.height <= picture.width


def test_a_searched_rooms_tick_does_not_hide_its_flames():
    scene = changed(alight(town_house(2), "A1"), peopled=True)
    framing = whole_framing(scene.building)
    before, after = (
        fire_map(changed(scene, searched=frozenset(rooms)), None, framing, EN) for rooms in ([], ["A1"])
    )
    assert patch(after, framing, "A1") == patch(before, framing, "A1")
    assert patch(after, framing, "B1") != patch(before, framing, "B1")
