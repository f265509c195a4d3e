"""What can be read from the map, checked on its pixels."""

from itertools import pairwise

import pytest
from msgspec.structs import replace
from PIL import ImageChops, ImageStat

from bot.maps.builtin import builtin
from bot.pictures.drawing import encoded
from bot.pictures.framing import present_framing, whole_framing
from bot.pictures.map import draw_scene, fire_map
from bot.pictures.news import News, news_of
from bot.wording import words
from rules import play_round, seeded
from rules.dice import DiceExpression
from rules.fire.actions.blasts import Blast
from rules.fire.actions.lighting import light
from rules.fire.model import events as ev
from rules.fire.model.building import WINDOW, Barrier
from rules.fire.model.character import Character, Sheet
from rules.fire.model.scene import Scene
from rules.fire.queries.places import smoke_of
from tests.rules.fire.scenes import alight, area, by_gm, changed, room

EN = words("en")
WALL = Barrier("wall", "plank")
D6 = DiceExpression(((1, 6),))


def square(scene, at, news=None, inset=0):
    framing = whole_framing(scene.building)
    (x, y), cell = framing.frames[0].corner(at), framing.frames[0].cell
    image = draw_scene(scene, None, framing, EN, news or News())[0]
    return image.crop((x + inset, y + inset, x + cell - inset, y + cell - inset))


def unnamed(material="plank", barriers=None, size=(8, 5)):
    building = room(material, size=size).building
    tiles = {at: replace(tile, room="") for at, tile in building.tiles.items()}
    return Scene(replace(building, tiles=tiles, barriers=barriers or {}))


def someone(who, at, hp=10, **state):
    return Character(who, "Abcdef"[who:], at, Sheet(), hp, **state)


def tavern(rounds):
    plan, dice = builtin("tavern"), seeded(1)
    scene = light(plan.scene, plan.lit, dice)[0]
    for _ in range(rounds):
        scene = play_round(scene, dice)[0]
    return scene


def test_neither_flames_nor_their_glow_nor_smoke_show_beyond_a_wall():
    cold = unnamed(barriers={f"D{row}|E{row}": WALL for row in range(1, 6)})
    hot = alight(cold, "C2:D4")
    assert all(square(hot, at) == square(cold, at) for at in area("E1:E5"))
    assert square(hot, "D1") != square(cold, "D1")


def test_flames_smoke_floor_and_char_differ_in_lightness():
    scene = changed(alight(unnamed(size=(14, 7)), "B2:D4"), gone=frozenset({"A1"}))
    assert "E5" in smoke_of(scene) and "N7" not in smoke_of(scene)
    lights = [
        ImageStat.Stat(square(scene, at, inset=8).convert("L")).mean[0] for at in ("C3", "E5", "N7", "A1")
    ]
    assert all(lighter > darker + 15 for lighter, darker in pairwise(lights))


def test_a_window_that_has_gone_is_not_drawn():
    scene = unnamed(barriers={"D1|E1": WALL, "D2|E2": WINDOW, "D3|E3": WALL})

    def drawn(*gone):
        return draw_scene(changed(scene, gone=frozenset(gone)), None, whole_framing(scene.building), EN)[1]

    assert "window" in drawn("D1|E1")
    assert "window" not in drawn("D2|E2")


def test_every_state_of_a_character_has_its_own_token_even_without_colour():
    states = [{}, {"hp": -1}, {"hp": -10}, {"asleep": True}, {"alight_since": 0}, {"bystander": True}]
    tokens = [
        square(changed(unnamed(), characters=(someone(1, "C3", **it),)), "C3").convert("L") for it in states
    ]
    for index, one in enumerate(tokens):
        assert all(ImageStat.Stat(ImageChops.difference(one, other)).mean[0] > 12 for other in tokens[:index])


@pytest.mark.parametrize("count", [2, 3, 4])
def test_nobody_in_a_crowd_is_hidden_by_the_others(count):
    crowd = [someone(who, "C3") for who in range(count)]
    before = square(changed(unnamed(), characters=tuple(crowd)), "C3")
    for who in range(count):
        renamed = [replace(it, name="Zz") if it.id == who else it for it in crowd]
        assert square(changed(unnamed(), characters=tuple(renamed)), "C3") != before


def test_a_name_makes_way_for_a_token():
    named, bare = room("plank", size=(8, 5)), unnamed()

    def under_the_name(**state):
        one, other = changed(named, **state), changed(bare, **state)
        return {at for at in area("C2:F4") if square(one, at, inset=4) != square(other, at, inset=4)}

    usual = under_the_name()
    moved = under_the_name(characters=(someone(1, min(usual)),))
    assert moved and min(usual) not in moved


def test_routes_and_blasts_are_drawn_where_they_went():
    scene = changed(unnamed("stone"), characters=(someone(1, "D5"),))
    walks = [
        ev.Moved(0, "Abcdef", ("A5", "B5", "C5", "D5"), 15, who_id=1),
        ev.Moved(0, "Unseen", ("F5", "G5", "H5"), 10, who_id=9),
    ]
    news = news_of(scene, [*walks, *by_gm(scene, Blast("fire", ["G1"], radius=5, damage=D6), seeded())[1]])
    marked = {at for at in ("B5", "G5", "G1", "A1") if square(scene, at, news) != square(scene, at)}
    assert marked == {"B5", "G1"}


def test_a_cropped_edge_fades_and_only_lost_flames_or_people_count_as_cut_off():
    scene = alight(unnamed(size=(60, 60)), "B30")
    framing = present_framing(scene)
    image, (left, top, right, _) = draw_scene(scene, None, framing, EN)[0].convert("L"), framing.frames[0].box
    assert image.getpixel((right - 1, top + 30)) < 50 < image.getpixel((left + 2, top + 30))
    assert not framing.cuts_off(scene)
    assert framing.cuts_off(changed(scene, characters=(someone(1, "BA2"),)))


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_round_has_one_row_of_legend_and_a_light_picture(language):
    scene = changed(tavern(20), characters=tuple(someone(who, f"K{who + 2}") for who in range(4)))
    framing = present_framing(scene)
    round, status = (fire_map(scene, None, framing, words(language), news) for news in (News(), None))
    assert 30 < round.height - framing.size[1] < 60 < (status.height - framing.size[1]) / 2
    assert len(encoded(round)) <= 90_000
