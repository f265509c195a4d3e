"""How much each home has stored: a running total, changed in the transaction that stores or deletes.

It counts log entries, snapshots, fires' files, art, rosters with their history, sheets and saved scenes.
"""

from sqlalchemy import ColumnElement, Select, Table, bindparam, case, delete, func, select, update

from bot.store.database import Database, Transaction
from bot.store.tables import art, entries, fire_files, fires, rosters, scenes, sheets, usage
from rules.refusal import Refusal

DEFAULT_MEGABYTES = 250
ENTRY_BYTES = 200  # what an entry, a roster, a sheet or a scene takes besides its content, with its indexes

_MEGABYTE = 2**20
_BYTES_LEFT = usage.c.bytes - bindparam("size")
_NEVER_BELOW_ZERO = case((_BYTES_LEFT > 0, _BYTES_LEFT), else_=0)
_RELEASE = update(usage).where(usage.c.home_id == bindparam("home")).values(bytes=_NEVER_BELOW_ZERO)

_BYTES_FOR_UNDO = func.coalesce(func.length(entries.c.before), 0)
# What a row of each table counts for. A fire's files are counted apart, as their rows do not name a home.
_BYTES_OF_A_ROW: dict[Table, ColumnElement[int]] = {
    entries: ENTRY_BYTES + func.length(entries.c.record) + _BYTES_FOR_UNDO,
    fires: func.length(fires.c.snapshot),
    art: func.length(art.c.content),
    rosters: ENTRY_BYTES
    + func.length(rosters.c.members)
    + func.coalesce(func.length(rosters.c.roster), 0)
    + func.coalesce(func.length(rosters.c.history), 0)
    + func.coalesce(func.length(rosters.c.refers_to), 0)
    + func.coalesce(func.length(rosters.c.last_shot), 0),
    scenes: ENTRY_BYTES + func.length(scenes.c.scene) + func.coalesce(func.length(scenes.c.art), 0),
    sheets: ENTRY_BYTES + func.length(sheets.c.sheet),
}

_FOR_UNDO = select(func.coalesce(func.sum(_BYTES_FOR_UNDO), 0)).where(entries.c.fire_id == bindparam("fire"))
_FOR_ONE_UNDO = _FOR_UNDO.where(entries.c.depth == bindparam("step")).scalar_subquery()
_REPLACED = select(_BYTES_OF_A_ROW[fires] + _FOR_ONE_UNDO).where(fires.c.id == bindparam("fire"))


class Quota:
    """The limit of so many `megabytes` for each home."""

    def __init__(self, database: Database, megabytes: int) -> None:
        self.megabytes = megabytes
        insert = database.insert(usage)
        self._add_to_total = insert.on_conflict_do_update(
            index_elements=[usage.c.home_id], set_={"bytes": usage.c.bytes + insert.excluded.bytes}
        ).returning(usage.c.bytes)

    async def charge(self, connection: Transaction, home_id: int, size: int, *, always: bool = False) -> None:
        """Count what the caller's transaction stores. Refuses what does not fit, unless it must `always` work.

        A negative `size` gives room back, and is never refused.
        """
        total = await connection.scalar(self._add_to_total, {"home_id": home_id, "bytes": size})
        if size > 0 and total > self.megabytes * _MEGABYTE and not always:
            raise Refusal("storage-full", megabytes=self.megabytes)


async def bytes_in(connection: Transaction, table: Table, which: ColumnElement[bool]) -> int:
    """What these rows count for."""
    return int(await connection.scalar(select(func.sum(_BYTES_OF_A_ROW[table])).where(which)) or 0)


async def bytes_for_undo(connection: Transaction, fire_id: int) -> int:
    """The size of all the snapshots that a fire keeps for undo."""
    return int(await connection.scalar(_FOR_UNDO, {"fire": fire_id}) or 0)


async def bytes_replaced(connection: Transaction, fire_id: int, *, dropped_step: int) -> int:
    """The size of what a step or an undo is about to drop: the fire's snapshot, and that kept for one step."""
    return int(await connection.scalar(_REPLACED, {"fire": fire_id, "step": dropped_step}) or 0)


async def delete_rows(connection: Transaction, table: Table, which: ColumnElement[bool]) -> None:
    """Delete rows, and give their room back to their homes."""
    sizes = select(table.c.home_id, func.sum(_BYTES_OF_A_ROW[table]))
    await _release(connection, sizes.where(which).group_by(table.c.home_id))
    await connection.execute(delete(table).where(which))


async def delete_fires(connection: Transaction, which: ColumnElement[bool]) -> None:
    """Delete fires with their entries and files, and give their room back to their homes."""
    await delete_rows(connection, entries, entries.c.fire_id.in_(select(fires.c.id).where(which)))
    sizes = select(fires.c.home_id, func.sum(func.length(fire_files.c.content))).join_from(fires, fire_files)
    await _release(connection, sizes.where(which).group_by(fires.c.home_id))
    await delete_rows(connection, fires, which)


async def _release(connection: Transaction, sizes: Select[int, int]) -> None:
    """Take from the total of each home the size that the query finds for it."""
    for home_id, size in await connection.execute(sizes):
        await connection.execute(_RELEASE, {"home": home_id, "size": size})
