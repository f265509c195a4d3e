"""Which commands Discord was last sent, so that several processes send them once, and only when changed."""

import json

from sqlalchemy import and_, delete, insert, or_, select, update

from bot.store.database import Conflict, Database
from bot.store.tables import command_syncs

# A claim this old is of a process that died while sending.
_CLAIM_SECONDS = 20


class Syncs:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def claim(self, application_id: int, digest: str, now: int) -> bool:
        """True if this process is to send the commands."""
        claim = {"digest": digest, "claimed_at": now}
        no_ids = and_(command_syncs.c.ids.is_(None), command_syncs.c.claimed_at.is_(None))
        due = or_(no_ids, command_syncs.c.digest != digest, command_syncs.c.claimed_at < now - _CLAIM_SECONDS)
        ours = update(command_syncs).where(command_syncs.c.application_id == application_id, due)
        if await self._database.write(ours.values(claim)):
            return True
        try:
            await self._database.write(insert(command_syncs).values(application_id=application_id, **claim))
        except Conflict:
            return False
        return True

    async def confirm(self, application_id: int, digest: str, ids: dict[str, int]) -> None:
        """Discord has these commands now, under these ids."""
        row = {"application_id": application_id, "digest": digest, "claimed_at": None, "ids": json.dumps(ids)}
        await self._database.write(self._database.upsert(command_syncs, row))

    async def ids(self, application_id: int) -> dict[str, int]:
        """Each top-level command's id, by its name. Empty until some process has sent them."""
        query = select(command_syncs.c.ids).where(command_syncs.c.application_id == application_id)
        rows = await self._database.rows(query)
        return dict(json.loads(rows[0][0])) if rows and rows[0][0] else {}

    async def give_up(self, application_id: int) -> None:
        """Leave the sending to whoever starts next."""
        await self._database.write(
            delete(command_syncs).where(command_syncs.c.application_id == application_id)
        )
