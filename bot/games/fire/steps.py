"""The one way a running fire changes: load, check, apply the rules, commit."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from random import uniform

from msgspec.structs import replace

from bot.custom_ids import JoinForm, Moment, WeaponsForm
from bot.games.caller import Caller
from bot.games.fire.access import FireAccess, Stale
from bot.games.fire.acting import step_for
from bot.games.fire.changes import Change, End, ForTheGM, HandOver, Played, Tick, Undo
from bot.games.fire.loading import Where, channel_of, load_fire
from bot.games.fire.ownership import require_may_end
from bot.games.fire.requests import Request
from bot.games.fire.turns import ping_after, plays_itself
from bot.games.services import Services
from bot.parsing.targets import read_targets
from bot.parsing.text import within
from bot.store.database import Conflict
from bot.store.records import Step, StoredFire
from bot.views import view_of
from bot.worker.jobs.ticking import play_tick
from rules.fire.actions.actor import Archery
from rules.fire.model.events import Event
from rules.fire.model.scene import Scene
from rules.fire.queries.places import roof_of
from rules.fire.queries.views import (
    hidden_casualties,
    kept_from_players,
    seen_events,
    seen_scene,
    wholly_unseen,
)
from rules.fire.rounds import MOST_ROUNDS
from rules.refusal import Refusal

_TRIES = 30
_LONGEST_PAUSE = 0.02  # seconds between tries, at random so that two processes do not keep meeting


async def play(
    services: Services, caller: Caller, change: Change, where: Where = None, pick: str = ""
) -> Played:
    """Commit a change to a fire. `pick` stands for one showing of a menu, from which only one action is taken.

    Changes to one channel take turns in this process. If another process gets in first, the work is done again.
    """
    await services.make_room_for_fire(caller, channel_of(caller, where))
    lock = services.channel_locks.setdefault(channel_of(caller, where), asyncio.Lock())
    if lock.locked():
        caller.waiting.set()
    async with lock:
        for _ in range(_TRIES):
            try:
                access = await load_fire(services, caller, where)
                _check_allowed(change, access)
                _check_in_time(change, access, where, pick)
                with _naming_the_roof(access.scene):
                    return await _commit(services, caller, access, change, pick)
            except Conflict:
                await asyncio.sleep(uniform(0, _LONGEST_PAUSE))
    raise Conflict


@contextmanager
def _naming_the_roof(scene: Scene) -> Iterator[None]:
    """Tell any refusal which storey is the roof, since it is put into words far from its building."""
    try:
        yield
    except Refusal as refusal:
        if roof := roof_of(scene.building):
            refusal.facts["roof"] = roof
        raise


def _check_allowed(change: Change, access: FireAccess) -> None:
    """Refuse a player what is the GM's. Actions and ending have checks of their own."""
    if isinstance(change, Tick | Undo | HandOver):
        access.require_gm()
    actions = access.stored.round.actions
    if isinstance(change, Undo) and not access.knows_secrets and actions and wholly_unseen(actions[-1]):
        raise access.left_to_the_gm()


def _check_in_time(change: Change, access: FireAccess, where: Where, pick: str) -> None:
    """Refuse a second pick from one menu, and a button whose moment has passed."""
    if pick in access.stored.round.picks:
        raise Refusal("picked-twice")
    if not isinstance(where, Moment):
        return
    if isinstance(change, Undo) and where.version != access.fire.version:
        raise Stale("old-undo", access.fire)
    if not isinstance(where, JoinForm | WeaponsForm):  # filling it in may take longer than a round
        access.require_round_of(where.version)


async def _commit(
    services: Services, caller: Caller, access: FireAccess, change: Change, pick: str
) -> Played:
    """Play a change on the fire as it was loaded, and store it. Raises Conflict if the fire has changed since."""
    fires = services.store.fires
    before = access.stored
    match change:
        case Request():
            return await _commit_action(services, caller, access, change, pick)
        case Tick():
            step = _owing(await _tick(services, caller, before, change, access.archery), before, caller)
            (fire,) = await fires.commit(before, [step], caller.origin, caller.courier)
            casualties = hidden_casualties(before.scene, fire.scene) if access.knows_secrets else None
            return replace(_played(access, fire), casualties=casualties)
        case Undo():
            fire, events = await fires.undo(before, caller.origin, caller.courier)
            return _played(access, fire, events)
        case HandOver():
            await fires.hand_over(before, change.user_id, change.name, caller.origin)
            return _played(access, before)
        case End():
            await require_may_end(services, caller, access)
            await fires.end(before, caller.origin, caller.courier)
            ended = view_of(before, "after_the_end")
            return Played(before=ended, after_action=ended, fire=ended, language=access.language)


async def _commit_action(
    services: Services, caller: Caller, access: FireAccess, request: Request, pick: str
) -> Played:
    """Play and store an action, together with the next round if it sets that off."""
    before = access.stored
    acted = await services.work_out(caller, step_for, request, access, pick)
    step = acted.step
    if not acted.changes_building:
        # The worker sends back a copy of the building, which would have to be compiled and stored afresh.
        step = replace(step, scene=replace(before.scene, state=step.scene.state))
    steps = [step]
    if plays_itself(access, acted.character, step.scene.state):
        after_action = replace(before, scene=step.scene, summary=step.summary)
        steps.append(await _tick(services, caller, after_action, Tick(), access.archery))
    steps[-1] = _owing(steps[-1], before, caller)
    after_action, *after_tick = await services.store.fires.commit(
        before, steps, caller.origin, caller.courier
    )
    played = replace(_played(access, after_action, step.round.actions[-1]), names_hidden=acted.names_hidden)
    return replace(played, fire=view_of(after_tick[0], "players")) if after_tick else played


async def _tick(services: Services, caller: Caller, fire: StoredFire, tick: Tick, archery: Archery) -> Step:
    """Play a tick's rounds, and give the step to commit. The GM can aim the fire only at what the players know of."""
    ticked = await services.work_out(
        caller,
        play_tick,
        fire.scene,
        fire.summary,
        fire.seed,
        rounds=within(tick.rounds, "rounds", 1, MOST_ROUNDS),
        targets=read_targets(tick.targets, seen_scene(fire.scene, "players")) if tick.targets else [],
        nonstop=tick.nonstop,
        watchful=tick.watchful,
        archery=archery,
    )
    return Step("tick", replace(fire.scene, state=ticked.state), ticked.summary, ticked.events, ticked.round)


def _owing(step: Step, before: StoredFire, caller: Caller) -> Step:
    """A command's last step, with any ping or recap that it owes the channel besides its card."""
    went_out = step.scene.state.over and not before.scene.state.over
    if went_out and step.summary.ever_caught:
        return replace(step, also_owes=("out",))
    ping = ping_after(before, step, caller.origin.user_id)
    return replace(step, also_owes=(ping,)) if ping else step


def _played(access: FireAccess, after: StoredFire, events: tuple[Event, ...] = ()) -> Played:
    """Sort what has happened into what everyone may be told, and what only a caller who knows the secrets may."""
    unseen = kept_from_players(events) if access.knows_secrets else ()
    fire = view_of(after, "players")
    return Played(
        before=view_of(access.stored, "players"),
        after_action=fire,
        fire=fire,
        language=access.language,
        events=seen_events(events, "players"),
        secrets=ForTheGM(seen_scene(after.scene, "gm"), unseen) if unseen else None,
        only_secrets=access.knows_secrets and wholly_unseen(events),
    )
