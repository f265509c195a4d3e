"""What fires owe their channels. It is stored in each step's own transaction, so no crash can lose it.

A courier holds a post while it sends it, so that no two processes work on one message. A hold that is not renewed
runs out, and then anyone may take the post on.
"""

from typing import Any

from sqlalchemy import Select, bindparam, case, delete, func, insert, or_, select, update

from bot.store.database import Conflict, Database, Transaction
from bot.store.records import Courier, Origin, Post, PostKind, StoredFire
from bot.store.tables import fires, players, posts

HOLD_SECONDS = 6
TOKEN_SECONDS = 14 * 60 + 30  # Discord's last 15 minutes
_KEPT_SECONDS = 7 * 24 * 60 * 60  # a post that cannot be delivered for so long is given up

_ADD = insert(posts)
_IS_THE_POST = (
    (posts.c.fire_id == bindparam("fire"))
    & (posts.c.version == bindparam("since"))
    & (posts.c.kind == bindparam("sort"))
)
_OWED_IN = (
    select(posts)
    .where(posts.c.channel_id == bindparam("channel"), posts.c.next_try.is_not(None))
    .order_by(posts.c.fire_id, posts.c.version)
)
# Whoever holds it will see that it is due again. Otherwise the step's own command has a moment to take it on.
_OWE_AGAIN = (
    update(posts)
    .where(_IS_THE_POST)
    .values(next_try=case((posts.c.holder.is_(None), bindparam("soon")), else_=posts.c.next_try))
)
_TAKE_ON = (
    update(posts)
    .where(
        _IS_THE_POST,
        posts.c.next_try.is_not(None),
        or_(
            posts.c.holder.is_(None),
            posts.c.holder == bindparam("courier"),
            posts.c.next_try <= bindparam("now"),
        ),
    )
    .values(holder=bindparam("courier"))
    .returning(posts)
)
_IS_HELD = _IS_THE_POST & (posts.c.holder == bindparam("courier"))
_CHANGE_HELD = update(posts).where(_IS_HELD)
_SETTLE = (
    update(posts)
    .where(_IS_THE_POST)
    .values(holder=None, next_try=case((posts.c.due == bindparam("met"), None), else_=posts.c.owed_at))
)
_DROP = delete(posts).where(_IS_THE_POST, posts.c.due == bindparam("met"))


async def owe(
    connection: Transaction, fire: StoredFire, kind: PostKind, origin: Origin, courier: Courier
) -> None:
    """Owe a new message, as part of the caller's transaction. Its courier holds it from the start."""
    row: dict[str, object] = {
        "fire_id": fire.id,
        "version": fire.round_version if kind == "card" else fire.version,
        "kind": kind,
        "home_id": origin.home_id,
        "channel_id": fire.channel_id,
        "due": fire.version,
        "depth": fire.depth,
        "owed_at": origin.made_at,
        "next_try": origin.made_at + HOLD_SECONDS,
        "holder": courier.holder,
    }
    if origin.channel_id == fire.channel_id:
        row |= {"answer_to": origin.interaction_id, "token": courier.token, "token_at": origin.made_at}
    await connection.execute(_ADD, row)


async def owe_edit(connection: Transaction, fire: StoredFire, origin: Origin, courier: Courier) -> None:
    """Owe the present round's card a new state. A round from an earlier release may have no card yet."""
    if not await _owe_again(connection, fire, origin, due=fire.version, depth=fire.depth):
        await owe(connection, fire, "card", origin, courier)


async def owe_closing(
    connection: Transaction, seen: StoredFire, origin: Origin, *, taken_back: bool = False
) -> None:
    """Owe the card of a round that ends now its last state, without buttons."""
    await _owe_again(connection, seen, origin, due=seen.version + 1, depth=None if taken_back else seen.depth)


async def owe_pings_for_leaver(connection: Transaction, user_id: int, now: int) -> None:
    """Owe the GM of each fire that a user plays in a ping. It is dropped unless the round waited only for that user."""
    theirs = select(players.c.fire_id).where(players.c.user_id == user_id)
    already_owed = select(posts.c.fire_id).where(posts.c.kind == "ready", posts.c.version == fires.c.version)
    running = select(fires.c.id, fires.c.version, fires.c.home_id, fires.c.channel_id).where(
        fires.c.live_in.is_not(None), fires.c.id.in_(theirs), fires.c.id.not_in(already_owed)
    )
    for fire in await connection.execute(running):
        where = {"fire_id": fire.id, "home_id": fire.home_id, "channel_id": fire.channel_id}
        when = {"version": fire.version, "due": fire.version, "owed_at": now, "next_try": now}
        await connection.execute(_ADD, where | when | {"kind": "ready"})


