"""Characters' figures, remembered from one fire to the next."""

from sqlalchemy import select

from bot.store.database import Database
from bot.store.formats import SHEET
from bot.store.records import Origin
from bot.store.tables import sheets
from rules.fire import Character, Sheet, name_key


class Sheets:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, user_id: int, home_id: int) -> dict[str, tuple[str, Sheet]]:
        """A user's characters in one home, by the key of their names, the latest first."""
        own = select(sheets).where(sheets.c.user_id == user_id, sheets.c.home_id == home_id)
        found: dict[str, tuple[str, Sheet]] = {}
        for row in await self._database.rows(own.order_by(sheets.c.saved_at.desc())):
            found.setdefault(name_key(row.name), (row.name, SHEET.unpack(row.sheet)))
        return found


def sheet_row(origin: Origin, user_id: int, character: Character) -> dict[str, object]:
    """The row that remembers a character for this user."""
    return {
        "user_id": user_id,
        "home_id": origin.home_id,
        "key": name_key(character.name),
        "name": character.name,
        "sheet": SHEET.pack(character.sheet),
        "saved_at": origin.made_at,
    }
