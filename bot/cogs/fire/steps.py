"""The one way a fire changes: load, compute, commit, and only then reply."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from random import random
from typing import TypeVar

from msgspec.structs import replace

from bot.cards.card import Card
from bot.cards.fire import News, round_card, status_card
from bot.cards.recap import recap_card
from bot.cards.refusal import refusal_card
from bot.cogs.fire.seat import Pressed, Seat, Stale, seat_at
from bot.interactions.context import Context
from bot.store.database import Conflict
from bot.store.records import Fire, Step, pack
from bot.wording import Words
from bot.worker import jobs
from rules.fire import Outcome, continued
from rules.refusal import Refusal

T = TypeVar("T")

_TRIES = 30

Change = Callable[[Seat], Awaitable[tuple[Fire, News]]]


async def change(
    context: Context, work: Change, *, channel_id: int | None = None, pressed: Pressed | None = None
) -> None:
    """Make a change that `work` commits, and post the round card; then the recap, if that ended the fire."""
    async with explaining_stale_buttons(context):
        seat, (fire, news) = await at_the_fire(context, work, channel_id, pressed)
        await publish(context, fire, round_card(fire, news, seat.say))
        if fire.scene.state.over and not seat.scene.state.over:
            await publish(context, fire, await recap_of(context, fire, seat.say), linked=False)


async def act(
    context: Context,
    action: Callable[[Seat], Awaitable[Outcome]],
    *,
    channel_id: int | None = None,
    pressed: Pressed | None = None,
) -> None:
    """Something done between two ticks."""

    async def work(seat: Seat) -> tuple[Fire, News]:
        seat.require_this_round(pressed)
        return await commit_action(seat, await action(seat))

    await change(context, work, channel_id=channel_id, pressed=pressed)


async def commit_action(
    seat: Seat, outcome: Outcome, *, sheet_of: int | None = None, opening: Sequence[str] = ()
) -> tuple[Fire, News]:
    scene, events = outcome
    step = Step("action", scene, continued(seat.fire.story, events), pack(events), sheet_of)
    return await seat.context.store.fires.commit(seat.fire, step, seat.context.origin), News(opening, events)


async def at_the_fire(
    context: Context,
    work: Callable[[Seat], Awaitable[T]],
    channel_id: int | None = None,
    pressed: Pressed | None = None,
) -> tuple[Seat, T]:
    """Calls to one channel take turns in this process. If another process gets in first, the work is done again."""
    lock = context.services.channel_locks.setdefault(channel_id or context.channel_id, asyncio.Lock())
    if lock.locked():
        context.yield_turn()
    async with lock:
        for _ in range(_TRIES):
            try:
                seat = await seat_at(context, channel_id, pressed)
                return seat, await work(seat)
            except Conflict:
                if await context.store.journal.has(context.interaction.id):
                    break
                await asyncio.sleep(random() / 50)
    raise Conflict


@asynccontextmanager
async def explaining_stale_buttons(context: Context) -> AsyncIterator[None]:
    try:
        yield
    except Stale as stale:
        if not await context.store.journal.has(context.interaction.id):
            card, why = (
                status_card(stale.fire, context.user_words),
                refusal_card(stale, context.user_words).content,
            )
            await context.send(replace(card, content=f"{why}\n{card.content}"), private=True)


async def publish(context: Context, fire: Fire, card: Card, *, linked: bool = True) -> None:
    """A public card goes to the fire's channel. A caller who is elsewhere gets a link to it."""
    if fire.channel_id == context.channel_id:
        await context.send(card, private=False)
        return
    message = await context.post(fire.channel_id, card)
    if linked:
        await context.send(Card(context.user_words("posted", link=message.jump_url)))


async def recap_of(context: Context, fire: Fire, say: Words, *, or_refuse: bool = False) -> Card:
    """If the worker's queue is full, the tally comes without its pictures."""
    if not fire.scene.state.round:
        return recap_card(fire, None, say)
    opening, steps = await context.store.fires.opening(fire), await context.store.journal.steps_of(fire.id)
    drawing = context.services.worker.run_when_free(
        context.user_id, jobs.recap, fire.scene, opening, steps, fire.art, say.language, context.upload_limit
    )
    try:
        return recap_card(fire, await context.patiently(drawing), say)
    except Refusal:
        if or_refuse:
            raise
        return recap_card(fire, None, say)
