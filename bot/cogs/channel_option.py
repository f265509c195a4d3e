"""The `channel` option: looking at or running another channel's game, as far as the member could by going there."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import ChannelType, app_commands

from bot.interactions.context import Context
from bot.interactions.reply import Manner
from rules.refusal import Refusal

Channel = app_commands.AppCommandChannel | app_commands.AppCommandThread


class _AnyChat(app_commands.Transformer):
    """Keeps the channel as Discord sent it, since only that carries the member's permissions there."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[ChannelType]:
        threads = [ChannelType.public_thread, ChannelType.private_thread, ChannelType.news_thread]
        return [ChannelType.text, ChannelType.news, ChannelType.voice, *threads]

    async def transform(self, interaction: discord.Interaction, value: Channel, /) -> Channel:
        return value


ChannelOption = app_commands.Transform[Channel | None, _AnyChat]


def public_if_here(interaction: discord.Interaction, options: Mapping[str, Any]) -> Manner:
    """A command about another channel is answered in private."""
    channel = options.get("channel")
    return "private" if channel and channel.id != interaction.channel_id else "public"


async def channel_to_read(context: Context, channel: Channel | None) -> int:
    """The id of the channel meant, if the member can read it."""
    if channel is None or channel.id == context.caller.origin.channel_id:
        return context.caller.origin.channel_id
    allowed = channel.permissions.view_channel and channel.permissions.read_message_history
    if channel.type is ChannelType.voice:  # its chat is closed to whoever cannot connect
        allowed = allowed and channel.permissions.connect
    if not allowed or not await _in_the_thread(context, channel):
        raise Refusal("channel-hidden")
    return channel.id


async def channel_to_write(context: Context, channel: Channel | None) -> int:
    """Checks the bot's own permissions too, before anything changes."""
    if await channel_to_read(context, channel) == context.caller.origin.channel_id or channel is None:
        return context.caller.origin.channel_id
    thread = isinstance(channel, app_commands.AppCommandThread)
    locked = isinstance(channel, app_commands.AppCommandThread) and channel.locked
    if locked or not _can_send(channel.permissions, thread):
        raise Refusal("channel-read-only")
    guild, there = context.interaction.guild, await _as_the_bot_sees(context, channel)
    ours = there.permissions_for(guild.me) if there and guild and guild.me else discord.Permissions.none()
    if not (ours.view_channel and _can_send(ours, thread) and ours.embed_links and ours.attach_files):
        raise Refusal("bot-cannot-post")
    return channel.id


def _can_send(permissions: discord.Permissions, thread: bool) -> bool:
    return permissions.send_messages_in_threads if thread else permissions.send_messages


async def _as_the_bot_sees(
    context: Context, channel: Channel
) -> discord.abc.GuildChannel | discord.Thread | None:
    try:
        return channel.resolve() or await channel.fetch()
    except (discord.Forbidden, discord.NotFound):
        return None


async def _in_the_thread(context: Context, channel: Channel) -> bool:
    """A private thread's permissions are its parent's, and do not say who was invited."""
    if channel.type is not ChannelType.private_thread or channel.permissions.manage_threads:
        return True
    thread = await _as_the_bot_sees(context, channel)
    try:
        return isinstance(thread, discord.Thread) and bool(
            await thread.fetch_member(context.caller.origin.user_id)
        )
    except (discord.Forbidden, discord.NotFound):
        return False
