"""Building forms, reading what came back from a form or a menu, and keeping the answers of a refused form."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import discord
from msgspec.structs import replace

from bot.cards.card import Attachment, Button
from bot.cards.refusal import refusal_card
from bot.custom_ids import CustomId, afresh
from bot.interactions.context import Context
from bot.interactions.guard import Explained
from bot.parsing.text import tidy
from bot.wording import Words
from bot.wording.text import clipped, plain, unmarked
from rules.refusal import Refusal

Field = discord.ui.Label[discord.ui.Modal]

LONGEST_TEXT = 4000
LONGEST_TITLE = 45
_MOST_RADIO_BUTTONS = 10
_LONGEST_KEPT_ANSWER = 500  # escaping may double it, and it must still fit in an embed's field
_NO_ANSWER = "*—*"  # no answer is shown so, since a user's asterisks are escaped
# The refusals that no other answer would mend.
_FINAL_REFUSALS = ("fire-ended", "roster-unknown", "roster-beaten", "party-beaten")


@contextmanager
def keeping_answers(
    answers: Mapping[str, str], labels: Mapping[str, str], reopen: CustomId, say: Words
) -> Iterator[None]:
    """Add a form's answers to any refusal of the block, with a button that is to `reopen` the form.

    `labels` has the label of every field that the form can have, by its key. The button's handler gets the answers
    from `kept_answers`, so they are stored nowhere but on the refusal itself.
    """
    try:
        yield
    except Refusal as refusal:
        if refusal.reason in _FINAL_REFUSALS:
            raise
        shown = [(label, _as_shown(answers.get(key, ""))) for key, label in labels.items()]
        button = Button(say("reopen-form"), reopen, "primary")
        raise Explained(refusal, replace(refusal_card(refusal, say), fields=shown, rows=[[button]])) from None


def kept_answers(context: Context, keys: Sequence[str]) -> dict[str, str]:
    """Read a form's answers back from the refusal whose button was pressed.

    They are known by their order, since a label changes with the language. So a form's `keys` are only added to, at
    the end. An answer that the refusal does not show is empty.
    """
    message = context.interaction.message
    fields = message.embeds[0].fields if message and message.embeds else []
    typed = [_as_typed(field.value or "") for field in fields]
    return dict.fromkeys(keys, "") | dict(zip(keys, typed, strict=False))


def _as_shown(answer: str) -> str:
    return plain(clipped(tidy(answer), _LONGEST_KEPT_ANSWER)) or _NO_ANSWER


def _as_typed(shown: str) -> str:
    return "" if shown == _NO_ANSWER else unmarked(shown)


def refusal_with_text(refusal: Refusal, filename: str, typed: str, say: Words) -> Explained:
    """A refusal with what was typed attached as a file, for a text that is too long for `keeping_answers`."""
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
