"""`/fire room`, and the numbers of nameless rooms."""

import pytest

from tests.bot.maps.samples import MILL
from tests.driver import open_game


async def start_mill(game, tmp_path):
    (tmp_path / "mill.txt").write_text(MILL)
    await game.gm(f"/fire start map:{tmp_path / 'mill.txt'}")
    return game


@pytest.fixture
async def mill(game, tmp_path):
    return await start_mill(game, tmp_path)


async def names_at(game, *squares):
    building = (await game.fire()).scene.building
    return [building.name_at(square) for square in squares]


async def test_a_nameless_room_has_a_number_that_can_be_typed_and_tapped(mill):
    assert await names_at(mill, "F3^1", "B2^2", "A6") == ["2", "3", ""]  # the pond has none
    await mill.boris("/character join name:Boris at:Millroom")
    assert "To room 2 (upstairs)" in (await mill.boris("click Move")).text
    assert "room 2" in (await mill.boris("/character move to:room 2")).text
    await mill.anna("/character join name:Anna at:в комнату 3")
    assert (await mill.character("Anna")).at.endswith("^2")


async def test_a_room_that_is_walled_off_gets_the_next_number_and_the_rest_keep_theirs(mill):
    await mill.gm("/fire edit at:D2:D4 floor 2 to:wall")
    assert await names_at(mill, "F3^1", "B2^2", "F2^2") == ["2", "3", "4"]
    await mill.gm("/fire room at:room 4 name:Loft")
    await mill.gm("/fire edit at:D2:D4 floor 2 to:empty")
    assert await names_at(mill, "B2^2", "F2^2") == ["Loft", "Loft"]


async def test_a_plain_room_that_is_walled_in_two_is_still_the_room(game):
    await game.gm("/fire start size:5x2 source:none")
    await game.gm("/fire edit at:C1:C2 to:wall")
    await game.gm("/fire edit at:room to:straw")
    tiles = (await game.fire()).scene.building.tiles
    assert [(tiles[at].room, tiles[at].material) for at in ("A1", "E2")] == [("1", "straw"), ("2", "straw")]


async def test_a_name_is_text_is_logged_and_is_undone(mill):
    named = await mill.gm("/fire room at:G3 floor 2 name:*Loft* @everyone")
    assert "room 3 (floor 2)" in named.text and r"\*Loft\*" in named.markdown
    assert "Loft" in (await mill.boris("/log")).files["log.md"].decode()
    assert not mill.pings()
    await mill.gm("/fire undo")
    assert await names_at(mill, "G3^2") == ["3"]


async def test_players_join_at_the_entrance_and_can_tap_their_way_back_to_the_yard(mill):
    assert "Yard: players join here" in (await mill.gm("/fire room at:yard entrance:True")).text
    await mill.boris("/character join name:Boris")
    await mill.boris("/character move to:Millroom open_doors:True")
    await mill.gm("/fire tick")
    await mill.boris("click Move")
    await mill.boris("pick To the Yard")
    assert await names_at(mill, (await mill.character("Boris")).at) == ["Yard"]

    await mill.gm("/fire room at:outside entrance:True")
    await mill.anna("/character join name:Anna")
    assert (await mill.character("Anna")).at == "outside"
    await mill.gm("/fire room at:yard entrance:False")
    await mill.player(3)("/character join name:Vera")
    assert (await mill.character("Vera")).at in (await mill.fire()).scene.building.room_of


async def test_no_beam_falls_where_the_roof_has_been_taken_off(game):
    async def beams_fall(*steps):
        await game.gm("/fire start size:8x8 material:timber at:A1:H8")
        for step in steps:
            await game.gm(step)
        await game.gm("/fire tick rounds:12 nonstop:True")
        warned = "Beams" in (await game.gm("/fire status")).text
        await game.gm("/fire end")
        return warned

    assert await beams_fall()
    assert not await beams_fall("/fire room at:C3 roof:False")
    assert not await beams_fall("/fire room at:C3 ceiling:stone")
    assert await beams_fall("/fire room at:C3 roof:False", "/fire room at:A1:H8 roof:True")


async def test_names_and_the_entrance_outlast_an_export(mill, tmp_path):
    await mill.gm("/fire room at:outside entrance:True")
    before = (await mill.fire()).scene
    await mill.gm("/fire end")
    (export,) = (await mill.gm("/fire export")).files.values()
    (tmp_path / "mill.json").write_bytes(export)
    await mill.gm(f"/fire start map:{tmp_path / 'mill.json'}")
    assert (await mill.fire()).scene == before


async def test_what_cannot_be_meant_is_refused(mill):
    await mill.gm("/character join name:Miller")
    for options, cause in {
        "at:B2": "Say what to change",
        "at:A1 name:Shop": "A1 is wall",
        "at:B2 name:C4": "already means",
        "at:B2 name:outside": "already means",
        "at:B2 name:miller": "character's name",
        "at:B2 name:Sacks, old": "several places",
        "at:B2 roof:False": "storey above",
        "at:room 3 roof:False ceiling:stone": "no ceiling",
        "at:outside name:Road": "beyond the edge",
    }.items():
        await mill.refuses(mill.gm, f"/fire room {options}", cause)
    await mill.refuses(mill.boris, "/fire room at:B2 name:Mine", "GM")


async def test_a_door_into_a_wall_two_squares_thick_is_said_to_be_a_dead_end(game):
    await game.gm("/fire start size:6x3 source:none")
    await game.gm("/fire edit at:C1:D3 to:wall")
    assert "D2 is wall too" in (await game.gm("/fire edit at:C2 to:door")).text
    assert "dead end" not in (await game.gm("/fire edit at:D2 to:door")).text


async def test_rooms_in_russian(sqlite_url, tmp_path):
    async with open_game(sqlite_url, "ru") as game:
        await start_mill(game, tmp_path)
        assert "теперь «Чердак»" in (await game.gm("/пожар комната где:комната 3 название:Чердак")).text
        await game.boris("/персонаж войти имя:Борис где:Millroom")
        assert "В комнату 2" in (await game.boris("click Идти")).text


@pytest.mark.parametrize("word", ["around", "вокруг"])
async def test_one_edit_walls_a_room_all_round(game, word):
    await game.gm("/fire start size:6x6 source:none")
    await game.gm(f"/fire edit at:B2:D3 {word} to:wall")
    building = (await game.fire()).scene.building
    assert len(building.barriers) == 10 and building.room_of["B2"].squares == (
        "B2",
        "C2",
        "D2",
        "B3",
        "C3",
        "D3",
    )
