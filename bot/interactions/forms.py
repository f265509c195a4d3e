"""Building forms, and reading what came back from a form or a menu."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import discord
from msgspec.structs import replace

from bot.cards.card import Attachment
from bot.cards.refusal import refusal_card
from bot.custom_ids import CustomId, afresh
from bot.interactions.context import Context
from bot.interactions.guard import Explained
from bot.wording import Words
from rules.refusal import Refusal

Field = discord.ui.Label[discord.ui.Modal]

LONGEST_TEXT = 4000
LONGEST_TITLE = 45
_MOST_RADIO_BUTTONS = 10


def refusal_with_text(refusal: Refusal, filename: str, typed: str, say: Words) -> Explained:
    """A refusal with what was typed attached as a file, since a form cannot be opened again as it was."""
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
) -> Field:
    """A form's box to type in, whose answer comes back under `key`.

    It takes more than `longest` if that is needed to hold `value`. A `value` too long for Discord is left out.
    """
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
) -> Field:
    """A form's choice of one among two or more `options`, each a value and its label.

    A few are shown as radio buttons, which take one tap where a menu takes two.
    """
    field: discord.ui.RadioGroup[discord.ui.Modal] | discord.ui.Select[discord.ui.Modal]
    if len(options) <= _MOST_RADIO_BUTTONS:
        field = discord.ui.RadioGroup(custom_id=key)
    else:
        field = discord.ui.Select(custom_id=key)
    for value, text in options:
        field.add_option(label=text, value=value, default=value == picked)
    return discord.ui.Label(text=label, component=field)


def form(title: str, custom_id: CustomId, *fields: Field) -> discord.ui.Modal:
    """Build a form of up to five fields, which is all that Discord allows."""
    modal = discord.ui.Modal(title=title, custom_id=afresh(custom_id))
    for field in fields:
        modal.add_item(field)
    return modal


def _data(interaction: discord.Interaction) -> Mapping[str, Any]:
    return interaction.data or {}


def _answers(components: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    """The id and the answer of each field among these components, however deep it lies."""
    for component in components:
        if "custom_id" in component:
            typed = component.get("value")
            picked = component.get("values") or ()
            yield component["custom_id"], typed or "".join(picked)
        if "component" in component:  # a label holds one field, and a row several
            yield from _answers([component["component"]])
        else:
            yield from _answers(component.get("components", []))
