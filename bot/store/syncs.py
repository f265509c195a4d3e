"""Which commands Discord was last sent, so that several processes send them once, and only when changed."""

import json

from sqlalchemy import delete, insert, select, update

from bot.store.database import Conflict, Database
from bot.store.tables import command_syncs

# A claim this old is of a process that died while sending.
_CLAIM_SECONDS = 20


class Syncs:
    """The last sending of each application's commands. A `digest` is the hash of the commands."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def claim(self, application_id: int, digest: str, now: int) -> bool:
        """Try to take on the sending of the commands. False if they are sent already, or being sent."""
        claim = {"digest": digest, "claimed_at": now}
        changed = command_syncs.c.digest != digest
        sent_without_keeping_ids = command_syncs.c.ids.is_(None) & command_syncs.c.claimed_at.is_(None)
        abandoned = command_syncs.c.claimed_at < now - _CLAIM_SECONDS
        due = changed | sent_without_keeping_ids | abandoned
        ours = update(command_syncs).where(command_syncs.c.application_id == application_id, due)
        if await self._database.write(ours.values(claim)):
            return True
        try:
            await self._database.write(insert(command_syncs).values(application_id=application_id, **claim))
        except Conflict:  # the row is there, and was not due
            return False
        return True

    async def confirm(self, application_id: int, digest: str, ids: dict[str, int]) -> None:
        """Note that Discord has these commands now, under these ids."""
        row = {"application_id": application_id, "digest": digest, "claimed_at": None, "ids": json.dumps(ids)}
        await self._database.write(self._database.upsert(command_syncs, row))

    async def ids(self, application_id: int) -> dict[str, int]:
        """Load each top-level command's id, by its name. Empty until some process has sent them."""
        query = select(command_syncs.c.ids).where(command_syncs.c.application_id == application_id)
        rows = await self._database.rows(query)
        return dict(json.loads(rows[0].ids)) if rows and rows[0].ids else {}

    async def give_up(self, application_id: int) -> None:
        """Leave the sending to whoever starts next."""
        await self._database.write(
            delete(command_syncs).where(command_syncs.c.application_id == application_id)
        )
