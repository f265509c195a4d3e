"""Rosters kept for a channel: groups that name them, and the one way in which any of them changes."""

import asyncio
from collections.abc import Callable
from functools import lru_cache
from random import random
from typing import TypeVar

from msgspec.structs import replace

from bot.games.caller import Caller
from bot.games.renaming import altered, identities
from bot.games.services import Services
from bot.parsing.roster import read_group, write_group
from bot.parsing.text import read_name, tidy
from bot.store.database import Conflict
from bot.store.records import Deed, RosterChange, SavedRoster, Shots, Undoable
from bot.wording import LANGUAGES, words
from bot.wording.singular import singular
from rules.dice import throws_in
from rules.names import name_key
from rules.refusal import Refusal
from rules.shooting.casualties import Roster, Wound, muster, standing
from rules.shooting.group import Group

Record = TypeVar("Record", Shots, RosterChange)

MOST_ROSTERS = 100
MOST_WITH_HP = 1000
MOST_HIT_DICE = 20_000
UNDO_DEPTH = 50
_WOUNDS_KEPT_FOR_UNDO = 2000
_TRIES = 50
_LONGEST_PAUSE_SECONDS = 0.02  # between two tries
# Shoot again, and each suggestion, reads the same text once more.
_read_without_rosters = lru_cache(maxsize=64)(read_group)


async def group_of(services: Services, caller: Caller, text: str) -> Group:
    """Read a typed group, in which a saved roster's name stands for those of it who are standing."""
    saved = [] if tidy(text).isdigit() else await services.store.rosters.of(caller.origin.channel_id)
    return _read(text, saved, only_standing=True)


async def roster_or_group(services: Services, caller: Caller, text: str) -> SavedRoster | Group:
    """The saved roster whose name is all of the text or, failing that, the group that the text describes."""
    name = tidy(text)
    saved = (
        [] if name.isdigit() else await services.store.rosters.named_or_all(caller.origin.channel_id, name)
    )
    is_a_name = len(saved) == 1 and name_key(saved[0].name) == name_key(name)
    if not is_a_name:
        return _read(text, saved, only_standing=True)
    return await group_of(services, caller, text) if saved[0].removed else saved[0]


def still_standing(group: Group, down: tuple[tuple[int, ...], ...]) -> Group:
    """Those who stand. A member with losses is named in the singular, which suits any count: `orc ×7`."""
    return tuple(
        replace(left, name=singular(member.name, member.count), plural=False)
        if member.plural and left != member
        else left
        for member, left in standing(group, down).items()
    )


async def saved_rosters(services: Services, caller: Caller) -> list[SavedRoster]:
    """The rosters of the caller's channel, without those that were removed."""
    stored = await services.store.rosters.of(caller.origin.channel_id)
    return [saved for saved in stored if not saved.removed]


async def roster_called(services: Services, caller: Caller, text: str) -> SavedRoster | None:
    """The roster whose name is all of the text, if there is one."""
    if tidy(text).isdigit():
        return None
    saved = await services.store.rosters.named(caller.origin.channel_id, tidy(text))
    return saved if saved and not saved.removed else None


async def saved_roster(services: Services, caller: Caller, name: str) -> SavedRoster:
    """The roster of that name. Refuses an unknown name, and lists those that there are."""
    if saved := await roster_called(services, caller, read_name(name)):
        return saved
    names = ", ".join(other.name for other in await saved_rosters(services, caller))
    raise Refusal("roster-unknown", text=name, names=names or "—")


async def add_roster(
    services: Services, caller: Caller, name: str, members: str
) -> tuple[SavedRoster, RosterChange]:
    """Save a new roster, and roll its hit points. Refuses a name that is taken."""
    title = read_name(name)
    stored = await services.store.rosters.of(caller.origin.channel_id)
    if title.isdigit():
        raise Refusal("roster-number", text=title)
    namesake = next((saved for saved in stored if name_key(saved.name) == name_key(title)), None)
    if namesake and not namesake.removed:
        raise Refusal("roster-exists", text=title)
    if sum(not saved.removed for saved in stored) >= MOST_ROSTERS:
        raise Refusal("too-many-rosters", limit=MOST_ROSTERS)
    group = _read(members, [saved for saved in stored if saved is not namesake])
    added = SavedRoster(
        title,
        roster=_mustered(services, group, before=None),
        version=namesake.version if namesake else None,
        edition=caller.origin.interaction_id,
    )
    change = record_of(added, "saved", whole=True)
    await services.store.rosters.commit(caller.origin, added, change)
    return added, change


