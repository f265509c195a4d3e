"""The one sender of what fires owe their channels: cards, pings and recaps.

A step's own command delivers its posts. Whatever is left is tried again, here or by another process, and by the
channel's next interaction.
"""

import asyncio
import logging
from collections.abc import Callable
from secrets import randbits
from weakref import WeakValueDictionary

import discord

from bot.cogs.fire.delivery import Delivered, Delivery, Ready
from bot.games.services import Services
from bot.interactions.context import Context
from bot.store.database import Unavailable
from bot.store.records import Courier

log = logging.getLogger(__name__)

_LOOK_EVERY_SECONDS = 1
_RETRIES_AT_ONCE = 10  # channels


class Sender:
    """One for each client."""

    def __init__(self, client: discord.Client, services: Services) -> None:
        self._client = client
        self._services = services
        # New messages take turns, so that a channel's cards come in the order of their rounds.
        self._turns = WeakValueDictionary[int, asyncio.Lock]()
        # So that a shot in any other channel need not ask the database.
        self._channels_owed: set[int] = set()

    async def deliver(
        self, channel_id: int, context: Context | None = None, ready: Ready | None = None
    ) -> Delivered:
        """Send all that a channel is owed and nobody else is sending, by the `context`'s interaction if it can."""
        courier = context.caller.courier if context else Courier(randbits(62))
        turn = self._turns.setdefault(channel_id, asyncio.Lock())
        delivery = Delivery(self._client, self._services, channel_id, courier, context, turn)
        delivered = await delivery.run(ready)
        if not delivered.all:  # only `_due` can tell that a channel is owed nothing
            self._channels_owed.add(channel_id)
        return delivered

    async def after_answer(self, context: Context) -> None:
        """Let an interaction that has been answered bring what its channel is still owed.

        One that was only deferred is no use: another process may be about to fill its placeholder in.
        """
        channel_id = context.caller.origin.channel_id
        if channel_id in self._channels_owed and context.reply.has_answered:
            await self.deliver(channel_id, context)

    async def keep_retrying(self, serves: Callable[[int], bool]) -> None:
        """For ever, deliver whatever has come due in the homes that this process `serves`."""
        busy: set[int] = set()

        async def retry(channel_id: int) -> None:
            try:
                await self.deliver(channel_id)
            except Exception:  # or one bad post would end every channel's retries
                log.exception("Could not deliver what channel %s is owed", channel_id)
            finally:
                busy.remove(channel_id)

        async with asyncio.TaskGroup() as retries:
            while True:
                for channel_id in await self._due(serves):
                    if channel_id not in busy and len(busy) < _RETRIES_AT_ONCE:
                        busy.add(channel_id)
                        retries.create_task(retry(channel_id))
                await asyncio.sleep(_LOOK_EVERY_SECONDS)

    async def _due(self, serves: Callable[[int], bool]) -> list[int]:
        """Learn which channels are owed anything, and give those whose next try has come."""
        try:
            owed = await self._services.store.posts.channels_owed()
        except Unavailable:
            return []
        self._channels_owed = {channel_id for _, channel_id, _ in owed}
        now = self._services.clock()
        return [channel_id for home_id, channel_id, next_try in owed if next_try <= now and serves(home_id)]


def sender_of(context: Context) -> Sender:
    """The sender of an interaction's client."""
    sender: Sender = context.interaction.client.sender  # type: ignore[attr-defined]
    return sender
