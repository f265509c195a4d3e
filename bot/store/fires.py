"""Fires: loaded as a snapshot, and committed only if nobody else has moved them on meanwhile."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from msgspec.structs import replace
from sqlalchemy import Row, bindparam, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import Conflict, Database
from bot.store.files import FireFiles
from bot.store.journal import ADD_ENTRY, entry_row
from bot.store.keeping import sheet_row
from bot.store.records import Fire, Kind, Origin, Snapshot, Step, pack, unpack
from bot.store.tables import entries, fires, players, sheets
from rules.fire import Character, Scene, State
from rules.refusal import Refusal

UNDO_STEPS = 50

_COLUMNS = "id", "channel_id", "gm_id", "name", "language", "seed", "version", "round_version"
_OPENING = "opening"
_NO_EVENTS = pack(())
_LIVE = select(fires).where(fires.c.live_in == bindparam("channel"))
_MOVE_ON = update(fires).where(
    fires.c.id == bindparam("fire"), fires.c.version == bindparam("seen"), fires.c.live_in.is_not(None)
)
_STEP = update(entries).where(entries.c.fire_id == bindparam("fire"), entries.c.depth == bindparam("step"))


class Fires:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._files = FireFiles(database)

    async def live_in(self, channel_id: int) -> Fire | None:
        found = await self._database.rows(_LIVE, channel=channel_id)
        return await self._opened(found[0]) if found else None

    async def by_id(self, fire_id: int, channel_id: int) -> Fire | None:
        found = await self._database.rows(
            select(fires).where(fires.c.id == fire_id, fires.c.channel_id == channel_id)
        )
        return await self._opened(found[0]) if found else None

    async def opening(self, fire: Fire) -> State:
        return unpack(await self._files.content(fire.id, _OPENING), State)

    async def players(self, fire: Fire) -> dict[int, int | None]:
        """The user behind every character who has ever joined."""
        query = select(players.c.character_id, players.c.user_id).where(players.c.fire_id == fire.id)
        return {row.character_id: row.user_id for row in await self._database.rows(query)}

    async def start(
        self,
        fire: Fire,
        opening: State,
        events: bytes,
        origin: Origin,
        cast: Mapping[int, int],
        *,
        replacing: Fire | None,
    ) -> Fire:
        """`opening` is the state before the first events. `replacing` is a fire that has gone out by itself."""
        key, building, shared = self._files.prepare(fire.scene.building)
        fire = replace(fire, building_key=key, scene=replace(fire.scene, building=shared))
        art_key = sha256(fire.art).hexdigest() if fire.art else None
        row = {name: getattr(fire, name) for name in (*_COLUMNS, "snapshot")}
        row |= {
            "home_id": origin.home_id,
            "live_in": fire.channel_id,
            "played_at": origin.made_at,
            "art": art_key,
        }
        async with self._database.writing() as connection:
            if replacing:
                await _close(connection, replacing)
            await connection.execute(insert(fires), row)
            await self._files.keep(connection, fire.id, key, building)
            await self._files.keep(connection, fire.id, _OPENING, pack(opening))
            if art_key and fire.art:
                await self._files.keep(connection, fire.id, art_key, fire.art)
            await _seat(connection, fire, {who.id: cast.get(who.id) for who in fire.scene.state.characters})
            await connection.execute(ADD_ENTRY, _entry(fire, origin, "start", events, depth=0))
        return fire

    async def commit(self, seen: Fire, step: Step, origin: Origin) -> Fire:
        fire = replace(
            seen, scene=step.scene, story=step.story, version=seen.version + 1, depth=seen.depth + 1
        )
        if step.kind == "tick":
            fire = replace(fire, round_version=fire.version)
        rebuilt = None
        if step.scene.building is not seen.scene.building:
            key, rebuilt, shared = self._files.prepare(step.scene.building)
            fire = replace(fire, building_key=key, scene=replace(fire.scene, building=shared))
        entry = _entry(fire, origin, step.kind, step.events, depth=fire.depth, before=seen.snapshot)
        async with self._database.writing() as connection:
            await _move_on(connection, seen, **_changes(fire, origin))
            await connection.execute(ADD_ENTRY, entry)
            await connection.execute(
                _STEP, {"fire": fire.id, "step": fire.depth - UNDO_STEPS, "before": None}
            )
            if rebuilt:
                await self._files.keep(connection, fire.id, fire.building_key, rebuilt)
            for character in (it for it in step.scene.state.characters if it.id == step.sheet_of):
                await self._remember(connection, fire, character, origin)
        return fire

    async def undo(self, seen: Fire, origin: Origin) -> tuple[Fire, Kind, bytes]:
        """Returns the fire as it was, and the kind and the events of the step taken back."""
        last = entries.c.fire_id == seen.id, entries.c.depth == seen.depth, entries.c.before.is_not(None)
        async with self._database.writing() as connection:
            await _move_on(connection, seen, version=seen.version)  # so that nobody moves it while we look
            step = (
                await connection.execute(
                    select(entries.c.before, entries.c.kind, entries.c.record).where(*last)
                )
            ).first()
            if step is None:
                raise Refusal("undo-limit", limit=UNDO_STEPS) if seen.depth else Refusal("nothing-to-undo")
            snapshot = unpack(step.before, Snapshot)
            building = await self._files.building(seen.id, snapshot.building, connection)
            fire = replace(
                seen,
                scene=Scene(building, snapshot.state),
                story=snapshot.story,
                depth=snapshot.depth,
                building_key=snapshot.building,
                version=seen.version + 1,
            )
            if step.kind == "tick":
                fire = replace(fire, round_version=fire.version)
            await _move_on(connection, seen, **_changes(fire, origin))
            await connection.execute(
                _STEP, {"fire": seen.id, "step": seen.depth, "before": None, "undone": True}
            )
            await connection.execute(ADD_ENTRY, _entry(seen, origin, "undo"))
        return fire, step.kind, step.record

    async def hand_over(self, seen: Fire, gm_id: int, origin: Origin) -> None:
        async with self._database.writing() as connection:
            await _move_on(connection, seen, gm_id=gm_id)
            await connection.execute(ADD_ENTRY, _entry(seen, origin, "gm"))

    async def end(self, seen: Fire, origin: Origin) -> None:
        async with self._database.writing() as connection:
            await _close(connection, seen)
            await connection.execute(ADD_ENTRY, _entry(seen, origin, "end"))

    async def _remember(
        self, connection: AsyncConnection, fire: Fire, character: Character, origin: Origin
    ) -> None:
        """A newcomer is played by whoever brought them in."""
        theirs = select(players.c.user_id).where(
            players.c.fire_id == fire.id, players.c.character_id == character.id
        )
        player = (await connection.execute(theirs)).first()
        if player is None:
            await _seat(connection, fire, {character.id: origin.user_id})
        if user_id := player.user_id if player else origin.user_id:
            await connection.execute(self._database.upsert(sheets, sheet_row(origin, user_id, character)))

    async def _opened(self, row: Row[*tuple[Any, ...]]) -> Fire:
        snapshot = unpack(row.snapshot, Snapshot)
        scene = Scene(await self._files.building(row.id, snapshot.building), snapshot.state)
        art = await self._files.art(row.id, row.art) if row.art else None
        return Fire(
            **{name: getattr(row, name) for name in _COLUMNS},
            scene=scene,
            story=snapshot.story,
            art=art,
            depth=snapshot.depth,
            building_key=snapshot.building,
        )


def _entry(
    fire: Fire, origin: Origin, kind: Kind, events: bytes = _NO_EVENTS, **more: object
) -> dict[str, object]:
    """It goes in the log of the fire's channel, wherever the command was typed."""
    return entry_row(origin, kind, events, fire_id=fire.id, channel_id=fire.channel_id, **more)


def _changes(fire: Fire, origin: Origin) -> dict[str, object]:
    return {
        "version": fire.version,
        "round_version": fire.round_version,
        "snapshot": fire.snapshot,
        "played_at": origin.made_at,
    }


async def _move_on(connection: AsyncConnection, seen: Fire, **changes: object) -> None:
    if not (await connection.execute(_MOVE_ON, {"fire": seen.id, "seen": seen.version} | changes)).rowcount:
        raise Conflict


async def _close(connection: AsyncConnection, seen: Fire) -> None:
    await _move_on(connection, seen, live_in=None)
    undoable = entries.c.fire_id == seen.id, entries.c.before.is_not(None)
    await connection.execute(update(entries).where(*undoable).values(before=None))


async def _seat(connection: AsyncConnection, fire: Fire, cast: Mapping[int, int | None]) -> None:
    if cast:
        rows = [{"fire_id": fire.id, "character_id": who, "user_id": user} for who, user in cast.items()]
        await connection.execute(insert(players), rows)
