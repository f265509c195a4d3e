"""The one way a running fire changes: load, check, apply the rules, commit."""

import asyncio
from random import random

from msgspec import Struct
from msgspec.structs import replace

from bot.custom_ids import JoinForm, Moment
from bot.games.caller import Caller
from bot.games.fire.access import FireAccess, Stale
from bot.games.fire.action import Action, step_of
from bot.games.fire.loading import Where, channel_of, open_fire
from bot.games.services import Services
from bot.parsing.targets import read_targets
from bot.parsing.text import within
from bot.store.database import Conflict
from bot.store.records import Fire, Step
from bot.wording import Language
from bot.worker import jobs
from rules.fire import MOST_ROUNDS

_TRIES = 30
# About a hundredth of a second, counting a round of one burning square as 1.
_WORK_DONE_ON_THE_SPOT = 1000


class Tick(Struct, frozen=True):
    rounds: int = 1
    targets: str | None = None
    nonstop: bool = False


class Undo(Struct, frozen=True):
    pass


class HandOver(Struct, frozen=True):
    user_id: int


class End(Struct, frozen=True):
    pass


Change = Action | Tick | Undo | HandOver | End


class Played(Struct, frozen=True):
    """What was committed. `kind` and `events` are of the step that was made or, by an undo, taken back."""

    before: Fire
    fire: Fire
    language: Language
    kind: str = ""
    events: bytes = b""
    ticked: jobs.Ticked | None = None


async def play(services: Services, caller: Caller, change: Change, where: Where = None) -> Played:
    """Changes to one channel take turns in this process. If another process gets in first, the work is done again."""
    lock = services.channel_locks.setdefault(channel_of(caller, where), asyncio.Lock())
    if lock.locked():
        caller.waiting.set()
    async with lock:
        for _ in range(_TRIES):
            try:
                access = await open_fire(services, caller, where)
                _check(change, access, where)
                return await _commit(services, caller, access, change)
            except Conflict:
                await asyncio.sleep(random() / 50)
    raise Conflict


def _check(change: Change, access: FireAccess, where: Where) -> None:
    if not isinstance(change, Action):
        access.require_gm()
    if not isinstance(where, Moment):
        return
    if isinstance(change, Undo) and where.version != access.fire.version:
        raise Stale("old-undo", access.fire)
    if not isinstance(where, JoinForm):  # filling it in may take longer than a round
        access.require_round_of(where.version)


async def _commit(services: Services, caller: Caller, access: FireAccess, change: Change) -> Played:
    fires, before, origin = services.store.fires, access.fire, caller.origin
    match change:
        case Action():
            step = await _act(services, caller, access, change)
            return Played(
                before, await fires.commit(before, step, origin), access.language, "action", step.events
            )
        case Tick():
            ticked = await _tick(services, caller, before, change)
            step = Step("tick", replace(before.scene, state=ticked.state), ticked.summary, ticked.events)
            fire = await fires.commit(before, step, origin)
            return Played(before, fire, access.language, "tick", step.events, ticked)
        case Undo():
            fire, kind, events = await fires.undo(before, origin)
            return Played(before, fire, access.language, kind, events)
        case HandOver():
            await fires.hand_over(before, change.user_id, origin)
        case End():
            await fires.end(before, origin)
    return Played(before, before, access.language)


async def _act(services: Services, caller: Caller, access: FireAccess, action: Action) -> Step:
    action.actor(access)
    if not action.is_slow(access):
        return step_of(action, access)
    caller.waiting.set()
    step = await services.worker.run(step_of, action, access)
    return replace(step, scene=replace(access.scene, state=step.scene.state))


async def _tick(services: Services, caller: Caller, fire: Fire, tick: Tick) -> jobs.Ticked:
    rounds, state = within(tick.rounds, "rounds", 1, MOST_ROUNDS), fire.scene.state
    aimed = read_targets(tick.targets, fire.scene) if tick.targets else []
    job = fire.scene, fire.summary, fire.seed, rounds, aimed, tick.nonstop
    if rounds * (30 + len(state.burning) + 15 * len(state.characters)) <= _WORK_DONE_ON_THE_SPOT:
        return jobs.tick(*job)
    caller.waiting.set()
    return await services.worker.run(jobs.tick, *job)
