"""The `channel` option: looking at or running another channel's game, as far as the member could by going there."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import ChannelType, app_commands

from bot.interactions.context import Context
from bot.interactions.reply import Manner
from bot.interactions.ways_in import THREADS, may_post_cards, may_write
from rules.refusal import Refusal

Channel = app_commands.AppCommandChannel | app_commands.AppCommandThread


class _AnyChat(app_commands.Transformer):
    """An option that takes any channel or thread with a chat.

    It keeps the channel as Discord sent it, since only that carries the member's permissions there.
    """

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[ChannelType]:
        return [ChannelType.text, ChannelType.news, ChannelType.voice, *THREADS]

    async def transform(self, interaction: discord.Interaction, value: Channel, /) -> Channel:
        return value


ChannelOption = app_commands.Transform[Channel | None, _AnyChat]


def complete_threads(interaction: discord.Interaction) -> None:
    """Fill in what discord.py demands of a thread in an option. Discord need not send it, and we never read it."""
    data: Mapping[str, Any] = interaction.data or {}
    for channel in data.get("resolved", {}).get("channels", {}).values():
        if "thread_metadata" in channel:
            for key in "owner_id", "member_count", "message_count":
                channel.setdefault(key, 0)


def public_if_here(interaction: discord.Interaction, options: Mapping[str, Any]) -> Manner:
    """Answer in public, unless the command is about another channel."""
    channel = options.get("channel")
    return "private" if channel and channel.id != interaction.channel_id else "public"


async def channel_to_read(context: Context, channel: Channel | None) -> int:
    """The id of the channel meant. Refuses one that the member cannot read."""
    if channel is None or channel.id == context.caller.origin.channel_id:
        return context.caller.origin.channel_id
    allowed = channel.permissions.view_channel and channel.permissions.read_message_history
    if channel.type is ChannelType.voice:  # its chat is closed to whoever cannot connect
        allowed = allowed and channel.permissions.connect
    if not allowed or await _is_shut_out(context, channel):
        raise Refusal("channel-hidden")
    return channel.id


async def channel_to_write(context: Context, channel: Channel | None) -> int:
    """The id of the channel meant. Refuses, before anything changes, one where the member or the bot cannot post."""
    channel_id = await channel_to_read(context, channel)
    if channel is None or channel_id == context.caller.origin.channel_id:
        return channel_id
    locked = isinstance(channel, app_commands.AppCommandThread) and channel.locked
    if locked or not may_write(channel.permissions, channel.type):
        raise Refusal("channel-read-only")
    if not await _bot_can_post_cards(context, channel):
        raise Refusal("bot-cannot-post")
    return channel_id


async def _bot_can_post_cards(context: Context, channel: Channel) -> bool:
    guild = context.interaction.guild
    seen = await _as_the_bot_sees(channel)
    if not (seen and guild and guild.me):
        return False
    return may_post_cards(seen.permissions_for(guild.me), channel.type)


async def _as_the_bot_sees(channel: Channel) -> discord.abc.GuildChannel | discord.Thread | None:
    """The whole channel, from the cache or from Discord. None if the bot cannot see it."""
    try:
        return channel.resolve() or await channel.fetch()
    except (discord.Forbidden, discord.NotFound):
        return None


async def _is_shut_out(context: Context, channel: Channel) -> bool:
    """Whether it is a private thread that the member is not in. Its permissions are its parent's, and do not say."""
    if channel.type is not ChannelType.private_thread or channel.permissions.manage_threads:
        return False
    thread = await _as_the_bot_sees(channel)
    if not isinstance(thread, discord.Thread):
        return True
    try:
        await thread.fetch_member(context.caller.origin.user_id)
    except (discord.Forbidden, discord.NotFound):
        return True
    return False


def parent_of(context: Context, channel_id: int, option: Channel | None = None) -> int | None:
    """The id of a thread's parent, from the caller, the `option` that named the thread, or else the bot's cache."""
    if channel_id == context.caller.origin.channel_id:
        return context.caller.parent_id
    return getattr(option or context.interaction.client.get_channel(channel_id), "parent_id", None)
