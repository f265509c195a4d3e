"""`strayfire copy`, on what the first release wrote."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import select, text

from bot import cli
from bot.store.address import Address, read_address
from bot.store.copying import copy_database
from bot.store.database import Database
from bot.store.schema import migrate
from bot.store.store import Store
from bot.store.tables import metadata
from tests.bot.store.test_store import origin

V1 = Path(__file__).parents[2] / "fixtures" / "v1"


async def contents(address):
    """Every row, once migrated; and a new entry must find a free id."""
    store = Store(address)
    await migrate(store.database)
    await store.journal.add(origin(1), "roll", b"", secret=False)
    rows = {name: set(await store.database.rows(select(table))) for name, table in metadata.tables.items()}
    await store.database.close()
    return rows


@pytest.mark.parametrize(
    ("name", "migrated"),
    [("strayfire.sqlite", False), ("second/strayfire.sqlite", False), ("second/strayfire.sqlite", True)],
)
def test_a_database_is_copied_whole_and_only_once(postgres, tmp_path, capsys, name, migrated):
    file = Path(shutil.copy(V1 / name, tmp_path / "моя база #1.db"))
    url = postgres.new_database()

    async def migrate_both():
        for store in (Store(Address(file=file)), Store(read_address(url))):
            await migrate(store.database)
            await store.database.close()

    if migrated:
        asyncio.run(migrate_both())
    before = file.read_bytes()
    assert [cli.main(["copy", str(file), url]) for _ in range(2)] == [0, 1]
    said = capsys.readouterr()
    assert "already holds data" in said.err and "s3cret" not in said.out + said.err
    assert (file.read_bytes(), list(tmp_path.iterdir())) == (before, [file])
    copied = asyncio.run(contents(read_address(url)))
    assert (
        copied == asyncio.run(contents(Address(file=file))) and copied["fires"] and len(copied["usage"]) > 1
    )


@pytest.mark.parametrize(
    ("content", "words"),
    [(None, "no file"), (b"", "none of the bot's tables"), (b"text" * 99, "not a database")],
)
def test_what_is_no_database_is_refused(postgres, tmp_path, capsys, content, words):
    if content is not None:
        (tmp_path / "file").write_bytes(content)
    assert cli.main(["copy", str(tmp_path / "file"), postgres.new_database()]) == 1
    assert words in capsys.readouterr().err


def test_a_home_folder_that_does_not_exist_is_refused(capsys):
    assert cli.main(["copy", "~nobody-at-all/a.db", "postgresql://127.0.0.1/name"]) == 1
    assert "nobody's home folder" in capsys.readouterr().err


def test_an_empty_table_of_something_else_is_left_alone(postgres, tmp_path, capsys):
    file = shutil.copy(V1 / "strayfire.sqlite", tmp_path)
    url = postgres.new_database()

    async def run(statement):
        database = Database(read_address(url))
        await database.write(text(statement))
        await database.close()

    asyncio.run(run("CREATE TABLE guests (id INTEGER)"))
    assert cli.main(["copy", file, url]) == 0
    assert "guests" not in capsys.readouterr().out
    asyncio.run(run("DROP TABLE guests"))


async def test_a_saved_scene_is_copied(game, postgres):
    await game.gm("/fire start scene:raid")
    await game.gm("/fire save")
    target = Store(read_address(postgres.new_database()))
    await copy_database(game.store.database.address.file, target.database)
    copied = await target.scenes.of(game.table.gm.id)
    await target.database.close()
    assert copied == await game.store.scenes.of(game.table.gm.id) != []


def test_a_damaged_database_is_not_copied(postgres, tmp_path, capsys):
    file = Path(shutil.copy(V1 / "second" / "strayfire.sqlite", tmp_path / "old.db"))
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("DELETE FROM fires")
    assert cli.main(["copy", str(file), postgres.new_database()]) == 1
    assert "has lost its row of fires" in capsys.readouterr().err
