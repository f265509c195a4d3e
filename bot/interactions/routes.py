"""Buttons, menus and forms, each found by its custom id."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import Any, TypeVar

import discord
from msgspec import Struct

from bot.custom_ids import CustomId
from bot.interactions.context import Context
from bot.interactions.guard import answer
from bot.interactions.reply import Manner
from rules.refusal import Refusal

Id = TypeVar("Id", bound=CustomId)
Handler = Callable[[Context, Id], Awaitable[None]]


class Route(Struct, frozen=True):
    """The handler of one `kind` of custom id, and the manner of its reply, which may depend on the id."""

    kind: type[CustomId]
    handler: Handler[Any]
    manner: Manner | Callable[[Any], Manner]


class Routes(list[Route]):
    """A module's handlers. Each takes the context and the id."""

    def on(
        self, kind: type[Id], manner: Manner | Callable[[Id], Manner] = "public"
    ) -> Callable[[Handler[Id]], Handler[Id]]:
        """Register the decorated function as the handler of one kind of id."""

        def register(handler: Handler[Id]) -> Handler[Id]:
            self.append(Route(kind, handler, manner))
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
        name, _, _ = text.partition(":")
        route = routes[name]
        custom_id = route.kind.read(text)
    except (KeyError, ValueError):
        await answer(interaction, "instant", refuse_unknown)
        return
    manner = route.manner(custom_id) if callable(route.manner) else route.manner
    await answer(interaction, manner, lambda context: route.handler(context, custom_id))


async def refuse_unknown(context: Context) -> None:
    """Refuse a button or a command that this version does not have."""
    raise Refusal("unknown-button")
