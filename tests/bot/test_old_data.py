"""What version 1 wrote must open whole in every later version. Never rewrite the fixtures: add new ones."""

import json
import shutil
from pathlib import Path

import pytest

from bot.store.records import Origin
from tests.compatibility import holds
from tests.driver import open_game

V1 = Path(__file__).parents[1] / "fixtures" / "v1"


@pytest.fixture
async def old_game(tmp_path):
    """The simulator hands out the same ids on every run, so the same GM is back at the same table."""
    shutil.copy(V1 / "strayfire.sqlite", tmp_path / "old.db")
    async with open_game(f"sqlite:///{tmp_path / 'old.db'}") as game:
        for _ in range(1000):  # past the ids of the interactions that are stored
            game.table.env.backend.snowflake()
        yield game


def fixture(name):
    return json.loads((V1 / name).read_bytes())


async def exported(game, channel=None):
    (content,) = (await game.gm("/fire export", channel)).files.values()
    return json.loads(content)


async def test_the_database_opens_whole(old_game):
    game = old_game
    assert holds(await exported(game), fixture("export.json"))
    assert holds(
        json.loads((await game.gm("/log format:json span:all")).files["log.json"]), fixture("log.json")
    )
    assert (
        "Fumbles: on" in (await game.gm("/settings")).text
        and "4 orcs AC 6" in (await game.gm("/group list")).text
    )
    assert "Hit" in (await game.gm("/log span:all")).files["log.md"].decode()
    boris = Origin(0, game.table.guild.id, 0, game.table.players[0].id, "", 0)
    assert (await game.store.keeping.sheets(boris))["boris"][1].hp == 400


async def test_its_fire_can_be_undone_played_and_ended(old_game):
    round = (await old_game.fire()).scene.state.round
    for step in ("/fire undo", "/fire undo", "/fire tick nonstop:true rounds:5"):
        assert not (await old_game.gm(step)).refused
    assert (await old_game.fire()).scene.state.round == round + 5
    assert not (await old_game.boris("/character edit heal:1")).refused
    assert "recap.gif" in (await old_game.gm("/fire end")).files


async def test_the_export_opens_whole(game):
    await game.gm(f"/fire start map:{V1 / 'export.json'}")
    assert holds(await exported(game), fixture("export.json"))
    assert not (await game.gm("/fire tick")).refused
