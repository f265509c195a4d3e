"""Falling beams, and the ceiling."""

from collections.abc import Iterable, Mapping, Set
from itertools import filterfalse

from rules.fire.engine.harm import attack_roll, hurt, reflex_save
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.building import Building, Room
from rules.fire.model.grid import Square, reading_order
from rules.fire.model.scene import Collapse, Scene
from rules.fire.model.size import ROUNDS_PER_MINUTE

BEAMS_AFTER = 10
CEILING_AFTER = 10 * ROUNDS_PER_MINUTE
FALL_PERCENT = 20
BEAM_ATTACK = 10


def ceiling_may_fall(collapse: Collapse, round: int) -> bool:
    """Whether the fire is old enough to bring a whole ceiling down."""
    return collapse == "on" and round >= CEILING_AFTER


def threatened_rooms(scene: Scene) -> list[Room]:
    """The rooms whose ceilings are dropping beams, in reading order."""
    state = scene.state
    if state.collapse == "off" or not state.burning:
        return []
    return _weakened(scene.building, _charred(state.rounds_burned), state.fallen)


def rounds_to_beams(scene: Scene) -> int | None:
    """How soon the next sound ceiling starts to drop beams, if the squares under it go on burning."""
    state, room_of = scene.state, scene.building.room_of
    waits = [
        BEAMS_AFTER - state.rounds_burned.get(square, 0)
        for square in state.burning
        if square in room_of and room_of[square].can_collapse and square not in state.fallen
    ]
    return None if state.collapse == "off" else min(waits, default=None)


def threatened(work: WorkingState) -> list[Room]:
    """As `threatened_rooms`, kept up from the squares that have charred since it was last asked."""
    if work.collapse == "off" or not work.fire.burning:
        return []
    if work.weak_rooms is None:
        work.weak_rooms = []
        work.charred += _charred(work.before.rounds_burned)
    if work.charred:
        if not set(map(work.board.room_of.get, work.charred)).issubset(work.weak_rooms):
            work.weak_rooms = _weakened(work.building, work.charred, work.fallen, work.weak_rooms)
        work.charred.clear()
    return work.weak_rooms


def collapse(work: WorkingState) -> None:
    """Each weakened ceiling may drop a beam on those beneath it or, in an old fire, come down."""
    if ceiling_may_fall(work.collapse, work.round):
        for room in list(threatened(work)):
            _ceiling(work, room)
    elif work.characters:
        for room in threatened(work):
            for who in _beneath(work, room):
                _beam(work, who)


def _charred(rounds_burned: Mapping[Square, int]) -> list[Square]:
    return [square for square, rounds in rounds_burned.items() if rounds >= BEAMS_AFTER]


def _weakened(
    building: Building, charred: Iterable[Square], fallen: Set[Square], already: Iterable[Room] = ()
) -> list[Room]:
    rooms = {*already, *map(building.room_of.get, filterfalse(fallen.__contains__, charred))}
    weak = [room for room in rooms if room and room.can_collapse]
    return sorted(weak, key=lambda room: reading_order(room.squares[0]))


def _beneath(work: WorkingState, room: Room) -> list[int]:
    room_of = work.board.room_of
    return [who for who, it in work.characters.items() if room_of.get(it.at) is room and it.alive]


def _beam(work: WorkingState, who: int) -> None:
    die = work.dice.roll(100)
    if work.telling:
        work.tell(ev.BeamRolled(work.round, work.characters[who].name, die, fell=die <= FALL_PERCENT))
    if die <= FALL_PERCENT and attack_roll(work, who, "beam", BEAM_ATTACK):
        hurt(work, who, "beam", 2, 6)


def _ceiling(work: WorkingState, room: Room) -> None:
    die = work.dice.roll(100)
    work.tell(ev.CeilingRolled(work.round, room.squares[0], room.name, die, fell=die <= FALL_PERCENT))
    if die <= FALL_PERCENT:
        work.fallen.update(room.squares)
        threatened(work).remove(room)
        for who in _beneath(work, room):
            hurt(work, who, "ceiling", 8, 6, halved=reflex_save(work, who, "ceiling"))
