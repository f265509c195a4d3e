"""Choosing the way by which an owed post gets into its channel, so that it comes once.

An interaction's answer can be found again by its token, and a channel's message by its nonce. A follow-up can be
found by neither, so it is the last choice.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from hashlib import sha256
from typing import Any

import discord
from msgspec.structs import replace

from bot.cards.card import Card
from bot.games.services import Services
from bot.interactions.context import Context
from bot.interactions.message import message_of, size_of
from bot.interactions.uplink import UNDELIVERED, is_malformed, is_passing, uplink_of
from bot.interactions.ways_in import Token, bot_may_post_here, edit_in, post_in
from bot.store.posts import TOKEN_SECONDS
from bot.store.records import Post

log = logging.getLogger(__name__)

_PATIENCE_SECONDS = 20  # for one request, besides its upload
_LONGEST_NONCE = 25


class Ways:
    """The ways into one channel. `here` is an interaction in that channel, if the courier has one."""

    def __init__(self, client: discord.Client, services: Services, here: Context | None) -> None:
        self._client = client
        self._services = services
        self._here = here

    async def post(self, post: Post, card: Card) -> Post:
        """Post a new message, or raise. Gives the post with the message's id, and any token that can edit it."""
        here = self._here
        is_ours = here is not None and post.token == here.interaction.token
        if not is_ours and (found := await self._as_lost_answer(post, card)):
            return found

        if here and _may_be_the_answer(here, post, card):
            post = await self._through(here, post, as_its_answer=True)
            try:
                return replace(post, message_id=await here.reply.send_or_raise(card))
            except UNDELIVERED as error:
                if is_malformed(error):
                    raise
                log.warning("Could not answer interaction %s: %s", here.interaction.id, error)
            if found := await self._as_lost_answer(post, card):
                return found

        if here is None or not here.reply.acknowledged or bot_may_post_here(here.interaction):
            try:
                return await self._by_channel(post, card)
            except UNDELIVERED as error:
                if is_passing(error) or not (here or self._token_of(post)):
                    raise
                log.warning("Could not post %r through its channel: %s", post, error)

        post = await self._through(here, post, as_its_answer=False) if here else post
        async with self._message(post, card) as message:
            return replace(post, message_id=await Token(self._client, post.token or "").follow_up(message))

    async def edit(self, post: Post, card: Card | None) -> bool:
        """Edit a post's message into a card, or with None take its buttons off. False if Discord refuses for good."""
        assert post.message_id is not None
        ways: list[Callable[..., Awaitable[None]]] = [partial(edit_in, self._client, post.channel_id)]
        if token := self._token_of(post):
            ways.insert(0, token.edit)
        for edit in ways:
            try:
                async with self._message(post, card) as message:
                    await edit(post.message_id, message)
                return True
            except UNDELIVERED as error:
                if is_passing(error):
                    raise
                log.warning("Could not edit %r: %s", post, error)
        return False

    async def _as_lost_answer(self, post: Post, card: Card) -> Post | None:
        """Look for the answer that the post's own interaction gave or began. If there is one, make it this card."""
        token = self._token_of(post)
        if token is None or post.message_id is not None:
            return None
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                original = await token.original()
        except UNDELIVERED as error:
            if is_passing(error):
                raise
            return None
        # A button's original may be the old message that it is on, and an action's is its line, with no embed.
        is_an_answer = post.answer_to is not None and original.id > post.answer_to and not original.private
        if post.kind in ("card", "ended") and is_an_answer and (original.loading or original.has_embed):
            async with self._message(post, card) as message:
                await token.edit(original.id, message)
            return replace(post, message_id=original.id)
        if original.loading:
            await token.remove_placeholder()
        return None

    async def _by_channel(self, post: Post, card: Card) -> Post:
        """Post it as an ordinary message. If Discord has it already, that one is brought up to date."""
        identity = f"{post.fire_id} {post.version} {post.kind} {post.message_id}"
        nonce = sha256(identity.encode()).hexdigest()[:_LONGEST_NONCE]
        if post.answer_to and post.message_id is None and not card.pings:
            # If Discord takes it unheard, a later interaction must know not to answer with it.
            await self._services.store.posts.note_interaction(replace(post, answer_to=None))
        async with self._message(post, card) as message:
            message_id = await post_in(self._client, post.channel_id, message, nonce)
        posted = replace(post, message_id=message_id, token=None)
        has_changed_since_first_owed = post.kind == "card" and post.due > post.version
        if has_changed_since_first_owed and post.message_id is None:
            await self.edit(posted, card)
        return posted

    async def _through(self, here: Context, post: Post, *, as_its_answer: bool) -> Post:
        """The post, stored as one that this interaction sends: as its answer, or as a follow-up."""
        origin = here.caller.origin
        answer_to = origin.interaction_id if as_its_answer else None
        if post.token == here.interaction.token and post.answer_to == answer_to:
            return post
        post = replace(post, answer_to=answer_to, token=here.interaction.token, token_at=origin.made_at)
        if post.message_id is None:
            await self._services.store.posts.note_interaction(post)
        return post

    def _token_of(self, post: Post) -> Token | None:
        """The post's token, while it lasts."""
        age = self._services.clock() - (post.token_at or 0)
        return Token(self._client, post.token) if post.token and age < TOKEN_SECONDS else None

    @asynccontextmanager
    async def _message(self, post: Post, card: Card | None) -> AsyncIterator[Any]:
        """Draw a card, and limit the time of the block that sends it."""
        message = await message_of(card, self._services, post.home_id) if card else None
        upload_seconds = uplink_of(self._client).seconds_for(size_of(message)) if message else 0
        async with asyncio.timeout(_PATIENCE_SECONDS + upload_seconds):
            yield message


def _may_be_the_answer(here: Context, post: Post, card: Card) -> bool:
    """Whether a post can go as this interaction's answer.

    One that an earlier courier meant for no answer may be in the channel already, where only its nonce finds it.
    """
    if card.pings or not here.reply.can_answer_in_public:
        return False
    is_left_over = post.message_id is None and post.token != here.interaction.token
    return not (is_left_over and post.answer_to is None and bot_may_post_here(here.interaction))
