import sqlite3
from contextlib import closing

import aiohttp
import pytest
from PIL import Image

from bot import cli

STEPS = "/groupshot group:5 distance:60", "/fire start", "/fire tick rounds:10"


async def test_try_prints_cards_saves_pictures_and_repeats_with_a_seed(strayfire, tmp_path):
    runs = [
        await strayfire("try", "--seed", seed, "--out", "cards", *STEPS, afresh=afresh)
        for seed, afresh in (("1", True), ("1", False), ("2", False))
    ]
    assert [await run.ended() for run in runs] == [0, 0, 0]
    assert runs[0].output == runs[1].output != runs[2].output and "🔥 Round 10" in runs[0].output
    assert [Image.open(file).format for file in (tmp_path / "cards").iterdir()] == ["PNG"] * 3
    assert not (tmp_path / "test.db").exists()


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("/fireball", "groupshot"),
        ("/groupshot group:5 range:60", "distance"),
        ("/fire tick rounds:many", "whole number"),
        ("/groupshot", "group"),
        ("click Boom", "No card"),
    ],
)
def test_a_step_that_cannot_be_sent_gets_one_sentence(step, words, capsys):
    assert cli.main(["try", step]) == 1
    (sentence,) = capsys.readouterr().err.splitlines()
    assert words in sentence


def test_without_the_simulator_it_says_how_to_get_it(monkeypatch, capsys):
    monkeypatch.setattr(cli, "find_spec", lambda _: None)
    assert cli.main(["practice"]) == 1 and ".[practice]" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "greeting"),
    [
        ((), "No DISCORD_TOKEN is set"),
        (("practice", "--language", "ru", "--no-browser", "--seed", "1"), "Учебный стол"),
    ],
)
async def test_the_practice_page_is_served_and_cleans_up(strayfire, tmp_path, arguments, greeting):
    process = await strayfire(*arguments, BROWSER="true", TMPDIR=str(tmp_path))
    await process.says("Ctrl+C")
    url = next(word for word in process.output.split() if word.startswith("http://127.0.0.1"))
    async with aiohttp.ClientSession() as browser, browser.get(url) as page:
        assert page.status == 200 and greeting in process.output
    process.system.terminate()
    assert await process.ended() == 0 and not list(tmp_path.glob("strayfire-*"))


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "s3cret.wrong.token"}, "rejected DISCORD_TOKEN"),
        ({"DISCORD_API_URL": "http://127.0.0.1:9"}, "check the network"),
        ({"DISCORD_GATEWAY_URL": "ws://127.0.0.1:9"}, "check the network"),
        ({"DATABASE_URL": "oracle://u:s3cret@h/d"}, "neither SQLite nor PostgreSQL"),
        ({"DATABASE_URL": "postgres://u:s3cret@127.0.0.1:9/d"}, "check DATABASE_URL"),
        ({"DATABASE_URL": f"sqlite:///{__file__}/within.db"}, "check DATABASE_URL"),
    ],
)
async def test_what_stops_it_from_starting_gets_one_sentence(discord, strayfire, settings, words):
    process = await strayfire("run", **discord.settings | settings)
    assert await process.ended() == 1
    (sentence,) = (line for line in process.lines if " INFO " not in line and "Invite" not in line)
    assert words in sentence


async def test_a_database_from_a_newer_version_is_refused_untouched(discord, strayfire, tmp_path):
    with closing(sqlite3.connect(tmp_path / "test.db")) as database:
        database.executescript(
            "CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('9999')"
        )
    before = (tmp_path / "test.db").read_bytes()
    for mode in ("run", "check"):
        process = await strayfire(mode, **discord.settings)
        assert await process.ended() == 1 and "newer Strayfire" in process.output
    assert (tmp_path / "test.db").read_bytes() == before


async def test_check_says_what_is_well_and_what_to_fix(strayfire, database_url, tmp_path):
    well = await strayfire("check", DISCORD_TOKEN="a.b.c", DATABASE_URL=database_url)
    unwell = await strayfire("check", DYNO="worker.1")
    assert (await well.ended(), await unwell.ended()) == (0, 1)
    assert (
        "FIX" not in well.output
        and "FIX  DISCORD_TOKEN" in unwell.output
        and "WIPES ITS DISK" in unwell.output
    )
    assert not (tmp_path / "test.db").exists()


async def test_check_finds_a_database_in_which_no_table_can_be_made(strayfire, postgres):
    url = postgres.new_database() + "&options=-c%20default_transaction_read_only%3Don"
    process = await strayfire("check", DISCORD_TOKEN="a.b.c", DATABASE_URL=url)
    assert await process.ended() == 1 and "read-only" in process.output


async def test_with_a_token_the_bare_command_runs_and_never_loads_the_simulator(discord, strayfire):
    process = await strayfire(afresh=True, **discord.settings, PYTHONPROFILEIMPORTTIME="1", DYNO="worker.1")
    await process.says("Ready as Strayfire")
    assert "oauth2/authorize?client_id=1000" in process.output and "WIPES ITS DISK" in process.output
    assert "discord.gateway" in process.output and "simcord" not in process.output


def test_try_prints_edited_cards_and_menus_for_any_player(capsys, tmp_path):
    steps = ["/fire start", "@4 /character join name:Dmitri", "@4 click Douse", "@4 pick bucket"]
    steps += ["/fire tick", "@4 click Douse"]
    assert cli.main(["try", "--seed", "1", "--out", str(tmp_path), *steps, "@3 pick bucket"]) == 1
    printed, error = capsys.readouterr()
    _, joined, _, picked, ticked, menu, _ = printed.split("\n\n> ")
    assert "(edited) 🔥 Round 0" in joined and "Dmitri" in joined.partition("(edited)")[2]
    assert picked.count("(edited) (private)") == picked.count("(edited) 🔥 Round 0") == 1
    assert "Round 1" in ticked and "(edited)" not in ticked  # the last card only lost its buttons
    assert "bucket" in menu and "No card offers" in error  # that menu is another player's
    assert sorted(file.name[:2] for file in tmp_path.iterdir()) == ["01", "02", "03", "04", "04", "05", "06"]
