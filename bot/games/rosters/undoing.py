"""Taking back a change, in every roster that it touched."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from bot.games.caller import Caller
from bot.games.rosters.changing import Change, change_rosters, record_of
from bot.games.rosters.editing import record_of_edit
from bot.games.rosters.finding import saved_lineup
from bot.games.rosters.history import latest_step_id, steps_of, with_steps
from bot.games.rosters.lineup import Home, Lineup, lineup_of_roster
from bot.games.rosters.privacy import rights_of
from bot.games.services import Services
from bot.parsing.text import tidy
from bot.store.channel_rosters import ChannelRosters
from bot.store.records import RosterChange, SavedRoster, Undoable
from rules.refusal import Refusal
from rules.shooting.casualties import Wound
from rules.shooting.group import Fighter


async def undo(
    services: Services, caller: Caller, name: str, change_id: int | None = None
) -> Change[RosterChange]:
    """Take back the last change to a roster or to any that it names; or a card's own, if no later one builds on it."""
    rights = await rights_of(services, caller)

    def change(rosters: ChannelRosters) -> Change[RosterChange]:
        in_view = _rosters_behind(rosters, name)
        step_id = change_id or latest_step_id(in_view)
        if step_id is None:
            raise Refusal("roster-no-undo", text=saved_lineup(rosters, name).name)
        touched = _touched_by(step_id, in_view, rosters)
        if not touched:
            raise Refusal("roster-undone", text=name)
        rights.require(saved for saved, _ in touched)
        restored = [_without_step(saved, step, caller) for saved, step in touched]
        after = rosters.with_changed(*restored)

        saved, step = touched[0]
        if step.before:
            lineup = lineup_of_roster(restored[0], after)
            return Change(lineup, record_of_edit(saved, lineup, "undone"), undoes=step_id)
        lineup = saved_lineup(after, name).with_changed(restored)
        back = tuple(wound for saved, step in touched for wound in _told_back(step, saved, lineup))
        return Change(lineup, replace(record_of(lineup, "undone"), wounds=back), undoes=step_id)

    return await change_rosters(services, caller, change)


def _rosters_behind(rosters: ChannelRosters, name: str) -> list[SavedRoster]:
    """The rosters that a name stands for. Where its references lead nowhere, an undo may be what mends that."""
    try:
        return list(saved_lineup(rosters, name).rosters.values())
    except Refusal:
        if saved := rosters.named(tidy(name)):
            return [saved]
        raise


def _touched_by(
    step_id: int, in_view: Iterable[SavedRoster], rosters: ChannelRosters
) -> list[tuple[SavedRoster, Undoable]]:
    """Each roster that a step touched, with its own part of it. None at all, if any of them has forgotten its part."""
    for saved in in_view:
        if step := _step_in(saved, step_id):
            others = [other for name in step.shared_with if (other := rosters.named(name))]
            shares = [(other, share) for other in others if (share := _step_in(other, step_id))]
            return [(saved, step), *shares] if len(shares) == len(others) else []
    return []


def _step_in(saved: SavedRoster, step_id: int) -> Undoable | None:
    return next((step for step in steps_of(saved) if step.id == step_id), None)


def _without_step(saved: SavedRoster, step: Undoable, caller: Caller) -> SavedRoster:
    """The roster as if a step had not been taken. Refuses if a later one builds on it."""
    steps = steps_of(saved)
    index = steps.index(step)
    later_steps = steps[index + 1 :]
    if any(_builds_on(later, step) for later in later_steps):
        raise Refusal("roster-undo-later", text=saved.name)
    saved = with_steps(saved, steps[:index] + later_steps)
    if step.before:
        edition = caller.origin.interaction_id
        return replace(saved, roster=step.before, references=step.references, edition=edition)
    return replace(saved, roster=saved.roster.after(wound.reversed() for wound in step.wounds))


def _builds_on(later: Undoable, step: Undoable) -> bool:
    """Whether a later step depends on this one: either edited the roster, or both touched the same fighter."""
    if step.before or later.before:
        return True
    touched = {wound.fighter for wound in step.wounds}
    return any(wound.fighter in touched for wound in later.wounds)


def _told_back(step: Undoable, saved: SavedRoster, lineup: Lineup) -> Iterator[Wound]:
    """A step's wounds in one roster, reversed, as anyone may be shown them and with the sides of the `lineup`."""
    members = {home: member for member, home in lineup.homes.items()}
    for wound in step.wounds:
        kept = wound.fighter.member
        member = members.get(Home(saved.name, saved.roster.group.index(kept)), kept)
        back = replace(wound.reversed(), fighter=Fighter(member, wound.fighter.number))
        yield back.untold() if saved.private else back
