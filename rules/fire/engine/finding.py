"""When hidden people and secret rooms come to light."""

from collections.abc import Set

from rules.budget import spend
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.grid import OUTSIDE, Square, beside, edge_between, reading_order


def look_round(work: WorkingState, who: int) -> None:
    """Find whoever this character can see from where they stand. Only players' characters look, unless helpless.

    A room that they see clear of smoke counts as searched.
    """
    finder = work.characters[who]
    if finder.role != "player" or finder.helpless:
        return
    room = work.board.room_of.get(finder.at)
    # A forecast tells nothing, and has no use for what is searched.
    is_unsearched = work.telling and room and room.squares[0] not in work.searched
    if room and is_unsearched and work.smoke().isdisjoint(room.squares):
        work.searched |= {room.squares[0]}
    if work.secrets.hidden:
        spend(len(work.secrets.hidden))
        for hidden in list(work.secrets.hidden):
            if _can_see(work, finder.at, work.characters[hidden].at):
                work.record(work.secrets.find(work.round, hidden, finder))


def uncover_rooms(work: WorkingState) -> None:
    """Bring to light each secret area that burns, has someone known in it, or has had a way made into it."""
    reshaped = work.layout_last_searched is not work.layout
    work.layout_last_searched = work.layout
    occupied = {character.at for character in work.known()}
    signs = (work.fires.burning.keys(), work.damage.keys(), work.smouldering, work.gone, occupied)
    for area in work.secrets.areas:
        spend(len(area) if reshaped else len(area) // 20)
        if any(not sign.isdisjoint(area) for sign in signs) or (reshaped and _lies_open(work, area)):
            work.secrets.areas = tuple(other for other in work.secrets.areas if other is not area)
            work.tell(ev.Uncovered(work.round, min(area, key=reading_order)))


def _can_see(work: WorkingState, here: Square, there: Square) -> bool:
    """Whether someone `there` is noticed from `here`: beside it, or in the same room with neither in smoke."""
    if OUTSIDE in (here, there):
        return here == there
    if work.layout.solid(there):  # in a secret room, which a player's action takes for rock
        return False
    if there == here or there in work.layout.level[here]:
        return True
    room = work.board.room_of.get(here)
    same_room = room is not None and room is work.board.room_of.get(there)
    return same_room and work.smoke().isdisjoint((here, there))


def _lies_open(work: WorkingState, area: Set[Square]) -> bool:
    """Whether there is a hole over the area, or anything but a wall between it and a floor beside it."""
    if not work.layout.holes.isdisjoint(map(work.board.above.get, area)):
        return True
    borders = (
        edge_between(square, other)
        for square in area
        for other in beside(square)
        if other in work.building.tiles and other not in area and not work.layout.solid(other)
    )
    return any(
        not work.layout.blocks(edge) or work.building.barriers[edge].kind != "wall" for edge in borders
    )
