"""A server's settings."""

from collections.abc import Mapping
from typing import Literal

import msgspec
from msgspec import Struct
from sqlalchemy import bindparam, select, update

from bot.store.database import Database
from bot.store.tables import homes
from bot.wording import Language
from rules.refusal import Refusal
from rules.systems import SystemName

MOST_CHANNEL_SYSTEMS = 500
_ChannelSystems = dict[int, SystemName]


class Settings(Struct, frozen=True):
    """What `/settings` can change. Each is a column of `homes`, where NULL stands for the default."""

    language: Language | None = None
    gm_role: int | None = None
    fumbles: bool = False
    shortcut: Literal["auto", "on", "off"] = "auto"
    round_groups: bool = False
    system: SystemName = "articles"
    channel_systems: _ChannelSystems = {}

    def system_in(self, channel_id: int, parent_id: int | None) -> SystemName:
        """A channel's own system or, for a thread, its parent's; or else the server's."""
        own = self.channel_systems
        return own.get(channel_id) or own.get(parent_id or 0) or self.system


_COLUMNS = [homes.c[name] for name in Settings.__struct_fields__]
_SETTINGS = select(*_COLUMNS).where(homes.c.id == bindparam("home"))


class HomeSettings:
    """The settings of every home."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, home_id: int) -> Settings:
        """Load a home's settings, with the defaults for whatever has not been set."""
        found = await self._database.rows(_SETTINGS, home=home_id)
        chosen = found[0]._asdict() if found else {}
        chosen["channel_systems"] = _unpacked(chosen.get("channel_systems"))
        return Settings(**{name: value for name, value in chosen.items() if value is not None})

    async def change(self, home_id: int, changes: Mapping[str, object]) -> None:
        """Store some of a home's settings. None puts one back to its default."""
        await self._database.write(self._database.upsert(homes, {"id": home_id, **changes}))

    async def set_channel_system(self, home_id: int, channel_id: int, system: SystemName | None) -> None:
        """Give a channel a system of its own or, with None, take that away. Refuses too many such channels."""
        async with self._database.writing() as connection:
            await connection.execute(self._database.insert(homes).values(id=home_id).on_conflict_do_nothing())
            is_home = homes.c.id == home_id
            stored = await connection.scalar(select(homes.c.channel_systems).where(is_home).with_for_update())
            systems = _unpacked(stored)
            systems.pop(channel_id, None)
            if system:
                systems[channel_id] = system
            if len(systems) > MOST_CHANNEL_SYSTEMS:
                raise Refusal("too-many-systems", limit=MOST_CHANNEL_SYSTEMS)
            packed = msgspec.json.encode(systems).decode()
            await connection.execute(update(homes).where(is_home).values(channel_systems=packed))


def _unpacked(channel_systems: str | None) -> _ChannelSystems:
    return msgspec.json.decode(channel_systems, type=_ChannelSystems) if channel_systems else {}
