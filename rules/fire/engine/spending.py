"""Spending a character's action, and noting where it went beyond the limits of a round."""

from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev


def spend_action(work: WorkingState, who: int, *, full_round: bool = False) -> None:
    """Count an action against a turn, and note it if it is not the first. A `full_round` one ends the turn."""
    actions = work.characters[who].turn.actions
    if actions and not work.is_over:
        work.note(who, "second_action")
    work.update_turn(who, actions=actions + 1)
    if full_round:
        work.update_turn(who, done=True, full_round=True)


def note_out_of_reach(work: WorkingState, who: int, first_event: int) -> None:
    """Note that the deed whose events begin at `first_event` was done from too far away.

    The remark follows the event that tells of their deed, ahead of all that came of it.
    """
    told = enumerate(work.events[first_event:], first_event)
    deeds = (
        index
        for index, event in told
        if getattr(event, "who_id", None) == who and not isinstance(event, ev.Found)
    )
    deed = next(deeds, None)
    work.note(who, "out_of_reach", position=first_event if deed is None else deed + 1)
