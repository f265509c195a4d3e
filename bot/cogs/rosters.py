"""/group: rosters kept for the channel."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot import custom_ids as ids
from bot.cards.roster import list_card, removal_card
from bot.cogs.channel_option import ChannelOption, channel_to_read
from bot.cogs.roster_replies import show_change, show_roster
from bot.cogs.shot_options import suggest_fighter, suggest_members, suggest_roster
from bot.games.rosters import casualties, saving, undoing
from bot.games.rosters.finding import rosters_here, saved_lineup, saved_roster
from bot.games.rosters.history import latest_step_id
from bot.games.rosters.privacy import rights_of
from bot.interactions.context import Context
from bot.interactions.forms import LONGEST_TEXT, filled_in, form, refusal_with_text, text_field
from bot.interactions.guard import guarded
from bot.interactions.reply import Manner
from bot.interactions.routes import Routes
from bot.parsing.roster import write_group
from rules.refusal import Refusal

routes = Routes()


def _private_if_asked(_: discord.Interaction, options: Mapping[str, Any]) -> Manner:
    return "private" if options.get("private") else "public"


def _form_unless_typed(_: discord.Interaction, options: Mapping[str, Any]) -> Manner:
    """A public "thinking…" would show the typed members before the roster is known to be private or not."""
    return "private" if options.get("members") else "form"


class Rosters(commands.GroupCog, group_name="group"):
    @app_commands.command()
    @app_commands.autocomplete(members=suggest_members)
    @guarded(_private_if_asked)
    async def save(self, context: Context, name: str, members: str, private: bool = False) -> None:
        change = await saving.add_roster(context.services, context.caller, name, members, private=private)
        await show_change(context, change)

    @app_commands.command()
    @app_commands.autocomplete(name=suggest_roster, members=suggest_members)
    @guarded(_form_unless_typed)
    async def edit(self, context: Context, name: str, members: str | None = None) -> None:
        if members:
            await show_change(
                context, await saving.edit_roster(context.services, context.caller, name, members)
            )
        else:
            await _ask_for_members(context, name)

    @app_commands.command()
    @app_commands.rename(source="from")
    @guarded()
    async def copy(self, context: Context, name: str, source: ChannelOption) -> None:
        channel_id = await channel_to_read(context, source)
        await show_change(
            context, await saving.copy_roster(context.services, context.caller, name, channel_id)
        )

    @app_commands.command(name="list")
    @guarded("private")
    async def list_all(self, context: Context) -> None:
        rosters = await rosters_here(context.services, context.caller)
        rights = await rights_of(context.services, context.caller)
        card = await context.services.in_a_thread(
            context.caller.origin.home_id,
            lambda: list_card([rights.as_seen(saved) for saved in rosters], context.user_words),
        )
        await context.reply.send(card)

    @app_commands.command()
    @app_commands.autocomplete(name=suggest_roster)
    @guarded()
    async def remove(self, context: Context, name: str) -> None:
        saved, named_by = await saving.remove_roster(context.services, context.caller, name)
        say = context.user_words if saved.private else await context.reply_words()
        card = removal_card(saved, named_by, say, who=context.caller.origin.user_name)
        await context.reply.send(card, private=saved.private)

    @app_commands.command()
    @app_commands.autocomplete(name=suggest_roster)
    @guarded()
    async def show(self, context: Context, name: str) -> None:
        lineup = saved_lineup(await rosters_here(context.services, context.caller), name)
        await show_roster(context, lineup, undo_id=latest_step_id(lineup.rosters.values()))

    @app_commands.command()
    @app_commands.autocomplete(name=suggest_roster, who=suggest_fighter)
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
        change = await casualties.hit(
            context.services, context.caller, name, who, damage=damage, heal=heal, down=down
        )
        await show_change(context, change)

    @app_commands.command()
    @app_commands.autocomplete(name=suggest_roster)
    @guarded()
    async def undo(self, context: Context, name: str) -> None:
        await show_change(context, await undoing.undo(context.services, context.caller, name))

    @app_commands.command()
    @app_commands.autocomplete(name=suggest_roster)
    @guarded()
    async def reset(self, context: Context, name: str) -> None:
        await show_change(context, await casualties.reset(context.services, context.caller, name))


@routes.on(ids.RosterUndo)
async def _undo(context: Context, button: ids.RosterUndo) -> None:
    await show_change(
        context, await undoing.undo(context.services, context.caller, button.name, button.change_id)
    )


async def _ask_for_members(context: Context, name: str) -> None:
    """Open the form that edits a roster. One that is too long for a form is sent as a file instead."""
    saved = saved_roster(await rosters_here(context.services, context.caller), name)
    (await rights_of(context.services, context.caller)).require([saved])
    say = context.user_words
    written = write_group(saved.parts, say)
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
        change = await saving.edit_roster(context.services, context.caller, sent.name, members, sent.edition)
    except Refusal as refusal:
        raise refusal_with_text(refusal, "roster.txt", members, context.user_words) from None
    await show_change(context, change)


@routes.on(ids.RosterForm)
async def _edited_in_the_first_form(context: Context, sent: ids.RosterForm) -> None:
    """Take the first release's form, which names no edition."""
    await _edited(context, ids.RosterEditForm(edition=0, name=sent.name))
