"""Keeping one card a round in the fire's channel: posting it, editing it, and taking its buttons off."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, suppress

import discord
from msgspec.structs import replace

from bot.cards.card import Card
from bot.cards.fire import round_card
from bot.games.services import Services
from bot.interactions.message import as_edit, message_of, size_of
from bot.interactions.reply import Reply
from bot.interactions.uplink import UNDELIVERED, uplink_of
from bot.store.cards import Posted
from bot.views import FireView, view_of
from bot.wording import Language, words

log = logging.getLogger(__name__)

# An older card is probably buried under the table's talk.
FRESH_SECONDS = 15 * 60
_EDIT_SECONDS = 5


class RoundCard:
    """The card of one channel's fire. A new one goes out through `reply` if that is in the channel.

    Every fire that it is given must be the players' view.
    `waiting` is the caller's. It is set before any wait for an edit, which must not hold up other tables' commands.
    """

    def __init__(
        self,
        client: discord.Client,
        services: Services,
        channel_id: int,
        language: Language,
        reply: Reply | None = None,
        waiting: asyncio.Event | None = None,
    ) -> None:
        self._channel = client.get_partial_messageable(channel_id)
        self._uplink = uplink_of(client)
        self._services = services
        self._cards = services.store.cards
        self._say = words(language)
        self._reply = reply
        self._waiting = waiting or asyncio.Event()
        self._lock = services.card_locks.setdefault(channel_id, asyncio.Lock())

    async def post(self, fire: FireView, before: FireView | None = None, opening: str = "") -> int:
        """Post a new round's card, and return its id. `before` is the fire as its last round closed."""
        card = round_card(fire, self._say)
        if opening:
            card = replace(card, description=f"{opening}\n{card.description}")
        async with self._locked():
            message_id = await self._send(card)
            previous = await self._swap(fire, message_id)
        if not (previous and before):
            return message_id
        if previous.card_round > fire.round_version:  # another process is a round ahead
            await self._edit(message_id, None)
        elif previous.card_round == fire.round_version:  # an action in this round got in first
            await self._delete(previous.card_id)
            await self.refresh(fire)
        else:
            await self._close(previous, before)
        return message_id

    async def refresh(self, fire: FireView) -> None:
        """Show the newest state of this fire's round. Whoever waited for the lock usually finds it shown.

        After its own edit it looks again, since another process may have played on meanwhile.
        """
        async with self._locked():
            shown_version = None
            edited_card = None
            while now := await self._services.store.fires.live_in(fire.channel_id):
                posted = await self._cards.of(fire.id)
                if (
                    posted and posted.card_round > now.round_version
                ):  # a round was played between the two reads
                    break
                round_is_over = now.id != fire.id or now.round_version != fire.round_version
                if round_is_over:
                    if posted and posted.card_round == fire.round_version:
                        return  # whoever posts the next card closes this one
                    break
                if posted and shown_version is None:
                    shown_version = posted.card_version
                if shown_version == now.version:
                    return
                edited_card = await self._show(view_of(now, "players"), posted)
                shown_version = now.version
            # Another process may have closed the card just before this edit gave its buttons back.
            if edited_card:
                await self._edit(edited_card, None)

    async def close(self, fire: FireView) -> None:
        """Take the buttons off the card of a fire that has ended."""
        async with self._locked():
            if posted := await self._cards.of(fire.id):
                await self._close(posted, fire)

    @asynccontextmanager
    async def _locked(self) -> AsyncIterator[None]:
        """Take turns with whatever else in this process changes the channel's card."""
        if self._lock.locked():
            self._waiting.set()
        async with self._lock:
            yield

    async def _show(self, fire: FireView, posted: Posted | None) -> int:
        """Edit this round's card if it is fresh, or else post another. Returns the id of the one that now shows it."""
        card = round_card(fire, self._say)
        current = posted and posted.card_round == fire.round_version
        fresh = posted and current and self._services.clock() - posted.card_at <= FRESH_SECONDS
        if posted and fresh and await self._edit(posted.card_id, card):
            await self._cards.note_edit(fire.id, posted.card_id, fire.version)
            return posted.card_id
        message_id = await self._send(card)
        rival = await self._swap(fire, message_id)
        if rival and rival.card_round == fire.round_version and rival.card_id != (posted and posted.card_id):
            await self._delete(rival.card_id)  # another process posted this round meanwhile
        if posted and not fresh:
            await self._edit(posted.card_id, None)
        return message_id

    async def _close(self, posted: Posted, fire: FireView) -> None:
        """Take the buttons off a card. If it is behind this last state of its round, bring it up to date too."""
        behind = posted.card_round == fire.round_version and posted.card_version < fire.version
        await self._edit(posted.card_id, replace(round_card(fire, self._say), rows=()) if behind else None)

    async def _swap(self, fire: FireView, message_id: int) -> Posted | None:
        """Store a message as the fire's card, and give the one that it replaces."""
        return await self._cards.swap(
            fire.id, Posted(message_id, int(self._services.clock()), fire.round_version, fire.version)
        )

    async def _send(self, card: Card) -> int:
        if self._reply:
            return await self._reply.send(card, private=False)
        return (await self._channel.send(**await message_of(card, self._services))).id

    async def _edit(self, message_id: int, card: Card | None) -> bool:
        """Edit a message into a card, or with None take off its buttons. False if Discord would not have it soon."""
        posted = self._channel.get_partial_message(message_id)
        if card is None:
            return await self._request(posted.edit(view=None))
        message = await message_of(card, self._services)
        return await self._request(posted.edit(**as_edit(message)), size_of(message))

    async def _delete(self, message_id: int) -> None:
        await self._request(self._channel.get_partial_message(message_id).delete())

    async def _request(self, request: Awaitable[object], size: int = 0) -> bool:
        """Make a request that uploads so many bytes. False if it fails or is slow."""
        self._waiting.set()
        with suppress(*UNDELIVERED):
            async with asyncio.timeout(_EDIT_SECONDS + self._uplink.seconds_for(size)):
                with self._uplink.carrying(size):
                    await request
                return True
        return False


async def catch_up(client: discord.Client, services: Services, home_id: int, channel_id: int) -> None:
    """Show a step that was committed just before the bot stopped."""
    fire = await services.store.fires.live_in(channel_id)
    if fire is None:
        return
    settings = await services.store.settings.of(home_id)
    card = RoundCard(client, services, channel_id, settings.language or fire.language)
    try:
        await card.refresh(view_of(fire, "players"))
    except UNDELIVERED as error:
        log.warning("Could not bring the card in channel %s up to date: %s", channel_id, error)
