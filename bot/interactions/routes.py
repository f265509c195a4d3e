"""Buttons, menus and forms, found by their custom ids: `name:argument:argument`.

A posted id must work for ever, so a route is never renamed and its arguments never change their meaning.
"""

from collections.abc import Awaitable, Callable, Iterator, Mapping
from typing import Any, TypeVar

import discord
from msgspec import Struct

from bot.interactions.context import Context
from bot.interactions.guard import Manner, answer
from rules.refusal import Refusal

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)


class Route(Struct, frozen=True):
    handler: Handler
    manner: Manner | Callable[[list[str]], Manner]


class Routes(dict[str, Route]):
    """A module's handlers. Each takes the Call, and then its id's arguments as text."""

    def on(self, name: str, manner: Manner | Callable[[list[str]], Manner] = "public") -> Callable[[H], H]:
        def register(handler: H) -> H:
            self[name] = Route(handler, manner)
            return handler

        return register


async def follow(interaction: discord.Interaction, routes: Mapping[str, Route]) -> None:
    name, *arguments = str(_data(interaction).get("custom_id", "")).split(":")
    route = routes.get(name, Route(_unknown, "private"))
    manner = route.manner(arguments) if callable(route.manner) else route.manner
    await answer(interaction, manner, lambda context: route.handler(context, *arguments))


def chosen(context: Context) -> str:
    """What was picked from a menu."""
    return str(_data(context.interaction)["values"][0])


def filled_in(context: Context) -> dict[str, str]:
    """A form's answers, by the ids of its fields."""
    return dict(_answers(_data(context.interaction)["components"]))


def text_field(
    key: str,
    label: str,
    *,
    value: str = "",
    hint: str = "",
    longest: int = 100,
    required: bool = False,
    tall: bool = False,
) -> discord.ui.Label[discord.ui.Modal]:
    style = discord.TextStyle.paragraph if tall else discord.TextStyle.short
    field = discord.ui.TextInput[discord.ui.Modal](
        custom_id=key,
        default=value or None,
        placeholder=hint or None,
        max_length=longest,
        required=required,
        style=style,
    )
    return discord.ui.Label(text=label, component=field)


def form(title: str, route: str, *fields: discord.ui.Label[discord.ui.Modal]) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=title, custom_id=route)
    for field in fields:
        modal.add_item(field)
    return modal


def _data(interaction: discord.Interaction) -> Mapping[str, Any]:
    return interaction.data or {}


def _answers(components: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    for component in components:
        if "custom_id" in component:
            yield component["custom_id"], component.get("value") or "".join(component.get("values") or ())
        yield from _answers(
            [component["component"]] if "component" in component else component.get("components", [])
        )


async def _unknown(context: Context, *arguments: str) -> None:
    raise Refusal("unknown-button")
