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
from bot.games.fire.ownership import require_may_end
from bot.games.fire.turns import Summons, plays_itself, summons_after
from bot.games.services import Services
from bot.parsing.targets import read_targets
from bot.parsing.text import within
from bot.store.database import Conflict
from bot.store.records import Fire, Step
from bot.wording import Language
from bot.worker import jobs
from rules.fire import MOST_ROUNDS, Event
from rules.refusal import Refusal

_TRIES = 30


class Tick(Struct, frozen=True):
    """A `watchful` one also stops when smoke or flames first reach a player's character, or one is badly hurt."""

    rounds: int = 1
    targets: str | None = None
    nonstop: bool = False
    watchful: bool = False


class Undo(Struct, frozen=True):
    pass


class HandOver(Struct, frozen=True):
    user_id: int
    name: str


class End(Struct, frozen=True):
    pass


Change = Action | Tick | Undo | HandOver | End


class Played(Struct, frozen=True):
    """What was committed.

    `events` are those of the action that was made or taken back. `acted` is the fire just after an action, which is
    not `fire` if the round then played itself.
    """

    before: Fire
    fire: Fire
    language: Language
    events: tuple[Event, ...] = ()
    acted: Fire | None = None

    @property
    def new_round(self) -> bool:
        """Whether the fire is in another round than it was."""
        return self.fire.round_version != self.before.round_version


async def play(
    services: Services, caller: Caller, change: Change, where: Where = None, pick: str = ""
) -> Played:
    """Changes to one channel take turns in this process. If another process gets in first, the work is done again.

    `pick` stands for one showing of a menu, from which only one action is taken.
    """
    lock = services.channel_locks.setdefault(channel_of(caller, where), asyncio.Lock())
    if lock.locked():
        caller.waiting.set()
    async with lock:
        for _ in range(_TRIES):
            try:
                access = await open_fire(services, caller, where)
                _check(change, access, where, pick)
                return await _commit(services, caller, access, change, pick)
            except Conflict:
                await asyncio.sleep(random() / 50)
    raise Conflict


async def summons_for(services: Services, caller: Caller, played: Played) -> Summons | None:
    """Who is to be pinged about an action or a tick."""
    if played.fire.scene.state.pace == "live":
        return None
    present = await services.store.journal.users_at(played.fire.id)
    return summons_after(played.before, played.fire, caller.origin.user_id, present, ticked=played.new_round)


def _check(change: Change, access: FireAccess, where: Where, pick: str) -> None:
    if not isinstance(change, Action | End):
        access.require_gm()
    if pick in access.fire.round.picks:
        raise Refusal("picked-twice")
    if not isinstance(where, Moment):
        return
    if isinstance(change, Undo) and where.version != access.fire.version:
        raise Stale("old-undo", access.fire)
    if not isinstance(where, JoinForm):  # filling it in may take longer than a round
        access.require_round_of(where.version)


async def _commit(
    services: Services, caller: Caller, access: FireAccess, change: Change, pick: str
) -> Played:
    fires, before, origin = services.store.fires, access.fire, caller.origin
    match change:
        case Action():
            actor = change.actor(access)
            steps = [await _act(services, caller, access, change, pick)]
            if plays_itself(access, actor, steps[0].scene.state):
                acted = replace(before, scene=steps[0].scene, summary=steps[0].summary)
                steps.append(await _tick(services, caller, acted, Tick()))
            after = await fires.commit(before, steps, origin)
            return Played(before, after[-1], access.language, steps[0].round.actions[-1], after[0])
        case Tick():
            (fire,) = await fires.commit(before, [await _tick(services, caller, before, change)], origin)
            return Played(before, fire, access.language)
        case Undo():
            fire, events = await fires.undo(before, origin)
            return Played(before, fire, access.language, events)
        case HandOver():
            await fires.hand_over(before, change.user_id, change.name, origin)
        case End():
            await require_may_end(services, caller, access)
            await fires.end(before, origin)
    return Played(before, before, access.language)


async def _act(services: Services, caller: Caller, access: FireAccess, action: Action, pick: str) -> Step:
    step, rebuilt = await services.work_out(caller, step_of, action, access, pick)
    # The worker sends back a copy of the building, which would have to be compiled and stored afresh.
    return step if rebuilt else replace(step, scene=replace(access.scene, state=step.scene.state))


async def _tick(services: Services, caller: Caller, fire: Fire, tick: Tick) -> Step:
    rounds = within(tick.rounds, "rounds", 1, MOST_ROUNDS)
    aimed = read_targets(tick.targets, fire.scene) if tick.targets else []
    job = fire.scene, fire.summary, fire.seed, rounds, aimed, tick.nonstop, tick.watchful
    ticked = await services.work_out(caller, jobs.tick, *job)
    return Step("tick", replace(fire.scene, state=ticked.state), ticked.summary, ticked.events, ticked.round)
