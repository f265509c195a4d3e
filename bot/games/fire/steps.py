"""The one way a running fire changes: load, check, apply the rules, commit."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from random import random

from msgspec import Struct
from msgspec.structs import replace

from bot.custom_ids import JoinForm, Moment
from bot.games.caller import Caller
from bot.games.fire.access import FireAccess, Stale
from bot.games.fire.action import Action, names_hidden, step_of
from bot.games.fire.loading import Where, channel_of, open_fire
from bot.games.fire.ownership import require_may_end
from bot.games.fire.turns import Summons, plays_itself, summons_after
from bot.games.fire.views import as_ended, as_players_see, hidden_casualties
from bot.games.services import Services
from bot.parsing.targets import read_targets
from bot.parsing.text import within
from bot.store.database import Conflict
from bot.store.records import Fire, Step
from bot.wording import Language
from bot.worker import jobs
from rules.fire import (
    MOST_ROUNDS,
    Event,
    Outcome,
    Scene,
    all_events,
    roof_of,
    seen_events,
    seen_scene,
    wholly_unseen,
)
from rules.fire import events as ev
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
    """What was committed, as the players see it.

    `events` are those of the action that was made or taken back. `acted` is the fire just after an action, which is
    not `fire` if the round then played itself. `secrets` are the scene and what the players were not told of that
    action, for a caller who may know. A `secret` action has nothing else to tell. With `names_hidden`, the
    command itself must not be shown.
    """

    before: Fire
    fire: Fire
    language: Language
    events: tuple[Event, ...] = ()
    acted: Fire | None = None
    secrets: Outcome | None = None
    secret: bool = False
    names_hidden: bool = False
    casualties: Scene | None = None  # with only the hidden whom a tick dropped or killed, for its GM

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
                with _naming_the_roof(access.scene):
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


@contextmanager
def _naming_the_roof(scene: Scene) -> Iterator[None]:
    """A refusal is worded far from its building, so it takes along which storey is the roof."""
    try:
        yield
    except Refusal as refusal:
        if roof := roof_of(scene.building):
            refusal.facts["roof"] = roof
        raise


def _check(change: Change, access: FireAccess, where: Where, pick: str) -> None:
    if not isinstance(change, Action | End):
        access.require_gm()
    latest = access.whole.round.actions[-1:]
    if isinstance(change, Undo) and not access.knows_secrets and any(map(wholly_unseen, latest)):
        raise access.left_to_the_gm()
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
    fires, before, origin = services.store.fires, access.whole, caller.origin
    match change:
        case Action():
            actor = change.actor(access)
            steps = [await _act(services, caller, access, change, pick)]
            if plays_itself(access, actor, steps[0].scene.state):
                acted = replace(before, scene=steps[0].scene, summary=steps[0].summary)
                steps.append(await _tick(services, caller, acted, Tick()))
            after = await fires.commit(before, steps, origin)
            played = _played(access, after[-1], steps[0].round.actions[-1], after[0])
            return replace(
                played, names_hidden=bool(actor and actor.hidden) or names_hidden(change, access.scene)
            )
        case Tick():
            (fire,) = await fires.commit(before, [await _tick(services, caller, before, change)], origin)
            casualties = hidden_casualties(before.scene, fire.scene) if access.knows_secrets else None
            return replace(_played(access, fire), casualties=casualties)
        case Undo():
            fire, events = await fires.undo(before, origin)
            return _played(access, fire, events)
        case HandOver():
            await fires.hand_over(before, change.user_id, change.name, origin)
        case End():
            await require_may_end(services, caller, access)
            await fires.end(before, origin)
            ended = as_ended(before)
            return Played(ended, ended, access.language)
    return _played(access, before)


def _played(
    access: FireAccess, fire: Fire, events: tuple[Event, ...] = (), acted: Fire | None = None
) -> Played:
    seen = seen_events(events)
    unseen = (
        all_events(event for event in events if isinstance(event, ev.Unseen)) if access.knows_secrets else ()
    )
    return Played(
        as_players_see(access.whole),
        as_players_see(fire),
        access.language,
        seen,
        acted and as_players_see(acted),
        ((acted or fire).scene, unseen) if unseen else None,
        access.knows_secrets and wholly_unseen(events),
    )


async def _act(services: Services, caller: Caller, access: FireAccess, action: Action, pick: str) -> Step:
    step, rebuilt = await services.work_out(caller, step_of, action, access, pick)
    # The worker sends back a copy of the building, which would have to be compiled and stored afresh.
    return step if rebuilt else replace(step, scene=replace(access.whole.scene, state=step.scene.state))


async def _tick(services: Services, caller: Caller, fire: Fire, tick: Tick) -> Step:
    rounds = within(tick.rounds, "rounds", 1, MOST_ROUNDS)
    aimed = read_targets(tick.targets, seen_scene(fire.scene)) if tick.targets else []
    job = fire.scene, fire.summary, fire.seed, rounds, aimed, tick.nonstop, tick.watchful
    ticked = await services.work_out(caller, jobs.tick, *job)
    return Step("tick", replace(fire.scene, state=ticked.state), ticked.summary, ticked.events, ticked.round)
