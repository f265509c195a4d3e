"""Which processes are running on a database, and which of their shards are on Discord's gateway.

Times are by the database's clock, since the hosts' clocks may differ.
"""

from collections.abc import Mapping
from uuid import uuid4

from sqlalchemy import BigInteger, Connection, cast, delete, extract, func, insert, inspect, select

from bot.store.database import Database
from bot.store.tables import heartbeats

BEAT_SECONDS = 5
LAPSE_SECONDS = 20  # a process that is silent for so long is taken for dead

_NOW = cast(extract("epoch", func.current_timestamp()), BigInteger)
_IS_RECENT = func.abs(_NOW - heartbeats.c.beat_at) < LAPSE_SECONDS  # the clock may have been put back


class Heartbeats:
    """The heartbeats of one process."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._process = uuid4().hex
        self._are_ours = heartbeats.c.process == self._process

    async def beat(self, on_gateway: Mapping[int, bool]) -> None:
        """Note that this process runs now, and whether each of its shards is on the gateway."""
        rows = [{"shard": shard, "on_gateway": is_on} for shard, is_on in on_gateway.items()]
        async with self._database.writing() as connection:
            await connection.execute(delete(heartbeats).where(self._are_ours | ~_IS_RECENT))
            await connection.execute(insert(heartbeats).values(process=self._process, beat_at=_NOW), rows)

    async def sign_off(self) -> None:
        """Note that this process has stopped."""
        await self._database.write(delete(heartbeats).where(self._are_ours))


def running_shards(connection: Connection) -> dict[int, bool]:
    """Find the shards that some process runs now, and whether each is on the gateway."""
    if not inspect(connection).has_table(heartbeats.name):
        return {}
    recent = connection.execute(select(heartbeats).where(_IS_RECENT)).all()
    connected = {row.shard for row in recent if row.on_gateway}  # in a deploy, two processes run a shard
    return {row.shard: row.shard in connected for row in recent}
