"""The steps that each roster keeps for undo. A step that wounded several rosters is in the history of each."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bot.store.formats import HISTORY
from bot.store.records import SavedRoster, Undoable

UNDO_DEPTH = 50
_WOUNDS_KEPT_FOR_UNDO = 2000


def steps_of(saved: SavedRoster) -> tuple[Undoable, ...]:
    """A roster's steps, the oldest first."""
    return HISTORY.unpack(saved.history) if saved.history else ()


def with_steps(saved: SavedRoster, steps: Sequence[Undoable]) -> SavedRoster:
    """The roster with these steps as all its history."""
    return replace(saved, history=HISTORY.pack(tuple(steps)))


def with_step(saved: SavedRoster, step: Undoable) -> SavedRoster:
    """The roster with a step added, less the oldest steps if they are too many or too large to keep."""
    newest_first = [step]
    room = _WOUNDS_KEPT_FOR_UNDO
    for earlier in reversed(steps_of(saved)):
        room -= sum(map(len, earlier.before.health)) if earlier.before else len(earlier.wounds)
        if room < 0 or len(newest_first) == UNDO_DEPTH:
            break
        newest_first.append(earlier)
    return with_steps(saved, newest_first[::-1])


def latest_step_id(rosters: Iterable[SavedRoster]) -> int | None:
    """The id of the last step in any of these rosters, if there is one.

    Ids are given out before commands race to commit, so a history's own order outranks theirs.
    """
    histories = [[step.id for step in steps_of(saved)] for saved in rosters]
    followed = {step_id for ids in histories for step_id in ids[:-1]}
    return max((ids[-1] for ids in histories if ids and ids[-1] not in followed), default=None)
