"""Answering one interaction, whether or not it has been deferred."""

import asyncio
import logging
from typing import Any

import aiohttp
import discord

from bot.cards.card import Card
from bot.games.services import Services
from bot.interactions.message import message_of

log = logging.getLogger(__name__)

_ALREADY_ACKNOWLEDGED = 40060


class Reply:
    """`drawn` is set once a card is ready to go, and only the network is left to wait for."""

    def __init__(self, interaction: discord.Interaction, services: Services, *, private: bool) -> None:
        self._interaction, self._services, self.private = interaction, services, private
        self._speaking = asyncio.Lock()
        self._placeholder = False
        self._answered = False
        self.drawn = asyncio.Event()

    async def defer(self) -> None:
        """Tell Discord that the answer will take longer, unless it has heard from us already."""
        async with self._speaking:
            if not (self._answered or self._placeholder):
                # Without `thinking`, a button's answer would overwrite the card that it is on.
                try:
                    await self._interaction.response.defer(ephemeral=self.private, thinking=True)
                    self._placeholder = True
                except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
                    log.warning("Could not defer interaction %s: %s", self._interaction.id, error)

    async def send(self, card: Card, *, private: bool | None = None) -> None:
        """The answer, or one more message after it."""
        message, privately = (
            await message_of(card, self._services),
            self.private if private is None else private,
        )
        self.drawn.set()
        async with self._speaking:
            try:
                await self._deliver(message, privately)
            except discord.HTTPException as error:
                if error.code != _ALREADY_ACKNOWLEDGED:
                    raise
                # Two processes got this interaction, as they do during a deploy, and the other has deferred it.
                if privately == self.private:
                    self._placeholder = True
                    await self._deliver(await message_of(card, self._services), privately)
            self._answered, self._placeholder = True, False

    async def post(self, channel_id: int, card: Card) -> discord.Message:
        """To another channel, as an ordinary message."""
        channel = self._interaction.client.get_partial_messageable(
            channel_id, guild_id=self._interaction.guild_id
        )
        return await channel.send(**await message_of(card, self._services))

    async def show_form(self, form: discord.ui.Modal) -> None:
        """It can only be the first answer."""
        form.stop()  # like views, forms are routed by their ids and not kept
        await self._interaction.response.send_modal(form)
        self._answered = True

    async def _deliver(self, message: dict[str, Any], private: bool) -> None:
        interaction = self._interaction
        if not (self._answered or self._placeholder):
            await interaction.response.send_message(**message, ephemeral=private)
            return
        if self._placeholder and private == self.private:
            await interaction.edit_original_response(attachments=message.pop("files"), **message)
            return
        if self._placeholder:
            # The defer fixed the reply as public, and a first follow-up would only fill it in.
            await interaction.edit_original_response(content="…")
            await interaction.delete_original_response()
        await interaction.followup.send(**message, ephemeral=private)
