"""/group: rosters kept for the channel."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.card import Card, File, fitted, fitting, route
from bot.cards.refusal import returned_with
from bot.cards.roll import dice_file
from bot.cards.shot import group_line
from bot.cogs.shot_options import group_of, reading_of, saved_rosters
from bot.interactions.context import Context
from bot.interactions.guard import Manner, guarded
from bot.interactions.routes import Routes, filled_in, form, text_field
from bot.interactions.suggest import suggesting
from bot.parsing.roster import read_group, write_group
from bot.parsing.text import read_name
from bot.wording import words
from bot.wording.text import plain
from rules.fire import name_key
from rules.refusal import Refusal
from rules.shooting.group import neighbours

routes = Routes()

MOST_ROSTERS = 100
_ROOM = 3900

_suggest_name, _suggest_members = suggesting(saved_rosters), suggesting(reading_of)


def _form_unless_typed(_: discord.Interaction, options: Mapping[str, Any]) -> Manner:
    return "public" if options.get("members") else "form"


class Rosters(commands.GroupCog, group_name="group"):
    @app_commands.command()
    @app_commands.autocomplete(members=_suggest_members)
    @guarded()
    async def save(self, context: Context, name: str, members: str) -> None:
        title, saved = read_name(name), await context.store.keeping.rosters(context.channel_id)
        if title.isdigit():
            raise Refusal("roster-number", text=title)
        if name_key(title) in saved:
            raise Refusal("roster-exists", text=title)
        if len(saved) >= MOST_ROSTERS:
            raise Refusal("too-many-rosters", limit=MOST_ROSTERS)
        await _keep(context, title, members)

    @app_commands.command()
    @app_commands.autocomplete(name=_suggest_name, members=_suggest_members)
    @guarded(_form_unless_typed)
    async def edit(self, context: Context, name: str, members: str | None = None) -> None:
        title, before = await _saved(context, name)
        if members:
            await _keep(context, title, members)
            return
        say = context.user_words
        field = text_field(
            "members",
            say("roster.members"),
            value=write_group(read_group(before), say),
            longest=4000,
            required=True,
            tall=True,
        )
        await context.show_form(form(title, route("roster", title), field))

    @app_commands.command(name="list")
    @guarded("private")
    async def show(self, context: Context) -> None:
        say, saved = context.user_words, (await context.store.keeping.rosters(context.channel_id)).values()
        lines = [
            f"**{plain(name)}**: {group_line(read_group(members), say, None)}" for name, members in saved
        ]
        files = (
            [File("rosters.txt", lambda: dice_file("\n".join(lines)))]
            if fitting(lines, _ROOM) < len(lines)
            else []
        )
        description = "\n".join(fitted(lines, _ROOM, say, "more-in-file"))
        await context.send(Card(say("roster.count", count=len(lines)), description=description, files=files))

    @app_commands.command()
    @app_commands.autocomplete(name=_suggest_name)
    @guarded()
    async def remove(self, context: Context, name: str) -> None:
        title, members = await _saved(context, name)
        await context.store.keeping.remove_roster(context.channel_id, title)
        await _tell(context, "removed", title, members)


@routes.on("roster")
async def edited(context: Context, *name: str) -> None:
    members = filled_in(context)["members"]
    try:
        await _keep(context, ":".join(name), members)
    except Refusal as refusal:
        await context.send(returned_with(refusal, "roster.txt", members, context.user_words), private=True)


async def _saved(context: Context, name: str) -> tuple[str, str]:
    saved = await context.store.keeping.rosters(context.channel_id)
    if name_key(read_name(name)) not in saved:
        raise Refusal(
            "roster-unknown", text=name, names=", ".join(title for title, _ in saved.values()) or "—"
        )
    return saved[name_key(read_name(name))]


async def _keep(context: Context, name: str, members: str) -> None:
    written = write_group(await group_of(context, members), words("en"))
    await context.store.keeping.save_roster(context.origin, name, written)
    await _tell(context, "saved", name, written)


async def _tell(context: Context, what: str, name: str, members: str) -> None:
    """The roster is shown even when removed, so that a slip can be pasted back."""
    say, group = await context.say(), read_group(members)
    content = say(f"roster.{what}", name=plain(name), count=str(neighbours(group)))
    await context.send(Card(content, description=group_line(group, say, _ROOM)))
