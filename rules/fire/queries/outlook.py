"""What the coming rounds hold: for each character, and for the ceilings over the fire."""

from collections.abc import Iterator, Set
from typing import Literal

from msgspec import Struct

from rules.fire.engine.air import (
    EXTREME_SAVE_EVERY,
    HEAT_METAL_D4S,
    HOT_AIR_EVERY,
    SEVERE_SAVE_EVERY,
    metal_will_burn,
)
from rules.fire.engine.collapse import CEILING_AFTER, ceiling_may_fall, rounds_to_beams, threatened_rooms
from rules.fire.model.building import Room, survey_of
from rules.fire.model.character import SAVE_DC, Character, Exposure
from rules.fire.model.grid import Square
from rules.fire.model.scene import Scene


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
    return list(_hazards(scene, character, smoke)) if character.alive else []


def collapse_outlook(scene: Scene) -> CollapseOutlook | None:
    """None if no ceiling is weakened or on the way to it."""
    state, ages = scene.state, threatened_rooms(scene)
    if not ages:
        wait = rounds_to_beams(scene)
        return None if wait is None else CollapseOutlook("soon", rounds=wait)
    if ready := tuple(room for room, age in ages.items() if ceiling_may_fall(state.collapse, age + 1)):
        return CollapseOutlook("ceiling", ready)
    wait = CEILING_AFTER - max(ages.values()) if state.collapse == "on" else None
    return CollapseOutlook("beams", tuple(ages), wait)


def _hazards(scene: Scene, character: Character, smoke: Set[Square]) -> Iterator[Hazard]:
    near_flames = character.at in smoke or character.turn.met_smoke
    wait = int(character.turn.breathed)  # the coming round's air was settled with a move
    if character.alight:
        yield Hazard("burning", SAVE_DC)
    if near_flames:
        yield Hazard("smoke", character.smoke.dc, wait + 1)
    if metal_will_burn(character, near_flames):
        yield Hazard("metal", rounds=wait + (1 if HEAT_METAL_D4S[character.metal_rounds] else 2))
    if near_flames:
        clock = character.extreme_heat
        yield Hazard("hot_air", rounds=wait + _until(clock, HOT_AIR_EVERY))
        yield Hazard("heat", clock.dc, wait + _until(clock, EXTREME_SAVE_EVERY))
    elif character.conscious and _in_burning_house(scene, character.at):
        clock = character.severe_heat
        yield Hazard("heat", clock.dc, wait + _until(clock, SEVERE_SAVE_EVERY))


def _in_burning_house(scene: Scene, at: Square) -> bool:
    survey = survey_of(scene.building)
    return at in survey.room_of and not scene.state.burning.keys().isdisjoint(survey.house_of[at].squares)


def _until(clock: Exposure, every: int) -> int:
    return every - clock.rounds % every
