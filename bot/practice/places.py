"""Where a user can meet the bot: in one of two servers, or in their own DM."""

from dataclasses import dataclass, field
from typing import Any, Literal, get_args

import discord
import simcord
from simcord.results import InteractionResult

Place = Literal["server1", "server2", "dm"]
PLACES: tuple[Place, ...] = get_args(Place)
Actor = simcord.MemberActor | simcord.UserHandle  # the simulator's user in a server, and in a DM


@dataclass
class Server:
    """A simulated server with one channel. Its GM is whoever has the role `managers`."""

    guild: simcord.GuildHandle
    channel: simcord.ChannelHandle
    managers: simcord.RoleHandle
    _members: dict[int, simcord.MemberActor] = field(default_factory=dict)

    def member(self, user: simcord.UserHandle, *, manages: bool = False) -> simcord.MemberActor:
        """A user as a member of this server, which they join when first asked for."""
        if user.id not in self._members:
            self._members[user.id] = self.guild.add_member(user, roles=[self.managers] if manages else [])
        return self._members[user.id]


def new_server(env: simcord.Env, name: str, channel_name: str) -> Server:
    """Make a server that has no members yet."""
    guild = env.create_guild(name)
    channel = guild.create_text_channel(channel_name)
    managers = guild.create_role("GM", permissions=discord.Permissions(manage_guild=True))
    return Server(guild, channel, managers)


@dataclass(frozen=True)
class Presence:
    """One user in one channel. It hides that the simulator sends commands differently in a DM."""

    place: Place
    actor: Actor
    channel: simcord.ChannelHandle

    @property
    def home_id(self) -> int:
        """Whose settings hold here: the server's or, in a DM, the user's."""
        return self.actor.guild.id if isinstance(self.actor, simcord.MemberActor) else self.actor.id

    async def slash(self, command: str, options: dict[str, Any]) -> InteractionResult:
        """Send a command."""
        if isinstance(self.actor, simcord.MemberActor):
            return await self.actor.slash(self.channel, command, **options)
        result: InteractionResult = await self.actor.slash(command, **options)
        return result

    async def autocomplete(
        self, command: str, option: str, typed: str, filled: dict[str, Any]
    ) -> list[dict[str, Any]]:
        """The bot's choices for a half-typed option, after the options that are already `filled` in."""
        if isinstance(self.actor, simcord.MemberActor):
            return await self.actor.autocomplete(self.channel, command, option, typed, **filled)
        return await self.actor.autocomplete(command, option, typed, **filled)
