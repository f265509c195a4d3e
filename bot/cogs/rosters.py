"""/group: rosters kept for the channel."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot import custom_ids as ids
from bot.cards.card import Card, File, fitted, fitting
from bot.cards.roll import dice_file
from bot.cards.shot import group_line
from bot.cogs.shot_options import reading_of, rosters_like
from bot.games import rosters
from bot.interactions.context import Context
from bot.interactions.forms import filled_in, form, returned, text_field
from bot.interactions.guard import guarded
from bot.interactions.reply import Manner
from bot.interactions.routes import Routes
from bot.interactions.suggest import suggesting
from bot.parsing.roster import write_group
from bot.wording.text import plain
from rules.refusal import Refusal
from rules.shooting.group import neighbours

routes = Routes()

_ROOM = 3900

_suggest_name, _suggest_members = suggesting(rosters_like), suggesting(reading_of)


def _form_unless_typed(_: discord.Interaction, options: Mapping[str, Any]) -> Manner:
    return "public" if options.get("members") else "form"


class Rosters(commands.GroupCog, group_name="group"):
    @app_commands.command()
    @app_commands.autocomplete(members=_suggest_members)
    @guarded()
    async def save(self, context: Context, name: str, members: str) -> None:
        await _tell(
            context, "saved", await rosters.add_roster(context.services, context.caller, name, members)
        )

    @app_commands.command()
    @app_commands.autocomplete(name=_suggest_name, members=_suggest_members)
    @guarded(_form_unless_typed)
    async def edit(self, context: Context, name: str, members: str | None = None) -> None:
        title, before = await rosters.saved_roster(context.services, context.caller, name)
        if members:
            await _tell(
                context, "saved", await rosters.save_roster(context.services, context.caller, title, members)
            )
            return
        say = context.user_words
        field = text_field(
            "members",
            say("roster.members"),
            value=write_group(before, say),
            longest=4000,
            required=True,
            tall=True,
        )
        await context.reply.show_form(form(title, ids.RosterForm(title), field))

    @app_commands.command(name="list")
    @guarded("private")
    async def show(self, context: Context) -> None:
        say, saved = context.user_words, await rosters.saved_rosters(context.services, context.caller)
        lines = [f"**{plain(name)}**: {group_line(group, say, None)}" for name, group in saved]
        files = (
            [File("rosters.txt", lambda: dice_file("\n".join(lines)))]
            if fitting(lines, _ROOM) < len(lines)
            else []
        )
        description = "\n".join(fitted(lines, _ROOM, say, "more-in-file"))
        await context.reply.send(
            Card(say("roster.count", count=len(lines)), description=description, files=files)
        )

    @app_commands.command()
    @app_commands.autocomplete(name=_suggest_name)
    @guarded()
    async def remove(self, context: Context, name: str) -> None:
        await _tell(context, "removed", await rosters.remove_roster(context.services, context.caller, name))


@routes.on(ids.RosterForm)
async def _edited(context: Context, form: ids.RosterForm) -> None:
    members = filled_in(context)["members"]
    try:
        roster = await rosters.save_roster(context.services, context.caller, form.name, members)
    except Refusal as refusal:
        raise returned(refusal, "roster.txt", members, context.user_words) from None
    await _tell(context, "saved", roster)


async def _tell(context: Context, what: str, roster: rosters.Roster) -> None:
    """The roster is shown even when removed, so that a slip can be pasted back."""
    say, (name, group) = await context.reply_words(), roster
    content = say(f"roster.{what}", name=plain(name), count=str(neighbours(group)))
    await context.reply.send(Card(content, description=group_line(group, say, _ROOM)))