async def edit_roster(
    services: Services, caller: Caller, name: str, members: str, edition: int | None = None
) -> tuple[SavedRoster, RosterChange]:
    """Give a roster new members. Fighters who stay keep their numbers and wounds.

    A form gives the `edition` that it was opened on, and is refused if the members have changed since.
    """
    others = await services.store.rosters.of(caller.origin.channel_id)

    def edit(saved: SavedRoster) -> tuple[SavedRoster, RosterChange]:
        if edition not in (None, saved.edition):
            raise Refusal("roster-changed", text=saved.name)
        group = saved.roster.group
        untouched = any(tidy(members) == write_group(group, words(language)) for language in LANGUAGES)
        if not untouched:
            group = _read(members, others)
        step = Undoable(caller.origin.interaction_id, before=saved.roster)
        roster = _mustered(services, group, before=saved.roster)
        edited = replace(saved, roster=roster, edition=step.id, history=_history_with(saved.history, step))
        record = record_of(edited, "edited", whole=True)
        return edited, replace(record, altered=altered(saved.roster.group, group))

    return await change_roster(services, caller, name, edit)


async def remove_roster(services: Services, caller: Caller, name: str) -> tuple[SavedRoster, RosterChange]:
    """Remove a roster, and return it. Its name is remembered, lest it be taken for a fighter's."""

    def remove(saved: SavedRoster) -> tuple[SavedRoster, RosterChange]:
        removed = replace(saved, removed=True, edition=caller.origin.interaction_id)
        return removed, record_of(removed, "removed", whole=True)

    return await change_roster(services, caller, name, remove)


async def change_roster(
    services: Services, caller: Caller, name: str, change: Callable[[SavedRoster], tuple[SavedRoster, Record]]
) -> tuple[SavedRoster, Record]:
    """Load, `change`, and commit with the record that it gives. If another process got in first, do it all again."""
    async with services.roster_locks.setdefault(caller.origin.channel_id, asyncio.Lock()):
        for _ in range(_TRIES):
            before = await saved_roster(services, caller, name)
            after, record = change(before)
            undoes = None
            if isinstance(record, RosterChange) and record.deed == "undone":
                undoes = next(step.id for step in before.history if step not in after.history)
            try:
                await services.store.rosters.commit(caller.origin, after, record, undoes=undoes)
            except Conflict:
                await asyncio.sleep(random() * _LONGEST_PAUSE_SECONDS)
            else:
                return after, record
    raise Conflict


def wounded(saved: SavedRoster, wounds: tuple[Wound, ...], caller: Caller) -> SavedRoster:
    """The roster after the caller's wounds, which can be undone."""
    if not wounds:
        return saved
    step = Undoable(caller.origin.interaction_id, wounds)
    return replace(saved, roster=saved.roster.after(wounds), history=_history_with(saved.history, step))


def record_of(
    saved: SavedRoster, deed: Deed, wounds: tuple[Wound, ...] = (), *, whole: bool = False
) -> RosterChange:
    """The log's record of a deed that has left the roster as `saved`. With `whole`, it holds all of the roster."""
    roster = saved.roster
    return RosterChange(
        saved.name,
        deed=deed,
        group=roster.group,
        down=roster.down,
        wounds=wounds,
        roster=roster if whole else None,
    )


def _read(text: str, stored: list[SavedRoster], *, only_standing: bool = False) -> Group:
    """Read a typed group, in which a stored roster's name stands for its members."""
    if not stored:
        return _read_without_rosters(text)
    rosters = {saved.name: saved.roster for saved in stored if not saved.removed}
    groups = {
        name: still_standing(roster.group, roster.down) if only_standing else roster.group
        for name, roster in rosters.items()
    }
    return read_group(text, groups, [saved.name for saved in stored if saved.removed])


def _mustered(services: Services, group: Group, *, before: Roster | None) -> Roster:
    """Roll a group's hit points. Refuses too many fighters who have them, and too many dice."""
    fighters = sum(member.count for member in group if member.hp)
    dice = sum(member.count * throws_in(member.hp) for member in group if member.hp)
    if fighters > MOST_WITH_HP or dice > MOST_HIT_DICE:
        raise Refusal("roster-hp-limit", limit=MOST_WITH_HP, dice=MOST_HIT_DICE)
    identity = identities(before.group if before else (), group)
    return muster(group, services.dice, before=before, identity=identity)


def _history_with(history: tuple[Undoable, ...], step: Undoable) -> tuple[Undoable, ...]:
    """The history with a step added, less the oldest steps if they are too many or too large to keep."""
    newest_first = [step]
    room = _WOUNDS_KEPT_FOR_UNDO
    for earlier in reversed(history):
        room -= sum(map(len, earlier.before.health)) if earlier.before else len(earlier.wounds)
        if room < 0 or len(newest_first) == UNDO_DEPTH:
            break
        newest_first.append(earlier)
    return tuple(reversed(newest_first))
