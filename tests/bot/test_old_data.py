"""What version 1 wrote must open whole in every later version. Never rewrite the fixtures: add new ones."""

import json
import re
from typing import get_args

import pytest

from bot.store.records import Origin
from rules.fire.model import events
from tests.compatibility import holds
from tests.recordings import comparable_scene, difference, story_by_name
from tests.released import SECOND, V1, open_released


@pytest.fixture
async def old_game(tmp_path):
    async with open_released(V1, tmp_path) as game:
        yield game


@pytest.fixture
async def second_game(tmp_path):
    async with open_released(SECOND, tmp_path) as game:
        yield game


def fixture(name):
    return json.loads((V1 / name).read_bytes(), object_hook=_with_todays_turn)


def _with_todays_turn(value):
    """A turn's `met_smoke` has a new name. Its `went_indoors` served a rule of heat that has been replaced."""
    value.pop("went_indoors", None)
    if "met_smoke" in value:
        value["entered_smoke"] = value.pop("met_smoke")
    return value


async def check_export(game, recorded):
    """The fire's export holds the recorded scene, and the same story with each person under their id."""
    (content,) = (await game.gm("/fire export")).files.values()
    export = json.loads(content)
    assert difference(comparable_scene(export), comparable_scene(recorded)) is None
    assert difference(story_by_name(export["story"]), recorded["story"]) is None


async def logged(game):
    return json.loads((await game.gm("/log format:json span:all")).files["log.json"])


async def test_the_database_opens_whole(old_game):
    game = old_game
    await check_export(game, fixture("export.json"))
    assert holds(await logged(game), fixture("log.json"))
    assert (
        "Fumbles: on" in (await game.gm("/settings")).text
        and "4 orcs AC 6" in (await game.gm("/group list")).text
    )
    assert "Hit" in (await game.gm("/log span:all")).files["log.md"].decode()
    boris = Origin(0, game.table.guild.id, 0, game.table.players[0].id, "", 0)
    assert (await game.store.sheets.of(boris.user_id, boris.home_id))["boris"][1].hp == 400


async def test_its_fire_can_be_undone_played_and_ended(old_game):
    round = (await old_game.fire()).scene.state.round
    for step in ("/fire undo", "/fire undo", "/fire tick nonstop:true rounds:5"):
        assert not (await old_game.gm(step)).refused
    assert (await old_game.fire()).scene.state.round == round + 5
    assert not (await old_game.boris("/character edit heal:1")).refused
    assert "recap.gif" in (await old_game.gm("/fire end")).files


def without_strangers(export):
    """Its players have no characters in this server, so each has to take theirs back."""
    return export | {"players": {}}


async def test_the_export_opens_whole(game):
    await game.gm(f"/fire start map:{V1 / 'export.json'}")
    await check_export(game, without_strangers(fixture("export.json")))
    assert not (await game.gm("/fire tick")).refused


async def test_the_second_database_opens_whole(second_game):
    game = second_game
    await check_export(game, fixture("second/export.json"))
    assert holds(await logged(game), fixture("second/log.json"))
    assert "Clara" in (await game.gm("/log span:all")).files["log.md"].decode()
    assert (await game.character("Boris")).alight and (await game.character("Anna")).health == "dying"


async def test_saved_rosters_keep_the_members_that_they_were_read_as(second_game):
    rosters = fixture("second/rosters.json")
    rosters *= 2  # the first shot finds each as text, and stores it as a value
    for roster in rosters:
        # With an `ac`, allies alone are not turned into the targets.
        assert not (await second_game.gm(f'/groupshot group:"{roster["name"]}" ac:5')).refused
    shots = (await logged(second_game))["entries"][-len(rosters) :]
    for shot, roster in zip(shots, rosters, strict=True):
        assert holds(shot["record"]["shot"]["group"], roster["read"]), roster["typed"]


async def test_rosters_that_are_still_text_can_be_copied_whole(second_game):
    thread = await second_game.thread()
    before = list(await second_game.store.rosters.of(second_game.table.channel.id))
    for saved in before:
        assert not (await second_game.gm(f'/group copy name:"{saved.name}" from:#table', thread)).refused
    copies = await second_game.store.rosters.of(thread.id)
    assert [saved.roster for saved in copies] == [saved.roster for saved in before] != []


async def test_the_second_export_opens_whole(game):
    await game.gm(f"/fire start map:{SECOND / 'export.json'}")
    await check_export(game, without_strangers(fixture("second/export.json")))
    assert not (await game.gm("/fire tick")).refused


def test_every_kind_of_released_event_is_in_a_frozen_log():
    logs = (V1 / "log.json").read_text(encoding="utf-8") + (SECOND / "log.json").read_text(encoding="utf-8")
    frozen = set(re.findall(r'"event": ?"(\w+)"', logs))
    assert frozen == set(fixture("second/events.json"))
    assert frozen <= {kind.__struct_config__.tag for kind in get_args(events.Event)}
