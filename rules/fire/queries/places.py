"""Places in words, for tables that play without the grid."""

from collections.abc import Collection, Iterator
from typing import Literal

from rules.budget import spend
from rules.fire.engine.board import board_of, current_layout
from rules.fire.engine.working_state import smoke_of
from rules.fire.model.building import Building
from rules.fire.model.grid import (
    OUTSIDE,
    Edge,
    Square,
    by_distance,
    middle,
    position,
    reading_order,
    sides_of,
    square_at,
    steps_between,
    storey_of,
)
from rules.fire.model.memo import once_per_building
from rules.fire.model.scene import Scene

_CLEAR_OF_FLAMES_FEET = 15

PlaceWord = Literal["outside", "inside", "smoke", "near", "fire", "water"]
# Sets of squares that answer to a place, the best first: a room's clear air, then any of the room.
Choices = list[set[Square]]


def squares_called(scene: Scene, word: PlaceWord) -> Choices:
    """The squares that answer to a word such as `smoke`."""
    choices = (choice.difference(*scene.state.secret) for choice in _choices(scene, word))
    return [choice for choice in choices if choice]


def safest_of(scene: Scene, squares: Collection[Square]) -> Choices:
    """These squares: out of the smoke if possible, else out of the flames, else any."""
    layout = current_layout(scene)
    open_squares = {square for square in squares if layout.can_stand(square)}
    choices = open_squares - smoke_of(scene), open_squares.difference(scene.state.burning), open_squares
    return [choice for choice in choices if choice]


def floor_of(building: Building, storey: int) -> list[Square]:
    """A storey as a place: its rooms or, on a roof, all of it."""
    spend(len(building.tiles))
    squares = [at for at, tile in building.tiles.items() if storey_of(at) == storey and not tile.solid]
    return sorted([at for at in squares if not building.tiles[at].outdoors] or squares, key=reading_order)


def how_far(square: Square, place: Square | Edge) -> tuple[int, int]:
    """A key that sorts squares and edges by nearness to a square, those on its own storey first."""
    one, other = sides_of(place)
    steps = steps_between(square, one) + steps_between(square, other or one)
    return abs(storey_of(one) - storey_of(square)), steps


def reach_of(scene: Scene) -> set[Square | Edge]:
    """The burning squares, and every square and barrier next to one."""
    return current_layout(scene).reach(scene.state.burning)


def neighbours_of(scene: Scene, square: Square) -> list[Square]:
    """The squares that touch this one with nothing shut between, thick walls included."""
    return current_layout(scene).touching(square)


def flames_of(scene: Scene) -> list[Square]:
    """The burning squares or, if there are none, those with a burning object."""
    return list(scene.state.burning) or scene.state.burning_objects


def spot_in(scene: Scene, choices: Choices, *, hidden: bool = False) -> Square:
    """Where to put someone who is not yet on the map: a free square, as near the action as the place allows.

    Only one who is to be `hidden` keeps off the squares of the hidden.
    """
    taken = {character.at for character in scene.state.characters if hidden or not character.hidden}
    squares = choices[0] - taken or choices[0]
    if OUTSIDE in squares:
        return OUTSIDE
    storey = min(set(map(storey_of, squares)), key=lambda it: (abs(it), -it))  # the nearest to the ground
    squares = {square for square in squares if storey_of(square) == storey}
    return by_distance(squares, middle(flames_of(scene) or squares))[0]


def place_to_light(scene: Scene) -> str | None:
    """Where a fire would take, as `C4:D5` or one square: the softest fuel near the middle. None if nothing burns."""
    building, layout = scene.building, current_layout(scene)
    fuels = {at: fuel for at in building.tiles if scene.hp(at) and (fuel := building.fuel(at))}
    if not fuels:
        return None
    ranks = {
        at: (layout.solid(at), abs(storey_of(at)), fuel.hardness, not fuel.flammable)
        for at, fuel in fuels.items()
    }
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
        yield set(board_of(scene.building).water)
    elif word == "outside":
        # Right off the map: the doorstep is safe now, but may not be after a long tick.
        yield {OUTSIDE}
        ground = {square for square, tile in tiles.items() if tile.outdoors and tile.material == "earth"}
        yield {square for square in ground if not storey_of(square)} - smoke_of(scene)
    elif word == "inside":
        built = [
            at
            for at, tile in tiles.items()
            if not tile.outdoors or (scene.building.fuel(at) and not storey_of(at))
        ]
        dry = {square for square in built if tiles[square].material != "water" and layout.can_stand(square)}
        yield dry - layout.within(flames, _CLEAR_OF_FLAMES_FEET) - smoke_of(scene)
        yield from safest_of(scene, dry)
    elif word == "fire":
        yield {square for square in flames if not layout.solid(square)}
    else:
        near = {at for at in layout.reach(flames) - flames if at in tiles and layout.can_stand(at)}
        if word == "smoke":
            smoke = smoke_of(scene) - flames - layout.holes
            yield from (smoke - near, smoke)
        else:
            alight = set(map(storey_of, flames))  # the floor above a fire is in its reach, but not beside it
            yield {square for square in near if storey_of(square) in alight}
