"""The rosters that a channel has saved. Each change is a compare-and-set, committed with its log entry."""

from typing import Any

from sqlalchemy import Row, bindparam, case, delete, insert, select, update

from bot.store.database import Conflict, Database
from bot.store.first_rosters import read_first_roster
from bot.store.formats import HISTORY, ROSTER, record_format
from bot.store.journal import add_entry
from bot.store.quota import ENTRY_BYTES, Quota
from bot.store.records import Kind, Origin, RosterChange, SavedRoster, Shots
from bot.store.tables import entries, rosters
from rules.fire import name_key
from rules.shooting.casualties import Roster

_REMOVED_NAMES_KEPT = 100
_LISTED = select(*(column for column in rosters.c if column.name != "history")).order_by(rosters.c.key)
_OF_A_CHANNEL = _LISTED.where(rosters.c.channel_id == bindparam("channel"))
_NAMED = select(rosters).where(
    rosters.c.channel_id == bindparam("channel"), rosters.c.key == bindparam("name")
)
_IS_NAMED = rosters.c.key == bindparam("name")
_NAMED_OR_ALL = _OF_A_CHANNEL.add_columns(case((_IS_NAMED, rosters.c.history)).label("history")).where(
    _IS_NAMED | ~_NAMED.correlate(None).exists()
)


class Rosters:
    def __init__(self, database: Database, quota: Quota) -> None:
        self._database, self._quota = database, quota

    async def of(self, channel_id: int) -> list[SavedRoster]:
        """All of a channel's, the removed among them, without their history."""
        rows = await self._database.rows(_OF_A_CHANNEL, channel=channel_id)
        return [_saved(row, None) for row in rows]

    async def named(self, channel_id: int, name: str) -> SavedRoster | None:
        """The one of that name, even if it has been removed."""
        rows = await self._database.rows(_NAMED, channel=channel_id, name=name_key(name))
        return _saved(rows[0], rows[0].history) if rows else None

    async def named_or_all(self, channel_id: int, name: str) -> list[SavedRoster]:
        """What `named` gives or, failing that, `of`, in one query."""
        rows = await self._database.rows(_NAMED_OR_ALL, channel=channel_id, name=name_key(name))
        return [_saved(row, row.history) for row in rows]

    async def commit(
        self, origin: Origin, saved: SavedRoster, record: Shots | RosterChange, *, undoes: int | None = None
    ) -> None:
        """Store a roster in place of its `version`, and log why. Raises Conflict if that is not the latest.

        `undoes` is the interaction whose entry is marked as undone.
        """
        here, key = rosters.c.channel_id == origin.channel_id, name_key(saved.name)
        row = {
            "name": saved.name,
            "members": "",
            "saved_at": origin.made_at,
            "version": (saved.version or 0) + 1,
            "edition": saved.edition,
            "roster": None if saved.removed else ROSTER.pack(saved.roster),
            "history": None if saved.removed else HISTORY.pack(saved.history),
        }
        first = insert(rosters).values(channel_id=origin.channel_id, home_id=origin.home_id, key=key)
        later = update(rosters).where(here, rosters.c.key == key, rosters.c.version == saved.version)
        kind: Kind = "shot" if isinstance(record, Shots) else "roster"
        packed = record_format(kind).pack(record)
        async with self._database.writing() as connection:
            if not (
                await connection.execute((first if saved.version is None else later).values(row))
            ).rowcount:
                raise Conflict
            await add_entry(connection, origin, kind, packed)
            if undoes:
                await connection.execute(
                    update(entries).where(entries.c.interaction_id == undoes).values(undone=True)
                )
            if saved.removed:
                gone = here, rosters.c.roster.is_(None), rosters.c.members == ""
                latest = select(rosters.c.key).where(*gone).order_by(rosters.c.edition.desc())
                await connection.execute(
                    delete(rosters).where(*gone, rosters.c.key.not_in(latest.limit(_REMOVED_NAMES_KEPT)))
                )
            size = ENTRY_BYTES + len(packed)
            await self._quota.charge(connection, origin.home_id, size, always=saved.removed)


def _saved(row: Row[*tuple[Any, ...]], history: bytes | None) -> SavedRoster:
    if row.members:
        group = read_first_roster(row.members)
        return SavedRoster(row.name, Roster(group, tuple({} for _ in group)), row.version, row.edition)
    if row.roster is None:
        return SavedRoster(row.name, Roster((), ()), row.version, row.edition, removed=True)
    steps = HISTORY.unpack(history) if history else ()
    return SavedRoster(row.name, ROSTER.unpack(row.roster), row.version, row.edition, steps)
