"""What a backup holds, and restoring through a pooler."""

import sqlite3
from contextlib import closing

from PIL import Image

from bot.store import copying, schema
from bot.store.address import Address, read_address
from bot.store.backing_up import back_up
from bot.store.database import opened
from bot.store.restoring import restore_backup
from bot.store.store import Store
from tests.released import V1
from tests.rosters import PARTY, RAIDERS


async def test_a_new_table_is_backed_up_without_its_tokens(database_url, tmp_path, monkeypatch):
    def upgrade(connection, revision="head"):
        schema.upgrade(connection, revision)
        connection.exec_driver_sql("CREATE TABLE notes (id BIGINT, token TEXT)")

    monkeypatch.setattr(copying, "upgrade", upgrade)
    monkeypatch.setattr(copying, "tables_at", lambda revision: {*schema.tables_at(revision), "notes"})
    async with opened(read_address(database_url)) as database, database.writing(slow=True) as connection:
        await connection.run_sync(upgrade)
        await connection.exec_driver_sql("INSERT INTO notes VALUES (7, 's3cret')")
    await back_up(database.address, tmp_path / "backup.db")
    with closing(sqlite3.connect(tmp_path / "backup.db")) as backup:
        assert backup.execute("SELECT * FROM notes").fetchall() == [(7, None)]
    assert b"s3cret" not in (tmp_path / "backup.db").read_bytes()


async def test_references_ranges_and_owners_are_restored(game, database_url, tmp_path):
    await game.gm(PARTY)
    await game.boris(f"{RAIDERS} private:true")
    await game.gm("/group save name:melee members:raiders ac4, party")
    await game.gm("/groupshot group:party by:raiders distance:60 roll:20 damage:2")
    await back_up(game.store.database.address, tmp_path / "backup.db")
    address = read_address(database_url.replace("test.db", "restored.db"))
    await restore_backup(tmp_path / "backup.db", address, replace=False)
    restored = Store(address)
    melee, party, raiders = await restored.rosters.of(game.table.channel.id)
    await restored.database.close()
    assert [melee, party, raiders] == list(await game.store.rosters.of(game.table.channel.id))
    assert melee.references[0].ac == 4 and party.history
    assert raiders.private and raiders.owner_id and raiders.last_shot.at == "party"


async def test_a_saved_scene_is_restored_with_its_art(game, database_url, tmp_path):
    Image.new("RGB", (400, 300), "green").save(tmp_path / "field-4x3.png")
    await game.gm(f"/fire start map:{tmp_path / 'field-4x3.png'}")
    await game.gm("/fire save name:Field")
    await back_up(game.store.database.address, tmp_path / "backup.db")
    address = read_address(database_url.replace("test.db", "restored.db"))
    await restore_backup(tmp_path / "backup.db", address, replace=False)
    restored = Store(address)
    packed, art = await restored.scenes.packed(game.table.gm.id, "Field")
    await restored.database.close()
    assert (packed, art) == await game.store.scenes.packed(game.table.gm.id, "Field")
    assert art == (await game.fire()).art


async def test_a_first_release_goes_through_a_pooler_and_back(postgres, pooler, tmp_path):
    address = read_address(postgres.new_database().replace(f":{postgres.port}/", f":{pooler[0]}/"))
    old = tmp_path / "old.db"
    old.write_bytes((V1 / "second" / "strayfire.sqlite").read_bytes())
    restored = await restore_backup(old, address, replace=False)
    await back_up(address, tmp_path / "backup.db")
    again = await restore_backup(tmp_path / "backup.db", Address(file=tmp_path / "new.db"), replace=False)
    assert again.counts["log_entries"] == restored.counts["entries"] > 0
