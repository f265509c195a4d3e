"""The one way in which rosters change: all that a command touches are committed together, with its record."""

import asyncio
from collections.abc import Callable, Iterable
from random import random
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from bot.games.caller import Caller
from bot.games.rosters.finding import rosters_here
from bot.games.rosters.history import with_step
from bot.games.rosters.lineup import Lineup
from bot.games.services import Services
from bot.store.channel_rosters import ChannelRosters
from bot.store.database import Conflict
from bot.store.records import Deed, RosterChange, Shots, Undoable
from rules.shooting.casualties import Wound

Record = TypeVar("Record", Shots, RosterChange)

_TRIES = 50
_LONGEST_PAUSE_SECONDS = 0.02  # between two tries


class Change(Struct, Generic[Record], frozen=True):
    """A `lineup` as a command leaves it, and the log's `record` of that. It may take back the step that it `undoes`."""

    lineup: Lineup
    record: Record
    undoes: int | None = None


async def change_rosters(
    services: Services, caller: Caller, change: Callable[[ChannelRosters], Change[Record]]
) -> Change[Record]:
    """Load the channel's rosters, `change` them, and commit. If another process got in first, do it all again.

    The rosters that were only read are committed too, since the change rests on their being as they were.
    """
    async with services.roster_locks.setdefault(caller.origin.channel_id, asyncio.Lock()):
        for _ in range(_TRIES):
            made = change(await rosters_here(services, caller))
            rosters = list(made.lineup.rosters.values())
            try:
                await services.store.rosters.commit(caller.origin, rosters, made.record, undoes=made.undoes)
            except Conflict:
                await asyncio.sleep(random() * _LONGEST_PAUSE_SECONDS)
            else:
                return made
    raise Conflict


def wounded(lineup: Lineup, wounds: Iterable[Wound], caller: Caller) -> Lineup:
    """The lineup after the caller's wounds. Each roster takes its own, in a step that is undone with the others."""
    by_roster = lineup.by_roster(wounds)
    changed = []
    for name, own in by_roster.items():
        saved = lineup.rosters[name]
        others = tuple(other for other in by_roster if other != name)
        step = Undoable(caller.origin.interaction_id, tuple(own), shared_with=others)
        changed.append(with_step(replace(saved, roster=saved.roster.after(own)), step))
    return lineup.with_changed(changed)


def record_of(
    lineup: Lineup, deed: Deed, wounds: Iterable[Wound] = (), *, whole: bool = False
) -> RosterChange:
    """The log's record of a deed that has left the `lineup` so. With `whole`, it holds everyone's health.

    Anyone may read a record, so it is made of what anyone may see.
    """
    roster = lineup.seen.roster
    return RosterChange(
        lineup.name,
        deed=deed,
        group=roster.group,
        down=roster.down,
        wounds=tuple(map(lineup.told, wounds)),
        roster=roster if whole else None,
        typed=lineup.root is None,
        includes=lineup.includes,
    )
