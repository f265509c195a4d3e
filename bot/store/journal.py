"""The log: every shot, roll and step of a fire."""

from collections.abc import Collection, Iterable

from msgspec.structs import asdict
from sqlalchemy import ColumnElement, bindparam, func, insert, or_, select, update
from sqlalchemy.exc import IntegrityError

from bot.store.database import AnyRow, Database, Transaction
from bot.store.quota import ENTRY_BYTES, Quota
from bot.store.records import Entry, Kind, Origin
from bot.store.tables import entries, fires

# A page of the log is as much as can be written out in a few seconds.
_PAGE_BYTES = 600_000
_PAGE_ENTRIES = 5000

_ADD = insert(entries)
_ENDED = select(entries.c.id).where(entries.c.fire_id == fires.c.id, entries.c.kind == "end").exists()
_SEEN = select(entries.c.id).where(entries.c.interaction_id == bindparam("interaction"))
_ENTRIES = select(
    *(entries.c[name] for name in Entry.__struct_fields__ if name in entries.c),
    fires.c.name.label("fire_name"),
    fires.c.gm_name,
    fires.c.system.label("fire_system"),
).select_from(entries.outerjoin(fires))


class AlreadyPlayed(Exception):
    """This very interaction is in the log: Discord has delivered it again."""


async def add_entry(
    connection: Transaction, origin: Origin, kind: Kind, record: bytes, **more: object
) -> None:
    """Write an entry, as part of the caller's transaction."""
    row = asdict(origin) | {"kind": kind, "record": record, "secret": False, "undone": False}
    try:
        await connection.execute(_ADD, row | more)
    except IntegrityError:
        raise AlreadyPlayed from None


class Journal:
    """Every channel's log."""

    def __init__(self, database: Database, quota: Quota) -> None:
        self._database = database
        self._quota = quota

    async def add(self, origin: Origin, kind: Kind, record: bytes, *, secret: bool) -> None:
        """Log a shot or a roll."""
        async with self._database.writing() as connection:
            await add_entry(connection, origin, kind, record, secret=secret)
            await self._quota.charge(connection, origin.home_id, ENTRY_BYTES + len(record))

    async def has(self, interaction_id: int) -> bool:
        """Whether this interaction has been played."""
        return bool(await self._database.rows(_SEEN, interaction=interaction_id))

    async def entry(self, interaction_id: int, channel_id: int) -> Entry | None:
        """What an interaction did, if it was in this channel."""
        found = await self._entries(
            entries.c.interaction_id == interaction_id, entries.c.channel_id == channel_id
        )
        return found[0] if found else None

    async def latest_shots(self, channel_id: int, user_id: int, most: int) -> list[bytes]:
        """The records of a user's shots in a channel, newest first."""
        theirs = entries.c.user_id == user_id, entries.c.channel_id == channel_id, entries.c.kind == "shot"
        query = select(entries.c.record).where(*theirs).order_by(entries.c.id.desc()).limit(most)
        return [row.record for row in await self._database.rows(query)]

    async def reveal(self, interaction_id: int) -> bool:
        """Make a secret entry public. False if it was no secret any more."""
        secret = update(entries).where(entries.c.interaction_id == interaction_id, entries.c.secret)
        return bool(await self._database.write(secret.values(secret=False)))

    async def conceal(self, interaction_id: int) -> None:
        """Make an entry a secret again."""
        await self._database.write(
            update(entries).where(entries.c.interaction_id == interaction_id).values(secret=True)
        )

    async def steps_of(self, fire_id: int, first: int = 0, *, public_only: bool = False) -> list[bytes]:
        """The events of every step that has not been undone, from the depth `first` on."""
        query = select(entries.c.record).where(
            entries.c.fire_id == fire_id, entries.c.depth >= first, ~entries.c.undone
        )
        if public_only:
            query = query.where(~entries.c.secret)
        return [row.record for row in await self._database.rows(query.order_by(entries.c.depth))]

    async def steps_missed(self, fire_id: int, user_id: int) -> list[bytes] | None:
        """The events of the public steps since the user's last action. None if they have made none."""
        last_action = select(func.max(entries.c.depth)).where(
            entries.c.fire_id == fire_id,
            entries.c.user_id == user_id,
            entries.c.kind == "action",
            ~entries.c.undone,
        )
        ((depth,),) = await self._database.rows(last_action)
        return None if depth is None else await self.steps_of(fire_id, depth + 1, public_only=True)

    async def has_ended(self, fire_id: int) -> bool:
        """Whether someone ended the fire, as against its going out or being replaced."""
        return bool(await self._database.rows(select(fires.c.id).where(fires.c.id == fire_id, _ENDED)))

    async def fires_open_to(self, channel_id: int, user_id: int) -> set[int]:
        """The channel's fires that this user ran, or that were ended."""
        query = select(fires.c.id).where(
            fires.c.channel_id == channel_id, or_(fires.c.gm_id == user_id, _ENDED)
        )
        return {row.id for row in await self._database.rows(query)}

    async def users_at(self, fire_id: int) -> set[int]:
        """Everyone who has done something at the fire."""
        query = select(entries.c.user_id).where(entries.c.fire_id == fire_id).distinct()
        return {row.user_id for row in await self._database.rows(query)}

    async def latest_start(self, channel_id: int) -> tuple[int, int] | None:
        """The entry that began the channel's latest fire, and its time."""
        start = select(entries.c.id, entries.c.made_at).join(fires, fires.c.id == entries.c.interaction_id)
        found = await self._database.rows(
            start.where(fires.c.channel_id == channel_id).order_by(entries.c.id.desc()).limit(1)
        )
        return (found[0].id, found[0].made_at) if found else None

    async def page(
        self,
        channel_id: int,
        reader_id: int,
        number: int,
        *,
        known: Collection[int] = (),
        since: int = 0,
        first_entry: int = 0,
    ) -> tuple[list[Entry], int]:
        """One page in order, where page 1 is the newest; and how many pages there are.

        Others' secret entries are left out, but for those of the `known` fires.
        """
        wanted = (
            entries.c.channel_id == channel_id,
            entries.c.made_at >= since,
            entries.c.id >= first_entry,
            or_(~entries.c.secret, entries.c.user_id == reader_id, entries.c.fire_id.in_(known)),
        )
        sizes = (
            select(entries.c.id, func.length(entries.c.record)).where(*wanted).order_by(entries.c.id.desc())
        )
        pages = _paged(await self._database.rows(sizes))
        if number > len(pages):
            return [], len(pages)
        ids = pages[number - 1]
        return await self._entries(*wanted, entries.c.id.between(min(ids), max(ids))), len(pages)

    async def _entries(self, *where: ColumnElement[bool]) -> list[Entry]:
        rows = await self._database.rows(_ENTRIES.where(*where).order_by(entries.c.id))
        return [Entry(**row._asdict()) for row in rows]


def _paged(sizes: Iterable[AnyRow]) -> list[list[int]]:
    """Split entries, given as their ids and sizes, into pages of ids. Each page takes as many as fit."""
    pages: list[list[int]] = []
    room = 0
    for entry_id, size in sizes:
        if not pages or size > room or len(pages[-1]) == _PAGE_ENTRIES:
            pages.append([])
            room = _PAGE_BYTES
        pages[-1].append(entry_id)
        room -= size
    return pages
