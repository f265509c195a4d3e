"""The one guard round every command, button, menu and form."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from contextlib import suppress
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from msgspec.structs import replace

from bot.cards.card import Card
from bot.cards.fire import status_card
from bot.cards.refusal import refusal_card
from bot.games.fire.access import Stale
from bot.interactions.admission import Admission
from bot.interactions.choice_names import value_of
from bot.interactions.context import Context, context_of
from bot.interactions.reply import Manner
from bot.interactions.uplink import UNDELIVERED, ignore_error, is_malformed, uplink_of
from bot.store.database import Conflict, Unavailable
from bot.store.journal import AlreadyPlayed
from bot.wording import Words
from rules.refusal import Refusal

P = ParamSpec("P")
Cog = TypeVar("Cog")
T = TypeVar("T")
_Handler = Callable[[Context], Awaitable[None]]

log = logging.getLogger(__name__)

# Discord waits 3 s, of which the network needs some.
_DEFER_AFTER_SECONDS = 1.2
_FORM_SECONDS = 2
_LOOK_UP_SECONDS = 2
_SETTINGS_SECONDS = 0.5


class Explained(Refusal):
    """A refusal that brings its own card. With `update`, that takes the place of the menu that was used."""

    def __init__(self, refusal: Refusal, card: Card, *, update: bool = False) -> None:
        super().__init__(refusal.reason, **refusal.facts)
        self.card = card
        self.update = update


def guarded(
    manner: Manner | Callable[[discord.Interaction, Mapping[str, Any]], Manner] = "public",
) -> Callable[
    [Callable[Concatenate[Cog, Context, P], Awaitable[None]]],
    Callable[Concatenate[Cog, discord.Interaction, P], Coroutine[Any, Any, None]],
]:
    """Make a slash command of a method that takes a Context. `manner` may depend on the options given."""

    def decorate(
        method: Callable[Concatenate[Cog, Context, P], Awaitable[None]],
    ) -> Callable[Concatenate[Cog, discord.Interaction, P], Coroutine[Any, Any, None]]:
        @wraps(method)
        async def command(
            cog: Cog, interaction: discord.Interaction, /, *args: P.args, **options: P.kwargs
        ) -> None:
            _drop_remarks(interaction, options)
            chosen = manner(interaction, options) if callable(manner) else manner
            await answer(interaction, chosen, lambda context: method(cog, context, *args, **options))

        return command

    return decorate


def _drop_remarks(interaction: discord.Interaction, options: dict[str, Any]) -> None:
    """Cut the remark off each autocompleted option, in case the client sent a choice's name for its value."""
    if not options:
        return
    for option in getattr(interaction.command, "parameters", ()):
        if option.autocomplete and options.get(option.name):
            options[option.name] = value_of(options[option.name])


async def answer(interaction: discord.Interaction, manner: Manner, handler: _Handler) -> None:
    """Run a handler so that the user always hears back in time: a card, a refusal or an apology."""
    admission: Admission = interaction.client.admission  # type: ignore[attr-defined]
    if admission.is_repeat(interaction.id):
        return
    context = context_of(interaction, manner)
    with admission.in_flight():
        deferring = asyncio.create_task(_defer_if_slow(context)) if manner != "form" else None
        try:
            if failure := await _attempt(context, admission, manner, handler):
                await context.reply.send(failure, private=True)
            if manner != "form":  # nothing can follow a form
                await interaction.client.after_answer(context)  # type: ignore[attr-defined]
        except UNDELIVERED as error:
            log.warning("Could not answer interaction %s: %s", interaction.id, error)
        finally:
            if deferring:
                deferring.cancel()


