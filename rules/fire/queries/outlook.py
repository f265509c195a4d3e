"""What the coming rounds hold: for each character, and for the ceilings over the fire."""

from collections.abc import Set
from typing import Literal

from msgspec import Struct

from rules.fire.engine.air import (
    EXTREME_SAVE_EVERY,
    HOT_AIR_EVERY,
    SEVERE_SAVE_EVERY,
    metal_will_burn,
)
from rules.fire.engine.board import board_of
from rules.fire.engine.burn_clock import BEAMS_AFTER
from rules.fire.engine.ceilings import Ceilings, has_wood_overhead
from rules.fire.engine.collapse import CEILING_AFTER, ceiling_may_fall
from rules.fire.model.building import Room, survey_of
from rules.fire.model.character import HEAT_METAL_D4S, SAVE_DC, Character, Exposure
from rules.fire.model.grid import Square
from rules.fire.model.scene import Scene, fires_of, holes_of


class Hazard(Struct, frozen=True):
    """Something a character faces if they stay put: the DC of its save, if any, and the rounds until it comes."""

    kind: Literal["burning", "smoke", "metal", "hot_air", "heat"]
    dc: int | None = None
    rounds: int = 1


class CollapseOutlook(Struct, frozen=True):
    """How near the ceilings are to falling, and the `rooms` whose ceilings are weakened.

    At "soon", beams start to fall in `rounds`. At "beams" they are falling, and whole ceilings may follow in
    `rounds`, or never if that is None. At "ceiling", one may come down in the next round.
    """

    stage: Literal["soon", "beams", "ceiling"]
    rooms: tuple[Room, ...] = ()
    rounds: int | None = None


def hazards_ahead(scene: Scene, character: Character, smoke: Set[Square]) -> list[Hazard]:
    """What awaits a character, in the order of a round. `smoke` is `smoke_of(scene)`, found once for all."""
    if not character.alive:
        return []
    near_flames = character.at in smoke
    delay = 1 if character.turn.breathed else 0  # the coming round's air was settled with a move
    hazards = []
    if character.alight:
        hazards.append(Hazard("burning", SAVE_DC))
    if near_flames:
        hazards.append(Hazard("smoke", character.smoke.dc, delay + 1))
    if metal_will_burn(character, near_flames) and not scene.building.is_water(character.at):
        still_warming = HEAT_METAL_D4S[character.metal_rounds] == 0
        hazards.append(Hazard("metal", rounds=delay + (2 if still_warming else 1)))
    if near_flames:
        clock = character.extreme_heat
        hazards.append(Hazard("hot_air", rounds=delay + _rounds_until(clock, HOT_AIR_EVERY)))
        hazards.append(Hazard("heat", clock.dc, delay + _rounds_until(clock, EXTREME_SAVE_EVERY)))
    elif character.conscious and _in_burning_house(scene, character.at):
        clock = character.severe_heat
        hazards.append(Hazard("heat", clock.dc, delay + _rounds_until(clock, SEVERE_SAVE_EVERY)))
    return hazards


def collapse_outlook(scene: Scene) -> CollapseOutlook | None:
    """How the ceilings stand. None if none is weakened, or on the way to it."""
    state = scene.state
    if state.collapse == "off" or not state.burning:
        return None
    ages = _ages_under_weakened_ceilings(scene)
    if not ages:
        wait = _rounds_to_beams(scene)
        return None if wait is None else CollapseOutlook("soon", rounds=wait)
    if ready := tuple(room for room, age in ages.items() if ceiling_may_fall(state.collapse, age + 1)):
        return CollapseOutlook("ceiling", ready)
    wait = CEILING_AFTER - max(ages.values()) if state.collapse == "on" else None
    return CollapseOutlook("beams", tuple(ages), wait)


def _ages_under_weakened_ceilings(scene: Scene) -> dict[Room, int]:
    """The rooms that are dropping beams, in reading order, each with the age of the fire in its house."""
    state = scene.state
    board = board_of(scene.building)
    rooms = Ceilings(board, state.rounds_burned).weakened(state.fallen, state.gone, holes_of(scene))
    if not rooms:
        return {}
    ages = {
        board.house_of.get(at): state.round - fire.since for fire in fires_of(scene) for at in fire.squares
    }
    return {room: ages[house] for room in rooms if (house := board.house_of[room.squares[0]]) in ages}


def _rounds_to_beams(scene: Scene) -> int | None:
    """How soon the next sound ceiling starts to drop beams, if the squares under it go on burning."""
    state = scene.state
    board = board_of(scene.building)
    longest_burned: dict[Room, int] = {}
    for square in state.burning:
        if square in board.room_of and square not in state.fallen:
            room = board.room_of[square]
            longest_burned[room] = max(longest_burned.get(room, 0), state.rounds_burned.get(square, 0))
    waits = [
        BEAMS_AFTER - rounds
        for room, rounds in longest_burned.items()
        if has_wood_overhead(board, room, state.gone)
    ]
    return min(waits, default=None)


def _in_burning_house(scene: Scene, at: Square) -> bool:
    survey = survey_of(scene.building)
    return at in survey.room_of and not scene.state.burning.keys().isdisjoint(survey.house_of[at].squares)


def _rounds_until(clock: Exposure, every: int) -> int:
    """The rounds until a clock next reaches a multiple of `every`."""
    return every - clock.rounds % every
