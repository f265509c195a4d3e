"""Buttons, menus and forms, each found by its custom id."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import Any, TypeVar

import discord
from msgspec import Struct

from bot.custom_ids import CustomId, route_of
from bot.interactions.context import Context
from bot.interactions.guard import answer
from bot.interactions.reply import Manner
from bot.interactions.ways_in import may_write
from rules.refusal import Refusal

Id = TypeVar("Id", bound=CustomId)
Handler = Callable[[Context, Id], Awaitable[None]]


class Route(Struct, frozen=True):
    """The handler of one `kind` of custom id, and the manner of its reply, which may depend on the id.

    Discord lets anyone who can see a button press it. Only one that is `for_readers` serves those who may not write.
    """

    kind: type[CustomId]
    handler: Handler[Any]
    manner: Manner | Callable[[Any], Manner]
    for_readers: bool = False


class Routes(list[Route]):
    """A module's handlers. Each takes the context and the id."""

    def on(
        self, kind: type[Id], manner: Manner | Callable[[Id], Manner] = "public", *, for_readers: bool = False
    ) -> Callable[[Handler[Id]], Handler[Id]]:
        """Register the decorated function as the handler of one kind of id."""

        def register(handler: Handler[Id]) -> Handler[Id]:
            self.append(Route(kind, handler, manner, for_readers))
            return handler

        return register


def by_name(routes: Iterable[Route]) -> dict[str, Route]:
    """The routes by the name that begins their ids. Raises ValueError if two have the same name."""
    named: dict[str, Route] = {}
    for route in routes:
        if named.setdefault(route.kind.route(), route) is not route:
            raise ValueError(f"two routes are called {route.kind.route()}")
    return named


async def follow(interaction: discord.Interaction, routes: Mapping[str, Route]) -> None:
    """Answer a component or a form with the handler of its custom id."""
    data: Mapping[str, Any] = interaction.data or {}
    text = str(data.get("custom_id", ""))
    try:
        route = routes[route_of(text)]
        custom_id = route.kind.read(text)
    except (KeyError, ValueError):
        await answer(interaction, "instant", refuse_unknown)
        return
    in_server = interaction.guild_id is not None
    channel_type = getattr(interaction.channel, "type", None)
    if in_server and not route.for_readers and not may_write(interaction.permissions, channel_type):
        await answer(interaction, "instant", _refuse_reader)
        return
    manner = route.manner(custom_id) if callable(route.manner) else route.manner
    await answer(interaction, manner, lambda context: route.handler(context, custom_id))


async def refuse_unknown(context: Context) -> None:
    """Refuse a button or a command that this version does not have."""
    raise Refusal("unknown-button")


async def _refuse_reader(context: Context) -> None:
    raise Refusal("may-not-write")
