"""One courier's pass over what a channel is owed: taking each post on, sending it, and storing how that went."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import discord
from msgspec import Struct
from msgspec.structs import replace

from bot.cards.card import Card
from bot.cogs.fire.ways import Ways
from bot.games.fire.owed import Content, content_of
from bot.games.services import Services
from bot.interactions.context import Context
from bot.interactions.uplink import UNDELIVERED, is_malformed, is_passing
from bot.store.database import Conflict, Unavailable, begin_command
from bot.store.records import Courier, Post

log = logging.getLogger(__name__)

_BURIED_SECONDS = 15 * 60  # an older card is probably lost under the table's talk, so a new one is posted
_RENEW_SECONDS = 2
_SOONEST_RETRY_SECONDS = 2
_LATEST_RETRY_SECONDS = 60
_REFUSED_RETRY_SECONDS = 30 * 60  # only a new permission, or an interaction, will help
_TRIES_TO_STORE = 15
_LEAST_UPLOAD_LIMIT = 9 * 2**20  # that any channel has


class Ready(Struct, frozen=True):
    """The card's content as a command has just committed it, which spares loading the fire again."""

    fire_id: int
    round_version: int
    content: Content


class Delivered(Struct):
    """Whether `all` that was tried has arrived, and the id of the latest card or recap that was posted, if any."""

    all: bool = True
    message_id: int | None = None