def steps_after_owed_cards(fire_id: int) -> Select[Any]:
    """A query for the depth of the step that ended each round whose last state no card shows yet."""
    is_behind = posts.c.shown.is_(None) | (posts.c.shown < posts.c.due - 1)
    is_card = (posts.c.fire_id == fire_id) & (posts.c.kind == "card") & posts.c.depth.is_not(None)
    return select(posts.c.depth + 1).where(is_card, is_behind)


async def _owe_again(
    connection: Transaction, fire: StoredFire, origin: Origin, *, due: int, depth: int | None
) -> bool:
    card = {"fire": fire.id, "since": fire.round_version, "sort": "card"}
    changes = {"due": due, "depth": depth, "owed_at": origin.made_at, "soon": origin.made_at + HOLD_SECONDS}
    return bool((await connection.execute(_OWE_AGAIN, card | changes)).rowcount)


class Posts:
    """The posts of every channel, for their couriers."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def owed_in(self, channel_id: int) -> list[Post]:
        """What a channel is owed, the oldest first."""
        return [Post(**row._mapping) for row in await self._database.rows(_OWED_IN, channel=channel_id)]

    async def channels_owed(self) -> list[tuple[int, int, int]]:
        """The home and the id of each channel that is owed anything, and when to try it next."""
        new_cards = func.count(case(((posts.c.kind == "card") & posts.c.message_id.is_(None), 1)))
        never_waits = posts.c.kind.in_(["card", "ended"])  # the rest wait for any new card
        next_try = case(
            (new_cards > 0, func.min(case((never_waits, posts.c.next_try)))), else_=func.min(posts.c.next_try)
        )
        query = (
            select(posts.c.home_id, posts.c.channel_id, next_try)
            .where(posts.c.next_try.is_not(None))
            .group_by(posts.c.home_id, posts.c.channel_id)
        )
        return [(row[0], row[1], row[2]) for row in await self._database.rows(query)]

    async def take_on(self, post: Post, courier: Courier, now: int) -> Post | None:
        """Hold a post, and give it as it now stands. None if another holds it, or it is no longer owed."""
        values = _key(post) | {"courier": courier.holder, "now": now, "next_try": now + HOLD_SECONDS}
        async with self._database.writing() as connection:
            row = (await connection.execute(_TAKE_ON, values)).first()
        return Post(**row._mapping) if row else None

    async def hold_on(self, post: Post, now: int) -> None:
        """Renew the hold on a post that is slow to send."""
        await self._change_held(post, next_try=now + HOLD_SECONDS)

    async def note_interaction(self, post: Post) -> None:
        """Store which interaction is about to post it, so that its message can be found after a crash.

        An interaction has one answer. If this post is to be that, no other may be taken for it.
        Raises Conflict if the hold has been lost.
        """
        way = {"answer_to": post.answer_to, "token": post.token, "token_at": post.token_at}
        async with self._database.writing() as connection:
            if post.answer_to:
                rivals = (posts.c.channel_id == post.channel_id) & (posts.c.answer_to == post.answer_to)
                await connection.execute(update(posts).where(rivals).values(answer_to=None))
            noted = await connection.execute(_CHANGE_HELD, _key(post) | way | {"courier": post.holder})
            if not noted.rowcount:
                raise Conflict

    async def put_off(self, post: Post, until: int) -> None:
        """Let go of a post that could not be sent. Retries wait `until` then, but an interaction need not."""
        await self._change_held(post, holder=None, next_try=until)

    async def settle(self, card: Post) -> None:
        """Store what a card's message shows, and let go of it. It stays owed if a step has come meanwhile."""
        fields = "message_id", "posted_at", "shown", "answer_to", "token", "token_at"
        await self._database.write(
            _SETTLE, **_key(card), met=card.due, **{name: getattr(card, name) for name in fields}
        )

    async def drop(self, post: Post) -> None:
        """Forget a post for which nothing more is to be done, unless a step has come since it was taken on."""
        if not await self._database.write(_DROP, **_key(post), met=post.due):
            await self.settle(post)

    async def tidy_up(self, now: int) -> None:
        """Erase the tokens that have run out, and give up what has long been undeliverable."""
        run_out = posts.c.token.is_not(None) & (posts.c.token_at < now - TOKEN_SECONDS)
        hopeless = posts.c.next_try.is_not(None) & (posts.c.owed_at < now - _KEPT_SECONDS)
        async with self._database.writing(slow=True) as connection:
            await connection.execute(update(posts).where(run_out).values(token=None))
            await connection.execute(delete(posts).where(hopeless))

    async def _change_held(self, post: Post, **changes: object) -> None:
        await self._database.write(_CHANGE_HELD, **_key(post), courier=post.holder, **changes)


def _key(post: Post) -> dict[str, object]:
    return {"fire": post.fire_id, "since": post.version, "sort": post.kind}
