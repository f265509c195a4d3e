"""The rosters that a channel has saved."""

from sqlalchemy import delete, select

from bot.store.database import Database
from bot.store.records import Origin
from bot.store.tables import rosters
from rules.fire import name_key


class Rosters:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, channel_id: int) -> dict[str, tuple[str, str]]:
        """Each roster's name and members, by the key of its name."""
        query = select(rosters).where(rosters.c.channel_id == channel_id).order_by(rosters.c.key)
        return {row.key: (row.name, row.members) for row in await self._database.rows(query)}

    async def save(self, origin: Origin, name: str, members: str) -> None:
        """It replaces any roster of that name."""
        row = {"channel_id": origin.channel_id, "key": name_key(name), "name": name, "members": members}
        row |= {"home_id": origin.home_id, "saved_at": origin.made_at}
        await self._database.write(self._database.upsert(rosters, row))

    async def remove(self, channel_id: int, name: str) -> None:
        """It is no error if there is none."""
        await self._database.write(
            delete(rosters).where(rosters.c.channel_id == channel_id, rosters.c.key == name_key(name))
        )
