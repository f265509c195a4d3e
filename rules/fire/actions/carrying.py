"""Keeping hold of someone from one move to the next."""

from rules.fire.actions.turns import note
from rules.fire.engine.working_state import WorkingState
from rules.fire.model.character import carrier_of
from rules.fire.queries.rescue import is_safe_ground, would_sink


def load_of(work: WorkingState, who: int, named: int | None, *, by_gm: bool) -> int | None:
    """Whom a move takes along: the one `named`, or else whoever is still carried. A stumble takes nobody."""
    if named is not None or (work.characters[who].choking and not by_gm):
        return named
    everyone = work.characters.values()
    return next((it.id for it in everyone if it.carried_by == who and carrier_of(it, everyone)), None)


def keep_hold(work: WorkingState, who: int, load: int | None, *, arrived: bool, named: bool) -> None:
    """Someone is set down where they were to be carried; after a carry that fell short, once it is safe."""
    mover = work.characters[who]
    if mover.carried_by:
        work.update(who, carried_by=0)
    for other in list(work.characters.values()):
        if other.id == load:
            if (
                other.at != mover.at and other.carried_by != who
            ):  # never reached, so whoever held them still does
                continue
            there = arrived and (named or is_safe_ground(work.building, mover.at, work.smoke()))
            there = there and not would_sink(work.building, other)
            held = other.at == mover.at and not there and (other.bystander or not other.can_act)
            work.update(other.id, carried_by=who if held else 0)
        elif other.carried_by == who:
            work.update(other.id, carried_by=0)
            note(work, other.id, "set_down")
