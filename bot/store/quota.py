"""How much each home has stored: a running total, changed in the transaction that stores or deletes.

It counts log entries, fires' files and art. The rest has limits of its own, for each channel or fire.
"""

from sqlalchemy import ColumnElement, Select, bindparam, case, func, select, update

from bot.store.database import Database, Transaction
from bot.store.tables import art, entries, fire_files, fires, usage
from rules.refusal import Refusal

DEFAULT_MEGABYTES = 250
ENTRY_BYTES = 200  # what an entry takes besides its record, with its indexes

_MEGABYTE = 2**20
_BYTES_LEFT = usage.c.bytes - bindparam("size")
_NEVER_BELOW_ZERO = case((_BYTES_LEFT > 0, _BYTES_LEFT), else_=0)
_RELEASE = update(usage).where(usage.c.home_id == bindparam("home")).values(bytes=_NEVER_BELOW_ZERO)


class Quota:
    """The limit of so many `megabytes` for each home."""

    def __init__(self, database: Database, megabytes: int) -> None:
        self.megabytes = megabytes
        insert = database.insert(usage)
        self._add_to_total = insert.on_conflict_do_update(
            index_elements=[usage.c.home_id], set_={"bytes": usage.c.bytes + insert.excluded.bytes}
        ).returning(usage.c.bytes)

    async def charge(self, connection: Transaction, home_id: int, size: int, *, always: bool = False) -> None:
        """Count what the caller's transaction stores. Refuses what does not fit, unless it must `always` work."""
        total = await connection.scalar(self._add_to_total, {"home_id": home_id, "bytes": size})
        if total > self.megabytes * _MEGABYTE and not always:
            raise Refusal("storage-full", megabytes=self.megabytes)


async def release_entries(connection: Transaction, which: ColumnElement[bool]) -> None:
    """Give back the room of entries that are about to be deleted."""
    size = func.sum(func.length(entries.c.record) + ENTRY_BYTES)
    await _release(connection, select(entries.c.home_id, size).where(which).group_by(entries.c.home_id))


async def release_fires(connection: Transaction, which: ColumnElement[bool]) -> None:
    """Give back the room of fires that are about to be deleted, with their entries and files."""
    await release_entries(connection, entries.c.fire_id.in_(select(fires.c.id).where(which)))
    sizes = select(fires.c.home_id, func.sum(func.length(fire_files.c.content))).join_from(fires, fire_files)
    await _release(connection, sizes.where(which).group_by(fires.c.home_id))


async def release_art(connection: Transaction, which: ColumnElement[bool]) -> None:
    """Give back the room of art that is about to be deleted."""
    size = func.sum(func.length(art.c.content))
    await _release(connection, select(art.c.home_id, size).where(which).group_by(art.c.home_id))


async def _release(connection: Transaction, sizes: Select[int, int]) -> None:
    """Take from the total of each home the size that the query finds for it."""
    for home_id, size in await connection.execute(sizes):
        await connection.execute(_RELEASE, {"home": home_id, "size": size})
