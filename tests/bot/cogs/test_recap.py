"""The log, the story, the recap and the forecast."""

import re
from io import BytesIO
from unittest.mock import Mock

from msgspec.structs import replace
from PIL import Image, ImageSequence

from bot.maps.builtin import builtin
from bot.pictures.framing import whole_framing
from bot.store.formats import BUILDING
from bot.worker.jobs.recapping import History, draw_pictures
from bot.worker.jobs.ticking import play_tick
from rules import Refusal
from rules.fire.model.building import ROCK, Tile
from rules.fire.model.events import Summary
from rules.fire.model.scene import Scene
from tests.rules.fire.scenes import area, room


async def test_the_recap_has_a_film_a_chart_and_the_tally(game):
    await game.gm("/fire start")
    await game.boris("/character join name:Boris at:fire hp:999")
    await game.gm("/fire douse with:water amount:2")
    await game.gm("/fire tick rounds:30 nonstop:true")
    hp = (await game.character("Boris")).hp
    reply = await game.gm("/fire end")
    assert all(
        words in reply.text
        for words in (
            "It lasted: 3 min",
            "At its worst: ",
            "Water thrown: 2 gal",
            f"Boris: {999 - hp} damage",
        )
    )
    assert Image.open(BytesIO(reply.files["recap.gif"])).n_frames > 20 and "recap.jpg" in reply.files


def test_the_film_of_2000_rounds_fits_whatever_the_upload_limit():
    scene = room("straw", "A1:B2", size=(60, 60))
    ticked = play_tick(scene, Summary(), "seed", rounds=2000, nonstop=True)
    end = Scene(scene.building, ticked.state)
    history = History(opening=scene.state, steps=[ticked.events], earlier_buildings={}, end=end)
    sizes = [len(draw_pictures(history, "players", None, "en", limit).film) for limit in (10 * 2**20, 2**20)]
    assert ticked.state.round > 1000 and sizes[1] < sizes[0] <= 10 * 2**20 and sizes[1] <= 2**20


async def test_with_the_queue_full_a_fire_still_ends_and_its_pictures_can_be_had_later(game, monkeypatch):
    await game.gm("/fire start")
    await game.gm("/fire tick")
    with monkeypatch.context() as patch:
        patch.setattr(game.table.services.worker, "report", Mock(side_effect=Refusal("queue-full")))
        assert not (await game.gm("/fire end")).files
    assert "recap.gif" in (await game.boris("click Draw the recap")).files


async def test_the_film_shows_an_edit_from_its_round_on_and_not_one_that_was_undone(game):
    await game.gm("/fire start")
    await game.gm("/fire tick")
    await game.gm("/fire edit at:A12 to:water")
    await game.gm("/fire undo")
    await game.gm("/fire tick")
    await game.gm("/fire edit at:C12 to:water")
    await game.gm("/fire tick")
    await game.gm("/fire edit at:E12 to:water")
    await game.gm("/fire tick")
    film = Image.open(BytesIO((await game.gm("/fire end")).files["recap.gif"]))
    frame, wet = whole_framing(builtin("tavern").scene.building).frames[0], []
    for still in ImageSequence.Iterator(film):
        colours = {at: still.convert("RGB").getpixel(frame.centre(at)) for at in ("A12", "C12", "E12")}
        wet.append([at for at, (_, green, blue) in colours.items() if blue > green])
    assert wet == [[], [], ["C12"], ["C12", "E12"], ["C12", "E12"]]


def test_an_earlier_building_gives_no_secret_room_away():
    def film(material):
        hall = room("straw", "A1", size=(8, 4))
        cells = frozenset(area("G1:H4"))
        tiles = (
            hall.building.tiles | dict.fromkeys(area("F1:F4"), ROCK) | dict.fromkeys(cells, Tile(material))
        )
        start = Scene(replace(hall.building, tiles=tiles), replace(hall.state, secret=(cells,)))
        ticked = play_tick(start, Summary(), "seed", rounds=3, nonstop=True)
        history = History(
            opening=start.state,
            steps=[ticked.events],
            earlier_buildings={2: BUILDING.pack(start.building)},
            end=Scene(start.building, ticked.state),
        )
        return draw_pictures(history, "players", None, "en", 10**7).film

    assert film("stone") == film("water")


async def test_the_recap_and_the_log_name_the_same_dead_though_a_find_renumbers_them(game):
    await game.gm("/fire start scene:inn people:true source:none")
    await game.gm("/fire blast with:fireball damage:10d6 at:dormitory")
    await game.boris('/character join name:Boris at:"E7 upstairs"')
    dead = {person.name for person in (await game.fire()).scene.state.characters if not person.alive}
    recap = (await game.gm("/fire end")).markdown
    in_brief = (await game.anna("/log")).files["log.md"].decode().split("\n## ")[1]
    assert dead
    for story in recap, in_brief:
        assert set(re.findall(r"\*\*([\w ]+)\*\*: .*died", story)) == dead


async def test_a_jump_into_the_water_credits_the_rescuer(game):
    await game.gm("/fire start scene:inn")
    await game.boris('/character join name:Boris hp:40 at:"F7 upstairs"')
    await game.gm('/character join name:Guest at:"F7 upstairs" asleep:true')
    await game.boris("click Move")
    await game.boris("pick Into the water with Guest")
    assert "Guest (by Boris)" in (await game.gm("/fire end")).text


async def test_a_scene_too_full_to_film_gets_its_chart_and_says_why(game, monkeypatch):
    monkeypatch.setattr("bot.games.fire.reports._MOST_PARTS_FILMED", 100)
    await game.gm("/fire start")
    await game.gm("/fire tick")
    recap = await game.gm("/fire end")
    assert list(recap.files) == ["recap.jpg"]
    assert "too much on this map to film" in recap.text
