"""/settings."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.card import Card
from bot.interactions.commands import choices
from bot.interactions.context import Context
from bot.interactions.guard import guarded
from bot.store.keeping import Settings
from bot.wording import LANGUAGES, Words
from rules.refusal import Refusal


class SettingsCommand(commands.Cog):
    @app_commands.command()
    @app_commands.choices(
        language=choices("language", ("auto", *LANGUAGES)),
        shortcut=choices("shortcut-mode", ("auto", "on", "off")),
    )
    @guarded("private")
    async def settings(
        self,
        context: Context,
        language: str | None = None,
        gm_role: discord.Role | None = None,
        fumbles: bool | None = None,
        shortcut: str | None = None,
        round_groups: bool | None = None,
    ) -> None:
        given = {"language": language, "fumbles": fumbles, "shortcut": shortcut, "round_groups": round_groups}
        changes: dict[str, object] = {name: value for name, value in given.items() if value is not None}
        if language == "auto":
            changes["language"] = None
        if gm_role:  # an option cannot be left empty, so @everyone stands for no role
            changes["gm_role"] = None if gm_role.id == context.home_id else gm_role.id
        if changes:
            if context.interaction.guild_id and not context.manages_server:
                raise Refusal("not-manager")
            await context.store.keeping.change_settings(context.home_id, changes)
        content = context.user_words("settings.changed" if changes else "settings.shown")
        await context.send(Card(content, description=_lines(await context.settings(), context.user_words)))


def _lines(settings: Settings, say: Words) -> str:
    values = {
        "language": say(f"language.{settings.language or 'auto'}"),
        "gm_role": f"<@&{settings.gm_role}>" if settings.gm_role else say("settings.no_role"),
        "fumbles": say("settings.on" if settings.fumbles else "settings.off"),
        "shortcut": say(f"shortcut-mode.{settings.shortcut}"),
        "round_groups": say("settings.on" if settings.round_groups else "settings.off"),
    }
    return "\n".join(f"**{say(f'settings.{name}')}**: {value}" for name, value in values.items())
