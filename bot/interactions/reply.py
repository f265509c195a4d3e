"""Answering one interaction, whether or not it has been deferred."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any, Literal

import aiohttp
import discord

from bot.cards.card import Card
from bot.games.services import Services
from bot.interactions.message import as_edit, message_of

log = logging.getLogger(__name__)

_ALREADY_ACKNOWLEDGED = 40060

# How the reply will come. It is settled before the work, since deferring fixes it, and rules out a form.
# With "update", a component posts nothing unless asked to, and may change the message that it is on.
Manner = Literal["public", "private", "update", "form"]


class Reply:
    """`drawn` is set once a card is ready to go, and only the network is left to wait for."""

    def __init__(self, interaction: discord.Interaction, services: Services, manner: Manner) -> None:
        self._interaction, self._services = interaction, services
        self.private, self._updates = manner != "public", manner == "update"
        self._speaking = asyncio.Lock()
        self._acknowledged = False
        self._placeholder = False
        self.drawn = asyncio.Event()

    async def defer(self) -> None:
        """Acknowledge the interaction, unless Discord has heard from us already."""
        async with self._speaking:
            if self._acknowledged:
                return
            try:
                await self._interaction.response.defer(ephemeral=self.private, thinking=not self._updates)
                self._deferred()
            except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
                if getattr(error, "code", 0) == _ALREADY_ACKNOWLEDGED:
                    self._deferred()
                else:
                    log.warning("Could not defer interaction %s: %s", self._interaction.id, error)

    async def send(self, card: Card, *, private: bool | None = None) -> int:
        """The answer, or one more message after it. Returns the message's id."""
        privately = self.private if private is None else private
        return await self._speak(card, lambda message: self._send(message, privately))

    async def update(self, card: Card) -> None:
        """Change the message that the component is on."""
        await self._speak(card, self._update)

    async def post(self, channel_id: int, card: Card) -> int:
        """To another channel, as an ordinary message. Returns its id."""
        channel = self._interaction.client.get_partial_messageable(channel_id)
        return (await channel.send(**await message_of(card, self._services))).id

    async def show_form(self, form: discord.ui.Modal) -> None:
        """It can only be the first answer."""
        form.stop()  # like views, forms are routed by their ids and not kept
        await self._interaction.response.send_modal(form)
        self._acknowledged = True

    def _deferred(self) -> None:
        self._acknowledged, self._placeholder = True, not self._updates

    async def _speak(self, card: Card, deliver: Callable[[dict[str, Any]], Awaitable[int]]) -> int:
        message = await message_of(card, self._services)
        self.drawn.set()
        async with self._speaking:
            try:
                message_id = await deliver(message)
            except discord.HTTPException as error:
                if error.code != _ALREADY_ACKNOWLEDGED:
                    raise
                # Two processes got this interaction, as they do during a deploy, and the other has deferred it.
                self._deferred()
                message_id = await deliver(await message_of(card, self._services))
            self._acknowledged, self._placeholder = True, False
            return message_id

    async def _send(self, message: dict[str, Any], private: bool) -> int:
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
        if self._acknowledged:
            await self._interaction.edit_original_response(**as_edit(message))
        else:
            await self._interaction.response.edit_message(**as_edit(message))
        return 0
