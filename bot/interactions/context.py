"""One interaction, from the handler's side: who is asking, in what language, and how to answer."""

import asyncio
import logging
from collections.abc import Awaitable
from typing import Any, TypeVar

import aiohttp
import discord

from bot.cards.card import Card
from bot.games.services import Services
from bot.interactions.message import message_of
from bot.parsing.text import tidy
from bot.store.keeping import Settings
from bot.store.records import Origin
from bot.wording import Language, Words, language_of, words

T = TypeVar("T")

log = logging.getLogger(__name__)

_ALREADY_ACKNOWLEDGED = 40060
_SPARE_BYTES = 64 * 1024


class Context:
    def __init__(self, interaction: discord.Interaction, services: Services, *, private: bool) -> None:
        self.interaction, self.services, self.store, self.private = (
            interaction,
            services,
            services.store,
            private,
        )
        self.user_id = interaction.user.id
        self.channel_id = interaction.channel_id or 0
        self.home_id = interaction.guild_id or interaction.user.id
        self.user_name = tidy(interaction.user.display_name)
        self.user_words = words(language_of(interaction.locale.value))
        self._settings: Settings | None = None
        self._speaking = asyncio.Lock()
        self._placeholder = False
        self._answered = False
        self._has_turn = False

    @property
    def origin(self) -> Origin:
        now = int(self.services.clock())
        return Origin(self.interaction.id, self.home_id, self.channel_id, self.user_id, self.user_name, now)

    @property
    def manages_server(self) -> bool:
        permissions = self.interaction.permissions
        return self.interaction.guild_id is not None and (
            permissions.manage_guild or permissions.administrator
        )

    @property
    def upload_limit(self) -> int:
        return self.interaction.filesize_limit - _SPARE_BYTES

    async def settings(self) -> Settings:
        if self._settings is None:
            self._settings = await self.store.keeping.settings(self.home_id)
        return self._settings

    async def table_language(self) -> Language:
        """Discord reports English for most servers whatever they speak, so English there says nothing."""
        server = language_of(self.interaction.guild_locale.value) if self.interaction.guild_locale else "en"
        return (await self.settings()).language or (server if server != "en" else self.user_words.language)

    async def say(self) -> Words:
        """The words for this call's own reply."""
        return self.user_words if self.private else words(await self.table_language())

    async def take_turn(self) -> None:
        await self.services.admission.turns.acquire()
        self._has_turn = True

    def yield_turn(self) -> None:
        if self._has_turn:
            self._has_turn = False
            self.services.admission.turns.release()

    async def patiently(self, work: Awaitable[T]) -> T:
        """Wait for something slow, with Discord told so and other commands let past."""
        self.yield_turn()
        await self.defer()
        return await work

    async def defer(self) -> None:
        async with self._speaking:
            if not (self._answered or self._placeholder):
                # Without `thinking`, a button's answer would overwrite the card that it is on.
                try:
                    await self.interaction.response.defer(ephemeral=self.private, thinking=True)
                    self._placeholder = True
                except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
                    log.warning("Could not defer interaction %s: %s", self.interaction.id, error)

    async def send(self, card: Card, *, private: bool | None = None) -> None:
        message, privately = (
            await message_of(card, self.services),
            self.private if private is None else private,
        )
        self.yield_turn()
        async with self._speaking:
            try:
                await self._deliver(message, privately)
            except discord.HTTPException as error:
                if error.code != _ALREADY_ACKNOWLEDGED:
                    raise
                # Two processes got this interaction, as they do during a deploy, and the other spoke first.
                # If this one made the change, the other has only deferred, and the card is still owed.
                if privately == self.private and await self.store.journal.has(self.interaction.id):
                    self._placeholder = True
                    await self._deliver(await message_of(card, self.services), privately)
            self._answered, self._placeholder = True, False

    async def post(self, channel_id: int, card: Card) -> discord.Message:
        """To another channel, as an ordinary message."""
        channel = self.interaction.client.get_partial_messageable(
            channel_id, guild_id=self.interaction.guild_id
        )
        return await channel.send(**await message_of(card, self.services))

    async def show_form(self, form: discord.ui.Modal) -> None:
        form.stop()  # like views, forms are routed by their ids and not kept
        await self.interaction.response.send_modal(form)
        self._answered = True

    async def _deliver(self, message: dict[str, Any], private: bool) -> None:
        interaction = self.interaction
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
