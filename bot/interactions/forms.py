"""Building forms, and reading what came back from a form or a menu."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import discord
from msgspec.structs import replace

from bot.cards.card import Attachment
from bot.cards.refusal import refusal_card
from bot.custom_ids import CustomId
from bot.interactions.context import Context
from bot.interactions.guard import Explained
from bot.wording import Words
from rules.refusal import Refusal

LONGEST_TEXT = 4000
_MOST_RADIO_BUTTONS = 10


def refusal_with_text(refusal: Refusal, filename: str, typed: str, say: Words) -> Explained:
    """A form cannot be opened again as it was, so what was typed into it comes back with the refusal."""
    return Explained(refusal, replace(refusal_card(refusal, say), files=[Attachment(filename, typed.encode)]))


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
    """One box of a form. Its answer comes back under `key`. It grows to hold a long `value`."""
    value = value if len(value) <= LONGEST_TEXT else ""
    style = discord.TextStyle.paragraph if tall else discord.TextStyle.short
    field = discord.ui.TextInput[discord.ui.Modal](
        custom_id=key,
        default=value or None,
        placeholder=hint or None,
        max_length=max(longest, len(value)),
        required=required,
        style=style,
    )
    return discord.ui.Label(text=label, component=field)


def choice_field(
    key: str, label: str, options: Sequence[tuple[str, str]], picked: str | None = None
) -> discord.ui.Label[discord.ui.Modal]:
    """One of two or more (value, label). A few are radio buttons, which take one tap where a menu takes two."""
    field: discord.ui.RadioGroup[discord.ui.Modal] | discord.ui.Select[discord.ui.Modal]
    if len(options) <= _MOST_RADIO_BUTTONS:
        field = discord.ui.RadioGroup(custom_id=key)
    else:
        field = discord.ui.Select(custom_id=key)
    for value, text in options:
        field.add_option(label=text, value=value, default=value == picked)
    return discord.ui.Label(text=label, component=field)


def form(title: str, custom_id: CustomId, *fields: discord.ui.Label[discord.ui.Modal]) -> discord.ui.Modal:
    """Discord allows five fields."""
    modal = discord.ui.Modal(title=title, custom_id=str(custom_id))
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
