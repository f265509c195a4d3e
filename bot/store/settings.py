"""A server's settings."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from sqlalchemy import bindparam, select

from bot.store.database import Database
from bot.store.tables import homes
from bot.wording import Language


class Settings(Struct, frozen=True):
    """What `/settings` can change. Each is a column of `homes`, where NULL stands for the default."""

    language: Language | None = None
    gm_role: int | None = None
    fumbles: bool = False
    shortcut: Literal["auto", "on", "off"] = "auto"
    round_groups: bool = False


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
        return Settings(**{name: value for name, value in chosen.items() if value is not None})

    async def change(self, home_id: int, changes: Mapping[str, object]) -> None:
        """Store some of a home's settings. None puts one back to its default."""
        await self._database.write(self._database.upsert(homes, {"id": home_id, **changes}))
