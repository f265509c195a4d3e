"""/settings."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.card import Card
from bot.games.settings import change_settings
from bot.interactions.commands import choices
from bot.interactions.context import Context
from bot.interactions.guard import guarded
from bot.store.settings import Settings
from bot.wording import LANGUAGES, Words, language_name


class SettingsCommand(commands.Cog):
    @app_commands.command()
    @app_commands.choices(
        language=[
            *choices("language", ["auto"]),
            *(app_commands.Choice(name=language_name(code), value=code) for code in LANGUAGES),
        ],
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
            changes["gm_role"] = None if gm_role.id == context.caller.origin.home_id else gm_role.id
        settings = await change_settings(context.services, context.caller, changes)
        content = context.user_words("settings.changed" if changes else "settings.shown")
        await context.reply.send(Card(content, description=_lines(settings, context.user_words)))


def _lines(settings: Settings, say: Words) -> str:
    """Every setting with its value, one to a line."""
    values = {
        "language": language_name(settings.language) if settings.language else say("language.auto"),
        "gm_role": f"<@&{settings.gm_role}>" if settings.gm_role else say("settings.no_role"),
        "fumbles": say("settings.on" if settings.fumbles else "settings.off"),
        "shortcut": say(f"shortcut-mode.{settings.shortcut}"),
        "round_groups": say("settings.on" if settings.round_groups else "settings.off"),
    }
    return "\n".join(f"**{say(f'settings.{name}')}**: {value}" for name, value in values.items())
