"""One interaction, as its handler sees it."""

from secrets import randbits

import discord
from msgspec import Struct

from bot.games.caller import Caller
from bot.games.services import Services
from bot.interactions.reply import Manner, Reply
from bot.parsing.text import tidy
from bot.store.database import begin_command
from bot.store.records import Courier, Origin
from bot.wording import Words, language_of, words

_SPARE_BYTES = 64 * 1024  # of an upload, for all that is not its files


class Context(Struct, frozen=True):
    """All that a handler needs.

    `services` and `caller` go to `bot.games`, and what comes back goes out through `reply`.
    """

    interaction: discord.Interaction
    services: Services
    caller: Caller
    reply: Reply

    @property
    def user_words(self) -> Words:
        """The caller's own language, in the terms of the channel's system."""
        return words(self.caller.language, self.caller.system)

    async def reply_words(self) -> Words:
        """The caller's language for a private reply, and the table's for a public one."""
        return self.user_words if self.reply.private else await self.table_words()

    async def table_words(self) -> Words:
        """The table's language, in the terms of the channel's system."""
        settings = await self.services.settings_for(self.caller)
        return words(self.caller.table_language(settings), self.caller.system)


def context_of(interaction: discord.Interaction, manner: Manner) -> Context:
    """Gather what a handler needs from an interaction. From here down, nothing but the reply knows Discord."""
    services: Services = interaction.client.services  # type: ignore[attr-defined]
    user = interaction.user
    permissions = interaction.permissions
    in_server = interaction.guild_id is not None
    origin = Origin(
        interaction_id=interaction.id,
        home_id=interaction.guild_id or user.id,
        channel_id=interaction.channel_id or 0,
        user_id=user.id,
        user_name=tidy(user.display_name),
        made_at=int(services.clock()),
    )
    caller = Caller(
        origin=origin,
        language=language_of(interaction.locale.value),
        server_language=language_of(interaction.guild_locale.value) if interaction.guild_locale else "en",
        in_server=in_server,
        manages_server=in_server and (permissions.manage_guild or permissions.administrator),
        # `roles` leaves out those that are not cached, and without the `bot` scope none is.
        role_ids=frozenset(user._roles) if isinstance(user, discord.Member) else frozenset(),
        upload_limit=interaction.filesize_limit - _SPARE_BYTES,
        courier=Courier(randbits(62), interaction.token),
        parent_id=getattr(interaction.channel, "parent_id", None),
    )
    reply = Reply(interaction, services, origin.home_id, manner, begin_command())
    return Context(interaction, services, caller, reply)
