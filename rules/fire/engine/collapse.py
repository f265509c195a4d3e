"""Falling beams, and the ceiling."""

from collections.abc import Iterable, Mapping, Set
from itertools import filterfalse

from rules.budget import spend
from rules.fire.engine.burn_clock import BEAMS_AFTER
from rules.fire.engine.harm import attack_roll, hurt, reflex_save
from rules.fire.engine.spread import bring_down
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.building import House, Room, survey_of
from rules.fire.model.grid import Square, reading_order
from rules.fire.model.scene import Collapse, Scene, fires_of
from rules.fire.model.size import ROUNDS_PER_MINUTE

CEILING_AFTER = 10 * ROUNDS_PER_MINUTE
FALL_PERCENT = 20
BEAM_ATTACK = 10


def ceiling_may_fall(collapse: Collapse, age: int) -> bool:
    """Whether a fire is old enough to bring a whole ceiling down."""
    return collapse == "on" and age >= CEILING_AFTER


def threatened_rooms(scene: Scene) -> dict[Room, int]:
    """The rooms whose ceilings are dropping beams, in reading order, each with the age of the fire in its house."""
    state = scene.state
    if state.collapse == "off" or not state.burning:
        return {}
    if not (rooms := _weakened(scene.building.room_of, _charred(state.rounds_burned), state.fallen)):
        return {}
    house_of = survey_of(scene.building).house_of
    ages = {house_of.get(at): state.round - fire.since for fire in fires_of(scene) for at in fire.squares}
    return {room: ages[house] for room in rooms if (house := house_of[room.squares[0]]) in ages}


def rounds_to_beams(scene: Scene) -> int | None:
    """How soon the next sound ceiling starts to drop beams, if the squares under it go on burning."""
    state, room_of = scene.state, scene.building.room_of
    waits = [
        BEAMS_AFTER - state.rounds_burned.get(square, 0)
        for square in state.burning
        if square in room_of and room_of[square].can_collapse and square not in state.fallen
    ]
    return None if state.collapse == "off" else min(waits, default=None)


def threatened(work: WorkingState) -> list[tuple[Room, int]]:
    """As `threatened_rooms`, kept up from the squares that have charred since it was last asked."""
    if work.collapse == "off" or not work.fires.burning:
        return []
    if work.weak_rooms is None:
        work.weak_rooms = []
        work.charred += _charred(work.before.rounds_burned)
    if work.charred:
        if not set(map(work.board.room_of.get, work.charred)).issubset(work.weak_rooms):
            # The board's own rooms: rooms compare by identity, and the building's may have been worked out afresh.
            work.weak_rooms = _weakened(work.board.room_of, work.charred, work.fallen, work.weak_rooms)
        work.charred.clear()
    rooms = []
    for room in work.weak_rooms:
        if fire := work.fires.in_house(work.board.house_of[room.squares[0]]):
            rooms.append((room, work.round - fire.since))
    return rooms


def collapse(work: WorkingState) -> None:
    """Each weakened ceiling may drop a beam on those beneath it or, in an old fire, come down."""
    if not work.characters and work.round < CEILING_AFTER:
        return
    shaken: set[House] = set()  # once a floor has come down, nothing more gives way in its house
    rooms = threatened(work)
    occupied = rooms and {work.board.room_of.get(it.at) for it in work.characters.values()}
    for room, age in rooms:
        spend(2)
        if not ceiling_may_fall(work.collapse, age):
            for who in _beneath(work, room) if room in occupied else ():
                _beam(work, who)
        elif (house := work.board.house_of[room.squares[0]]) not in shaken and _ceiling(work, room):
            shaken.add(house)


def _charred(rounds_burned: Mapping[Square, int]) -> list[Square]:
    return [square for square, rounds in rounds_burned.items() if rounds >= BEAMS_AFTER]


def _weakened(
    room_of: Mapping[Square, Room],
    charred: Iterable[Square],
    fallen: Set[Square],
    already: Iterable[Room] = (),
) -> list[Room]:
    rooms = {*already, *map(room_of.get, filterfalse(fallen.__contains__, charred))}
    weak = [room for room in rooms if room and room.can_collapse]
    return sorted(weak, key=lambda room: reading_order(room.squares[0]))


def _beneath(work: WorkingState, room: Room) -> Iterable[int]:
    room_of = work.board.room_of
    return work.each([who for who, it in work.characters.items() if room_of.get(it.at) is room and it.alive])


def _beam(work: WorkingState, who: int) -> None:
    die = work.dice.roll(100)
    if work.telling:
        work.tell(ev.BeamRolled(work.round, work.characters[who].name, die, fell=die <= FALL_PERCENT))
    if die <= FALL_PERCENT and attack_roll(work, who, "beam", BEAM_ATTACK):
        hurt(work, who, "beam", 2, 6)


def _ceiling(work: WorkingState, room: Room) -> bool:
    """True if it comes down with a floor of the storey above."""
    die = work.dice.roll(100)
    work.tell(ev.CeilingRolled(work.round, room.squares[0], room.name, die, fell=die <= FALL_PERCENT))
    if die > FALL_PERCENT:
        return False
    work.fallen.update(room.squares)
    work.weak_rooms = [weak for weak in work.weak_rooms or () if weak is not room]
    spend(len(work.weak_rooms) // 20 + len(room.squares) // 5)
    for who in _beneath(work, room):
        hurt(work, who, "ceiling", 8, 6, halved=reflex_save(work, who, "ceiling"))
    overhead = filter(None, map(work.board.above.get, room.squares))
    floors = [square for square in overhead if square in work.board.heated_by and square not in work.gone]
    if floors:
        bring_down(work, floors)
    return bool(floors)
