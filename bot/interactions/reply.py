"""Answering one interaction: in one request if that will be in time, else after a defer, else through the channel."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Any, Literal

import discord

from bot.cards.card import Card
from bot.games.services import Services
from bot.interactions.message import as_edit, message_of, size_of
from bot.interactions.uplink import UNDELIVERED, is_malformed, uplink_of

log = logging.getLogger(__name__)

_ALREADY_ACKNOWLEDGED = 40060
_DEADLINE_SECONDS = 3  # Discord's, for a first response
_DIRECT_SECONDS = 1.8  # a direct answer is given up while there is still time for a defer
_UPLOAD_MARGIN = 1.5  # for an upload that is slower than the last
_RETRY_SECONDS = 0.2
_HUNG_SECONDS = 10

# How the reply will come. It is settled before the work, since deferring fixes it, and rules out a form.
# With "update", a component posts nothing unless asked to, and may change the message that it is on.
# An "instant" one is private and needs no database, so it waits for no turn.
Manner = Literal["public", "private", "instant", "update", "form"]

_Deliver = Callable[[dict[str, Any]], Awaitable[int]]


class Reply:
    """The way to answer one interaction.

    `drawn` is set once a card is ready to go, and only the network is left to wait for.
    A private message that does not arrive sets `lost` and raises nothing, so that the table still sees the step.
    """

    def __init__(self, interaction: discord.Interaction, services: Services, manner: Manner) -> None:
        self.private = manner != "public"
        self.drawn = asyncio.Event()
        self.lost = False
        self._interaction = interaction
        self._services = services
        self._uplink = uplink_of(interaction.client)
        self._began = time.monotonic()
        self._updates = manner == "update"
        self._speaking = asyncio.Lock()
        self._acknowledged = False
        self._placeholder = False  # whether a defer's "thinking…" is waiting to be filled in

    async def defer(self) -> None:
        """Acknowledge the interaction, unless Discord has heard from us already."""
        async with self._speaking:
            try:
                await self._acknowledge()
            except UNDELIVERED as error:
                log.warning("Could not defer interaction %s: %s", self._interaction.id, error)

    async def send(self, card: Card, *, private: bool | None = None) -> int:
        """Send the answer, or one more message after it. Returns the message's id."""
        privately = self.private if private is None else private
        return await self._speak(card, lambda message: self._send(message, privately), public=not privately)

    async def update(self, card: Card) -> None:
        """Change the message that the component is on."""
        await self._speak(card, self._update, public=False)

    async def post(self, channel_id: int, card: Card) -> int:
        """Post a card to a channel, as an ordinary message. Returns its id."""
        channel = self._interaction.client.get_partial_messageable(channel_id)
        message = await message_of(card, self._services)
        with self._uplink.carrying(size_of(message)):
            return (await channel.send(**message)).id

    async def show_form(self, form: discord.ui.Modal) -> None:
        """Open a form, which can only be the first answer."""
        form.stop()  # like views, forms are routed by their ids and not kept
        self.drawn.set()
        await self._insist(lambda: self._interaction.response.send_modal(form))
        self._acknowledged = True

    @property
    def _age(self) -> float:
        return time.monotonic() - self._began

    async def _acknowledge(self) -> None:
        """Send the defer, if there has been no first response yet."""
        if self._acknowledged:
            return
        response = self._interaction.response
        async with self._uplink.defers:
            await self._insist(lambda: response.defer(ephemeral=self.private, thinking=not self._updates))
        self._acknowledged = True
        self._placeholder = not self._updates

    async def _insist(self, respond: Callable[[], Awaitable[object]]) -> None:
        """Try a small first response until the deadline."""
        while True:
            try:
                async with asyncio.timeout(_HUNG_SECONDS):
                    await respond()
                return
            except discord.HTTPException as error:
                # By an earlier try of ours; or by another process, since both get it during a deploy.
                if error.code == _ALREADY_ACKNOWLEDGED:
                    return
                raise
            except UNDELIVERED:
                if self._age > _DEADLINE_SECONDS:
                    raise
            await asyncio.sleep(_RETRY_SECONDS)

    async def _speak(self, card: Card, deliver: _Deliver, *, public: bool) -> int:
        """Draw a card and `deliver` it. If that fails, a `public` one is posted to the channel, and any other lost.

        Returns the id of the message, or 0 if no new one was made.
        """
        message = await message_of(card, self._services)
        self.drawn.set()
        async with self._speaking:
            try:
                message_id = await self._deliver(card, message, deliver)
            except UNDELIVERED as error:
                if is_malformed(error):
                    raise
                log.warning("Could not answer interaction %s: %s", self._interaction.id, error)
                if public and self._interaction.channel_id:
                    return await self.post(self._interaction.channel_id, card)
                self.lost = True
                return 0
            self._acknowledged = True
            self._placeholder = False
            return message_id

    async def _deliver(self, card: Card, message: dict[str, Any], deliver: _Deliver) -> int:
        """Deliver a message as the first response if it can arrive in time, and otherwise after a defer."""
        size = size_of(message)
        seconds_left = _DIRECT_SECONDS - self._age
        if not self._acknowledged and _UPLOAD_MARGIN * self._uplink.seconds_for(size) < seconds_left:
            try:
                async with asyncio.timeout(seconds_left):
                    with self._uplink.carrying(size):
                        return await deliver(message)
            except UNDELIVERED as error:
                if is_malformed(error) and getattr(error, "code", 0) != _ALREADY_ACKNOWLEDGED:
                    raise
            # If it did arrive, what follows only edits it into itself.
            await self._acknowledge()
            message = await message_of(card, self._services)  # a file can be sent only once
        await self._acknowledge()
        with self._uplink.carrying(size):
            return await deliver(message)

    async def _send(self, message: dict[str, Any], private: bool) -> int:
        """Send a message as the first response, in place of the placeholder, or as a follow-up. Returns its id."""
        interaction = self._interaction
        if not self._acknowledged:
            return (await interaction.response.send_message(**message, ephemeral=private)).message_id or 0
        if self._placeholder and private == self.private:
            return (await interaction.edit_original_response(**as_edit(message))).id
        if self._placeholder:
            # The defer fixed the reply as public, and a first follow-up would only fill it in.
            await interaction.edit_original_response(content="…")
            await interaction.delete_original_response()
        sent: discord.WebhookMessage = await interaction.followup.send(
            **message, ephemeral=private, wait=True
        )
        return sent.id

    async def _update(self, message: dict[str, Any]) -> int:
        """Put a message in place of the one that the component is on. Returns 0, since no message is made."""
        if self._acknowledged:
            await self._interaction.edit_original_response(**as_edit(message))
        else:
            await self._interaction.response.edit_message(**as_edit(message))
        return 0
