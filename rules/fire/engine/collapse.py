"""Falling beams, and the ceiling."""

from rules.budget import spend
from rules.fire.engine.harm import attack_roll, hurt, reflex_save
from rules.fire.engine.spread import bring_down
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.building import House, Room
from rules.fire.model.character import Character
from rules.fire.model.scene import Collapse
from rules.fire.model.size import ROUNDS_PER_MINUTE

CEILING_AFTER = 10 * ROUNDS_PER_MINUTE
FALL_PERCENT = 20
BEAM_ATTACK = 10


def ceiling_may_fall(collapse: Collapse, age: int) -> bool:
    """Whether a fire of this age, in rounds, can bring a whole ceiling down."""
    return collapse == "on" and age >= CEILING_AFTER


def threatened_rooms(work: WorkingState) -> list[tuple[Room, int]]:
    """The weakened rooms of houses that still burn, in reading order, each with the age of its house's fire."""
    if work.collapse == "off" or not work.fires.burning:
        return []
    rooms = []
    for room in work.ceilings.weakened(work.fallen, work.gone, work.layout.holes):
        if fire := work.fires.in_house(work.board.house_of[room.squares[0]]):
            rooms.append((room, work.round - fire.since))
    return rooms


def collapse(work: WorkingState) -> None:
    """Roll for each weakened ceiling: it may drop beams on those beneath it or, in an old fire, come down."""
    if not work.characters and work.round < CEILING_AFTER:
        return
    rooms = threatened_rooms(work)
    if not rooms:
        return
    shaken: set[House] = set()  # once a floor has come down, nothing more gives way in its house
    occupied = {work.board.room_of.get(character.at) for character in work.characters.values()}
    for room, age in rooms:
        spend(2)
        if ceiling_may_fall(work.collapse, age):
            house = work.board.house_of[room.squares[0]]
            if house not in shaken and _roll_for_ceiling(work, room):
                shaken.add(house)
        elif room in occupied:
            for character in _living_in(work, room):
                if work.ceilings.beams_reach(room, character.at):
                    _roll_for_beam(work, character)


def _living_in(work: WorkingState, room: Room) -> list[Character]:
    room_of = work.board.room_of
    return [
        character
        for character in work.characters.values()
        if room_of.get(character.at) is room and character.alive
    ]


def _roll_for_beam(work: WorkingState, character: Character) -> None:
    """Roll whether a beam falls at a character, whether it hits, and its damage."""
    who = character.id
    die = work.dice_of(who).roll(100)
    falls = die <= FALL_PERCENT
    if work.telling:
        work.tell(ev.BeamRolled(work.round, character.name, die, falls, who_id=who))
    if falls and attack_roll(work, who, "beam", BEAM_ATTACK):
        hurt(work, who, "beam", 2, 6)


def _roll_for_ceiling(work: WorkingState, room: Room) -> bool:
    """Roll whether a ceiling comes down, and play it if so. True if it takes floors of the storey above with it."""
    die = work.dice.roll(100)
    falls = die <= FALL_PERCENT
    work.tell(ev.CeilingRolled(work.round, room.squares[0], room.name, die, falls))
    if not falls:
        return False
    spend(len(room.squares) // 5)
    work.fallen.update(room.squares)
    work.ceilings.come_down(room)
    for character in _living_in(work, room):
        hurt(work, character.id, "ceiling", 8, 6, halved=reflex_save(work, character.id, "ceiling"))
    overhead = filter(None, map(work.board.above.get, room.squares))
    floors = [square for square in overhead if square in work.board.heated_by and square not in work.gone]
    if floors:
        bring_down(work, floors)
    return bool(floors)
