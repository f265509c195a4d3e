"""Fires: loaded as a snapshot, and committed only if nobody else has changed them meanwhile."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace
from sqlalchemy import bindparam, func, insert, select, update

from bot.store.database import AnyRow, Conflict, Database, Transaction
from bot.store.files import FireFiles
from bot.store.formats import EVENTS, OPENING, SNAPSHOT, version_of
from bot.store.journal import add_entry
from bot.store.old_scenes import with_bystanders, without_leftovers
from bot.store.posts import owe, owe_closing, owe_edit, steps_after_owed_cards
from bot.store.quota import ENTRY_BYTES, Quota, bytes_for_undo, bytes_replaced
from bot.store.records import Courier, Kind, Origin, Round, Snapshot, Step, StoredFire
from bot.store.sheets import sheet_bytes, sheet_row
from bot.store.tables import entries, fires, players, sheets
from rules.fire.model.character import Character
from rules.fire.model.events import Event
from rules.fire.model.scene import Scene, State
from rules.refusal import Refusal

UNDO_STEPS = 50

# The fields of a `StoredFire` that are columns of its row, under the same names.
_COLUMNS = ("id", "channel_id", "gm_id", "gm_name", "name", "language", "seed", "version", "round_version")
_OPENING = "opening"  # the key of the file that holds the state before the first events
_PREPARED = "prepared"  # and of the one that holds the last snapshot of round 0
# How many of a fire's earlier buildings its film is given, and how many squares they may have in all.
_MOST_EARLIER_BUILDINGS = 48
_MOST_EARLIER_SQUARES = 60_000
_NOBODY = Courier()  # so the posts are left to the retries
_NO_EVENTS = EVENTS.pack(())

_LIVE = select(fires).where(fires.c.live_in == bindparam("channel"))
_PLAYERS = select(players.c.character_id, players.c.user_id).where(players.c.fire_id == bindparam("fire"))
_UPDATE_IF_CURRENT = update(fires).where(
    fires.c.id == bindparam("fire"), fires.c.version == bindparam("seen"), fires.c.live_in.is_not(None)
)
_STEP = update(entries).where(entries.c.fire_id == bindparam("fire"), entries.c.depth == bindparam("step"))


class Fires:
    """The fires of every channel. A method that changes one raises Conflict if it is no longer as it was `seen`."""

    def __init__(self, database: Database, quota: Quota) -> None:
        self._database = database
        self._quota = quota
        self._files = FireFiles(database)

    async def live_in(self, channel_id: int) -> StoredFire | None:
        """The channel's fire, until it is ended."""
        found = await self._database.rows(_LIVE, channel=channel_id)
        return await self._opened(found[0]) if found else None

    async def by_id(self, fire_id: int, channel_id: int) -> StoredFire | None:
        """A fire of this channel, ended or not."""
        found = await self._database.rows(
            select(fires).where(fires.c.id == fire_id, fires.c.channel_id == channel_id)
        )
        return await self._opened(found[0]) if found else None

    async def latest_in(self, channel_id: int) -> tuple[int, str] | None:
        """The id and the name of the channel's last fire, ended or not, if it has had one."""
        query = select(fires.c.id, fires.c.name).where(fires.c.channel_id == channel_id)
        found = await self._database.rows(
            query.order_by(fires.c.live_in.is_(None), fires.c.id.desc()).limit(1)
        )
        return (found[0].id, found[0].name) if found else None

    async def played_at(self, fire_id: int) -> int:
        """The time of its latest step, or 0 if it has been deleted."""
        found = await self._database.rows(select(fires.c.played_at).where(fires.c.id == fire_id))
        return int(found[0].played_at) if found else 0

    async def as_it_stood(self, fire: StoredFire, depth: int) -> StoredFire | None:
        """A fire as it was after so many steps, if undo could still go back there."""
        next_step = select(entries.c.before).where(
            entries.c.fire_id == fire.id, entries.c.depth == depth + 1, entries.c.before.is_not(None)
        )
        found = await self._database.rows(next_step)
        if not found:
            return None
        return replace(fire, **await self._restored(fire.id, found[0].before, fire.gm_id, fire.players))

    async def before_last_tick(self, fire: StoredFire) -> StoredFire | None:
        """A fire as its latest tick found it, if undo could still go back there."""
        latest_tick = select(func.max(entries.c.depth)).where(
            entries.c.fire_id == fire.id, entries.c.kind == "tick", entries.c.before.is_not(None)
        )
        ((depth,),) = await self._database.rows(latest_tick)
        return None if depth is None else await self.as_it_stood(fire, depth - 1)

    async def before_first_round(self, fire: StoredFire) -> StoredFire | None:
        """A fire as round 0 left it. None if it was resumed later than that, or an earlier release played it."""
        if fire.scene.state.round == 0:
            return fire
        try:
            packed = await self._files.content(fire.id, _PREPARED)
        except Conflict:
            return None
        return replace(fire, **await self._restored(fire.id, packed, fire.gm_id, fire.players))

    async def opening(self, fire: StoredFire) -> State:
        """The state before the fire's first events."""
        return OPENING.unpack(await self._files.content(fire.id, _OPENING))

    async def earlier_buildings(self, fire: StoredFire) -> dict[int, bytes]:
        """The buildings that edits replaced, still packed, by the round of the edit. A vast map gets only a few."""
        most = min(_MOST_EARLIER_BUILDINGS, _MOST_EARLIER_SQUARES // len(fire.scene.building.tiles))
        return await self._files.earlier_buildings(fire.id, most)

    async def start(
        self,
        fire: StoredFire,
        opening: State,
        events: bytes,
        origin: Origin,
        *,
        replacing: StoredFire | None,
        courier: Courier = _NOBODY,
    ) -> StoredFire:
        """Store a new fire, and end any that it is `replacing`. `opening` is the state before its first `events`."""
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
            "system": fire.scene.state.system,
        }
        async with self._database.writing() as connection:
            freed = await _close(connection, replacing, origin) if replacing else 0
            await connection.execute(insert(fires), row)
            added = len(row["snapshot"]) - freed
            added += await self._files.keep(connection, fire.id, key, building)
            added += await self._files.keep(connection, fire.id, _OPENING, OPENING.pack(opening))
            if art_key and fire.art:
                added += await self._files.keep_art(connection, origin, art_key, fire.art)
            await _add_players(connection, fire, fire.players)
            await self._log(connection, fire, origin, "start", events, added, depth=0)
            await owe(connection, fire, "card", origin, courier)
        return fire

    async def commit(
        self, seen: StoredFire, steps: Sequence[Step], origin: Origin, courier: Courier = _NOBODY
    ) -> list[StoredFire]:
        """Store an action, a tick, or an action and the tick that it sets off. Gives the fire after each."""
        after = [seen]
        async with self._database.writing() as connection:
            # An interaction's id is unique in the log, so its second step is logged under the negative.
            for step, sign in zip(steps, (1, -1), strict=False):
                logged = replace(origin, interaction_id=sign * origin.interaction_id)
                after.append(await self._write(connection, after[-1], step, logged))
                await _owe_for(
                    connection, step, before=after[-2], fire=after[-1], origin=origin, courier=courier
                )
        return after[1:]

    async def _write(
        self, connection: Transaction, seen: StoredFire, step: Step, origin: Origin
    ) -> StoredFire:
        """Store one step, and give the fire after it. Whoever it brings in or takes over is played by its user."""
        newcomers = {
            character.id: origin.user_id
            for character in step.scene.state.characters
            if character.id not in seen.players
        }
        taken = {who: origin.user_id for who in step.round.taken if who not in seen.round.taken}
        fire = replace(
            seen,
            scene=step.scene,
            summary=step.summary,
            round=step.round,
            prepared=step.prepared,
            players=seen.players | newcomers | taken,
            version=seen.version + 1,
            round_version=seen.version + 1 if step.kind == "tick" else seen.round_version,
            depth=seen.depth + 1,
        )
        new_building = None
        if step.scene.building is not seen.scene.building:
            key, new_building, shared = self._files.prepare(step.scene.building)
            fire = replace(fire, building_key=key, scene=replace(fire.scene, building=shared))
        before = _snapshot(seen)
        added = len(before) + await _store_state(connection, seen, fire, origin, fire.depth - UNDO_STEPS)
        if step.kind == "tick" and seen.scene.state.round == 0:
            added += await self._files.keep_anew(connection, fire.id, _PREPARED, before)
        if new_building:
            added += await self._keep_building(connection, seen, fire, new_building)
        await self._log(
            connection,
            fire,
            origin,
            step.kind,
            step.events,
            added,
            depth=fire.depth,
            before=before,
            secret=step.secret,
        )
        await _add_players(connection, fire, newcomers)
        await _change_players(connection, fire, taken)
        if fire.depth > UNDO_STEPS:
            await connection.execute(
                _STEP, {"fire": fire.id, "step": fire.depth - UNDO_STEPS, "before": None}
            )
        if step.sheet_of:
            await self._remember_sheet(connection, fire, step.scene.character(step.sheet_of), origin)
        return fire

    async def _keep_building(
        self, connection: Transaction, seen: StoredFire, fire: StoredFire, packed: bytes
    ) -> int:
        """Store the building that a step has made, and note which one it replaced. Gives the bytes added."""
        added = await self._files.keep(connection, fire.id, fire.building_key, packed)
        if fire.building_key != seen.building_key:
            round = fire.scene.state.round
            added += await self._files.note_rebuilding(
                connection, fire.id, fire.depth, round, seen.building_key
            )
        return added

    async def _remember_sheet(
        self, connection: Transaction, fire: StoredFire, character: Character, origin: Origin
    ) -> None:
        """Keep a character's figures for their player's next fire.

        An export can name a player who has had no part in this fire, and whose own figures must stay as they are.
        """
        user_id = fire.players[character.id]
        if user_id and await _has_played(connection, fire, user_id):
            bytes_before = await sheet_bytes(connection, user_id, origin.home_id)
            await connection.execute(self._database.upsert(sheets, sheet_row(origin, user_id, character)))
            growth = await sheet_bytes(connection, user_id, origin.home_id) - bytes_before
            await self._quota.charge(connection, origin.home_id, growth)

    async def undo(
        self, seen: StoredFire, origin: Origin, courier: Courier = _NOBODY
    ) -> tuple[StoredFire, tuple[Event, ...]]:
        """Take back the latest step. Gives the fire as it was before, and the step's events if it was an action."""
        latest_step = select(entries.c.before, entries.c.kind, entries.c.record, entries.c.secret).where(
            entries.c.fire_id == seen.id, entries.c.depth == seen.depth, entries.c.before.is_not(None)
        )
        async with self._database.writing() as connection:
            await _update_if_current(connection, seen, version=seen.version)  # locks the row
            step = (await connection.execute(latest_step)).first()
            if step is None:
                raise Refusal("undo-limit", limit=UNDO_STEPS) if seen.depth else Refusal("nothing-to-undo")
            restored = await self._restored(seen.id, step.before, seen.gm_id, seen.players, connection)
            fire = replace(seen, **restored, version=seen.version + 1)
            if step.kind == "tick":
                fire = replace(fire, round_version=fire.version)
            freed = 0
            if fire.building_key != seen.building_key:
                freed = await self._files.forget_rebuilding(connection, seen.id, seen.depth)
            given_up = {who: None for who in seen.round.taken if who not in fire.round.taken}
            fire = replace(fire, players=fire.players | given_up)
            await _change_players(connection, fire, given_up)
            growth = await _store_state(connection, seen, fire, origin, seen.depth)
            await connection.execute(
                _STEP, {"fire": seen.id, "step": seen.depth, "before": None, "undone": True}
            )
            await self._log(connection, seen, origin, "undo", more_bytes=growth - freed, secret=step.secret)
            if step.kind == "tick":
                await owe_closing(connection, seen, origin, taken_back=True)
                await owe(connection, fire, "card", origin, courier)
            elif not step.secret:
                await owe_edit(connection, fire, origin, courier)
        return fire, EVENTS.unpack(step.record) if step.kind == "action" else ()

    async def hand_over(self, seen: StoredFire, gm_id: int, gm_name: str, origin: Origin) -> None:
        """Make someone else its GM."""
        async with self._database.writing() as connection:
            await _update_if_current(connection, seen, gm_id=gm_id, gm_name=gm_name)
            await self._log(connection, seen, origin, "gm", new_gm_id=gm_id, new_gm_name=gm_name)

    async def end(self, seen: StoredFire, origin: Origin, courier: Courier = _NOBODY) -> None:
        """End a fire for good, which frees its channel."""
        async with self._database.writing() as connection:
            freed = await _close(connection, seen, origin)
            await self._log(connection, seen, origin, "end", more_bytes=-freed)
            await owe(connection, seen, "ended", origin, courier)

    async def _opened(self, row: AnyRow) -> StoredFire:
        """The fire of a row, with its players, building and art."""
        # Read after the row, so that they are never older than it.
        users = {
            player.character_id: player.user_id for player in await self._database.rows(_PLAYERS, fire=row.id)
        }
        return StoredFire(
            **{name: getattr(row, name) for name in _COLUMNS},
            **await self._restored(row.id, row.snapshot, row.gm_id, users),
            art=await self._files.art(row.home_id, row.id, row.art) if row.art else None,
            players=users,
        )

    async def _restored(
        self,
        fire_id: int,
        packed: bytes,
        gm_id: int | None,
        users: Mapping[int, int | None],
        connection: Transaction | None = None,
    ) -> dict[str, Any]:
        """The fields of a `StoredFire` that a packed snapshot holds, whichever release stored it."""
        snapshot = SNAPSHOT.unpack(packed)
        state = snapshot.state if snapshot.round else with_bystanders(snapshot.state, gm_id, users)
        scene = Scene(await self._files.building(fire_id, snapshot.building, connection), state)
        return {
            "scene": without_leftovers(scene) if version_of(packed) == 1 else scene,
            "summary": snapshot.summary,
            "depth": snapshot.depth,
            "building_key": snapshot.building,
            "round": snapshot.round or Round(),
            "prepared": snapshot.prepared or None,
        }

    async def _log(
        self,
        connection: Transaction,
        fire: StoredFire,
        origin: Origin,
        kind: Kind,
        events: bytes = _NO_EVENTS,
        more_bytes: int = 0,
        **more: object,
    ) -> None:
        """Add an entry to the log of the fire's channel, wherever the command was typed, and charge it to the quota."""
        await add_entry(connection, origin, kind, events, fire_id=fire.id, channel_id=fire.channel_id, **more)
        size = ENTRY_BYTES + len(events) + more_bytes
        await self._quota.charge(connection, origin.home_id, size, always=kind in ("end", "undo"))


