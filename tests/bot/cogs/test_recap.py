"""The log, the story, the recap and the forecast."""

from io import BytesIO
from unittest.mock import Mock

from msgspec.structs import replace
from PIL import Image, ImageSequence

from bot.maps.builtin import builtin
from bot.pictures.view import whole_view
from bot.store.formats import BUILDING
from bot.worker import jobs
from rules import Refusal
from rules.fire import Scene, Tile, seen_scene
from rules.fire.model.building import ROCK
from rules.fire.model.summary import Summary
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
    ticked = jobs.tick(scene, Summary(), "seed", 2000, [], True)
    end = type(scene)(scene.building, ticked.state)
    sizes = [
        len(jobs.recap(end, scene.state, [ticked.events], None, "en", limit).film)
        for limit in (10 * 2**20, 2**20)
    ]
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
    frame, wet = whole_view(builtin("tavern").scene.building).frames[0], []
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
        ticked = jobs.tick(start, Summary(), "seed", 3, [], True)
        end, earlier = seen_scene(Scene(start.building, ticked.state)), {2: BUILDING.pack(start.building)}
        return jobs.recap(end, start.state, [ticked.events], None, "en", 10**7, False, earlier).film

    assert film("stone") == film("water")
