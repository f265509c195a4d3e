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
from rules.fire import name_key
from rules.refusal import Refusal
from rules.shooting.casualties import Roster, Wound, muster, standing
from rules.shooting.group import Group

R = TypeVar("R", Shots, RosterChange)

MOST_ROSTERS = 100
MOST_WITH_HP = 1000
MOST_HIT_DICE = 20_000
UNDO_DEPTH = 50
_WOUNDS_KEPT_FOR_UNDO = 2000
_TRIES = 50
# Shoot again, and each suggestion, reads the same text once more.
_read_alone = lru_cache(64)(read_group)


async def group_of(services: Services, caller: Caller, text: str) -> Group:
    """A group typed out, in which a saved roster's name stands for those of it who are standing."""
    saved = [] if tidy(text).isdigit() else await services.store.rosters.of(caller.origin.channel_id)
    return _read(text, saved, _standing)


async def roster_or_group(services: Services, caller: Caller, text: str) -> SavedRoster | Group:
    """What `roster_called` gives or, failing that, `group_of`."""
    name, channel_id = tidy(text), caller.origin.channel_id
    saved = [] if name.isdigit() else await services.store.rosters.named_or_all(channel_id, name)
    if len(saved) != 1 or name_key(saved[0].name) != name_key(name):
        return _read(text, saved, _standing)
    return await group_of(services, caller, text) if saved[0].removed else saved[0]


def _standing(roster: Roster) -> Group:
    return still_standing(roster.group, roster.down)


def still_standing(group: Group, down: tuple[tuple[int, ...], ...]) -> Group:
    """Those who stand. A member with losses is named in the singular, which suits any count: `orc ×7`."""
    return tuple(
        replace(left, name=singular(member.name, member.count), plural=False)
        if member.plural and left != member
        else left
        for member, left in standing(group, down).items()
    )


async def saved_rosters(services: Services, caller: Caller) -> list[SavedRoster]:
    """All of the caller's channel."""
    return [it for it in await services.store.rosters.of(caller.origin.channel_id) if not it.removed]


async def roster_called(services: Services, caller: Caller, text: str) -> SavedRoster | None:
    """The roster whose name is all of the text, if there is one."""
    if tidy(text).isdigit():
        return None
    saved = await services.store.rosters.named(caller.origin.channel_id, tidy(text))
    return saved if saved and not saved.removed else None


async def saved_roster(services: Services, caller: Caller, name: str) -> SavedRoster:
    """The one of that name."""
    if saved := await roster_called(services, caller, read_name(name)):
        return saved
    names = ", ".join(it.name for it in await saved_rosters(services, caller))
    raise Refusal("roster-unknown", text=name, names=names or "—")


async def add_roster(
    services: Services, caller: Caller, name: str, members: str
) -> tuple[SavedRoster, RosterChange]:
    """Under a name that is not yet taken."""
    title, saved = read_name(name), await services.store.rosters.of(caller.origin.channel_id)
    if title.isdigit():
        raise Refusal("roster-number", text=title)
    same = next((it for it in saved if name_key(it.name) == name_key(title)), None)
    if same and not same.removed:
        raise Refusal("roster-exists", text=title)
    if sum(not it.removed for it in saved) >= MOST_ROSTERS:
        raise Refusal("too-many-rosters", limit=MOST_ROSTERS)
    roster = _mustered(services, _read(members, [it for it in saved if it is not same]), None)
    added = SavedRoster(title, roster, same.version if same else None, caller.origin.interaction_id)
    change = change_to(added, "saved", whole=True)
    await services.store.rosters.commit(caller.origin, added, change)
    return added, change


