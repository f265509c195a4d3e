"""The rosters that a channel has saved. Each change is a compare-and-set, committed with its log entry."""

from collections.abc import Sequence

from sqlalchemy import Executable, Text, bindparam, case, insert, literal, select, update

from bot.store.database import AnyRow, Conflict, Database, Transaction
from bot.store.first_rosters import read_first_roster
from bot.store.formats import HISTORY, ROSTER, record_format
from bot.store.journal import add_entry
from bot.store.quota import ENTRY_BYTES, Quota, bytes_in, delete_rows
from bot.store.records import Kind, Origin, RosterChange, SavedRoster, Shots
from bot.store.tables import entries, rosters
from bot.store.twins import is_key_or_twin
from rules.names import bearers_of, name_key
from rules.shooting.casualties import Roster

_REMOVED_NAMES_KEPT = 100

_IN_THE_CHANNEL = rosters.c.channel_id == bindparam("channel")
_IS_NAMED = is_key_or_twin(rosters.c.key, bindparam("name_key", type_=Text))
_IS_REMOVED = rosters.c.roster.is_(None) & (rosters.c.members == "")
_REMOVED_LAST = (_IS_REMOVED, rosters.c.key)

_WITHOUT_HISTORY = [column for column in rosters.c if column.name != "history"]
_ALL = select(*_WITHOUT_HISTORY).where(_IN_THE_CHANNEL).order_by(*_REMOVED_LAST)
_NAMED = select(rosters).where(_IN_THE_CHANNEL, _IS_NAMED).order_by(*_REMOVED_LAST)
_NONE_IS_NAMED = ~_NAMED.order_by(None).correlate(None).exists()
_HISTORY_IF_NAMED = case((_IS_NAMED, rosters.c.history)).label("history")
_NAMED_OR_ALL = _ALL.add_columns(_HISTORY_IF_NAMED).where(_IS_NAMED | _NONE_IS_NAMED)


class Rosters:
    """Every channel's rosters. A removed one keeps its row for a while, so that its name is known."""

    def __init__(self, database: Database, quota: Quota) -> None:
        self._database = database
        self._quota = quota

    async def of(self, channel_id: int) -> list[SavedRoster]:
        """Load all of a channel's rosters, without their history. The removed ones come last."""
        rows = await self._database.rows(_ALL, channel=channel_id)
        return [_unpacked(row, history=None) for row in rows]

    async def named(self, channel_id: int, name: str) -> SavedRoster | None:
        """Load the roster of that name, even if it has been removed."""
        rows = await self._database.rows(_NAMED, channel=channel_id, name_key=name_key(name))
        return _called(name, rows)

    async def named_or_all(self, channel_id: int, name: str) -> list[SavedRoster]:
        """Load what `named` would or, failing that, what `of` would, in one query."""
        rows = await self._database.rows(_NAMED_OR_ALL, channel=channel_id, name_key=name_key(name))
        named = _called(name, rows)
        return [named] if named else [_unpacked(row, history=None) for row in rows]

    async def commit(
        self, origin: Origin, saved: SavedRoster, record: Shots | RosterChange, *, undoes: int | None = None
    ) -> None:
        """Store a roster in place of its `version`, and log why. Raises Conflict if that is not the latest.

        `undoes` is the interaction whose entry is marked as undone.
        """
        storing = _statement_that_stores(saved, origin)
        which = {"channel": origin.channel_id, "name_key": name_key(saved.name)}
        kind: Kind = "shot" if isinstance(record, Shots) else "roster"
        packed = record_format(kind).pack(record)
        is_named = is_key_or_twin(rosters.c.key, literal(name_key(saved.name), Text))
        its_rows = (rosters.c.channel_id == origin.channel_id) & is_named
        async with self._database.writing() as connection:
            bytes_before = await bytes_in(connection, rosters, its_rows)
            stored = await connection.execute(storing, None if saved.version is None else which)
            if not stored.rowcount:
                raise Conflict
            growth = await bytes_in(connection, rosters, its_rows) - bytes_before
            await add_entry(connection, origin, kind, packed)
            if undoes:
                undone_entry = update(entries).where(entries.c.interaction_id == undoes)
                await connection.execute(undone_entry.values(undone=True))
            if saved.removed:
                await _forget_oldest_removed(connection, origin.channel_id)
            size = ENTRY_BYTES + len(packed) + growth
            await self._quota.charge(connection, origin.home_id, size, always=saved.removed or bool(undoes))


def _statement_that_stores(saved: SavedRoster, origin: Origin) -> Executable:
    """Build the INSERT of a new roster, or the UPDATE of one that is still at its `version`."""
    row = {
        "name": saved.name,
        "members": "",
        "saved_at": origin.made_at,
        "version": (saved.version or 0) + 1,
        "edition": saved.edition,
        "roster": None if saved.removed else ROSTER.pack(saved.roster),
        "history": None if saved.removed else HISTORY.pack(saved.history),
    }
    if saved.version is None:
        return insert(rosters).values(
            channel_id=origin.channel_id, home_id=origin.home_id, key=name_key(saved.name), **row
        )
    # Its own row, or else that of the removed roster whose name it takes over; never a twin that is in use.
    own_or_removed = _NAMED.where((rosters.c.name == saved.name) | _IS_REMOVED)
    key = own_or_removed.with_only_columns(rosters.c.key).limit(1).correlate(None).scalar_subquery()
    unchanged = rosters.c.version == saved.version
    return update(rosters).where(_IN_THE_CHANNEL, rosters.c.key == key, unchanged).values(row)


async def _forget_oldest_removed(connection: Transaction, channel_id: int) -> None:
    """Delete the rows of a channel's removed rosters, but for the latest."""
    removed_here = (rosters.c.channel_id == channel_id) & _IS_REMOVED
    latest_first = select(rosters.c.key).where(removed_here).order_by(rosters.c.edition.desc())
    kept = latest_first.limit(_REMOVED_NAMES_KEPT)
    await delete_rows(connection, rosters, removed_here & rosters.c.key.not_in(kept))


def _called(name: str, rows: Sequence[AnyRow]) -> SavedRoster | None:
    """Pick the roster that a name means. One that is in use goes before a removed twin."""
    in_use = [row for row in rows if not _is_removed(row)]
    found = bearers_of(name, in_use, lambda row: row.name) or bearers_of(name, rows, lambda row: row.name)
    return _unpacked(found[0], history=found[0].history) if found else None


def _is_removed(row: AnyRow) -> bool:
    return row.roster is None and not row.members


def _unpacked(row: AnyRow, *, history: bytes | None) -> SavedRoster:
    """Read a row, whether it holds a value, the first release's text, or only a removed name."""
    if row.members:
        group = read_first_roster(row.members)
        roster = Roster(group, health=tuple({} for _ in group))
    elif row.roster is None:
        roster = Roster(group=(), health=())
    else:
        roster = ROSTER.unpack(row.roster)
    return SavedRoster(
        name=row.name,
        roster=roster,
        version=row.version,
        edition=row.edition,
        history=HISTORY.unpack(history) if history else (),
        removed=_is_removed(row),
    )
