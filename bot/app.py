"""The Discord client: its cogs, its buttons, and keeping Discord's copy of the commands current."""

import json
import logging
from hashlib import sha256
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs import damage_form, forget, help, rosters, shoot_form, shooting
from bot.cogs.channel_option import complete_threads
from bot.cogs.fire import arming, joining, menus, running, starting
from bot.cogs.fire.characters import CharacterCommands
from bot.cogs.fire.commands import FireCommands
from bot.cogs.fire.sender import Sender
from bot.cogs.log import Log
from bot.cogs.settings import SettingsCommand
from bot.games.services import Services
from bot.interactions.admission import Admission
from bot.interactions.commands import Translator, describe
from bot.interactions.context import Context
from bot.interactions.guard import answer
from bot.interactions.mentions import mentions_of
from bot.interactions.routes import by_name, follow, refuse_unknown
from bot.interactions.uplink import Uplink, never_cancelled, without_slow_retries

log = logging.getLogger(__name__)

_SNOWFLAKE_TIME_SHIFT = 22  # Discord gives a server to a shard by the time in its id

_ENTRY_POINT = 4  # a type of command
_ENTRY_POINT_MISSING = 50240

_COGS = (
    shooting.Shooting,
    rosters.Rosters,
    FireCommands,
    CharacterCommands,
    Log,
    SettingsCommand,
    help.Help,
    forget.ForgetCommand,
)
ROUTES = by_name(
    route
    for module in (
        shooting,
        rosters,
        shoot_form,
        damage_form,
        starting,
        running,
        joining,
        arming,
        menus,
        help,
        forget,
    )
    for route in module.routes
)


class _Tree(app_commands.CommandTree["Strayfire"]):
    async def interaction_check(self, interaction: discord.Interaction["Strayfire"], /) -> bool:
        """Let every command through. This is the last moment before discord.py reads its options."""
        complete_threads(interaction)
        return True

    async def on_error(
        self, interaction: discord.Interaction["Strayfire"], error: app_commands.AppCommandError, /
    ) -> None:
        """Refuse a command that failed before its guard: as a rule, one from another version."""
        log.warning("Could not start a command: %s", error)
        if interaction.type is discord.InteractionType.application_command:
            await answer(interaction, "instant", refuse_unknown)


class Strayfire(commands.AutoShardedBot):
    """The bot. All that it knows of any game is in its `services`."""

    def __init__(
        self, services: Services, *, shard_count: int = 1, shard_ids: list[int] | None = None
    ) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            max_messages=None,
            max_ratelimit_timeout=30,  # a longer wait is an error, and is left to the retries
            http_trace=without_slow_retries(),
            shard_count=shard_count,
            shard_ids=shard_ids or list(range(shard_count)),
        )
        self.services = services
        self.uplink = Uplink()
        self.sender = Sender(self, services)
        never_cancelled(self.http)
        self.admission = Admission(services.clock, flood_control=services.flood_control)

    async def setup_hook(self) -> None:
        for cog in _COGS:
            await self.add_cog(cog())
        describe(self.tree)
        await self.tree.set_translator(Translator())
        application = self.application
        if application and application.guild_integration_config and not application.user_integration_config:
            self.tree.allowed_installs.user = False  # the host has turned user installs off

    async def command_payload(self) -> list[dict[str, Any]]:
        """The commands as Discord is sent them."""
        return [
            await command.get_translated_payload(self.tree, Translator())
            for command in self.tree.get_commands()
        ]

    async def sync_commands(self, *, force: bool = False) -> bool:
        """Send the commands if they have changed and no other process is sending them. True if this one did."""
        assert self.application_id is not None
        syncs = self.services.store.syncs
        payload = await self.command_payload()
        digest = sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
        claimed = await syncs.claim(self.application_id, digest, int(self.services.clock()))
        if not (claimed or force):
            await self._load_mentions()
            return False
        try:
            sent = await self._send_commands(self.application_id, payload)
        except BaseException:
            await syncs.give_up(self.application_id)
            raise
        ids = {command["name"]: int(command["id"]) for command in sent}
        await syncs.confirm(self.application_id, digest, ids)
        await self._load_mentions()
        return True

    async def _send_commands(self, application_id: int, payload: list[Any]) -> list[Any]:
        """Replace the application's commands. Discord refuses to drop an Activity's Entry Point, so that is kept."""
        try:
            return await self.http.bulk_upsert_global_commands(application_id, payload)
        except discord.HTTPException as error:
            if error.code != _ENTRY_POINT_MISSING:
                raise
        present: list[Any] = await self.http.get_global_commands(application_id)
        entry_points = [command for command in present if command["type"] == _ENTRY_POINT]
        return await self.http.bulk_upsert_global_commands(application_id, payload + entry_points)

    async def _load_mentions(self) -> None:
        """Build the commands' mentions from the ids that were stored with the last sync."""
        ids = await self.services.store.syncs.ids(self.application_id or 0)
        names = [
            command.qualified_name
            for command in self.tree.walk_commands()
            if isinstance(command, app_commands.Command)
        ]
        self.services.mentions = mentions_of(names, ids)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await follow(interaction, ROUTES)

    async def after_answer(self, context: Context) -> None:
        """Called by the guard, once an interaction has been answered."""
        await self.sender.after_answer(context)

    async def keep_delivering(self) -> None:
        """For ever, send what this process's channels are still owed."""
        await self.sender.keep_retrying(self._serves)

    def _serves(self, home_id: int) -> bool:
        """Whether this server is on one of this process's shards."""
        shard = (home_id >> _SNOWFLAKE_TIME_SHIFT) % (self.shard_count or 1)
        return shard in (self.shard_ids or [0])

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.services.store.retention.note_joined([guild.id])

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Note that the bot was removed from a server. Discord does not send this for an outage."""
        await self.services.store.retention.note_removed(guild.id, int(self.services.clock()))

    async def tidy_up(self, keep_days: int | None) -> None:
        """Do the regular chores: reload the mentions, note which servers have gone, and delete old data."""
        await self._load_mentions()  # another process may have been sending the commands as this one started
        retention = self.services.store.retention
        now = int(self.services.clock())
        # `guilds` includes those that are out of service, so only a true removal is noted.
        await retention.reconcile_servers({guild.id for guild in self.guilds}, self._serves, now)
        await self.services.store.posts.tidy_up(now)
        await retention.sweep(now, keep_days)
