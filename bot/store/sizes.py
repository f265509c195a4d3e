"""How large a fire is, found without loading it."""

from sqlalchemy import bindparam, func, select

from bot.store.database import Database
from bot.store.tables import fire_files, fires

# Which file is the present building is written inside the snapshot, so the largest stands in for it.
_LARGEST_FILE = select(func.max(func.length(fire_files.c.content))).where(fire_files.c.fire_id == fires.c.id)
_SIZE = select((func.length(fires.c.snapshot) + _LARGEST_FILE.scalar_subquery()).label("size"))
_OF_THE_LIVE_FIRE = _SIZE.where(fires.c.live_in == bindparam("channel"))
_OF_ANY_FIRE = _SIZE.where(fires.c.id == bindparam("fire"), fires.c.channel_id == bindparam("channel"))


async def packed_size(database: Database, channel_id: int, fire_id: int | None = None) -> int:
    """The stored bytes of a fire's snapshot and building; 0 if there is none. With no id, it is the live fire."""
    if fire_id is None:
        rows = await database.rows(_OF_THE_LIVE_FIRE, channel=channel_id)
    else:
        rows = await database.rows(_OF_ANY_FIRE, channel=channel_id, fire=fire_id)
    return int(rows[0].size) if rows else 0
