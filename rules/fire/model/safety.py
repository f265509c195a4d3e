"""Where someone is out of harm's way."""

from collections.abc import Container, Set

from rules.fire.model.building import Building, survey_of
from rules.fire.model.character import Character
from rules.fire.model.grid import OUTSIDE, Square, block_round, storey_of


def is_safe_ground(building: Building, at: Square, smoke: Container[Square]) -> bool:
    """Whether a place is off the map, or open ground that cannot burn and is clear of smoke."""
    if at == OUTSIDE:
        return True
    open_ground = building.tiles[at].outdoors and storey_of(at) == 0
    return open_ground and not building.fuel(at) and at not in smoke


def would_sink(building: Building, character: Character) -> bool:
    """Whether they lie helpless in deep water."""
    return character.helpless and building.is_water(character.at)


def is_by_a_burning_house(building: Building, at: Square, burning: Set[Square]) -> bool:
    """Whether a square touches a house in which anything burns. Its smoke may come through the wall at any time."""
    if at == OUTSIDE:
        return False
    house_of = survey_of(building).house_of
    houses = {house_of[square] for square in block_round(at) if square in house_of}
    return any(not burning.isdisjoint(house.squares) for house in houses)


def is_out_of_harm(
    building: Building, character: Character, smoke: Container[Square], burning: Set[Square]
) -> bool:
    """Whether someone can be left where they are. The helpless cannot, in deep water or under a burning wall."""
    if not is_safe_ground(building, character.at, smoke) or would_sink(building, character):
        return False
    return not (character.helpless and is_by_a_burning_house(building, character.at, burning))
