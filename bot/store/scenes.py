"""GMs' saved scenes. Each belongs to a user, and counts in that user's own quota wherever it was saved."""

from sqlalchemy import ColumnElement, func, insert, select, update

from bot.store.database import Database
from bot.store.quota import ENTRY_BYTES, Quota, delete_rows
from bot.store.records import SceneOnShelf
from bot.store.tables import scenes
from rules.names import name_key
from rules.refusal import Refusal

MOST_SCENES = 50

_LISTED = (
    scenes.c.name,
    scenes.c.storeys,
    scenes.c.people,
    scenes.c.foes,
    func.length(scenes.c.scene).label("size"),
)


class Scenes:
    """Every user's scenes. They come and go packed, since packing a vast one is work for a thread."""

    def __init__(self, database: Database, quota: Quota) -> None:
        self._database = database
        self._quota = quota

    async def of(self, user_id: int) -> list[SceneOnShelf]:
        """List a user's scenes, beginning with the one last saved or started."""
        query = select(*_LISTED).where(scenes.c.home_id == user_id)
        rows = await self._database.rows(query.order_by(scenes.c.saved_at.desc(), scenes.c.key))
        return [SceneOnShelf(**row._mapping) for row in rows]

    async def packed(self, user_id: int, name: str) -> tuple[bytes, bytes | None] | None:
        """Load a scene and its art. None if the user has none of that name."""
        found = await self._database.rows(
            select(scenes.c.scene, scenes.c.art).where(_is_scene(user_id, name))
        )
        if not found:
            return None
        packed, art = found[0]
        return bytes(packed), bytes(art) if art else None

    async def note_use(self, user_id: int, name: str, now: int) -> None:
        """Note that a scene has been started, so that a host's limit on keeping data counts from now."""
        await self._database.write(update(scenes).where(_is_scene(user_id, name)).values(saved_at=now))

    async def save(
        self,
        user_id: int,
        listed: SceneOnShelf,
        packed: bytes,
        art: bytes | None,
        now: int,
        *,
        replacing: bool,
    ) -> None:
        """Store a scene. Refuses one too many, one that does not fit, and a name in use unless it is `replacing`."""
        same_name = _is_scene(user_id, listed.name)
        row = {name: getattr(listed, name) for name in ("name", "storeys", "people", "foes")}
        row |= {
            "home_id": user_id,
            "key": name_key(listed.name),
            "saved_at": now,
            "scene": packed,
            "art": art,
        }
        async with self._database.writing() as connection:
            # Charging nothing locks their total, so that their saves take turns.
            await self._quota.charge(connection, user_id, 0)
            if not replacing and await connection.scalar(select(scenes.c.name).where(same_name)):
                raise Refusal("scene-name-taken", name=listed.name)
            await delete_rows(connection, scenes, same_name)
            others = await connection.scalar(select(func.count()).where(scenes.c.home_id == user_id))
            if (others or 0) >= MOST_SCENES:
                raise Refusal("too-many-scenes", limit=MOST_SCENES)
            await connection.execute(insert(scenes), row)
            try:
                await self._quota.charge(connection, user_id, ENTRY_BYTES + len(packed) + len(art or b""))
            except Refusal as full:  # whose words are of a server
                raise Refusal("own-storage-full", **full.facts) from None

    async def remove(self, user_id: int, name: str) -> None:
        """Delete a scene."""
        async with self._database.erasing() as connection:
            await delete_rows(connection, scenes, _is_scene(user_id, name))


def _is_scene(user_id: int, name: str) -> ColumnElement[bool]:
    return (scenes.c.home_id == user_id) & (scenes.c.key == name_key(name))
