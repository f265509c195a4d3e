"""The running bot's heartbeat, which `strayfire health` and `strayfire restore` look for."""

import asyncio
import logging
from contextlib import suppress

from discord.ext import commands

from bot.problem import Problem
from bot.store.database import Database, Unavailable
from bot.store.heartbeats import BEAT_SECONDS, Heartbeats
from bot.store.schema import NewerSchema

log = logging.getLogger(__name__)

_SIGN_OFF_SECONDS = 2


class Heartbeat:
    """Tells the database every few seconds how the shards stand. Sets `stop` if a later version has migrated it."""

    def __init__(self, database: Database, stop: asyncio.Event) -> None:
        self._heartbeats = Heartbeats(database)
        self._stop = stop
        self._on_gateway: dict[int, bool] = {}
        self._has_news = asyncio.Event()
        self._beating: asyncio.Task[None] | None = None
        self._is_closing = False
        self._is_outdated = False

    def start(self, bot: commands.AutoShardedBot) -> None:
        """Begin to beat. Call it once the database is migrated, and before the bot connects."""
        self._on_gateway = dict.fromkeys(bot.shard_ids or [0], False)
        bot.add_listener(self._note_connected, "on_shard_connect")
        bot.add_listener(self._note_connected, "on_shard_resumed")
        bot.add_listener(self._note_disconnected, "on_shard_disconnect")
        self._beating = asyncio.create_task(self._beat_until_closed())

    async def close(self) -> None:
        """Stop beating, and tell the database so, if it answers soon."""
        self._is_closing = True
        self._has_news.set()
        if self._beating:
            await asyncio.wait([self._beating], timeout=_SIGN_OFF_SECONDS)
            self._beating.cancel()

    def raise_if_outdated(self) -> None:
        """Raise a Problem if it was a later version's migration that stopped the bot."""
        if self._is_outdated:
            raise Problem(
                "A newer Strayfire has migrated the database, so this process has stopped: upgrade it too."
            )

    async def _note_connected(self, shard: int) -> None:
        self._on_gateway[shard] = True
        self._has_news.set()

    async def _note_disconnected(self, shard: int) -> None:
        self._on_gateway[shard] = False
        self._has_news.set()

    async def _beat_until_closed(self) -> None:
        """Beat at intervals, and at once when a shard comes or goes."""
        while not self._is_closing:
            self._has_news.clear()
            await self._beat()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._has_news.wait(), BEAT_SECONDS)
        with suppress(Unavailable):  # then the last beat lapses by itself
            await self._heartbeats.sign_off()

    async def _beat(self) -> None:
        """Beat once. No failure may end the beating, or a running bot would pass for a stopped one."""
        try:
            await self._heartbeats.beat(self._on_gateway)
        except NewerSchema:
            self._is_outdated = True
            self._stop.set()
        except Exception as error:
            log.warning("The database did not take a heartbeat: %s", error)
