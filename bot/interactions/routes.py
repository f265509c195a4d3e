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

C = TypeVar("C", bound=CustomId)
Handler = Callable[[Context, C], Awaitable[None]]


class Route(Struct, frozen=True):
    kind: type[CustomId]
    handler: Handler[Any]
    manner: Manner | Callable[[Any], Manner]


class Routes(list[Route]):
    """A module's handlers. Each takes the context and the id."""

    def on(
        self, kind: type[C], manner: Manner | Callable[[C], Manner] = "public"
    ) -> Callable[[Handler[C]], Handler[C]]:
        """Decorates the handler of one kind of id."""

        def register(handler: Handler[C]) -> Handler[C]:
            self.append(Route(kind, handler, manner))
            return handler

        return register


def by_name(routes: Iterable[Route]) -> dict[str, Route]:
    """Raises ValueError if two have the same name."""
    named: dict[str, Route] = {}
    for route in routes:
        if named.setdefault(route.kind.route(), route) is not route:
            raise ValueError(f"two routes are called {route.kind.route()}")
    return named


async def follow(interaction: discord.Interaction, routes: Mapping[str, Route]) -> None:
    """Answer a component or a form."""
    data: Mapping[str, Any] = interaction.data or {}
    text = str(data.get("custom_id", ""))
    try:
        route = routes[text.partition(":")[0]]
        custom_id = route.kind.read(text)
    except (KeyError, ValueError):
        await answer(interaction, "instant", refuse_unknown)
        return
    manner = route.manner(custom_id) if callable(route.manner) else route.manner
    await answer(interaction, manner, lambda context: route.handler(context, custom_id))


async def refuse_unknown(context: Context) -> None:
    """For a button or a command of another version."""
    raise Refusal("unknown-button")
