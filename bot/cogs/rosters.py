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

_suggest_name, _suggest_members = suggesting(rosters_like), suggesting(reading_of)


def _form_unless_typed(_: discord.Interaction, options: Mapping[str, Any]) -> Manner:
    return "public" if options.get("members") else "form"


class Rosters(commands.GroupCog, group_name="group"):
    @app_commands.command()
    @app_commands.autocomplete(members=_suggest_members)
    @guarded()
    async def save(self, context: Context, name: str, members: str) -> None:
        await show_roster(context, *await rosters.add_roster(context.services, context.caller, name, members))

    @app_commands.command()
    @app_commands.autocomplete(name=_suggest_name, members=_suggest_members)
    @guarded(_form_unless_typed)
    async def edit(self, context: Context, name: str, members: str | None = None) -> None:
        if members:
            await show_roster(
                context, *await rosters.edit_roster(context.services, context.caller, name, members)
            )
            return
        say, saved = context.user_words, await rosters.saved_roster(context.services, context.caller, name)
        written = write_group(saved.roster.group, say)
        if len(written) > LONGEST_TEXT:
            raise refusal_with_text(Refusal("roster-too-long", text=saved.name), "roster.txt", written, say)
        field = text_field(
            "members",
            say("roster.members"),
            value=written,
            longest=LONGEST_TEXT,
            required=True,
            tall=True,
        )
        await context.reply.show_form(form(saved.name, ids.RosterEditForm(saved.edition, saved.name), field))

    @app_commands.command(name="list")
    @guarded("private")
    async def list_all(self, context: Context) -> None:
        saved = await rosters.saved_rosters(context.services, context.caller)
        await context.reply.send(
            await context.services.in_a_thread(lambda: list_card(saved, context.user_words))
        )

    @app_commands.command()
    @app_commands.autocomplete(name=_suggest_name)
    @guarded()
    async def remove(self, context: Context, name: str) -> None:
        await show_roster(context, *await rosters.remove_roster(context.services, context.caller, name))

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
        changed = await casualties.hit(
            context.services, context.caller, name, who, damage=damage, heal=heal, down=down
        )
        await show_roster(context, *changed)

    @app_commands.command()
    @app_commands.autocomplete(name=_suggest_name)
    @guarded()
    async def undo(self, context: Context, name: str) -> None:
        await show_roster(context, *await casualties.undo(context.services, context.caller, name))

    @app_commands.command()
    @app_commands.autocomplete(name=_suggest_name)
    @guarded()
    async def reset(self, context: Context, name: str) -> None:
        await show_roster(context, *await casualties.reset(context.services, context.caller, name))


@routes.on(ids.RosterEditForm)
async def _edited(context: Context, sent: ids.RosterEditForm) -> None:
    members = filled_in(context)["members"]
    try:
        edited = await rosters.edit_roster(context.services, context.caller, sent.name, members, sent.edition)
    except Refusal as refusal:
        raise refusal_with_text(refusal, "roster.txt", members, context.user_words) from None
    await show_roster(context, *edited)


@routes.on(ids.RosterForm)
async def _edited_in_the_first_form(context: Context, sent: ids.RosterForm) -> None:
    await _edited(context, ids.RosterEditForm(0, sent.name))
