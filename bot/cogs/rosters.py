"""/group: rosters kept for the channel."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot import custom_ids as ids
from bot.cards.roster import list_card
from bot.cogs.shot_options import reading_of, rosters_like, suggest_fighter
from bot.cogs.skirmish import show_roster
from bot.games import casualties, rosters
from bot.interactions.context import Context
from bot.interactions.forms import LONGEST_TEXT, filled_in, form, refusal_with_text, text_field
from bot.interactions.guard import guarded
from bot.interactions.reply import Manner
from bot.interactions.routes import Routes
from bot.interactions.suggest import suggesting
from bot.parsing.roster import write_group
from rules.refusal import Refusal

routes = Routes()

_suggest_name = suggesting(rosters_like)
_suggest_members = suggesting(reading_of)


def _form_unless_typed(_: discord.Interaction, options: Mapping[str, Any]) -> Manner:
    return "public" if options.get("members") else "form"


class Rosters(commands.GroupCog, group_name="group"):
    @app_commands.command()
    @app_commands.autocomplete(members=_suggest_members)
    @guarded()
    async def save(self, context: Context, name: str, members: str) -> None:
        saved, change = await rosters.add_roster(context.services, context.caller, name, members)
        await show_roster(context, saved, change)

    @app_commands.command()
    @app_commands.autocomplete(name=_suggest_name, members=_suggest_members)
    @guarded(_form_unless_typed)
    async def edit(self, context: Context, name: str, members: str | None = None) -> None:
        if members:
            saved, change = await rosters.edit_roster(context.services, context.caller, name, members)
            await show_roster(context, saved, change)
        else:
            await _ask_for_members(context, name)

    @app_commands.command(name="list")
    @guarded("private")
    async def list_all(self, context: Context) -> None:
        saved = await rosters.saved_rosters(context.services, context.caller)
        home_id = context.caller.origin.home_id
        card = await context.services.in_a_thread(home_id, lambda: list_card(saved, context.user_words))
        await context.reply.send(card)

    @app_commands.command()
    @app_commands.autocomplete(name=_suggest_name)
    @guarded()
    async def remove(self, context: Context, name: str) -> None:
        saved, change = await rosters.remove_roster(context.services, context.caller, name)
        await show_roster(context, saved, change)

    @app_commands.command()
    @app_commands.autocomplete(name=_suggest_name)
    @guarded()
    async def show(self, context: Context, name: str) -> None:
        await show_roster(context, await rosters.saved_roster(context.services, context.caller, name))

    @app_commands.command()
    @app_commands.autocomplete(name=_suggest_name, who=suggest_fighter)
    @guarded()
    async def hit(
        self,
        context: Context,
        name: str,
        who: str,
        damage: str | None = None,
        heal: str | None = None,
        down: bool | None = None,
    ) -> None:
        saved, change = await casualties.hit(
            context.services, context.caller, name, who, damage=damage, heal=heal, down=down
        )
        await show_roster(context, saved, change)

    @app_commands.command()
    @app_commands.autocomplete(name=_suggest_name)
    @guarded()
    async def undo(self, context: Context, name: str) -> None:
        saved, change = await casualties.undo(context.services, context.caller, name)
        await show_roster(context, saved, change)

    @app_commands.command()
    @app_commands.autocomplete(name=_suggest_name)
    @guarded()
    async def reset(self, context: Context, name: str) -> None:
        saved, change = await casualties.reset(context.services, context.caller, name)
        await show_roster(context, saved, change)


async def _ask_for_members(context: Context, name: str) -> None:
    """Open the form that edits a roster. One that is too long for a form is sent as a file instead."""
    saved = await rosters.saved_roster(context.services, context.caller, name)
    say = context.user_words
    written = write_group(saved.roster.group, say)
    if len(written) > LONGEST_TEXT:
        raise refusal_with_text(Refusal("roster-too-long", text=saved.name), "roster.txt", written, say)
    field = text_field(
        "members", say("roster.members"), value=written, longest=LONGEST_TEXT, required=True, tall=True
    )
    await context.reply.show_form(form(saved.name, ids.RosterEditForm(saved.edition, saved.name), field))


@routes.on(ids.RosterEditForm)
async def _edited(context: Context, sent: ids.RosterEditForm) -> None:
    """Save the members that were typed into the form. With a refusal, the text comes back as a file."""
    members = filled_in(context)["members"]
    try:
        saved, change = await rosters.edit_roster(
            context.services, context.caller, sent.name, members, sent.edition
        )
    except Refusal as refusal:
        raise refusal_with_text(refusal, "roster.txt", members, context.user_words) from None
    await show_roster(context, saved, change)


@routes.on(ids.RosterForm)
async def _edited_in_the_first_form(context: Context, sent: ids.RosterForm) -> None:
    """Take the first release's form, which names no edition."""
    await _edited(context, ids.RosterEditForm(edition=0, name=sent.name))
