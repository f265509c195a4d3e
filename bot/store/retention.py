"""Deleting data: on request, after the bot's removal from a server, and with age."""

from collections.abc import Callable, Collection

from sqlalchemy import delete, select, update

from bot.store.database import Database, Transaction
from bot.store.posts import owe_pings_for_leaver
from bot.store.quota import delete_fires, delete_rows
from bot.store.tables import art, entries, fires, homes, players, rosters, scenes, sheets, usage

DAY = 24 * 60 * 60
DAYS_AFTER_REMOVAL = 30

_IS_OF_NO_FIRE = entries.c.fire_id.is_(None)  # a shot, a roll, or a change to a roster


class Retention:
    """Every way in which data is deleted."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def user(self, user_id: int, now: int) -> None:
        """Forget a user. Their own things go; their steps in a shared fire stay, with nobody's name on them."""
        async with self._database.erasing() as connection:
            await _forget_home(connection, user_id)  # their direct messages and saved scenes
            # Their private rosters stay private. The new version keeps a change under way from putting the id back.
            disowned = update(rosters).values(owner_id=None, version=rosters.c.version + 1)
            await connection.execute(disowned.where(rosters.c.owner_id == user_id))
            await delete_rows(connection, sheets, sheets.c.user_id == user_id)
            theirs = entries.c.user_id == user_id
            await delete_rows(connection, entries, theirs & _IS_OF_NO_FIRE)
            await connection.execute(update(entries).where(theirs).values(user_id=None, user_name=""))
            await connection.execute(
                update(entries).where(entries.c.new_gm_id == user_id).values(new_gm_id=None, new_gm_name=None)
            )
            await owe_pings_for_leaver(connection, user_id, now)
            await connection.execute(update(players).where(players.c.user_id == user_id).values(user_id=None))
            await connection.execute(
                update(fires).where(fires.c.gm_id == user_id).values(gm_id=None, gm_name="")
            )

    async def server(self, server_id: int) -> None:
        """Forget everything of one server."""
        async with self._database.erasing() as connection:
            joined = await connection.scalar(select(homes.c.joined).where(homes.c.id == server_id))
            await _forget_home(connection, server_id)
            if joined:  # or its removal could not be noticed later
                await connection.execute(self._database.upsert(homes, {"id": server_id, "joined": True}))

    async def note_joined(self, server_ids: Collection[int]) -> None:
        """Note that the bot is in these servers. That cancels any removal."""
        async with self._database.writing(slow=True) as connection:
            for server_id in server_ids:
                await connection.execute(
                    self._database.upsert(homes, {"id": server_id, "joined": True, "removed_at": None})
                )

    async def note_removed(self, server_id: int, now: int) -> None:
        """Note that the bot has been removed from a server, whose data goes 30 days later."""
        await self._database.write(
            self._database.upsert(homes, {"id": server_id, "joined": True, "removed_at": now})
        )

    async def reconcile_servers(
        self, present: Collection[int], is_ours: Callable[[int], bool], now: int
    ) -> None:
        """Catch up with the servers joined and left while the bot was down, among those of its own shards."""
        joined = select(homes.c.id).where(homes.c.joined, homes.c.removed_at.is_(None))
        known = {row.id for row in await self._database.rows(joined)}
        await self.note_joined(set(present) - known)
        for server_id in filter(is_ours, known.difference(present)):
            await self.note_removed(server_id, now)

    async def sweep(self, now: int, keep_days: int | None) -> None:
        """Delete what has outlived a removal, or the host's limit."""
        long_removed = select(homes.c.id).where(homes.c.removed_at <= now - DAYS_AFTER_REMOVAL * DAY)
        async with self._database.writing(slow=True) as connection:
            for home_id in (await connection.scalars(long_removed)).all():
                await _forget_home(connection, home_id)
            if keep_days is not None:
                await _delete_untouched(connection, since=now - keep_days * DAY)
            await _delete_unused_art(connection, now)
        await self._database.clear_traces()


async def _forget_home(connection: Transaction, home_id: int) -> None:
    """Delete all that a home has. Its fires' files and players go with the fires."""
    for table in (entries, fires, art, rosters, scenes, sheets, usage):
        await connection.execute(delete(table).where(table.c.home_id == home_id))
    await connection.execute(delete(homes).where(homes.c.id == home_id))


async def _delete_untouched(connection: Transaction, *, since: int) -> None:
    """Delete the fires, shots, rolls, rosters, scenes and sheets that were last changed before that time."""
    await delete_fires(connection, fires.c.played_at < since)
    await delete_rows(connection, entries, _IS_OF_NO_FIRE & (entries.c.made_at < since))
    for table in (rosters, scenes, sheets):
        await delete_rows(connection, table, table.c.saved_at < since)


async def _delete_unused_art(connection: Transaction, now: int) -> None:
    """Delete art that no fire shows. That of the last day is spared, as a fire may be starting with it."""
    fires_showing_it = select(fires.c.id).where(fires.c.home_id == art.c.home_id, fires.c.art == art.c.key)
    unused = ~fires_showing_it.exists() & (art.c.used_at < now - DAY)
    await delete_rows(connection, art, unused)
