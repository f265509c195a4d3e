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
from bot.store.database import Conflict
from bot.store.records import Fire, Step, pack
from bot.talk.call import Call
from bot.wording import Words
from bot.work import jobs
from rules.fire.play import Outcome
from rules.fire.story import continued
from rules.refusal import Refusal

T = TypeVar("T")

_TRIES = 30

Change = Callable[[Seat], Awaitable[tuple[Fire, News]]]


async def change(
    call: Call, work: Change, *, channel_id: int | None = None, pressed: Pressed | None = None
) -> None:
    """Make a change that `work` commits, and post the round card; then the recap, if that ended the fire."""
    async with explaining_stale_buttons(call):
        seat, (fire, news) = await at_the_fire(call, work, channel_id, pressed)
        await publish(call, fire, round_card(fire, news, seat.say))
        if fire.scene.state.over and not seat.scene.state.over:
            await publish(call, fire, await recap_of(call, fire, seat.say), linked=False)


async def act(
    call: Call,
    action: Callable[[Seat], Awaitable[Outcome]],
    *,
    channel_id: int | None = None,
    pressed: Pressed | None = None,
) -> None:
    """Something done between two ticks."""

    async def work(seat: Seat) -> tuple[Fire, News]:
        seat.require_this_round(pressed)
        return await commit_action(seat, await action(seat))

    await change(call, work, channel_id=channel_id, pressed=pressed)


async def commit_action(
    seat: Seat, outcome: Outcome, *, sheet_of: int | None = None, opening: Sequence[str] = ()
) -> tuple[Fire, News]:
    scene, events = outcome
    step = Step("action", scene, continued(seat.fire.story, events), pack(events), sheet_of)
    return await seat.call.store.fires.commit(seat.fire, step, seat.call.stamp), News(opening, events)


async def at_the_fire(
    call: Call,
    work: Callable[[Seat], Awaitable[T]],
    channel_id: int | None = None,
    pressed: Pressed | None = None,
) -> tuple[Seat, T]:
    """Calls to one channel take turns in this process. If another process gets in first, the work is done again."""
    lock = call.house.channel_locks.setdefault(channel_id or call.channel_id, asyncio.Lock())
    if lock.locked():
        call.yield_turn()
    async with lock:
        for _ in range(_TRIES):
            try:
                seat = await seat_at(call, channel_id, pressed)
                return seat, await work(seat)
            except Conflict:
                if await call.store.journal.has(call.interaction.id):
                    break
                await asyncio.sleep(random() / 50)
    raise Conflict


@asynccontextmanager
async def explaining_stale_buttons(call: Call) -> AsyncIterator[None]:
    try:
        yield
    except Stale as stale:
        if not await call.store.journal.has(call.interaction.id):
            card, why = status_card(stale.fire, call.reader), refusal_card(stale, call.reader).content
            await call.send(replace(card, content=f"{why}\n{card.content}"), private=True)


async def publish(call: Call, fire: Fire, card: Card, *, linked: bool = True) -> None:
    """A public card goes to the fire's channel. A caller who is elsewhere gets a link to it."""
    if fire.channel_id == call.channel_id:
        await call.send(card, private=False)
        return
    message = await call.post(fire.channel_id, card)
    if linked:
        await call.send(Card(call.reader("posted", link=message.jump_url)))


async def recap_of(call: Call, fire: Fire, say: Words, *, or_refuse: bool = False) -> Card:
    """If the worker's queue is full, the tally comes without its pictures."""
    if not fire.scene.state.round:
        return recap_card(fire, None, say)
    opening, steps = await call.store.fires.opening(fire), await call.store.journal.steps_of(fire.id)
    drawing = call.house.worker.run_when_free(
        call.user_id, jobs.recap, fire.scene, opening, steps, fire.art, say.language, call.upload_limit
    )
    try:
        return recap_card(fire, await call.patiently(drawing), say)
    except Refusal:
        if or_refuse:
            raise
        return recap_card(fire, None, say)
