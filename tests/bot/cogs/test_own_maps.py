"""/fire start with a picture, with art, and with files that it does not read."""

import json

import discord
import pytest

from tests.bot.maps.samples import FOUNDRY, UVTT, picture

FILES = {
    "Old_mill_10x7.jpg": picture((700, 490), "JPEG"),
    "mill.png": picture((700, 490)),
    "square.png": picture((70, 70)),
    "scene.json": json.dumps(FOUNDRY).encode(),
    "road.uvtt": json.dumps({"resolution": UVTT["resolution"]}).encode(),
    "hut.txt": b"###\n#x#\n###",
    "empty.txt": b"",
    "crypt.ds": b"PK\x03\x04",
    "crypt.dungeondraft_map": b"{}",
    "crypt.TMX": b"<map/>",
}


@pytest.fixture(autouse=True)
def _among_the_files(tmp_path, monkeypatch):
    for name, content in FILES.items():
        (tmp_path / name).write_bytes(content)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("options", "burning", "rooms"),
    [
        ("map:Old_mill_10x7.jpg", {"E4", "F4", "E5", "F5"}, 0),
        ("map:mill.png size:10x7 at:B2", {"B2"}, 0),
        ("map:mill.png size:10x7 source:none", set(), 0),
        ("map:mill.png size:10x7 indoors:A1:D4", {"B2", "C2", "B3", "C3"}, 1),
    ],
)
async def test_a_picture_burns_after_one_command(game, options, burning, rooms):
    reply = await game.gm(f"/fire start {options}")
    fire = await game.fire()
    assert (set(fire.scene.state.burning), len(fire.scene.building.rooms)) == (burning, rooms)
    assert fire.art and "10×7" in reply.text and ("open air" in reply.text) == (not rooms)


async def test_a_name_that_discord_has_stripped_is_read_from_the_title(game, monkeypatch):
    title = property(lambda _: "Мельница 10х7", lambda *_: None)
    monkeypatch.setattr(discord.Attachment, "title", title)
    await game.gm("/fire start map:mill.png")
    fire = await game.fire()
    assert (fire.name, fire.scene.building.width) == ("Мельница 10х7", 10)


@pytest.mark.parametrize(
    "options", ["map:scene.json art:mill.png", "map:hut.txt art:square.png", "size:10x7 art:mill.png"]
)
async def test_art_lies_under_another_map(game, options):
    reply = await game.gm(f"/fire start {options}")
    assert (await game.fire()).art and "does not hold its picture" not in reply.text


@pytest.mark.parametrize("word", ["none", "Нет"])
async def test_a_road_is_offered_the_open_air(game, word):
    assert "indoors:none" in (await game.gm("/fire start map:road.uvtt")).text
    await game.gm("/fire end")
    reply = await game.gm(f"/fire start map:road.uvtt indoors:{word} at:B2")
    assert not (await game.fire()).scene.building.rooms and "one room" not in reply.text


async def test_what_cannot_be_played_is_refused_with_what_to_do(game):
    for options, *words in [
        ("map:mill.png", "How many squares", "10x7"),
        ("map:mill.png size:10x10", "do not fit", "10x7"),
        ("map:hut.txt size:3x3", "its own squares"),
        ("map:hut.txt art:mill.png", "700x490", "3x3"),
        ("map:hut.txt art:hut.txt", "PNG"),
        ("map:Old_mill_10x7.jpg art:mill.png", "a picture already"),
        ("art:mill.png", "attach it as map"),
        ("scene:custom art:mill.png", ".txt"),
        ("map:empty.txt", "is empty"),
        ("map:crypt.ds", "Dungeon Scrawl", "PNG"),
        ("map:crypt.dungeondraft_map", "Dungeondraft", "Universal VTT"),
        ("map:crypt.TMX", "Tiled", "Image"),
    ]:
        await game.refuses(game.gm, f"/fire start {options}", *words)
