"""The Join button and its form."""

from collections.abc import Mapping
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
from bot.interactions.forms import filled_in, form, keeping_answers, kept_answers, text_field
from bot.interactions.routes import Routes
from bot.parsing.sheet import SheetOptions, as_typed, read_figure
from bot.parsing.text import read_name
from bot.wording import Words, in_system
from rules.names import LONGEST_NAME
from rules.systems import System

routes = Routes()

_FIGURES = ("hp", "ac", "reflex", "fortitude")
_KEYS = ("name", *_FIGURES)


@routes.on(ids.JoinButton, "form")
async def _join_button(context: Context, button: ids.JoinButton) -> None:
    """Show the form, filled in with the caller's latest character."""
    access = await open_fire(context.services, context.caller, button)
    name, sheet = await latest_character(context.services, context.caller, access)
    system = access.scene.state.game
    answers = {"name": name} | {key: str(as_typed(key, getattr(sheet, key), system)) for key in _FIGURES}
    await _show_form(context, ids.JoinForm(button.fire_id, button.version), answers, system)


@routes.on(ids.ReopenJoin, "form")
async def _reopen(context: Context, button: ids.ReopenJoin) -> None:
    """Show a refused form again, as it was typed."""
    form_id = ids.JoinForm(button.fire_id, button.version)
    access = await open_fire(context.services, context.caller, form_id)  # refuses if the fire has ended since
    await _show_form(context, form_id, kept_answers(context, _KEYS), access.scene.state.game)


async def _show_form(
    context: Context, form_id: ids.JoinForm, answers: Mapping[str, str], system: System
) -> None:
    """Show the form, in the terms of the fire's system, filled in with these answers."""
    say = in_system(context.user_words, system.name)
    fields = [
        text_field("name", say("join.name"), value=answers["name"], longest=LONGEST_NAME, required=True)
    ]
    fields += [text_field(key, say(f"join.{key}"), value=answers[key], longest=8) for key in _FIGURES]
    await context.reply.show_form(form(say("join.title"), form_id, *fields))


@routes.on(ids.JoinForm, "private")
async def _join_form(context: Context, form: ids.JoinForm) -> None:
    """Bring in the character. Even the GM's is a player's character, as the form has no marks of a bystander."""
    system = (await open_fire(context.services, context.caller, form)).scene.state.game
    say = in_system(context.user_words, system.name)
    given = filled_in(context)
    labels = {key: say(f"join.{key}") for key in _KEYS}
    with keeping_answers(given, labels, ids.ReopenJoin(form.fire_id, form.version), say):
        name = read_name(given["name"])
        figures: dict[str, Any] = {
            key: read_figure(given[key], key, system) for key in _FIGURES if given.get(key, "").strip()
        }
        sheet = await sheet_for(context.services, context.caller, name, SheetOptions(**figures), system)
        joining = request(read_join, name=name, sheet=sheet, at=None, bystander_if_gms=False)
        played = await play(context.services, context.caller, joining, form)
    doubts = _doubt_lines(SheetOptions(**figures), system, say)
    lines = [action_text(played.fire.scene, played.events, say), *doubts, say("hint.joined")]
    await context.reply.send(Card("\n".join(lines)))
    await show_action(context, played)


async def question(context: Context, figures: SheetOptions, system: System) -> None:
    """Tell the caller, in private, if any of the figures that have just been taken looks like another system's."""
    if lines := _doubt_lines(figures, system, in_system(context.user_words, system.name)):
        await context.reply.send(Card("\n".join(lines)), private=True)


def _doubt_lines(figures: SheetOptions, system: System, say: Words) -> list[str]:
    return [say(f"doubt.{doubt}") for doubt in figures.doubts(system)]
