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
from bot.interactions.uplink import UNDELIVERED, is_malformed, is_passing, uplink_of
from bot.interactions.ways_in import Token, post_in
from bot.store.database import Command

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

    def __init__(
        self,
        interaction: discord.Interaction,
        services: Services,
        home_id: int,
        manner: Manner,
        command: Command,
    ) -> None:
        self.private = manner != "public"
        self.drawn = asyncio.Event()
        self.lost = False
        self.acknowledged = False
        self.has_answered = False  # with a message of this process's own, and not only a defer
        self._interaction = interaction
        self._services = services
        self._home_id = home_id
        self._uplink = uplink_of(interaction.client)
        self._began = time.monotonic()
        self._updates = manner == "update"
        self._speaking = asyncio.Lock()
        self._age_on_arrival = time.time() - interaction.created_at.timestamp()
        self._command = command
        self._placeholder = False  # whether a defer's "thinking…" is waiting to be filled in
        self._placeholder_is_private = self.private
        self._may_have_arrived = False  # whether a first response has failed in a way that leaves that open
        self._found_acknowledged = False  # whether Discord has said that it had a first response already
        self._answered_elsewhere = False  # by another process, since both get an interaction during a deploy

    @property
    def looks_late(self) -> bool:
        """Whether Discord may have given the interaction up already, as it has those that a resume replays."""
        return self._uplink.looks_late(self._age_on_arrival)

    @property
    def has_committed(self) -> bool:
        """Whether the command has changed anything."""
        return self._command.committed

    @property
    def can_answer_in_public(self) -> bool:
        """Whether a public message would be the interaction's own answer, and not one that follows it."""
        return not self.acknowledged or (self._placeholder and not self._placeholder_is_private)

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

    async def send_or_raise(self, card: Card) -> int:
        """Send a public message by the interaction alone. Returns its id, and raises if Discord does not take it."""
        message = await self._draw(card)
        async with self._speaking:
            return await self._deliver(card, message, lambda message: self._send(message, private=False))

    async def update(self, card: Card) -> None:
        """Change the message that the component is on."""
        await self._speak(card, self._update, public=False)

    async def post(self, channel_id: int, card: Card) -> int:
        """Post a card to a channel, as an ordinary message. Returns its id."""
        return await post_in(self._interaction.client, channel_id, await self._draw(card))

    async def show_form(self, form: discord.ui.Modal) -> None:
        """Open a form, which can only be the first answer."""
        form.stop()  # like views, forms are routed by their ids and not kept
        self.drawn.set()
        await self._insist(lambda: self._interaction.response.send_modal(form))

    @property
    def _token(self) -> Token:
        return Token(self._interaction.client, self._interaction.token)

    @property
    def _age(self) -> float:
        return time.monotonic() - self._began

    async def _draw(self, card: Card) -> dict[str, Any]:
        message = await message_of(card, self._services, self._home_id)
        self.drawn.set()
        return message

    async def _acknowledge(self) -> None:
        """Send the defer, if there has been no first response yet."""
        if self.acknowledged:
            return
        response = self._interaction.response
        async with self._uplink.defers:
            await self._insist(lambda: response.defer(ephemeral=self.private, thinking=not self._updates))
        self._placeholder = not self._updates

    async def _insist(self, respond: Callable[[], Awaitable[object]]) -> None:
        """Try a small first response until the deadline."""
        while not self.acknowledged:
            try:
                async with asyncio.timeout(_HUNG_SECONDS):
                    await respond()
                self._note_acknowledged()
            except UNDELIVERED as error:
                if _is_already_acknowledged(error):
                    self.acknowledged = self._found_acknowledged = True
                    self._answered_elsewhere = not self._may_have_arrived
                elif isinstance(error, discord.HTTPException) or self._age > _DEADLINE_SECONDS:
                    raise
                else:
                    self._may_have_arrived = True
                    await asyncio.sleep(_RETRY_SECONDS)

    def _note_acknowledged(self) -> None:
        if not self.acknowledged:
            self._uplink.note_in_time(self._age_on_arrival)
        self.acknowledged = True

    async def _speak(self, card: Card, deliver: _Deliver, *, public: bool) -> int:
        """Draw a card and `deliver` it. If that fails, a `public` one is posted to the channel, and any other lost.

        Returns the id of the message, or 0 if no new one was made.
        """
        message = await self._draw(card)
        async with self._speaking:
            try:
                return await self._deliver(card, message, deliver)
            except UNDELIVERED as error:
                if is_malformed(error):
                    raise
                log.warning("Could not answer interaction %s: %s", self._interaction.id, error)
                if public and self._interaction.channel_id:
                    return await self.post(self._interaction.channel_id, card)
                self.lost = True
                return 0

    async def _deliver(self, card: Card, message: dict[str, Any], deliver: _Deliver) -> int:
        """Deliver a message as the first response if it can arrive in time, and otherwise after a defer."""
        size = size_of(message)
        seconds_left = _DIRECT_SECONDS - self._age
        if not self.acknowledged and _UPLOAD_MARGIN * self._uplink.seconds_for(size) < seconds_left:
            try:
                async with asyncio.timeout(seconds_left):
                    return await self._upload(message, deliver)
            except UNDELIVERED as error:
                if is_malformed(error) and not _is_already_acknowledged(error):
                    raise
                self._may_have_arrived = is_passing(error)
            await self._acknowledge()
            if self._may_have_arrived and self._found_acknowledged:
                await self._go_on_from_own_answer()
            message = await self._draw(card)  # a file can be sent only once
        await self._acknowledge()
        if self._answered_elsewhere:
            if not self.has_committed:  # then the other process has all that there is to say
                return 0
            await self._take_over()
        return await self._upload(message, deliver)

    async def _upload(self, message: dict[str, Any], deliver: _Deliver) -> int:
        with self._uplink.carrying(size_of(message)):
            message_id = await deliver(message)
        self._note_acknowledged()
        self.has_answered = True
        self._placeholder = False
        return message_id

    async def _go_on_from_own_answer(self) -> None:
        """Take a direct answer that arrived unheard for the placeholder, so that it is edited into itself."""
        original = await self._token.original()
        source = self._interaction.message
        if source is None or source.id != original.id:
            self._placeholder = True
            self._placeholder_is_private = original.private

    async def _take_over(self) -> None:
        """Go on from another process's first response: fill in its placeholder, but leave its answer alone."""
        original = await self._token.original()
        source = self._interaction.message
        self._placeholder = original.loading
        self._updates = source is not None and source.id == original.id
        self._answered_elsewhere = False

    async def _send(self, message: dict[str, Any], private: bool) -> int:
        """Send a message as the first response, in place of the placeholder, or as a follow-up. Returns its id."""
        interaction = self._interaction
        if not self.acknowledged:
            return (await interaction.response.send_message(**message, ephemeral=private)).message_id or 0
        if self._placeholder and private == self._placeholder_is_private:
            return (await interaction.edit_original_response(**as_edit(message))).id
        # Another process, or a retry, may have filled the placeholder with a card that the channel was owed.
        if self._placeholder and (await self._token.original()).loading:
            # The defer fixed the reply as public, and a first follow-up would only fill it in.
            await self._token.remove_placeholder()
        sent: discord.WebhookMessage = await interaction.followup.send(
            **message, ephemeral=private, wait=True
        )
        return sent.id

    async def _update(self, message: dict[str, Any]) -> int:
        """Put a message in place of the one that the component is on. Returns 0, since no message is made."""
        if not self._updates:  # the first response was a new message
            return await self._send(message, private=True)
        if self.acknowledged:
            await self._interaction.edit_original_response(**as_edit(message))
        else:
            await self._interaction.response.edit_message(**as_edit(message))
        return 0


def _is_already_acknowledged(error: Exception) -> bool:
    return isinstance(error, discord.HTTPException) and error.code == _ALREADY_ACKNOWLEDGED