async def _defer_if_slow(context: Context) -> None:
    """Defer the reply once the handler has to wait for something, or has taken too long."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_DEFER_AFTER_SECONDS):
            await context.caller.waiting.wait()
    await context.reply.defer()


async def _attempt(context: Context, admission: Admission, manner: Manner, handler: _Handler) -> Card | None:
    """Admit and run a handler. Returns what to tell the user if it did not finish, or its reply was lost."""
    say = context.user_words
    interaction_id = context.interaction.id
    try:
        admission.admit(context.caller.origin.user_id)
    except Refusal as refusal:
        return refusal_card(refusal, say)
    try:
        try:
            await _run(context, admission, manner, handler)
        except (Refusal, Conflict, AlreadyPlayed) as error:
            return await _handle_refusal(context, manner, error)
    except Unavailable as error:
        log.warning("The database is unavailable: %s", error)
        return Card(say("database.played" if context.reply.has_committed else f"database.{error.trouble}"))
    except UNDELIVERED as error:
        level = logging.ERROR if is_malformed(error) else logging.WARNING
        log.log(level, "Discord did not take the reply to interaction %s: %s", interaction_id, error)
        return Card(say("undelivered"))
    except Exception:
        log.exception("Interaction %s failed", interaction_id)
        return Card(say("apology"))
    return Card(say("undelivered")) if context.reply.lost else None


async def _handle_refusal(context: Context, manner: Manner, error: Exception) -> Card | None:
    """The card that tells the user of a refusal. None if they are not to be told, or a menu now shows it."""
    # A second delivery finds its own work done, and must not talk over the first one's card.
    if manner not in ("instant", "form") and await _was_played(context):
        return None
    if not isinstance(error, Explained):
        return await context.services.build(context.caller, lambda: _card_for(error, context.user_words))
    if error.update:
        await context.reply.update(error.card)
        return None
    return error.card


async def _run(context: Context, admission: Admission, manner: Manner, handler: _Handler) -> None:
    """Run a handler as its manner asks: at once, against a form's deadline, or when its turn comes."""
    if manner == "instant":
        with suppress(Unavailable):  # it answers in the channel's system, but even without the database
            await _in_time(context.services.settings_for(context.caller), _SETTINGS_SECONDS)
        await handler(context)
    elif context.interaction.channel_id is None:
        raise Refusal("no-channel")
    elif manner == "form":  # it cannot be deferred, so it cannot wait for the database either
        await _in_time(handler(context), _FORM_SECONDS, unless=context.reply.drawn)
    elif await _is_in_time(context):
        if admission.crowded:
            await context.reply.defer()
            await uplink_of(context.interaction.client).defers_first()
        async with admission.turn(
            context.caller.origin.home_id, until=(context.caller.waiting, context.reply.drawn)
        ):
            await handler(context)


async def _is_in_time(context: Context) -> bool:
    """Whether Discord still waits for an answer. If our clock doubts it, Discord is asked, by a defer.

    Its user has been told that a late one failed, and has probably tried again, so it must not be played.
    """
    if not context.reply.looks_late:
        return True
    await context.reply.defer()
    if not context.reply.acknowledged:
        log.warning("Interaction %s came too late, and was not played", context.interaction.id)
    return context.reply.acknowledged


async def _was_played(context: Context) -> bool:
    """Whether this interaction is in the log already. A refusal holds without the database, so it waits little."""
    look_up = context.services.store.journal.has(context.interaction.id)
    try:
        return await _in_time(look_up, _LOOK_UP_SECONDS)
    except Unavailable:
        return False


async def _in_time(work: Awaitable[T], seconds: float, *, unless: asyncio.Event | None = None) -> T:
    """Await `work`, but give it up as `Unavailable` after so many `seconds`, `unless` that event is set by then.

    Unlike `wait_for`, it does not wait for the cancelling, which a frozen database would hold up too.
    """
    task = asyncio.ensure_future(work)
    await asyncio.wait([task], timeout=seconds)
    if task.done() or (unless and unless.is_set()):
        return await task
    task.cancel()
    task.add_done_callback(ignore_error)
    raise Unavailable("no answer in time")


def _card_for(error: Exception, say: Words) -> Card:
    """A refusal in words. That of an out-of-date button also says how the fire stands now."""
    card = refusal_card(error if isinstance(error, Refusal) else Refusal("too-busy"), say)
    if isinstance(error, Stale):
        status = status_card(error.fire, say)
        return replace(status, content=f"{card.content}\n{status.content}")
    return card
