"""Deleting data: on request, after the bot's removal from a server, and with age."""

from collections.abc import Callable, Collection

from sqlalchemy import delete, select, update

from bot.store.database import Database, Transaction
from bot.store.quota import release_art, release_entries, release_fires
from bot.store.tables import art, entries, fires, homes, players, rosters, sheets, usage

DAY = 24 * 60 * 60
DAYS_AFTER_REMOVAL = 30


class Retention:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def user(self, user_id: int) -> None:
        """Their own things go. Their steps in a shared fire stay, with nobody's name on them."""
        async with self._database.erasing() as connection:
            await _forget_home(connection, user_id)
            await connection.execute(delete(sheets).where(sheets.c.user_id == user_id))
            theirs = entries.c.user_id == user_id
            await release_entries(connection, theirs & entries.c.fire_id.is_(None))
            await connection.execute(delete(entries).where(theirs, entries.c.fire_id.is_(None)))
            await connection.execute(update(entries).where(theirs).values(user_id=None, user_name=""))
            await connection.execute(update(players).where(players.c.user_id == user_id).values(user_id=None))
            await connection.execute(
                update(fires).where(fires.c.gm_id == user_id).values(gm_id=None, gm_name="")
            )

    async def server(self, server_id: int) -> None:
        """Everything of one server goes."""
        async with self._database.erasing() as connection:
            joined = await connection.scalar(select(homes.c.joined).where(homes.c.id == server_id))
            await _forget_home(connection, server_id)
            if joined:  # or its removal could not be noticed later
                await connection.execute(self._database.upsert(homes, {"id": server_id, "joined": True}))

    async def note_joined(self, server_ids: Collection[int]) -> None:
        """It cancels a removal."""
        async with self._database.writing(slow=True) as connection:
            for server_id in server_ids:
                await connection.execute(
                    self._database.upsert(homes, {"id": server_id, "joined": True, "removed_at": None})
                )

    async def note_removed(self, server_id: int, now: int) -> None:
        """The server's data goes 30 days later."""
        await self._database.write(
            self._database.upsert(homes, {"id": server_id, "joined": True, "removed_at": now})
        )

    async def reconcile_servers(
        self, present: Collection[int], is_ours: Callable[[int], bool], now: int
    ) -> None:
        """Catch up with the servers joined and left while the bot was down, among those of its own shards."""
        members = select(homes.c.id).where(homes.c.joined, homes.c.removed_at.is_(None))
        known = {row.id for row in await self._database.rows(members)}
        await self.note_joined(set(present) - known)
        for server_id in filter(is_ours, known.difference(present)):
            await self.note_removed(server_id, now)

    async def sweep(self, now: int, keep_days: int | None) -> None:
        """Delete what has outlived a removal, or the host's limit."""
        due = select(homes.c.id).where(homes.c.removed_at <= now - DAYS_AFTER_REMOVAL * DAY)
        async with self._database.writing(slow=True) as connection:
            for home_id in (await connection.execute(due)).scalars().all():
                await _forget_home(connection, home_id)
            if keep_days is not None:
                stale = now - keep_days * DAY
                await release_fires(connection, fires.c.played_at < stale)
                await connection.execute(delete(fires).where(fires.c.played_at < stale))
                old = entries.c.fire_id.is_(None) & (entries.c.made_at < stale)
                await release_entries(connection, old)
                await connection.execute(delete(entries).where(old))
                for table in (rosters, sheets):
                    await connection.execute(delete(table).where(table.c.saved_at < stale))
            shown = select(fires.c.id).where(fires.c.home_id == art.c.home_id, fires.c.art == art.c.key)
            unused = ~shown.exists() & (art.c.used_at < now - DAY)
            await release_art(connection, unused)
            await connection.execute(delete(art).where(unused))
        await self._database.clear_traces()


async def _forget_home(connection: Transaction, home_id: int) -> None:
    for table in (entries, fires, art, rosters, sheets, usage):
        await connection.execute(delete(table).where(table.c.home_id == home_id))
    await connection.execute(delete(homes).where(homes.c.id == home_id))
