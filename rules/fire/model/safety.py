"""Where someone is out of harm's way."""

from collections.abc import Container

from rules.fire.model.building import GROUND, Building
from rules.fire.model.character import Character
from rules.fire.model.grid import OUTSIDE, Square, storey_of


def is_safe_ground(building: Building, at: Square, smoke: Container[Square]) -> bool:
    """Whether a place is off the map, or open ground that cannot burn and is clear of smoke."""
    if at == OUTSIDE:
        return True
    open_ground = building.tiles[at].outdoors and storey_of(at) == 0
    return open_ground and not building.fuel(at) and at not in smoke


def would_sink(building: Building, character: Character) -> bool:
    """Whether they lie helpless in deep water."""
    return character.helpless and building.tiles.get(character.at, GROUND).material == "water"