def _snapshot(fire: StoredFire) -> bytes:
    """All of a fire that a step can change, packed."""
    state = fire.scene.state
    return SNAPSHOT.pack(
        Snapshot(fire.building_key, state, fire.summary, fire.depth, fire.round, fire.prepared or UNSET)
    )


def _changes(fire: StoredFire, origin: Origin) -> dict[str, Any]:
    """The columns of a fire's row that a step changes."""
    return {
        "version": fire.version,
        "round_version": fire.round_version,
        "snapshot": _snapshot(fire),
        "played_at": origin.made_at,
    }


async def _store_state(
    connection: Transaction, seen: StoredFire, fire: StoredFire, origin: Origin, dropped_step: int
) -> int:
    """Store a fire's new snapshot. Gives the bytes added, less those of the step that can no longer be undone."""
    replaced = await bytes_replaced(connection, seen.id, dropped_step=dropped_step)
    changes = _changes(fire, origin)
    await _update_if_current(connection, seen, **changes)
    return len(changes["snapshot"]) - replaced


async def _update_if_current(connection: Transaction, seen: StoredFire, **changes: object) -> None:
    """Change a fire's row. Raises Conflict if the fire has been changed or ended since it was `seen`."""
    updated = await connection.execute(_UPDATE_IF_CURRENT, {"fire": seen.id, "seen": seen.version} | changes)
    if not updated.rowcount:
        raise Conflict


