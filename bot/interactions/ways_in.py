"""The two ways into a channel once an interaction has been answered: its token, and the bot's own permissions."""

from collections.abc import Iterator
from contextlib import contextmanager
from secrets import token_hex
from typing import Any

import discord
from discord.http import handle_message_parameters
from discord.webhook.async_ import async_context
from msgspec import Struct

from bot.interactions.message import as_edit, size_of
from bot.interactions.uplink import uplink_of

THREADS = (
    discord.ChannelType.public_thread,
    discord.ChannelType.private_thread,
    discord.ChannelType.news_thread,
)


class Original(Struct, frozen=True):
    """An interaction's first response, as Discord now has it. One that is `loading` is a defer's "thinking…"."""

    id: int
    private: bool
    loading: bool
    has_embed: bool


class Token:
    """An interaction's token. For 15 minutes it can post, and edit what it has posted, with no permission at all.

    discord.py has no public way to use one that was stored, so this calls the adapter beneath `Interaction`.
    """

    def __init__(self, client: discord.Client, token: str) -> None:
        self._client = client
        self._adapter = async_context.get()
        self._address: dict[str, Any] = {"token": token, "session": client.http._HTTPClient__session}  # type: ignore[attr-defined]
        self._application_id = client.application_id or 0

    async def original(self) -> Original:
        """Fetch the first response. Raises NotFound if there was none."""
        found = await self._adapter.get_original_interaction_response(self._application_id, **self._address)
        flags = discord.MessageFlags._from_value(found.get("flags", 0))
        return Original(int(found["id"]), flags.ephemeral, flags.loading, has_embed=bool(found["embeds"]))

    async def remove_placeholder(self) -> None:
        """Delete a defer's "thinking…", which the next follow-up would otherwise fill in."""
        await self._adapter.edit_original_interaction_response(
            self._application_id, payload={"content": "…"}, **self._address
        )
        await self._adapter.delete_original_interaction_response(self._application_id, **self._address)

    async def follow_up(self, message: dict[str, Any]) -> int:
        """Post a public message after the first response. Returns its id."""
        with self._body(message, size_of(message)) as body:
            sent = await self._adapter.execute_webhook(
                self._application_id, wait=True, **body, **self._address
            )
        assert sent is not None
        return int(sent["id"])

    async def edit(self, message_id: int, message: dict[str, Any] | None) -> None:
        """Edit a message that this interaction posted. With None, only take its buttons off."""
        with self._body(
            as_edit(message) if message else {"view": None}, size_of(message) if message else 0
        ) as body:
            await self._adapter.edit_webhook_message(
                self._application_id, message_id=message_id, **body, **self._address
            )

    @contextmanager
    def _body(self, arguments: dict[str, Any], size: int) -> Iterator[dict[str, Any]]:
        """A message's arguments as the adapter takes them, while their upload of `size` bytes is timed."""
        no_pings = self._client.allowed_mentions
        with (
            handle_message_parameters(**arguments, previous_allowed_mentions=no_pings) as parts,
            uplink_of(self._client).carrying(size),
        ):
            yield {
                "payload": parts.payload,
                "multipart": parts.multipart,
                "files": parts.files,
                "with_components": True,
            }


async def post_in(
    client: discord.Client, channel_id: int, message: dict[str, Any], nonce: str | None = None
) -> int:
    """Post an ordinary message, and give its id. For some minutes, Discord posts no other with that `nonce`."""
    channel = client.get_partial_messageable(channel_id)
    with uplink_of(client).carrying(size_of(message)):
        return (await channel.send(**message, nonce=nonce or token_hex(8))).id


async def edit_in(
    client: discord.Client, channel_id: int, message_id: int, message: dict[str, Any] | None
) -> None:
    """Edit one of the bot's messages through its channel. With None, only take its buttons off."""
    posted = client.get_partial_messageable(channel_id).get_partial_message(message_id)
    if message is None:
        await posted.edit(view=None)
        return
    with uplink_of(client).carrying(size_of(message)):
        await posted.edit(**as_edit(message))


def may_write(permissions: discord.Permissions, channel_type: discord.ChannelType | None) -> bool:
    """Whether these permissions let someone send messages in a channel of this type."""
    return permissions.send_messages_in_threads if channel_type in THREADS else permissions.send_messages


def may_post_cards(permissions: discord.Permissions, channel_type: discord.ChannelType | None) -> bool:
    """Whether they let the bot post a card with its picture, and edit it, without an interaction."""
    may_show = permissions.embed_links and permissions.attach_files
    return permissions.view_channel and may_write(permissions, channel_type) and may_show


def bot_may_post_here(interaction: discord.Interaction) -> bool:
    """Whether the bot can post cards in an interaction's channel by itself."""
    return may_post_cards(interaction.app_permissions, getattr(interaction.channel, "type", None))
