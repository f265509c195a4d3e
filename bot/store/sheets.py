"""Characters' figures, remembered from one fire to the next."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, func, select

from bot.store.database import AnyRow, Database, Transaction
from bot.store.formats import SHEET
from bot.store.quota import bytes_in
from bot.store.records import Origin
from bot.store.tables import sheets
from bot.store.twins import twin_key
from rules.fire.model.character import Character, Sheet
from rules.names import bearers_of, name_key


class Sheets:
    """The sheets of every user's characters. Each home has its own."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, user_id: int, home_id: int) -> dict[str, tuple[str, Sheet]]:
        """Load the name and sheet of each of a user's characters, under the name's key, the latest first."""
        found: dict[str, tuple[str, Sheet]] = {}
        for row in await self._latest_first(user_id, home_id):
            found.setdefault(name_key(row.name), (row.name, SHEET.unpack(row.sheet)))
        return found

    async def named(self, user_id: int, home_id: int, name: str) -> Sheet | None:
        """Load the sheet of a user's character of that name."""
        found = bearers_of(name, await self._latest_first(user_id, home_id), lambda row: row.name)
        return SHEET.unpack(found[0].sheet) if found else None

    async def _latest_first(self, user_id: int, home_id: int) -> Sequence[AnyRow]:
        query = select(sheets).where(_belongs_to(user_id, home_id)).order_by(sheets.c.saved_at.desc())
        return await self._database.rows(query)


async def sheet_bytes(connection: Transaction, user_id: int, home_id: int) -> int:
    """What a user's sheets count for in a home's quota."""
    return await bytes_in(connection, sheets, _belongs_to(user_id, home_id))


def sheet_row(origin: Origin, user_id: int, character: Character) -> dict[str, object]:
    """The values to upsert, so that a character is remembered for this user. A twin keeps its own row."""
    own_twin = select(sheets.c.key).where(
        _belongs_to(user_id, origin.home_id), sheets.c.key == twin_key(character.name)
    )
    return {
        "user_id": user_id,
        "home_id": origin.home_id,
        "key": func.coalesce(own_twin.scalar_subquery(), name_key(character.name)),
        "name": character.name,
        "sheet": SHEET.pack(character.sheet),
        "saved_at": origin.made_at,
    }


def _belongs_to(user_id: int, home_id: int) -> ColumnElement[bool]:
    return (sheets.c.user_id == user_id) & (sheets.c.home_id == home_id)
