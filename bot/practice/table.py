"""A simulated Discord with a GM and players. The practice page, `try` and the tests all sit at it."""

import logging
import mimetypes
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager
from functools import cached_property, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import discord
import simcord
from simcord import interactions

from bot.app import Strayfire
from bot.games.services import Services
from bot.interactions.uplink import Uplink
from bot.practice.messages import Messages
from bot.practice.places import Place, Presence, Server, new_server
from bot.store.address import Address
from bot.store.schema import migrate
from bot.store.store import Store
from bot.wording import LANGUAGES, Language, language_of, words

# One of Discord's locales for each language.
LOCALES = (
    {language: language for language in LANGUAGES}
    | {language_of(locale.value): locale.value for locale in discord.Locale}
    | {"en": "en-US"}
)
_FIRST_ID = 13  # as in the first release, whose frozen databases the tests open at this table


class _NeverLate(Uplink):
    """The simulator's ids follow a clock of its own, and it replays nothing."""

    def looks_late(self, age: float) -> bool:
        return False


class _Simulated(Strayfire):
    """The bot, as it runs in the simulator, which has to be sent the commands at every start."""

    async def setup_hook(self) -> None:
        self.uplink = _NeverLate()
        await super().setup_hook()
        await self.sync_commands(force=True)


class Table:
    """A simulated server with one channel, a GM and players. They can also meet the bot in a second one, and in DMs.

    `languages` has the users whose Discord is in another language than the table's.
    `amend` may change each interaction's payload, for what the simulator cannot vary itself.
    """

    def __init__(self, env: simcord.Env, services: Services, language: Language) -> None:
        self.env = env
        self.services = services
        self.language = language
        self.languages: dict[int, Language] = {}
        self.amend: Callable[[dict[str, Any]], None] = lambda _: None
        say = words(language)
        _count_ids_from(env, _FIRST_ID)
        first = new_server(env, say("practice.server"), say("practice.channel"))
        self.guild = first.guild
        self.channel = first.channel
        self.gm = first.member(env.create_user(say("the-gm")), manages=True)
        self.players: list[simcord.MemberActor] = []
        self.player(2)  # seats the first two
        self.messages = Messages(env)

    def player(self, number: int) -> simcord.MemberActor:
        """The player of this number, from 1. Beyond the first two, a player joins the server when first asked for."""
        while len(self.players) < number:
            name = words(self.language)("practice.player", number=len(self.players) + 1)
            self.players.append(self.guild.add_member(self.env.create_user(name)))
        return self.players[number - 1]

    @cached_property
    def second_server(self) -> Server:
        """Another server of the same GM's. It is made when first needed, so that it renumbers nothing in the first."""
        say = words(self.language)
        return new_server(self.env, say("practice.second-server"), say("practice.channel"))

    def presence(self, member: simcord.MemberActor, place: Place) -> Presence:
        """Someone from the first server, as they are in a place."""
        if place == "dm":
            return Presence(place, member.user, member.user.dm_channel)
        if place == "server2":
            there = self.second_server.member(member.user, manages=member is self.gm)
            return Presence(place, there, self.second_server.channel)
        return Presence(place, member, self.channel)

    def language_for(self, user_id: int) -> Language:
        """The language of a user's Discord."""
        return self.languages.get(user_id, self.language)

    async def restart(self, services: Services) -> None:
        """Replace the bot with a new one, which has nothing in its memory."""
        await self.env.restart_bot(_Simulated(services))
        await self.services.close()
        self.services = services

    def content_at(self, url: str) -> bytes:
        """The file that the bot attached under this address."""
        return self.env.backend.cdn.get(url) or b""

    def payload(
        self, build: Callable[..., tuple[Any, dict[str, Any]]], *args: Any, **facts: Any
    ) -> tuple[Any, dict[str, Any]]:
        """What the simulator's `build` makes for an interaction, in the user's language and amended."""
        record, payload = build(*args, **facts)
        payload["locale"] = LOCALES[self.language_for(facts["user_id"])]
        self.amend(payload)
        return record, payload


def _count_ids_from(env: simcord.Env, first: int) -> None:
    """Restart the simulator's ids. Each synced command uses one up, so a new command would renumber the server."""
    backend = env.backend
    backend._reserved_ids.clear()
    backend._sequences = dict.fromkeys(backend._sequences, first)


@asynccontextmanager
async def open_table(
    language: Language = "en", seed: int | None = None, services: Services | None = None
) -> AsyncIterator[Table]:
    """Run the bot at a new table for as long as the block lasts.

    Without `services` it gets a temporary database, since the simulator hands out the same ids on every run.
    """
    logging.getLogger("discord.client").setLevel(logging.ERROR)  # its reminders about voice
    mimetypes.add_type(
        "image/webp", ".webp"
    )  # the simulator types uploads by name, and Python 3.11 lacks this one
    with ExitStack() as stack:
        if services is None:
            file = Path(stack.enter_context(TemporaryDirectory(prefix="strayfire-"))) / "practice.db"
            services = Services(Store(Address(file=file)), seed=seed, flood_control=False)
        # The simulator looks for the end of a command only every 50 ms.
        stack.enter_context(patch.dict(simcord.Env._settle_internal.__kwdefaults__, idle=0.002))
        table = None
        try:
            await migrate(services.store.database)
            simulation = simcord.run(_Simulated(services), settle_timeout=60)
            simulation._env.backend.bot_user.name = "Strayfire"
            async with simulation as env:
                table = Table(env, services, language)
                build_payload = partial(table.payload, interactions.base_payload)
                stack.enter_context(patch.object(interactions, "base_payload", build_payload))
                await env.settle()
                yield table
        finally:
            await (table.services if table else services).close()
