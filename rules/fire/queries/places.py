"""Places in words, for tables that play without the grid."""

from collections.abc import Collection, Iterator
from typing import Literal

from rules.fire.engine.board import current_layout
from rules.fire.engine.working_state import smoke_of
from rules.fire.model.building import Building
from rules.fire.model.grid import OUTSIDE, Edge, Square, by_distance, middle, position, square_at, storey_of
from rules.fire.model.memo import once_per_building
from rules.fire.model.scene import Scene

_BREATHING_ROOM_FEET = 15

PlaceWord = Literal["outside", "inside", "smoke", "near", "fire", "water"]
# Sets of squares that answer to a place, the best first: a room's clear air, then any of the room.
Choices = list[set[Square]]


def squares_called(scene: Scene, word: PlaceWord) -> Choices:
    """The squares that answer to a word such as `smoke`."""
    return [choice for choice in _choices(scene, word) if choice]


def safest_of(scene: Scene, squares: Collection[Square]) -> Choices:
    """These squares: out of the smoke if possible, else out of the flames, else any."""
    layout = current_layout(scene)
    open_squares = {square for square in squares if not layout.solid(square)}
    choices = open_squares - smoke_of(scene), open_squares.difference(scene.state.burning), open_squares
    return [choice for choice in choices if choice]


def reach_of(scene: Scene) -> set[Square | Edge]:
    """The burning squares, and every square and barrier next to one."""
    return current_layout(scene).reach(scene.state.burning)


def neighbours_of(scene: Scene, square: Square) -> list[Square]:
    """The squares that touch this one with nothing shut between, thick walls included."""
    return current_layout(scene).touching(square)


def flames_of(scene: Scene) -> list[Square]:
    """The burning squares or, if there are none, those with a burning object."""
    return list(scene.state.burning) or scene.state.burning_objects


def spot_in(scene: Scene, choices: Choices) -> Square:
    """Where to put someone who is not yet on the map: a free square, as near the action as the place allows."""
    taken = {character.at for character in scene.state.characters}
    squares = choices[0] - taken or choices[0]
    if OUTSIDE in squares:
        return OUTSIDE
    return by_distance(squares, middle(flames_of(scene) or squares))[0]


def place_to_light(scene: Scene) -> str | None:
    """Where a fire would take, as `C4:D5` or one square: the softest fuel near the middle. None if nothing burns."""
    building, layout = scene.building, current_layout(scene)
    fuels = {at: fuel for at in building.tiles if scene.hp(at) and (fuel := building.fuel(at))}
    if not fuels:
        return None
    ranks = {at: (layout.solid(at), fuel.hardness, not fuel.flammable) for at, fuel in fuels.items()}
    best = min(ranks.values())
    corners = by_distance([at for at in ranks if ranks[at] == best], middle(fuels))
    for corner in corners:
        x, y = position(corner)
        rest = [square_at(x + east, y + south, storey_of(corner)) for east, south in ((1, 0), (0, 1), (1, 1))]
        if all(at in fuels and at in layout.touching(corner) for at in rest):
            return f"{corner}:{rest[-1]}"
    return corners[0]


@once_per_building
def roof_of(building: Building) -> int | None:
    """The top storey, if it is above the ground and all of it is outdoors."""
    top = building.storeys[-1]
    tiles = (tile for at, tile in building.tiles.items() if storey_of(at) == top)
    return top if top and all(tile.outdoors or tile.solid for tile in tiles) else None


def _choices(scene: Scene, word: PlaceWord) -> Iterator[set[Square]]:
    tiles, layout, flames = scene.building.tiles, current_layout(scene), set(flames_of(scene))
    if word == "water":
        yield {square for square, tile in tiles.items() if tile.material == "water"}
    elif word == "outside":
        # Right off the map: the doorstep is safe now, but may not be after a long tick.
        yield {OUTSIDE}
        ground = {square for square, tile in tiles.items() if tile.outdoors and tile.material == "earth"}
        yield ground - smoke_of(scene)
    elif word == "inside":
        built = [at for at, tile in tiles.items() if not tile.outdoors or scene.building.fuel(at)]
        dry = {square for square in built if tiles[square].material != "water" and not layout.solid(square)}
        yield dry - layout.within(flames, _BREATHING_ROOM_FEET) - smoke_of(scene)
        yield from safest_of(scene, dry)
    elif word == "fire":
        yield {square for square in flames if not layout.solid(square)}
    else:
        near = {at for at in layout.reach(flames) - flames if at in tiles and not layout.solid(at)}
        if word == "smoke":
            smoke = smoke_of(scene) - flames
            yield from (smoke - near, smoke)
        else:
            yield near