class Delivery:
    """`context` is the courier's interaction, if it has one. `turn` is the channel's lock for new messages."""

    def __init__(
        self,
        client: discord.Client,
        services: Services,
        channel_id: int,
        courier: Courier,
        context: Context | None,
        turn: asyncio.Lock,
    ) -> None:
        self._services = services
        self._posts = services.store.posts
        self._channel_id = channel_id
        self._courier = courier
        self._context = context
        self._turn = turn
        self._ways = Ways(
            client, services, context if context and context.caller.origin.channel_id == channel_id else None
        )
        self._delivered = Delivered()
        self._given_up: set[tuple[int, int, str]] = set()

    async def run(self, ready: Ready | None) -> Delivered:
        """Deliver until nothing is left that this courier can send. It raises nothing: what fails stays owed."""
        try:
            async with self._taking_turn():
                while post := await self._next(new_cards_only=True):
                    await self._deliver(post, ready)
            while post := await self._next(new_cards_only=False):
                await self._deliver(post, ready)
        except Unavailable as error:
            log.warning("What channel %s is owed must wait for the database: %s", self._channel_id, error)
            self._delivered.all = False
        return self._delivered

    @property
    def _now(self) -> int:
        return int(self._services.clock())

    @asynccontextmanager
    async def _taking_turn(self) -> AsyncIterator[None]:
        if self._context and self._turn.locked():
            self._context.caller.waiting.set()
        async with self._turn:
            yield

    async def _next(self, *, new_cards_only: bool) -> Post | None:
        """Take on the next post that is free: a new card, or else an edit, or else a ping or a recap."""
        owed = await self._posts.owed_in(self._channel_id)
        cards = [post for post in owed if post.kind == "card"]
        new_cards = [post for post in cards if post.message_id is None]
        candidates = new_cards
        if not new_cards_only:
            others = [post for post in owed if post.kind != "card" and not _waits_for(post, new_cards)]
            candidates = [*new_cards, *(post for post in cards if post.message_id), *others]
        for post in candidates:
            if taken := await self._take_on(post):
                return taken
        return None

    async def _take_on(self, post: Post) -> Post | None:
        """The post, now held by this courier; or None if it is another's, not due, or has just failed."""
        if _key(post) in self._given_up:
            return None
        seconds_held = (post.next_try or 0) - self._services.clock()
        if post.holder == self._courier.holder:
            if seconds_held > 2 * _RENEW_SECONDS:
                return post
        elif seconds_held > 0 and (post.holder is not None or self._context is None):
            return None
        return await self._posts.take_on(post, self._courier, self._now)

    async def _deliver(self, post: Post, ready: Ready | None) -> None:
        """Send a post that is held, and store the outcome."""
        holding = asyncio.create_task(self._keep_holding(post))
        try:
            began = time.monotonic()
            content = await self._content(post, ready)
            if time.monotonic() - began > _RENEW_SECONDS:  # a stalled database holds up the renewals too
                await self._require_hold(post)
            sent = await self._send(post, content)
        except Conflict:  # another courier has it now
            return
        except Unavailable:
            raise
        except Exception as error:
            await self._put_off(post, error)
            return
        finally:
            holding.cancel()
        await self._store(sent, keep=content.shows is not None)

    async def _require_hold(self, post: Post) -> None:
        """Raise Conflict if another courier has taken a post on, or sent it, since this one did."""
        held = await self._posts.take_on(post, self._courier, self._now)
        if held is None or held.message_id != post.message_id:
            raise Conflict

    async def _keep_holding(self, post: Post) -> None:
        """Renew the hold on a post until cancelled. A renewal that has begun is left to finish."""

        async def renew() -> None:
            begin_command()  # or one stall of the database would refuse every later renewal
            with suppress(Unavailable):
                await self._posts.hold_on(post, self._now)

        while True:
            await asyncio.sleep(_RENEW_SECONDS)
            await asyncio.shield(renew())

    async def _content(self, post: Post, ready: Ready | None) -> Content:
        if (
            ready
            and _key(post) == (ready.fire_id, ready.round_version, "card")
            and post.due == ready.content.shows
        ):
            return ready.content
        if self._context is None:
            return await content_of(self._services, post, _LEAST_UPLOAD_LIMIT)
        if post.kind in ("out", "ended"):  # a film takes a while to draw
            self._context.caller.waiting.set()
        return await content_of(self._services, post, self._context.caller.upload_limit)

    async def _send(self, post: Post, content: Content) -> Post:
        """Post or edit its message, and give the post as it then stands."""
        card = content.card
        if post.message_id is None:
            return await self._post(post, card, content.shows) if card else post
        if content.shows is not None and content.shows == post.shown:
            return post
        if self._context:  # an edit must not hold up other tables' commands
            self._context.caller.waiting.set()
        if card is None or content.shows is None:
            await self._ways.edit(post, card)
            return post
        is_buried = self._context is not None and self._now - (post.posted_at or 0) > _BURIED_SECONDS
        if not is_buried and await self._ways.edit(post, card):
            return replace(post, shown=content.shows)
        posted = await self._post(post, card, content.shows)
        if is_buried:
            with suppress(*UNDELIVERED):
                await self._ways.edit(post, None)
        return posted

    async def _post(self, post: Post, card: Card, shows: int | None) -> Post:
        posted = await self._ways.post(post, card)
        if not card.pings:
            self._delivered.message_id = posted.message_id
        return replace(posted, posted_at=self._now, shown=shows)

    async def _store(self, post: Post, *, keep: bool) -> None:
        """Store that a post has arrived. It is worth waiting for the database, or the post would be sent again."""
        for tries_left in reversed(range(_TRIES_TO_STORE)):
            try:
                await (self._posts.settle(post) if keep else self._posts.drop(post))
                return
            except Unavailable:
                if not tries_left:
                    raise
                await asyncio.sleep(0.5)
                begin_command()

    async def _put_off(self, post: Post, error: Exception) -> None:
        """Log why a post was not sent, and leave it for later. The longer it has been owed, the longer the pause."""
        self._given_up.add(_key(post))
        self._delivered.all = False
        pause = _REFUSED_RETRY_SECONDS
        if not isinstance(error, UNDELIVERED) or is_malformed(error):
            log.error("Could not send %r", post, exc_info=error)
        else:
            log.warning("Could not send %r: %s", post, str(error) or "no answer in time")
            if is_passing(error):
                pause = min(_LATEST_RETRY_SECONDS, max(_SOONEST_RETRY_SECONDS, self._now - post.owed_at))
        await self._posts.put_off(post, until=self._now + pause)


def _key(post: Post) -> tuple[int, int, str]:
    return post.fire_id, post.version, post.kind


def _waits_for(post: Post, new_cards: list[Post]) -> bool:
    """Whether a ping or a recap must wait for a card that comes before it. The answer to `/fire end` cannot."""
    earlier = [card for card in new_cards if card.fire_id == post.fire_id and card.version <= post.version]
    return bool(earlier) and post.kind != "ended"
