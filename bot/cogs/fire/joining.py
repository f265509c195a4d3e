"""The Join button and its form."""

from typing import Any

from bot import custom_ids as ids
from bot.cards.actions import action_text
from bot.cards.card import Card
from bot.cogs.fire.playing import show_action
from bot.games.fire.joining import latest_character, sheet_for
from bot.games.fire.loading import open_fire
from bot.games.fire.readers.joining import read_join
from bot.games.fire.requests import request
from bot.games.fire.steps import play
from bot.interactions.context import Context
from bot.interactions.forms import filled_in, form, text_field
from bot.interactions.routes import Routes
from bot.parsing.sheet import SheetOptions, read_figure
from bot.parsing.text import read_name
from rules.names import LONGEST_NAME

routes = Routes()

_FIGURES = ("hp", "ac", "reflex", "fortitude")


@routes.on(ids.JoinButton, "form")
async def _join_button(context: Context, button: ids.JoinButton) -> None:
    """Show the form, filled in with the caller's latest character."""
    say = context.user_words
    access = await open_fire(context.services, context.caller, button)
    name, sheet = await latest_character(context.services, context.caller, access)
    fields = [text_field("name", say("join.name"), value=name, longest=LONGEST_NAME, required=True)]
    fields += [
        text_field(key, say(f"join.{key}"), value=str(getattr(sheet, key)), longest=5) for key in _FIGURES
    ]
    await context.reply.show_form(
        form(say("join.title"), ids.JoinForm(button.fire_id, button.version), *fields)
    )


@routes.on(ids.JoinForm, "private")
async def _join_form(context: Context, form: ids.JoinForm) -> None:
    """Bring in the character. Even the GM's is a player's character, as the form has no marks of a bystander."""
    say = context.user_words
    given = filled_in(context)
    name = read_name(given["name"])
    figures: dict[str, Any] = {
        key: read_figure(given[key], key) for key in _FIGURES if given.get(key, "").strip()
    }
    sheet = await sheet_for(context.services, context.caller, name, SheetOptions(**figures))
    joining = request(read_join, name=name, sheet=sheet, at=None, bystander_if_gms=False)
    played = await play(context.services, context.caller, joining, form)
    await context.reply.send(
        Card(f"{action_text(played.fire.scene, played.events, say)}\n{say('hint.joined')}")
    )
    await show_action(context, played)