async def edit_roster(
    services: Services, caller: Caller, name: str, members: str, edition: int | None = None
) -> tuple[SavedRoster, RosterChange]:
    """Fighters who stay keep their numbers and wounds. A form gives the `edition` that it was opened on."""
    others = await services.store.rosters.of(caller.origin.channel_id)

    def edit(saved: SavedRoster) -> tuple[SavedRoster, RosterChange]:
        if edition not in (None, saved.edition):
            raise Refusal("roster-changed", text=saved.name)
        group = saved.roster.group
        if all(tidy(members) != write_group(group, words(language)) for language in LANGUAGES):
            group = _read(members, others)
        step = Undoable(caller.origin.interaction_id, before=saved.roster)
        roster = _mustered(services, group, saved.roster)
        edited = replace(saved, roster=roster, edition=step.id, history=_history_with(saved.history, step))
        return edited, replace(
            change_to(edited, "edited", whole=True), altered=altered(saved.roster.group, group)
        )

    return await change_roster(services, caller, name, edit)


async def remove_roster(services: Services, caller: Caller, name: str) -> tuple[SavedRoster, RosterChange]:
    """Returns what was removed. Its name is remembered, lest it be taken for a fighter's."""

    def remove(saved: SavedRoster) -> tuple[SavedRoster, RosterChange]:
        removed = replace(saved, removed=True, edition=caller.origin.interaction_id)
        return removed, change_to(removed, "removed", whole=True)

    return await change_roster(services, caller, name, remove)


async def change_roster(
    services: Services, caller: Caller, name: str, change: Callable[[SavedRoster], tuple[SavedRoster, R]]
) -> tuple[SavedRoster, R]:
    """Load, `change`, and commit with the record that it gives. If another process got in first, do it all again."""
    async with services.roster_locks.setdefault(caller.origin.channel_id, asyncio.Lock()):
        for _ in range(_TRIES):
            before = await saved_roster(services, caller, name)
            after, record = change(before)
            undone = isinstance(record, RosterChange) and record.deed == "undone"
            undoes = next(it.id for it in before.history if it not in after.history) if undone else None
            try:
                await services.store.rosters.commit(caller.origin, after, record, undoes=undoes)
            except Conflict:
                await asyncio.sleep(random() / 50)
            else:
                return after, record
    raise Conflict


def wounded(saved: SavedRoster, wounds: tuple[Wound, ...], caller: Caller) -> SavedRoster:
    """The roster after the caller's wounds, which can be undone."""
    if not wounds:
        return saved
    step = Undoable(caller.origin.interaction_id, wounds)
    return replace(saved, roster=saved.roster.after(wounds), history=_history_with(saved.history, step))


def change_to(
    saved: SavedRoster, deed: Deed, wounds: tuple[Wound, ...] = (), *, whole: bool = False
) -> RosterChange:
    """The record of a deed that has left the roster so."""
    roster = saved.roster
    return RosterChange(saved.name, deed, roster.group, roster.down, wounds, roster if whole else None)


def _read(
    text: str, saved: list[SavedRoster], members: Callable[[Roster], Group] = lambda it: it.group
) -> Group:
    if not saved:
        return _read_alone(text)
    groups = {it.name: members(it.roster) for it in saved if not it.removed}
    return read_group(text, groups, [it.name for it in saved if it.removed])


def _mustered(services: Services, group: Group, before: Roster | None) -> Roster:
    with_hp = [(member.count, throws_in(member.hp)) for member in group if member.hp]
    if sum(n for n, _ in with_hp) > MOST_WITH_HP or sum(n * dice for n, dice in with_hp) > MOST_HIT_DICE:
        raise Refusal("roster-hp-limit", limit=MOST_WITH_HP, dice=MOST_HIT_DICE)
    return muster(group, services.dice, before, identities(before.group if before else (), group))


def _history_with(history: tuple[Undoable, ...], step: Undoable) -> tuple[Undoable, ...]:
    kept, room = [step], _WOUNDS_KEPT_FOR_UNDO
    for earlier in reversed(history[1 - UNDO_DEPTH :]):
        room -= sum(map(len, earlier.before.health)) if earlier.before else len(earlier.wounds)
        if room < 0:
            break
        kept.append(earlier)
    return tuple(reversed(kept))
