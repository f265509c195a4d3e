"""A fire's buildings and art, stored once under the hash of their content.

A hash never changes its meaning, so what was read can be kept in memory, whatever other processes do.
Beside them, each step that changed the building has a file `rebuilt-<depth>`: its depth, its round and the old key.
"""

from hashlib import sha256
from typing import NamedTuple

from cachetools import LRUCache
from sqlalchemy import ColumnElement, delete, select, update

from bot.store.database import Conflict, Database, Transaction
from bot.store.formats import BUILDING
from bot.store.records import Origin
from bot.store.tables import art, fire_files
from rules.fire.model.building import Building

_SQUARES_KEPT = 30_000
_OVERHEAD_IN_SQUARES = 100  # what a building takes in memory besides its squares
_ART_BYTES_KEPT = 12 * 2**20
_REBUILT = "rebuilt-"


class _Rebuilding(NamedTuple):
    """A step that changed the building, and the key of the building before it."""

    depth: int
    round: int
    old_key: str

    def packed(self) -> bytes:
        return f"{self.depth} {self.round} {self.old_key}".encode()

    @classmethod
    def unpack(cls, content: bytes) -> "_Rebuilding":
        depth, round, old_key = content.decode().split()
        return cls(int(depth), int(round), old_key)


class FireFiles:
    """The files of every fire. A method that takes a `connection` works within the caller's transaction."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._buildings = LRUCache[str, Building](
            _SQUARES_KEPT, getsizeof=lambda building: len(building.tiles) + _OVERHEAD_IN_SQUARES
        )
        # The cache rejects anything larger than itself, so such art counts as just filling it.
        self._art = LRUCache[str, bytes](
            _ART_BYTES_KEPT, getsizeof=lambda art: min(len(art), _ART_BYTES_KEPT)
        )

    def prepare(self, building: Building) -> tuple[str, bytes, Building]:
        """Pack a building. Returns its key, its content, and the one copy that all fires in such a building share."""
        content = BUILDING.pack(building)
        key = sha256(content).hexdigest()
        return key, content, self._buildings.setdefault(key, building)

    async def keep(self, connection: Transaction, fire_id: int, key: str, content: bytes) -> int:
        """Store a file, unless the fire has it already. Returns how many bytes that added."""
        new = self._database.insert(fire_files).values(fire_id=fire_id, key=key, content=content)
        inserted = await connection.execute(new.on_conflict_do_nothing())
        return len(content) if inserted.rowcount else 0

    async def keep_anew(self, connection: Transaction, fire_id: int, key: str, content: bytes) -> int:
        """Store a file in place of any that has its key. Returns how many bytes that added."""
        freed = await _delete(connection, fire_id, key)
        return await self.keep(connection, fire_id, key, content) - freed

    async def keep_art(self, connection: Transaction, origin: Origin, key: str, content: bytes) -> int:
        """Store art, once for a whole home. Returns how many bytes that added."""
        # A new `used_at` keeps a sweep that is under way from taking known art for unused.
        known = update(art).where(art.c.home_id == origin.home_id, art.c.key == key)
        updated = await connection.execute(known.values(used_at=origin.made_at))
        if updated.rowcount:
            return 0
        new = self._database.insert(art).values(
            home_id=origin.home_id, key=key, used_at=origin.made_at, content=content
        )
        inserted = await connection.execute(new.on_conflict_do_nothing())
        return len(content) if inserted.rowcount else 0

    async def note_rebuilding(
        self, connection: Transaction, fire_id: int, depth: int, round: int, was: str
    ) -> int:
        """Record that the step at `depth` replaced the building whose key `was`. Returns the bytes added."""
        record = _Rebuilding(depth, round, old_key=was)
        return await self.keep(connection, fire_id, f"{_REBUILT}{depth}", record.packed())

    async def forget_rebuilding(self, connection: Transaction, fire_id: int, depth: int) -> int:
        """Delete the record of a rebuilding that has been undone. Returns the bytes freed."""
        return await _delete(connection, fire_id, f"{_REBUILT}{depth}")

    async def earlier_buildings(self, fire_id: int, most: int) -> dict[int, bytes]:
        """For the first rounds in which the building was changed, load what it was before, still packed."""
        records = select(fire_files.c.content).where(
            fire_files.c.fire_id == fire_id, fire_files.c.key.startswith(_REBUILT)
        )
        rebuildings = [_Rebuilding.unpack(bytes(row.content)) for row in await self._database.rows(records)]
        key_before_round: dict[int, str] = {}
        for rebuilding in sorted(rebuildings):
            key_before_round.setdefault(rebuilding.round, rebuilding.old_key)
        first_rounds = list(key_before_round)[:most]
        return {round: await self.content(fire_id, key_before_round[round]) for round in first_rounds}

    async def building(self, fire_id: int, key: str, connection: Transaction | None = None) -> Building:
        """Load a building, from memory if it has been read before."""
        if key not in self._buildings:
            self._buildings[key] = BUILDING.unpack(await self.content(fire_id, key, connection))
        return self._buildings[key]

    async def art(self, home_id: int, fire_id: int, key: str) -> bytes:
        """Load art, from memory if it has been read before. An old fire has its art among its own files."""
        if key not in self._art:
            shared = select(art.c.content).where(art.c.home_id == home_id, art.c.key == key)
            rows = await self._database.rows(shared)
            self._art[key] = bytes(rows[0].content) if rows else await self.content(fire_id, key)
        return self._art[key]

    async def content(self, fire_id: int, key: str, connection: Transaction | None = None) -> bytes:
        """Load a file as it is stored. Raises Conflict if the fire has been deleted meanwhile."""
        query = select(fire_files.c.content).where(_is_file(fire_id, key))
        rows = (await connection.execute(query)).all() if connection else await self._database.rows(query)
        if not rows:
            raise Conflict
        return bytes(rows[0].content)


async def _delete(connection: Transaction, fire_id: int, key: str) -> int:
    """Delete a file, if it is there. Returns the bytes freed."""
    deletion = delete(fire_files).where(_is_file(fire_id, key))
    return len(await connection.scalar(deletion.returning(fire_files.c.content)) or b"")


def _is_file(fire_id: int, key: str) -> ColumnElement[bool]:
    return (fire_files.c.fire_id == fire_id) & (fire_files.c.key == key)
