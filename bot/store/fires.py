"""Fires: loaded as a snapshot, and committed only if nobody else has changed them meanwhile."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any

from msgspec.structs import replace
from sqlalchemy import Row, Text, bindparam, cast, func, insert, select, update

from bot.store.database import Conflict, Database, Transaction
from bot.store.files import FireFiles
from bot.store.formats import EVENTS, OPENING, SNAPSHOT, with_bystanders
from bot.store.journal import add_entry
from bot.store.quota import ENTRY_BYTES, Quota
from bot.store.records import Fire, Kind, Origin, Round, Snapshot, Step
from bot.store.sheets import sheet_row
from bot.store.tables import entries, fires, players, sheets
from rules.fire import Building, Event, Scene, State
from rules.refusal import Refusal

UNDO_STEPS = 50

_COLUMNS = "id", "channel_id", "gm_id", "gm_name", "name", "language", "seed", "version", "round_version"
_OPENING = "opening"
_EARLIER_BUILDINGS, _EARLIER_SQUARES = 48, 60_000
_NO_EVENTS = EVENTS.pack(())
# Who plays whom comes in the fire's own row, as "1:4512 2:", where the second user has been forgotten.
_PLAYER = cast(players.c.character_id, Text) + ":" + func.coalesce(cast(players.c.user_id, Text), "")
_PLAYERS = select(func.aggregate_strings(_PLAYER, " ")).where(players.c.fire_id == fires.c.id)
_WITH_PLAYERS = select(fires, _PLAYERS.scalar_subquery().label("players"))
_LIVE = _WITH_PLAYERS.where(fires.c.live_in == bindparam("channel"))
_UPDATE_IF_CURRENT = update(fires).where(
    fires.c.id == bindparam("fire"), fires.c.version == bindparam("seen"), fires.c.live_in.is_not(None)
)
_STEP = update(entries).where(entries.c.fire_id == bindparam("fire"), entries.c.depth == bindparam("step"))


class Fires:
    def __init__(self, database: Database, quota: Quota) -> None:
        self._database, self._quota = database, quota
        self._files = FireFiles(database)

    async def live_in(self, channel_id: int) -> Fire | None:
        """The channel's fire, until it is ended."""
        found = await self._database.rows(_LIVE, channel=channel_id)
        return await self._opened(found[0]) if found else None

    async def by_id(self, fire_id: int, channel_id: int) -> Fire | None:
        """A fire of this channel, ended or not."""
        found = await self._database.rows(
            _WITH_PLAYERS.where(fires.c.id == fire_id, fires.c.channel_id == channel_id)
        )
        return await self._opened(found[0]) if found else None

    async def latest_name(self, channel_id: int) -> str | None:
        """Of the last fire that was played in the channel."""
        query = (
            select(fires.c.name).where(fires.c.channel_id == channel_id).order_by(fires.c.id.desc()).limit(1)
        )
        return next((row.name for row in await self._database.rows(query)), None)

    async def played_at(self, fire_id: int) -> int:
        """The time of its latest step, or 0 if it has been deleted."""
        found = await self._database.rows(select(fires.c.played_at).where(fires.c.id == fire_id))
        return int(found[0].played_at) if found else 0

    async def opening(self, fire: Fire) -> State:
        """The state before the fire's first events."""
        return OPENING.unpack(await self._files.content(fire.id, _OPENING))

    async def earlier_buildings(self, fire: Fire) -> dict[int, bytes]:
        """By the round in which each was first changed, in order, and packed. A vast map gets only a few."""
        most = min(_EARLIER_BUILDINGS, _EARLIER_SQUARES // len(fire.scene.building.tiles))
        return await self._files.earlier_buildings(fire.id, most)

    async def start(
        self,
        fire: Fire,
        opening: State,
        events: bytes,
        origin: Origin,
        *,
        replacing: Fire | None,
    ) -> Fire:
        """`opening` is the state before the first events. `replacing` is a fire that has gone out by itself."""
        key, building, shared = self._files.prepare(fire.scene.building)
        fire = replace(fire, building_key=key, scene=replace(fire.scene, building=shared))
        art_key = sha256(fire.art).hexdigest() if fire.art else None
        row = {name: getattr(fire, name) for name in _COLUMNS}
        row |= {
            "snapshot": _snapshot(fire),
            "home_id": origin.home_id,
            "live_in": fire.channel_id,
            "played_at": origin.made_at,
            "art": art_key,
            "card_version": -1,
        }
        async with self._database.writing() as connection:
            if replacing:
                await _close(connection, replacing)
            await connection.execute(insert(fires), row)
            added = await self._files.keep(connection, fire.id, key, building)
            added += await self._files.keep(connection, fire.id, _OPENING, OPENING.pack(opening))
            if art_key and fire.art:
                added += await self._files.keep_art(connection, origin, art_key, fire.art)
            await _add_players(connection, fire, fire.players)
            await self._log(connection, fire, origin, "start", events, added, depth=0)
        return fire

    async def commit(self, seen: Fire, steps: Sequence[Step], origin: Origin) -> list[Fire]:
        """The fire after each step: an action, a tick, or both. Raises Conflict if it is no longer as `seen`."""
        after = [seen]
        async with self._database.writing() as connection:
            # An interaction's id is unique in the log, so its second step is logged under the negative.
            for step, sign in zip(steps, (1, -1), strict=False):
                logged = replace(origin, interaction_id=sign * origin.interaction_id)
                after.append(await self._write(connection, after[-1], step, logged))
        return after[1:]

    async def _write(self, connection: Transaction, seen: Fire, step: Step, origin: Origin) -> Fire:
        """Store one step. A character who is new in it is played by whoever took it."""
        newcomers = {it.id: origin.user_id for it in step.scene.state.characters if it.id not in seen.players}
        taken = {who: origin.user_id for who in step.round.taken if who not in seen.round.taken}
        fire = replace(
            seen,
            scene=step.scene,
            summary=step.summary,
            round=step.round,
            players=seen.players | newcomers | taken,
            version=seen.version + 1,
            round_version=seen.version + 1 if step.kind == "tick" else seen.round_version,
            depth=seen.depth + 1,
        )
        rebuilt = None
        if step.scene.building is not seen.scene.building:
            key, rebuilt, shared = self._files.prepare(step.scene.building)
            fire = replace(fire, building_key=key, scene=replace(fire.scene, building=shared))
        await _update_if_current(connection, seen, **_changes(fire, origin))
        added = await self._files.keep(connection, fire.id, fire.building_key, rebuilt) if rebuilt else 0
        if fire.building_key != seen.building_key:
            added += await self._files.note_rebuilding(
                connection, fire.id, fire.depth, fire.scene.state.round, seen.building_key
            )
        await self._log(
            connection,
            fire,
            origin,
            step.kind,
            step.events,
            added,
            depth=fire.depth,
            before=_snapshot(seen),
            secret=step.secret,
        )
        await _add_players(connection, fire, newcomers)
        await _change_players(connection, fire, taken)
        if fire.depth > UNDO_STEPS:
            await connection.execute(
                _STEP, {"fire": fire.id, "step": fire.depth - UNDO_STEPS, "before": None}
            )
        for character in (it for it in step.scene.state.characters if it.id == step.sheet_of):
            if (user_id := fire.players[character.id]) and await _has_played(connection, fire, user_id):
                await connection.execute(self._database.upsert(sheets, sheet_row(origin, user_id, character)))
        return fire

    async def undo(self, seen: Fire, origin: Origin) -> tuple[Fire, tuple[Event, ...]]:
        """Returns the fire as it was, and the events of the step taken back if that was an action."""
        last = entries.c.fire_id == seen.id, entries.c.depth == seen.depth, entries.c.before.is_not(None)
        async with self._database.writing() as connection:
            await _update_if_current(connection, seen, version=seen.version)  # locks the row
            step = (
                await connection.execute(
                    select(entries.c.before, entries.c.kind, entries.c.record, entries.c.secret).where(*last)
                )
            ).first()
            if step is None:
                raise Refusal("undo-limit", limit=UNDO_STEPS) if seen.depth else Refusal("nothing-to-undo")
            snapshot = SNAPSHOT.unpack(step.before)
            building = await self._files.building(seen.id, snapshot.building, connection)
            fire = replace(
                seen, **_restored(snapshot, building, seen.gm_id, seen.players), version=seen.version + 1
            )
            freed = 0
            if snapshot.building != seen.building_key:
                freed = await self._files.forget_rebuilding(connection, seen.id, seen.depth)
            if step.kind == "tick":
                fire = replace(fire, round_version=fire.version)
            given_up = {who: None for who in seen.round.taken if who not in fire.round.taken}
            fire = replace(fire, players=fire.players | given_up)
            await _change_players(connection, fire, given_up)
            await _update_if_current(connection, seen, **_changes(fire, origin))
            await connection.execute(
                _STEP, {"fire": seen.id, "step": seen.depth, "before": None, "undone": True}
            )
            await self._log(connection, seen, origin, "undo", file_bytes=-freed, secret=step.secret)
        return fire, EVENTS.unpack(step.record) if step.kind == "action" else ()

    async def hand_over(self, seen: Fire, gm_id: int, gm_name: str, origin: Origin) -> None:
        """Make someone else its GM."""
        async with self._database.writing() as connection:
            await _update_if_current(connection, seen, gm_id=gm_id, gm_name=gm_name)
            await self._log(connection, seen, origin, "gm")

    async def end(self, seen: Fire, origin: Origin) -> None:
        """It is final, and frees the channel."""
        async with self._database.writing() as connection:
            await _close(connection, seen)
            await self._log(connection, seen, origin, "end")

    async def _opened(self, row: Row[*tuple[Any, ...]]) -> Fire:
        snapshot = SNAPSHOT.unpack(row.snapshot)
        pairs = (pair.split(":") for pair in (row.players or "").split())
        users = {int(who): int(user) if user else None for who, user in pairs}
        return Fire(
            **{name: getattr(row, name) for name in _COLUMNS},
            **_restored(snapshot, await self._files.building(row.id, snapshot.building), row.gm_id, users),
            art=await self._files.art(row.home_id, row.id, row.art) if row.art else None,
            players=users,
        )

    async def _log(
        self,
        connection: Transaction,
        fire: Fire,
        origin: Origin,
        kind: Kind,
        events: bytes = _NO_EVENTS,
        file_bytes: int = 0,
        **more: object,
    ) -> None:
        """It goes in the log of the fire's channel, wherever the command was typed."""
        await add_entry(connection, origin, kind, events, fire_id=fire.id, channel_id=fire.channel_id, **more)
        size = ENTRY_BYTES + len(events) + file_bytes
        await self._quota.charge(connection, origin.home_id, size, always=kind in ("end", "undo"))


def _snapshot(fire: Fire) -> bytes:
    return SNAPSHOT.pack(Snapshot(fire.building_key, fire.scene.state, fire.summary, fire.depth, fire.round))


def _restored(
    snapshot: Snapshot, building: Building, gm_id: int | None, users: Mapping[int, int | None]
) -> dict[str, Any]:
    """The fields of a fire that a snapshot holds."""
    return {
        "scene": Scene(building, with_bystanders(snapshot, gm_id, users)),
        "summary": snapshot.summary,
        "depth": snapshot.depth,
        "building_key": snapshot.building,
        "round": snapshot.round or Round(),
    }


def _changes(fire: Fire, origin: Origin) -> dict[str, object]:
    return {
        "version": fire.version,
        "round_version": fire.round_version,
        "snapshot": _snapshot(fire),
        "played_at": origin.made_at,
    }


async def _update_if_current(connection: Transaction, seen: Fire, **changes: object) -> None:
    if not (
        await connection.execute(_UPDATE_IF_CURRENT, {"fire": seen.id, "seen": seen.version} | changes)
    ).rowcount:
        raise Conflict


async def _close(connection: Transaction, seen: Fire) -> None:
    await _update_if_current(connection, seen, live_in=None)
    undoable = entries.c.fire_id == seen.id, entries.c.before.is_not(None)
    await connection.execute(update(entries).where(*undoable).values(before=None))


async def _has_played(connection: Transaction, fire: Fire, user_id: int) -> bool:
    """An export can name a player who has had no part in this fire, and whose own figures must stay."""
    theirs = select(entries.c.id).where(entries.c.fire_id == fire.id, entries.c.user_id == user_id)
    return await connection.scalar(theirs.limit(1)) is not None


async def _change_players(connection: Transaction, fire: Fire, users: Mapping[int, int | None]) -> None:
    for who, user_id in users.items():
        row = update(players).where(players.c.fire_id == fire.id, players.c.character_id == who)
        await connection.execute(row.values(user_id=user_id))


async def _add_players(connection: Transaction, fire: Fire, users: Mapping[int, int | None]) -> None:
    if users:
        rows = [{"fire_id": fire.id, "character_id": who, "user_id": user} for who, user in users.items()]
        await connection.execute(insert(players), rows)
