"""Saving, editing, copying and removing a roster."""

from collections.abc import Collection

from msgspec.structs import replace

from bot.games.caller import Caller
from bot.games.rosters.changing import Change, change_rosters, record_of
from bot.games.rosters.editing import Members, read_members, record_of_edit
from bot.games.rosters.finding import rosters_here, saved_roster
from bot.games.rosters.history import with_step
from bot.games.rosters.lineup import lineup_of_parts, lineup_of_roster
from bot.games.rosters.privacy import rights_of
from bot.games.rosters.renaming import identities
from bot.games.services import Services
from bot.parsing.roster import write_group
from bot.parsing.text import read_name, tidy
from bot.store.channel_rosters import ChannelRosters
from bot.store.records import LastShot, RosterChange, SavedRoster, Undoable
from bot.wording import LANGUAGES, words
from rules.dice import Dice
from rules.names import name_key
from rules.refusal import Refusal
from rules.shooting.casualties import Roster
from rules.shooting.group import Group
from rules.shooting.mustering import MOST_HIT_DICE, MOST_WITH_HP, can_muster, muster

MOST_ROSTERS = 100
_NOBODY = Roster(group=(), health=())


async def add_roster(
    services: Services, caller: Caller, name: str, members: str, *, private: bool = False
) -> Change[RosterChange]:
    """Save a new roster, and roll its hit points. Refuses a name that is taken. A copy of a private one is private."""
    title = read_name(name)
    if title.isdigit():
        raise Refusal("roster-number", text=title)
    rights = await rights_of(services, caller)

    def add(rosters: ChannelRosters) -> Change[RosterChange]:
        _require_room(rosters, [title])
        empty = _as_new(SavedRoster(title, _NOBODY), rosters, caller)
        typed = read_members(members, rosters.forgetting(title), rights, empty, services.dice)
        added = _with_members(empty, typed, services.dice)
        if private or typed.must_be_private:
            added = replace(added, private=True, owner_id=caller.origin.user_id)
        lineup = lineup_of_roster(added, rosters.with_changed(added))
        return Change(lineup, record_of(lineup, "saved", whole=True))

    return await change_rosters(services, caller, add)


async def edit_roster(
    services: Services, caller: Caller, name: str, members: str, edition: int | None = None
) -> Change[RosterChange]:
    """Give a roster new members. Fighters who stay keep their wounds.

    A form gives the `edition` that it was opened on, and is refused if the members have changed since.
    """
    rights = await rights_of(services, caller)

    def edit(rosters: ChannelRosters) -> Change[RosterChange]:
        saved = saved_roster(rosters, name)
        rights.require([saved])
        if edition not in (None, saved.edition):
            raise Refusal("roster-changed", text=saved.name)
        untouched = any(
            tidy(members) == write_group(saved.parts, words(language, caller.system))
            for language in LANGUAGES
        )
        typed = (
            Members(saved.parts)
            if untouched
            else read_members(members, rosters, rights, saved, services.dice)
        )
        if typed.must_be_private and not saved.private:
            raise Refusal("roster-copy-private", text=saved.name)
        step = Undoable(caller.origin.interaction_id, before=saved.roster, references=saved.references)
        edited = with_step(replace(_with_members(saved, typed, services.dice), edition=step.id), step)
        lineup = lineup_of_roster(edited, rosters.with_changed(edited))
        return Change(lineup, record_of_edit(saved, lineup, "edited"))

    return await change_rosters(services, caller, edit)


async def members_to_be(services: Services, caller: Caller, name: str, members: str) -> Group:
    """Everyone whom a roster of this name would have, if it were saved with these members or edited to them."""
    rosters = (await rosters_here(services, caller)).forgetting(tidy(name))
    rights = await rights_of(services, caller)
    saved = rosters.named(tidy(name)) or SavedRoster(tidy(name), _NOBODY)
    rights.require([saved])
    return lineup_of_parts(read_members(members, rosters, rights, saved).parts, rosters, members).group


async def copy_roster(services: Services, caller: Caller, name: str, channel_id: int) -> Change[RosterChange]:
    """Bring a roster from another channel, with its wounds and with every roster that it names.

    The caller must be able to read that channel. Refuses if any of the names is taken here.
    """
    there = await services.store.rosters.of(channel_id)
    if not there.named(read_name(name)):
        raise Refusal("roster-not-there", text=name, names=tuple(there.names))
    model = lineup_of_roster(saved_roster(there, name), there)
    (await rights_of(services, caller)).require(model.rosters.values())

    def bring(rosters: ChannelRosters) -> Change[RosterChange]:
        if taken := [name for name in model.rosters if rosters.named(name)]:
            raise Refusal("roster-here-already", text=taken[0])
        _require_room(rosters, model.rosters)
        lineup = model.with_changed(_as_new(saved, rosters, caller) for saved in model.rosters.values())
        return Change(lineup, record_of(lineup, "copied", whole=True))

    return await change_rosters(services, caller, bring)


async def remove_roster(services: Services, caller: Caller, name: str) -> tuple[SavedRoster, list[str]]:
    """Remove a roster. Returns it, and the names of those that name it.

    Its name is remembered, lest it be taken for a fighter's.
    """
    rights = await rights_of(services, caller)
    found = ChannelRosters()

    def remove(rosters: ChannelRosters) -> Change[RosterChange]:
        nonlocal found
        found = rosters
        saved = saved_roster(rosters, name)
        rights.require([saved])
        # The rosters that it names stay as they are, and may be gone.
        removed = replace(saved, removed=True, references={}, edition=caller.origin.interaction_id)
        lineup = lineup_of_roster(removed, rosters)
        parted = tuple(reference.name for reference in saved.references.values())
        return Change(lineup, replace(record_of(lineup, "removed", whole=True), parted=parted))

    await change_rosters(services, caller, remove)
    saved = saved_roster(found, name)
    return saved, found.naming(saved.name)


def _require_room(rosters: ChannelRosters, names: Collection[str]) -> None:
    """Refuse new rosters of these names if any is taken, or there would be too many."""
    taken = set(map(name_key, rosters.names))
    for name in names:
        if name_key(name) in taken:
            raise Refusal("roster-exists", text=name)
        taken.add(name_key(name))
    if len(rosters.names) + len(names) > MOST_ROSTERS:
        raise Refusal("too-many-rosters", limit=MOST_ROSTERS)


def _as_new(saved: SavedRoster, rosters: ChannelRosters, caller: Caller) -> SavedRoster:
    """A roster as it is first stored among these, with nothing to undo and no shot behind it."""
    return replace(
        saved,
        version=rosters.version_to_replace(saved.name),
        edition=caller.origin.interaction_id,
        history=None,
        last_shot=LastShot(),
    )


def _with_members(saved: SavedRoster, members: Members, dice: Dice) -> SavedRoster:
    """The roster with these members, and their hit points rolled. Refuses too many who have any, and too many dice."""
    group = members.group
    if not can_muster(group):
        raise Refusal("roster-hp-limit", limit=MOST_WITH_HP, dice=MOST_HIT_DICE)
    roster = muster(group, dice, before=saved.roster, identity=identities(saved.roster.group, group))
    new_attacks = {member.attack for member in group} - {member.attack for member in saved.roster.group}
    last_shot = replace(saved.last_shot, rearmed=True) if any(new_attacks) else saved.last_shot
    return replace(saved, roster=roster, references=members.references, last_shot=last_shot)
