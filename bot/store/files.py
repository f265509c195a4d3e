"""A fire's buildings and art, stored once under the hash of their content.

A hash never changes its meaning, so what was read can be kept in memory, whatever other processes do.
Beside them, each step that changed the building has a file `rebuilt-<depth>`: its depth, its round and the old key.
"""

from hashlib import sha256

from cachetools import LRUCache
from sqlalchemy import delete, select, update

from bot.store.database import Conflict, Database, Transaction
from bot.store.formats import BUILDING
from bot.store.records import Origin
from bot.store.tables import art, fire_files
from rules.fire import Building

_SQUARES_KEPT = 30_000
_ART_BYTES_KEPT = 12 * 2**20
_REBUILT = "rebuilt-"


class FireFiles:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._buildings = LRUCache[str, Building](_SQUARES_KEPT, lambda building: len(building.tiles) + 100)
        self._art = LRUCache[str, bytes](_ART_BYTES_KEPT, lambda art: min(len(art), _ART_BYTES_KEPT))

    def prepare(self, building: Building) -> tuple[str, bytes, Building]:
        """Its key, its content, and the one copy of it that every fire in such a building shares."""
        content = BUILDING.pack(building)
        key = sha256(content).hexdigest()
        return key, content, self._buildings.setdefault(key, building)

    async def keep(self, connection: Transaction, fire_id: int, key: str, content: bytes) -> int:
        """Store a file, as part of the caller's transaction. Returns how many bytes that added."""
        new = self._database.insert(fire_files).values(fire_id=fire_id, key=key, content=content)
        return len(content) * (await connection.execute(new.on_conflict_do_nothing())).rowcount

    async def keep_art(self, connection: Transaction, origin: Origin, key: str, content: bytes) -> int:
        """Likewise, once for a whole home. `used_at` keeps a sweep that is under way from taking it for unused."""
        known = update(art).where(art.c.home_id == origin.home_id, art.c.key == key)
        if (await connection.execute(known.values(used_at=origin.made_at))).rowcount:
            return 0
        row = {"home_id": origin.home_id, "key": key, "used_at": origin.made_at, "content": content}
        new = self._database.insert(art).values(row)
        return len(content) * (await connection.execute(new.on_conflict_do_nothing())).rowcount

    async def note_rebuilding(
        self, connection: Transaction, fire_id: int, depth: int, round: int, was: str
    ) -> int:
        """Record that the step at `depth` replaced the building whose key `was`. Returns the bytes added."""
        return await self.keep(connection, fire_id, f"{_REBUILT}{depth}", f"{depth} {round} {was}".encode())

    async def forget_rebuilding(self, connection: Transaction, fire_id: int, depth: int) -> int:
        """Delete that record, since the step has been undone. Returns the bytes freed."""
        noted = fire_files.c.fire_id == fire_id, fire_files.c.key == f"{_REBUILT}{depth}"
        deleted = await connection.scalar(delete(fire_files).where(*noted).returning(fire_files.c.content))
        return len(deleted or b"")

    async def earlier_buildings(self, fire_id: int, most: int) -> dict[int, bytes]:
        """For the first rounds in which the building was changed, what it was before, still packed."""
        notes = select(fire_files.c.content).where(
            fire_files.c.fire_id == fire_id, fire_files.c.key.startswith(_REBUILT)
        )
        steps = [bytes(row.content).decode().split() for row in await self._database.rows(notes)]
        keys: dict[int, str] = {}
        for _, round, key in sorted(steps, key=lambda step: int(step[0])):
            keys.setdefault(int(round), key)
        return {round: await self.content(fire_id, key) for round, key in list(keys.items())[:most]}

    async def building(self, fire_id: int, key: str, connection: Transaction | None = None) -> Building:
        """From memory, if it has been read before."""
        if key not in self._buildings:
            self._buildings[key] = BUILDING.unpack(await self.content(fire_id, key, connection))
        return self._buildings[key]

    async def art(self, home_id: int, fire_id: int, key: str) -> bytes:
        """From memory, if it has been read before."""
        if key not in self._art:
            shared = select(art.c.content).where(art.c.home_id == home_id, art.c.key == key)
            rows = await self._database.rows(shared)
            self._art[key] = bytes(rows[0].content) if rows else await self.content(fire_id, key)
        return self._art[key]

    async def content(self, fire_id: int, key: str, connection: Transaction | None = None) -> bytes:
        """Raises Conflict if the fire has been deleted meanwhile."""
        query = select(fire_files.c.content).where(fire_files.c.fire_id == fire_id, fire_files.c.key == key)
        rows = (await connection.execute(query)).all() if connection else await self._database.rows(query)
        if not rows:
            raise Conflict
        return bytes(rows[0].content)
