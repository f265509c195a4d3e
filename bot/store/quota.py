"""How much each home has stored: a running total, changed in the transaction that stores or deletes.

It counts log entries, fires' files and art. The rest has limits of its own, for each channel or fire.
"""

from sqlalchemy import ColumnElement, Select, bindparam, case, func, select, update

from bot.store.database import Database, Transaction
from bot.store.tables import art, entries, fire_files, fires, usage
from rules.refusal import Refusal

DEFAULT_MEGABYTES = 250
ENTRY_BYTES = 200  # what an entry takes besides its record, with its indexes

_LESS = usage.c.bytes - bindparam("size")
_RELEASE = (
    update(usage).where(usage.c.home_id == bindparam("home")).values(bytes=case((_LESS > 0, _LESS), else_=0))
)


class Quota:
    def __init__(self, database: Database, megabytes: int) -> None:
        self.megabytes = megabytes
        insert = database.insert(usage)
        self._charge = insert.on_conflict_do_update(
            index_elements=[usage.c.home_id], set_={"bytes": usage.c.bytes + insert.excluded.bytes}
        ).returning(usage.c.bytes)

    async def charge(self, connection: Transaction, home_id: int, size: int, *, always: bool = False) -> None:
        """Count what the caller's transaction stores. Refuses what does not fit, unless it must `always` work."""
        total = await connection.scalar(self._charge, {"home_id": home_id, "bytes": size})
        if total > self.megabytes * 2**20 and not always:
            raise Refusal("storage-full", megabytes=self.megabytes)


async def release_entries(connection: Transaction, which: ColumnElement[bool]) -> None:
    """Give back the room of entries that are about to be deleted."""
    size = func.sum(func.length(entries.c.record) + ENTRY_BYTES)
    await _release(connection, select(entries.c.home_id, size).where(which).group_by(entries.c.home_id))


async def release_fires(connection: Transaction, which: ColumnElement[bool]) -> None:
    """Likewise for fires, with their entries and files."""
    await release_entries(connection, entries.c.fire_id.in_(select(fires.c.id).where(which)))
    sizes = select(fires.c.home_id, func.sum(func.length(fire_files.c.content))).join_from(fires, fire_files)
    await _release(connection, sizes.where(which).group_by(fires.c.home_id))


async def release_art(connection: Transaction, which: ColumnElement[bool]) -> None:
    """Likewise for art."""
    size = func.sum(func.length(art.c.content))
    await _release(connection, select(art.c.home_id, size).where(which).group_by(art.c.home_id))


async def _release(connection: Transaction, sizes: Select[int, int]) -> None:
    for home_id, size in await connection.execute(sizes):
        await connection.execute(_RELEASE, {"home": home_id, "size": size})
