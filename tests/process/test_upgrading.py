"""A process that is left running while a later version migrates its database."""

import io
import shutil
import subprocess
import zipfile

import pytest
from sqlalchemy import select, text

from bot.store.address import read_address
from bot.store.database import opened
from bot.store.tables import heartbeats, metadata
from tests.process.running import ROOT, Process

# Its hourly sweep comes at once and often, as if everything were long past KEEP_DAYS.
_SWEEPING = """
import asyncio, runpy, pathlib, bot.hosting.run as run
async def sweep(bot, config):
    while not pathlib.Path("sweep").exists():
        await asyncio.sleep(0.05)
    chores = bot.services.store.retention.sweep(2**40, 1), bot.sync_commands()
    print("chores:", [isinstance(end, Exception) for end in await asyncio.gather(*chores, return_exceptions=True)])
run._keep_tidy = sweep
runpy.run_module("bot", run_name="__main__")
"""


@pytest.fixture(scope="module")
def old_code(tmp_path_factory):
    command = ["git", "archive", "--format=zip", "d290af1", "bot", "rules"]
    archive = shutil.which("git") and subprocess.run(command, cwd=ROOT, capture_output=True).stdout
    if not archive:
        pytest.skip("there is no git history to take release d290af1 from")
    folder = tmp_path_factory.mktemp("d290af1")
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    return folder


async def contents(url):
    async with opened(read_address(url)) as database:
        tables = set(metadata.tables.values()) - {heartbeats}
        return {table.name: set(await database.rows(select(table))) for table in tables}


async def test_d290af1_shows_and_changes_nothing(discord, connect, database_url, old_code, tmp_path):
    settings = discord.settings | {"DATABASE_URL": database_url, "PYTHONPATH": str(old_code)}
    old = await Process.start(tmp_path, "run", program=("-c", _SWEEPING), **settings)
    try:
        await discord.until(lambda: discord.sockets)
        card = await (await discord.play("fire start")).reply()
        await discord.play("group save", name="orcs", members="4 orcs ac6 hp5")
        new = await connect(DATABASE_URL=database_url)
        await discord.play("character join", name="Zelda", hidden=True)
        asked = await (await discord.play("forget")).reply()
        await new.kill()
        before, syncs = await contents(database_url), len(discord.syncs)
        commands = ("fire status", "fire tick", "fire undo", "fire export", "fire end", "log", "group list")
        for interaction in (
            *map(discord.command, commands),
            discord.command("group remove", name="orcs"),
            discord.click(card, "Next round"),
            *(discord.click(asked, button["label"]) for button in asked.controls),
        ):
            reply = await (await discord.deliver(interaction, socket=0)).reply()
            assert reply.private and not reply.parts["attachments"]
            assert "database is not answering" in reply.text or reply.text.startswith("😞"), reply.text
        (tmp_path / "sweep").touch()
        await old.says("chores:")
        assert "chores: [True, True]" in old.output
        assert (await contents(database_url), len(discord.syncs)) == (before, syncs)
    finally:
        await old.kill()


async def test_this_version_refuses_at_once_and_then_stops(discord, connect, database_url):
    process = await connect(DATABASE_URL=database_url)
    await discord.play("fire start")
    async with opened(read_address(database_url)) as database:
        await database.write(text("UPDATE alembic_version SET version_num = '9999'"))
    reply = await (await discord.play("fire tick")).reply()
    assert "being upgraded" in reply.text or "restart" in reply.text  # a heartbeat may notice first
    assert await process.ended() == 1 and "newer Strayfire has migrated" in process.lines[-1]
    assert [fire.version for fire in (await contents(database_url))["fires"]] == [0]
