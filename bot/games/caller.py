"""Who is asking."""

import asyncio

from msgspec import Struct, field

from bot.store.records import Courier, Origin
from bot.store.settings import Settings
from bot.wording import Language
from rules.systems import SystemName


class Caller(Struct):
    """The user behind an interaction, with their language and their rights.

    `waiting` is set once the command has to wait for something slow, so that the user can be told.
    """

    origin: Origin
    language: Language
    server_language: Language
    in_server: bool
    manages_server: bool
    role_ids: frozenset[int]
    upload_limit: int
    waiting: asyncio.Event = field(default_factory=asyncio.Event)
    courier: Courier = Courier()  # of what its steps will owe the channel
    settings: Settings | None = None  # once read
    parent_id: int | None = None  # of the channel, if it is a thread

    @property
    def system(self) -> SystemName:
        """The game system of the caller's channel; but the default, until the settings have been read."""
        return (self.settings or Settings()).system_in(self.origin.channel_id, self.parent_id)

    def is_a_gm(self, settings: Settings) -> bool:
        """Whether they may run any game of the server: they manage it, or have its GM role."""
        return self.manages_server or settings.gm_role in self.role_ids

    def table_language(self, settings: Settings) -> Language:
        """The language of public cards: the one in the settings, else the server's, else the caller's."""
        if settings.language:
            return settings.language
        # Discord reports English for most servers whatever they speak, so that says nothing.
        return self.language if self.server_language == "en" else self.server_language
