"""Autocomplete, which must never fail loudly: the user is still typing."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable
from functools import wraps
from itertools import islice
from typing import Any

import discord
from discord.app_commands import Choice

from bot.cards.card import MOST_OPTIONS
from bot.interactions.admission import Admission
from bot.interactions.choice_names import LONGEST, name_of, value_of
from bot.interactions.context import Context, context_of
from bot.parsing.text import folded, tidy
from bot.store.database import Conflict, Unavailable
from rules.refusal import Refusal

# What is typed for the user, and a remark that is shown beside it.
Suggestion = tuple[str, str]


def suggesting(
    offer: Callable[[Context, str], Awaitable[Iterable[Suggestion]]],
) -> Callable[[discord.Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]:
    """Make an autocomplete callback of a function that offers suggestions for what has been typed."""

    @wraps(offer)
    async def autocomplete(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        if interaction.channel_id is None:
            return []
        admission: Admission = interaction.client.admission  # type: ignore[attr-defined]
        context = context_of(interaction, "private")
        origin = context.caller.origin
        try:
            async with admission.turn_to_suggest(origin.home_id, origin.user_id):
                offered = await offer(context, value_of(typed).strip())
        except (Refusal, Conflict, Unavailable):
            return []
        usable = ((value, remark) for value, remark in offered if _can_offer(value))
        return [
            Choice(name=name_of(value, remark), value=value) for value, remark in islice(usable, MOST_OPTIONS)
        ]

    return autocomplete


def _can_offer(value: str) -> bool:
    """Whether Discord takes this value, and it would come back whole."""
    return bool(tidy(value)) and len(value) <= LONGEST and value_of(value) == value


def matching(suggestions: Iterable[Suggestion], typed: str) -> list[Suggestion]:
    """The first suggestions whose value or remark holds what was typed. It reads no more of them than it needs."""
    wanted = folded(typed)
    found = (
        (value, remark)
        for value, remark in suggestions
        if wanted in folded(f"{value} {remark}") and _can_offer(value)
    )
    return list(islice(found, MOST_OPTIONS))
