"""/settings."""

from typing import cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.card import Card
from bot.games.caller import Caller
from bot.games.settings import change_settings, set_system_here
from bot.interactions.commands import choice, choices
from bot.interactions.context import Context
from bot.interactions.guard import guarded
from bot.store.settings import Settings
from bot.wording import LANGUAGES, Words, language_name, system_key
from rules.refusal import Refusal
from rules.systems import SYSTEMS, SystemName

_NO_SYSTEM = "default"


class SettingsCommand(commands.Cog):
    @app_commands.command()
    @app_commands.choices(
        language=[
            *choices("language", ["auto"]),
            *(app_commands.Choice(name=language_name(code), value=code) for code in LANGUAGES),
        ],
        shortcut=choices("shortcut-mode", ("auto", "on", "off")),
        system=[
            *(choice(system_key(name), name) for name in SYSTEMS),
            choice("settings.default_system", _NO_SYSTEM),
        ],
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
        system: str | None = None,
        here: bool = False,
    ) -> None:
        given = {"language": language, "fumbles": fumbles, "shortcut": shortcut, "round_groups": round_groups}
        changes: dict[str, object] = {name: value for name, value in given.items() if value is not None}
        if language == "auto":
            changes["language"] = None
        if gm_role:  # an option cannot be left empty, so @everyone stands for no role
            changes["gm_role"] = None if gm_role.id == context.caller.origin.home_id else gm_role.id
        chosen = None if system == _NO_SYSTEM else cast(SystemName | None, system)
        if here:
            if changes or system is None:
                raise Refusal("here-is-for-system")
            settings = await set_system_here(context.services, context.caller, chosen)
        else:
            changes |= {"system": chosen} if system else {}
            settings = await change_settings(context.services, context.caller, changes)
        context.caller.settings = settings
        say = context.user_words
        content = say("settings.changed" if changes or here else "settings.shown")
        if system:
            content += f" {say('settings.system_changed')}"
        await context.reply.send(Card(content, description=_lines(settings, context.caller, say)))


def _lines(settings: Settings, caller: Caller, say: Words) -> str:
    """Every setting with its value, one to a line."""
    system = say(system_key(caller.system))
    if caller.system != settings.system:
        system = say("settings.system_here", here=system, server=say(system_key(settings.system)))
    values = {
        "system": system,
        "language": language_name(settings.language) if settings.language else say("language.auto"),
        "gm_role": f"<@&{settings.gm_role}>" if settings.gm_role else say("settings.no_role"),
        "fumbles": say("settings.on" if settings.fumbles else "settings.off"),
        "shortcut": say(f"shortcut-mode.{settings.shortcut}"),
        "round_groups": say("settings.on" if settings.round_groups else "settings.off"),
    }
    if say.system.reaches:  # such a system has no hopeless range
        del values["shortcut"]
    return "\n".join(f"**{say(f'settings.{name}')}**: {value}" for name, value in values.items())
