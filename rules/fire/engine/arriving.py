"""Coming onto a square, and holding someone.

Whatever puts someone on a square calls `arrive`: a step, a jump, a fall, an edit, joining. Being carried is the state
`Character.carried_by`. It begins with `pick_up`, and lasts until `set_down` or `loosen_holds` ends it.
"""

from msgspec.structs import replace

from rules.fire.engine.buckets import fill_bucket
from rules.fire.engine.finding import look_round
from rules.fire.engine.harm import soak
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.character import NOBODY
from rules.fire.model.grid import OUTSIDE, Square
from rules.fire.model.safety import is_by_a_burning_house, is_out_of_harm, is_safe_ground


def arrive(work: WorkingState, who: int, square: Square) -> None:
    """Put a character on a square, with whoever they hold. They look round, and deep water soaks them.

    At the water they fill their bucket. Whoever leaves the map leaves their bucket line.
    """
    set_down(work, who)  # whoever goes somewhere alone is no longer in another's arms
    party = party_of(work, who)
    for member in party:
        leaves_the_map = square == OUTSIDE and work.characters[member].at != OUTSIDE
        if leaves_the_map and member in work.bucket_lines:
            del work.bucket_lines[member]
            work.note(member, "line_stopped")
        work.update(member, at=square)
    for member in party:
        look_round(work, member)
        if work.building.is_water(square):
            soak(work, member)
        fill_bucket(work, member)


def tell_arrival(work: WorkingState, event: ev.Moved | ev.Fell, *, position: int | None = None) -> None:
    """Tell how someone came to a square, naming whoever carried them. That is what credits a rescuer."""
    carrier = work.characters[event.who_id].carried_by
    work.tell(replace(event, carried_by=work.name_of(carrier), carried_by_id=carrier), position=position)


def party_of(work: WorkingState, who: int) -> list[int]:
    """A character, and then the one whom they hold, if any."""
    return [who, *(other.id for other in work.characters.values() if other.carried_by == who)]


def load_of(work: WorkingState, who: int) -> int:
    """Whom a character holds, or NOBODY."""
    return next(iter(party_of(work, who)[1:]), NOBODY)


def pick_up(work: WorkingState, carrier: int, load: int) -> None:
    """Take hold of someone, who lets go of anyone that they held. The carrier's next `arrive` brings them along."""
    if held := load_of(work, load):
        set_down(work, held)
    work.update(load, carried_by=carrier)
    look_round(work, load)  # so that a hidden carrier is found before they set off, and not on the way


def set_down(work: WorkingState, who: int) -> None:
    """End any hold on this character."""
    if work.characters[who].carried_by:
        work.update(who, carried_by=NOBODY)


def leave_here(work: WorkingState, who: int) -> None:
    """Set someone down for good. A bystander who is left outside the wall of a burning house will move away from it."""
    set_down(work, who)
    load = work.characters[who]
    outdoors = is_safe_ground(work.building, load.at, smoke=())
    if (
        load.role == "bystander"
        and outdoors
        and is_by_a_burning_house(work.building, load.at, work.fires.burning.keys())
    ):
        work.update(who, flees=True, alarmed=True)
        if who not in work.fleeing:
            work.fleeing.append(who)


def loosen_holds(work: WorkingState) -> None:
    """Set down each who is now safe, or whose carrier has dropped or left."""
    for load in work.characters.values():
        if load.carried_by:
            carrier = work.characters.get(load.carried_by)
            safe = is_out_of_harm(work.building, load, work.smoke(), work.fires.burning.keys())
            if safe or carrier is None or carrier.helpless:
                leave_here(work, load.id)
