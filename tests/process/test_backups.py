"""`backup`, `restore`, `health` and `check`, beside the real process."""

import shutil

import pytest
from sqlalchemy import text

from bot import cli
from bot.store.address import read_address
from bot.store.database import opened
from tests.process.test_faults import round_now
from tests.released import V1


async def test_back_up_play_on_kill_and_restore(discord, connect, strayfire, database_url, tmp_path):
    async def says(code, words, *arguments):
        process = await strayfire(*arguments, DATABASE_URL=database_url, DISCORD_TOKEN="a.b.c")
        assert await process.ended() == code and words in process.output, process.output

    bot = await connect(DATABASE_URL=database_url)
    await bot.says("Ready as")  # it then empties the -wal file, which must not happen after the tick
    await discord.play("fire start")
    await says(0, "has reached", "health")
    await says(0, "Backed up", "backup", "backup.db")
    await discord.play("fire tick")
    await says(1, "A bot is running", "restore", "backup.db", "--replace")
    await bot.kill()
    if database_url.startswith("sqlite"):
        shutil.copy(tmp_path / "backup.db", tmp_path / "test.db")  # beside the stale -wal file
        await says(1, "is damaged", "check")
        await says(1, "is damaged", "run")
    else:
        async with opened(read_address(database_url)) as database:
            await database.write(text("UPDATE heartbeats SET beat_at = beat_at - 20"))
        await says(1, "not running", "health")
    await says(1, "--replace", "restore", "backup.db")
    await says(0, "is kept in", "restore", "backup.db", "--replace")
    assert len(list(tmp_path.glob("*-replaced-*.db"))) == 1
    await connect(DATABASE_URL=database_url)
    assert await round_now(discord) == 0


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("backup cut.db", "already exists"),
        ("backup nowhere/new.db", "cannot be written"),
        ("restore cut.db --replace", "damaged"),
        ("restore empty.db --replace", "none of the bot's tables"),
        ("restore missing.db --replace", "no file"),
        ("restore test.db --replace", "the database itself"),
        ("health", "not running"),
    ],
)
def test_a_refusal_is_one_sentence_and_changes_nothing(
    arguments, words, sqlite_url, tmp_path, monkeypatch, capsys
):
    whole = (V1 / "strayfire.sqlite").read_bytes()
    files = {"test.db": whole, "cut.db": whole[: len(whole) // 2], "empty.db": b""}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", sqlite_url)
    assert cli.main(arguments.split()) == 1
    (sentence,) = capsys.readouterr().err.splitlines()
    assert words in sentence
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == files