async def _owe_for(
    connection: Transaction,
    step: Step,
    *,
    before: StoredFire,
    fire: StoredFire,
    origin: Origin,
    courier: Courier,
) -> None:
    """Store what a step owes its channel."""
    if step.kind == "tick":
        await owe_closing(connection, before, origin)
        await owe(connection, fire, "card", origin, courier)
    elif not step.secret:
        await owe_edit(connection, fire, origin, courier)
    for kind in step.also_owes:
        await owe(connection, fire, kind, origin, courier)


async def _close(connection: Transaction, seen: StoredFire, origin: Origin) -> int:
    """Free a fire's channel, close its card, and drop the snapshots kept for undo. Gives the bytes freed."""
    await _update_if_current(connection, seen, live_in=None)
    await owe_closing(connection, seen, origin)
    bytes_before = await bytes_for_undo(connection, seen.id)
    # A past round's card that is still owed will be drawn from the snapshot that its next step keeps.
    not_needed = entries.c.depth.not_in(steps_after_owed_cards(seen.id))
    undoable = entries.c.fire_id == seen.id, entries.c.before.is_not(None), not_needed
    await connection.execute(update(entries).where(*undoable).values(before=None))
    return bytes_before - await bytes_for_undo(connection, seen.id)


async def _has_played(connection: Transaction, fire: StoredFire, user_id: int) -> bool:
    """Whether a user has done anything at this fire."""
    theirs = select(entries.c.id).where(entries.c.fire_id == fire.id, entries.c.user_id == user_id)
    return await connection.scalar(theirs.limit(1)) is not None


async def _change_players(connection: Transaction, fire: StoredFire, users: Mapping[int, int | None]) -> None:
    for who, user_id in users.items():
        row = update(players).where(players.c.fire_id == fire.id, players.c.character_id == who)
        await connection.execute(row.values(user_id=user_id))


async def _add_players(connection: Transaction, fire: StoredFire, users: Mapping[int, int | None]) -> None:
    if users:
        rows = [{"fire_id": fire.id, "character_id": who, "user_id": user} for who, user in users.items()]
        await connection.execute(insert(players), rows)
