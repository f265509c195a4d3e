"""Falling beams, and the ceiling."""

from collections.abc import Mapping, Set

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
    return collapse == "on" and round >= CEILING_AFTER


def threatened_rooms(scene: Scene) -> list[Room]:
    state = scene.state
    if state.collapse == "off" or not state.burning:
        return []
    return _weakened(scene.building, state.rounds_burned, state.fallen)


def rounds_to_beams(scene: Scene) -> int | None:
    """How soon the next sound ceiling starts to drop beams, if the squares under it go on burning."""
    state, room_of = scene.state, scene.building.room_of
    waits = [
        BEAMS_AFTER - state.rounds_burned.get(square, 0)
        for square in state.burning
        if square in room_of and room_of[square].can_collapse and square not in state.fallen
    ]
    return None if state.collapse == "off" else min(waits, default=None)


def collapse(play: WorkingState) -> None:
    whole_ceiling = ceiling_may_fall(play.collapse, play.round)
    if play.collapse == "off" or not play.burning or not (whole_ceiling or play.characters):
        return
    for room in _weakened(play.building, play.rounds_burned, play.fallen):
        beneath = [who for who in play.living() if play.building.room_of.get(play.characters[who].at) is room]
        if whole_ceiling:
            _ceiling(play, room, beneath)
        else:
            for who in beneath:
                _beam(play, who)


def _weakened(building: Building, rounds_burned: Mapping[Square, int], fallen: Set[Square]) -> list[Room]:
    charred = (square for square, rounds in rounds_burned.items() if rounds >= BEAMS_AFTER)
    rooms = {building.room_of.get(square) for square in charred if square not in fallen}
    weak = [room for room in rooms if room and room.can_collapse]
    return sorted(weak, key=lambda room: reading_order(room.squares[0]))


def _beam(play: WorkingState, who: int) -> None:
    die = play.dice.roll(100)
    play.tell(ev.BeamRolled(play.round, play.characters[who].name, die, fell=die <= FALL_PERCENT))
    if die <= FALL_PERCENT and attack_roll(play, who, "beam", BEAM_ATTACK):
        hurt(play, who, "beam", 2, 6)


def _ceiling(play: WorkingState, room: Room, beneath: list[int]) -> None:
    die = play.dice.roll(100)
    play.tell(ev.CeilingRolled(play.round, room.squares[0], room.name, die, fell=die <= FALL_PERCENT))
    if die <= FALL_PERCENT:
        play.fallen.update(room.squares)
        for who in beneath:
            hurt(play, who, "ceiling", 8, 6, halved=reflex_save(play, who, "ceiling"))
