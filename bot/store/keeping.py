"""What tables keep between games: settings, rosters and characters' figures."""

from typing import Literal

from msgspec import Struct
from sqlalchemy import bindparam, delete, select

from bot.store.database import Database
from bot.store.records import Origin, pack, unpack
from bot.store.tables import homes, rosters, sheets
from bot.wording import Language
from rules.fire import Character, Sheet, name_key


class Settings(Struct, frozen=True):
    language: Language | None = None
    gm_role: int | None = None
    fumbles: bool = False
    shortcut: Literal["auto", "on", "off"] = "auto"
    round_groups: bool = False


_SETTINGS = select(*(homes.c[name] for name in Settings.__struct_fields__)).where(
    homes.c.id == bindparam("home")
)


class Keeping:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def settings(self, home_id: int) -> Settings:
        found = await self._database.rows(_SETTINGS, home=home_id)
        chosen = found[0]._asdict() if found else {}
        return Settings(**{name: value for name, value in chosen.items() if value is not None})

    async def change_settings(self, home_id: int, changes: dict[str, object]) -> None:
        await self._database.write(self._database.upsert(homes, {"id": home_id} | changes))

    async def rosters(self, channel_id: int) -> dict[str, tuple[str, str]]:
        """Each roster's name and members, by the key of its name."""
        query = select(rosters).where(rosters.c.channel_id == channel_id).order_by(rosters.c.key)
        return {row.key: (row.name, row.members) for row in await self._database.rows(query)}

    async def save_roster(self, origin: Origin, name: str, members: str) -> None:
        row = {"channel_id": origin.channel_id, "key": name_key(name), "name": name, "members": members}
        await self._database.write(self._database.upsert(rosters, row | _whose(origin)))

    async def remove_roster(self, channel_id: int, name: str) -> None:
        await self._database.write(
            delete(rosters).where(rosters.c.channel_id == channel_id, rosters.c.key == name_key(name))
        )

    async def sheets(self, origin: Origin) -> dict[str, tuple[str, Sheet]]:
        """A user's characters in this home, by the key of their names, the latest first."""
        own = select(sheets).where(sheets.c.user_id == origin.user_id, sheets.c.home_id == origin.home_id)
        rows = await self._database.rows(own.order_by(sheets.c.saved_at.desc()))
        return {row.key: (row.name, unpack(row.sheet, Sheet)) for row in rows}


def sheet_row(origin: Origin, user_id: int, character: Character) -> dict[str, object]:
    row = {"user_id": user_id, "key": name_key(character.name), "name": character.name}
    return {**row, "sheet": pack(character.sheet), **_whose(origin)}


def _whose(origin: Origin) -> dict[str, object]:
    return {"home_id": origin.home_id, "saved_at": origin.made_at}
