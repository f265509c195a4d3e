"""The rosters that a channel has saved. Each change is a compare-and-set, committed with its log entry."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, Executable, Text, bindparam, false, insert, literal, or_, select, update

from bot.store.channel_rosters import ChannelRosters
from bot.store.database import Conflict, Database, Transaction
from bot.store.formats import LAST_SHOT, REFERENCES, ROSTER, record_format
from bot.store.journal import add_entry
from bot.store.quota import ENTRY_BYTES, Quota, bytes_in, delete_rows
from bot.store.records import Kind, LastShot, Origin, RosterChange, SavedRoster, Shots
from bot.store.tables import entries, rosters
from bot.store.twins import is_key_or_twin
from rules.names import name_key
from rules.systems import ARTICLES, System

_REMOVED_NAMES_KEPT = 100

_IS_REMOVED = rosters.c.roster.is_(None) & (rosters.c.members == "")
_REMOVED_LAST = (_IS_REMOVED, rosters.c.key)
_ALL = select(rosters).where(rosters.c.channel_id == bindparam("channel")).order_by(*_REMOVED_LAST)
# All that a removed roster gives up.
_NOTHING_KEPT = {
    "roster": None,
    "history": None,
    "refers_to": None,
    "last_shot": None,
    "private": False,
    "owner_id": None,
}


class Rosters:
    """Every channel's rosters. A removed one keeps its row for a while, so that its name is known."""

    def __init__(self, database: Database, quota: Quota) -> None:
        self._database = database
        self._quota = quota

    async def of(self, channel_id: int, system: System = ARTICLES) -> ChannelRosters:
        """Load a channel's rosters. It takes one query, so those that name each other are of the same moment."""
        return ChannelRosters(await self._database.rows(_ALL, channel=channel_id), system)

    async def commit(
        self,
        origin: Origin,
        changed: Sequence[SavedRoster],
        record: Shots | RosterChange,
        *,
        undoes: int | None = None,
    ) -> None:
        """Store each roster in place of its `version`, and log why. Raises Conflict if any is not the latest.

        `undoes` is the interaction whose entry is marked as undone.
        """
        kind: Kind = "shot" if isinstance(record, Shots) else "roster"
        packed = record_format(kind).pack(record)
        # Every process locks the rows in the same order, so that no two wait for each other.
        in_order = sorted(changed, key=lambda saved: (name_key(saved.name), saved.name))
        statements = [_statement_that_stores(saved, origin) for saved in in_order]
        is_changed = or_(false(), *(_is_named(saved.name) for saved in changed))
        their_rows = (rosters.c.channel_id == origin.channel_id) & is_changed
        removes = any(saved.removed for saved in changed)
        async with self._database.writing() as connection:
            bytes_before = await bytes_in(connection, rosters, their_rows)
            for statement in statements:
                if not (await connection.execute(statement)).rowcount:
                    raise Conflict
            growth = await bytes_in(connection, rosters, their_rows) - bytes_before
            await add_entry(connection, origin, kind, packed)
            if undoes:
                undone_entry = update(entries).where(entries.c.interaction_id == undoes)
                await connection.execute(undone_entry.values(undone=True))
            if removes:
                await _forget_oldest_removed(connection, origin.channel_id)
            size = ENTRY_BYTES + len(packed) + growth
            await self._quota.charge(connection, origin.home_id, size, always=removes or bool(undoes))


def _is_named(name: str) -> ColumnElement[bool]:
    return is_key_or_twin(rosters.c.key, literal(name_key(name), Text))


def _statement_that_stores(saved: SavedRoster, origin: Origin) -> Executable:
    """Build the INSERT of a new roster, or the UPDATE of one that is still at its `version`."""
    row = {
        "name": saved.name,
        "members": "",
        "saved_at": origin.made_at,
        "version": (saved.version or 0) + 1,
        "edition": saved.edition,
        **(_NOTHING_KEPT if saved.removed else _content_of(saved)),
    }
    if saved.version is None:
        return insert(rosters).values(
            channel_id=origin.channel_id, home_id=origin.home_id, key=name_key(saved.name), **row
        )
    here = rosters.c.channel_id == origin.channel_id
    # Its own row, or else that of the removed roster whose name it takes over; never a twin that is in use.
    own_or_removed = here, _is_named(saved.name), (rosters.c.name == saved.name) | _IS_REMOVED
    keys = select(rosters.c.key).where(*own_or_removed).order_by(*_REMOVED_LAST)
    key = keys.limit(1).correlate(None).scalar_subquery()
    return update(rosters).where(here, rosters.c.key == key, rosters.c.version == saved.version).values(row)


def _content_of(saved: SavedRoster) -> dict[str, object]:
    """The columns that hold a roster which is in use."""
    return {
        "roster": ROSTER.pack(saved.roster),
        "history": saved.history,
        "refers_to": REFERENCES.pack(saved.references) if saved.references else None,
        "last_shot": None if saved.last_shot == LastShot() else LAST_SHOT.pack(saved.last_shot),
        "private": saved.private,
        "owner_id": saved.owner_id,
    }


async def _forget_oldest_removed(connection: Transaction, channel_id: int) -> None:
    """Delete the rows of a channel's removed rosters, but for the latest."""
    removed_here = (rosters.c.channel_id == channel_id) & _IS_REMOVED
    latest_first = select(rosters.c.key).where(removed_here).order_by(rosters.c.edition.desc())
    kept = latest_first.limit(_REMOVED_NAMES_KEPT)
    await delete_rows(connection, rosters, removed_here & rosters.c.key.not_in(kept))
