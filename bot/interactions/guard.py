"""The one guard round every command, button, menu and form."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from functools import wraps
from typing import Any, Concatenate, Literal, ParamSpec, TypeVar

import aiohttp
import discord

from bot.cards.card import Card
from bot.cards.refusal import refusal_card
from bot.games.services import Services
from bot.interactions.context import Context
from bot.store.database import Conflict, Unavailable
from rules.refusal import Refusal

P = ParamSpec("P")
C = TypeVar("C")

log = logging.getLogger(__name__)

# Discord waits 3 s, of which the network needs some.
_DEFER_AFTER_SECONDS = 1.2
_UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, ConnectionError, TimeoutError)

# How the reply will come. It is settled before the work, since deferring fixes it, and rules out a form.
Manner = Literal["public", "private", "form"]


def services_of(interaction: discord.Interaction) -> Services:
    services: Services = interaction.client.services  # type: ignore[attr-defined]
    return services


def guarded(
    manner: Manner | Callable[[discord.Interaction, Mapping[str, Any]], Manner] = "public",
) -> Callable[
    [Callable[Concatenate[C, Context, P], Awaitable[None]]],
    Callable[Concatenate[C, discord.Interaction, P], Coroutine[Any, Any, None]],
]:
    """Make a slash command of a method that takes a Call. `manner` may depend on the options given."""

    def decorate(
        method: Callable[Concatenate[C, Context, P], Awaitable[None]],
    ) -> Callable[Concatenate[C, discord.Interaction, P], Coroutine[Any, Any, None]]:
        @wraps(method)
        async def command(
            cog: C, interaction: discord.Interaction, /, *args: P.args, **options: P.kwargs
        ) -> None:
            chosen = manner(interaction, options) if callable(manner) else manner
            await answer(interaction, chosen, lambda context: method(cog, context, *args, **options))

        return command

    return decorate


async def answer(
    interaction: discord.Interaction, manner: Manner, handler: Callable[[Context], Awaitable[None]]
) -> None:
    """Run a handler so that the user always hears back in time: a card, a refusal or an apology."""
    services = services_of(interaction)
    if services.admission.is_repeat(interaction.id):
        return
    context = Context(interaction, services, private=manner != "public")
    with services.admission.in_flight():
        watch = asyncio.create_task(_defer_if_slow(context)) if manner != "form" else None
        try:
            if failure := await _attempt(context, manner, handler):
                await context.send(failure, private=True)
        except _UNDELIVERED as error:
            log.warning("Could not answer interaction %s: %s", interaction.id, error)
        finally:
            context.yield_turn()
            if watch:
                watch.cancel()


async def _defer_if_slow(context: Context) -> None:
    await asyncio.sleep(_DEFER_AFTER_SECONDS)
    await context.defer()


async def _attempt(
    context: Context, manner: Manner, handler: Callable[[Context], Awaitable[None]]
) -> Card | None:
    """What to tell the user, if the handler did not finish."""
    say, door = context.user_words, context.services.admission
    try:
        door.admit(context.user_id)
    except Refusal as refusal:
        return refusal_card(refusal, say)
    try:
        if manner != "form":
            if door.crowded:
                await context.defer()
            await context.take_turn()
        try:
            await handler(context)
        except (Refusal, Conflict) as error:
            # A second delivery finds its own work done, and must not talk over the first one's card.
            if not await context.store.journal.has(context.interaction.id):
                return refusal_card(error if isinstance(error, Refusal) else Refusal("too-busy"), say)
    except Unavailable as error:
        log.warning("The database is unavailable: %s", error)
        return Card(say(f"database.{error.trouble}"))
    except _UNDELIVERED as error:
        # A card that Discord calls malformed or too large is the bot's fault, not the network's.
        ours = isinstance(error, discord.HTTPException) and error.status in (400, 413)
        level = logging.ERROR if ours else logging.WARNING
        log.log(level, "Discord did not take the reply to interaction %s: %s", context.interaction.id, error)
        return Card(say("undelivered"))
    except Exception:
        log.exception("Interaction %s failed", context.interaction.id)
        return Card(say("apology"))
    return None
