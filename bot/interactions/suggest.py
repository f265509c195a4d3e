"""Autocomplete, which must never fail loudly: the user is still typing."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable
from functools import wraps
from typing import Any

import discord
from discord.app_commands import Choice

from bot.interactions.context import Context, context_of
from bot.parsing.text import folded
from bot.store.database import Conflict, Unavailable
from bot.wording.text import clipped
from rules.refusal import Refusal

_MOST_CHOICES, _LONGEST = 25, 100

# What is shown, and what is then typed for the user.
Suggestion = tuple[str, str]


def suggesting(
    offer: Callable[[Context, str], Awaitable[Iterable[Suggestion]]],
) -> Callable[[discord.Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]:
    """Make an autocomplete callback of a function that offers suggestions for what has been typed."""

    @wraps(offer)
    async def autocomplete(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        try:
            offered = await offer(context_of(interaction, "private"), typed)
        except (Refusal, Conflict, Unavailable):
            return []
        whole = [
            Choice(name=clipped(name, _LONGEST), value=value)
            for name, value in offered
            if 0 < len(value) <= _LONGEST
        ]
        return whole[:_MOST_CHOICES]

    return autocomplete


def matching(suggestions: Iterable[Suggestion], typed: str) -> list[Suggestion]:
    """Those whose names hold the text."""
    return [(name, value) for name, value in suggestions if folded(typed) in folded(name)]
