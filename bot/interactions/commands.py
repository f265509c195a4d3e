"""The names and descriptions of commands, options and choices, from the locale files.

`command-fire-tick` describes a command, and its `.name` names it. An option is described by the command's
`.rounds-option`, or else by `option-rounds`, whose `.name` names it unless the command has a `.rounds-name`.
"""

from collections.abc import Iterable
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location
from discord.app_commands import locale_str

from bot.wording import language_of, words


class Translator(app_commands.Translator):
    """Gives discord.py each name and description in the languages other than English."""

    async def translate(
        self, string: locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        language = language_of(locale.value)
        if language == "en":
            return None
        say = words(language)
        key = string.extras.get("key")
        if context.location in (Location.command_name, Location.group_name):
            key = f"{_key(context.data)}.name"
        elif context.location is Location.parameter_name:
            own = f"{_key(context.data.command)}.{string.message}-name"
            key = own if say.has(own) else f"option-{string.message}.name"
        elif context.location in (Location.command_description, Location.group_description):
            key = _key(context.data)
        return say(key) if key and say.has(key) else string.message


def choices(message: str, values: Iterable[str]) -> list[app_commands.Choice[str]]:
    """An option's choices. Each value is named by the attribute of that name in `message`."""
    return [choice(f"{message}.{value}", value) for value in values]


def choice(key: str, value: str) -> app_commands.Choice[str]:
    """One choice, named by the message of this key."""
    return app_commands.Choice(name=_text(key), value=value)


def describe(tree: app_commands.CommandTree[Any]) -> None:
    """Give every command and option its English description."""
    english = words("en")
    for command in tree.walk_commands():
        key = _key(command)
        command.description = english(key)
        if isinstance(command, app_commands.Command):
            texts = {}
            for option in command.parameters:
                own = f"{key}.{option.display_name}-option"
                texts[option.name] = _text(own if english.has(own) else f"option-{option.display_name}")
            app_commands.describe(**texts)(command)


def _key(command: Any) -> str:
    """The key of a command's message: `command-fire-tick` for `/fire tick`."""
    return "command-" + str(command.qualified_name).replace(" ", "-")


def _text(key: str) -> locale_str:
    """A message in English, which carries its key for the `Translator`."""
    return locale_str(words("en")(key), key=key)
