"""Places in words, for tables that play without the grid."""

from collections.abc import Collection, Iterable

from rules.budget import spend
from rules.fire.engine.board import board_of, current_layout
from rules.fire.engine.smoke import shared_smoke
from rules.fire.model.building import Building
from rules.fire.model.character import Character
from rules.fire.model.destinations import PlaceWord
from rules.fire.model.grid import (
    OUTSIDE,
    Edge,
    Square,
    by_distance,
    middle,
    position,
    reading_order,
    rectangle,
    sides_of,
    square_at,
    steps_between,
    storey_of,
)
from rules.fire.model.memo import once_per_building
from rules.fire.model.scene import Choices, Scene

_CLEAR_OF_FLAMES_FEET = 15


def squares_called(scene: Scene, word: PlaceWord) -> Choices:
    """The squares that answer to a word such as `smoke`. No word leads into a secret room."""
    choices = (choice.difference(*scene.state.secret) for choice in _choices(scene, word))
    return [choice for choice in choices if choice]


def safest_of(scene: Scene, squares: Collection[Square]) -> Choices:
    """These squares as a place: out of the smoke if possible, else out of the flames, else any."""
    layout = current_layout(scene)
    floor = set(filter(layout.can_stand, squares))
    choices = floor - smoke_of(scene), floor.difference(scene.state.burning), floor
    return [choice for choice in choices if choice]


def places_beside(scene: Scene, character: Character) -> Choices:
    """Where to stand to be with a character: next to them, or failing that on their square."""
    if character.at == OUTSIDE:
        return [{OUTSIDE}]
    return [*safest_of(scene, neighbours_of(scene, character.at)), {character.at}]


def place_for_players(scene: Scene) -> Choices:
    """Where players' characters join: on or beside the entrance, while the scene has one to stand on."""
    entrance = scene.state.entrance
    if entrance == OUTSIDE:
        return [{OUTSIDE}]
    by_the_entrance = safest_of(scene, [entrance, *neighbours_of(scene, entrance)]) if entrance else []
    return by_the_entrance or place_for_others(scene)


def place_for_others(scene: Scene) -> Choices:
    """Where anyone else joins: indoors and clear of the smoke, if there is any indoors."""
    return squares_called(scene, "inside") or squares_called(scene, "outside")


def waterside_of(scene: Scene) -> Choices:
    """Where to stand to fill a bucket: on the bank if possible, or off the map if it has no water."""
    water = set(board_of(scene.building).water)
    if not water:
        return [{OUTSIDE}]
    spend(10 * len(water))
    layout = current_layout(scene)
    bank = {square for wet in water for square in layout.touching(wet)} - water
    return [*safest_of(scene, bank), water]


def smoke_of(scene: Scene) -> set[Square]:
    """The squares now in smoke and extreme heat. The set is shared, so it must never be changed."""
    state = scene.state
    fires = state.largest, *(fire.squares for fire in state.lesser_fires)
    return shared_smoke(current_layout(scene), fires)


def floor_of(building: Building, storey: int) -> list[Square]:
    """The squares of a storey as a place: its rooms or, on a roof, all of it."""
    spend(len(building.tiles))
    squares = [
        square for square, tile in building.tiles.items() if storey_of(square) == storey and not tile.solid
    ]
    indoors = [square for square in squares if not building.tiles[square].outdoors]
    return sorted(indoors or squares, key=reading_order)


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


def is_at_hand(scene: Scene, character: Character, other: Character) -> bool:
    """Whether the other is in this character's room or, out of doors, beside them."""
    if OUTSIDE in (character.at, other.at):
        return False
    if room := scene.building.room_of.get(character.at):
        return other.at in room.squares
    return is_within_touch(scene, character, other)


def is_within_touch(scene: Scene, character: Character, other: Character) -> bool:
    """Whether two stand on or beside one square, with nothing shut between. All who are off the map do."""
    return character.at in current_layout(scene).within_touch(other.at)


def flames_of(scene: Scene) -> list[Square]:
    """The burning squares or, if there are none, those with a burning object."""
    return list(scene.state.burning) or scene.state.burning_objects


def doors_of(scene: Scene) -> list[Edge]:
    """The doors and windows that still stand."""
    barriers = scene.building.barriers
    return [edge for edge in barriers if barriers[edge].kind != "wall" and edge not in scene.state.gone]


def spot_in(scene: Scene, place: Choices, *, among: Iterable[Character] | None = None) -> Square:
    """Where to put someone who does not walk there: a free square of the place, as near the flames as it allows.

    A square is free if none of the known characters, or none `among` those given, stands on it.
    """
    taken = {character.at for character in (scene.state.known if among is None else among)}
    squares = place[0] - taken or place[0]
    if OUTSIDE in squares:
        return OUTSIDE
    # The storey nearest the ground, and upstairs before the cellar.
    storey = min(set(map(storey_of, squares)), key=lambda number: (abs(number), -number))
    squares = {square for square in squares if storey_of(square) == storey}
    return by_distance(squares, middle(flames_of(scene) or squares))[0]


def place_to_light(scene: Scene) -> str | None:
    """Where a fire would take, as `C4:D5` or one square: the softest fuel near the middle. None if nothing burns."""
    building = scene.building
    layout = current_layout(scene)
    fuels = {
        square: fuel for square in building.tiles if scene.hp(square) and (fuel := building.fuel(square))
    }
    if not fuels:
        return None
    # Best is a floor, on the ground, that is soft and especially flammable.
    ranks = {
        square: (layout.solid(square), abs(storey_of(square)), fuel.hardness, not fuel.flammable)
        for square, fuel in fuels.items()
    }
    best_rank = min(ranks.values())
    best_squares = by_distance([square for square, rank in ranks.items() if rank == best_rank], middle(fuels))
    for corner in best_squares:
        x, y = position(corner)
        opposite = square_at(x + 1, y + 1, storey_of(corner))
        block = set(rectangle(corner, opposite))
        if block <= fuels.keys() and block <= layout.within_touch(corner):
            return f"{corner}:{opposite}"
    return best_squares[0]


@once_per_building
def roof_of(building: Building) -> int | None:
    """The top storey, if it is above the ground and all of it is outdoors."""
    top = building.storeys[-1]
    tiles = (tile for square, tile in building.tiles.items() if storey_of(square) == top)
    return top if top and all(tile.outdoors or tile.solid for tile in tiles) else None


def _choices(scene: Scene, word: PlaceWord) -> Choices:
    """The sets of squares that answer to a word, the best first. Some may be empty."""
    match word:
        case "water":
            return [set(board_of(scene.building).water)]
        case "outside":
            # Right off the map is best: the doorstep is safe now, but may not be after a long tick.
            return [{OUTSIDE}, _bare_ground(scene.building) - smoke_of(scene)]
        case "inside":
            return _inside(scene)
        case "fire":
            layout = current_layout(scene)
            return [{square for square in flames_of(scene) if not layout.solid(square)}]
        case "smoke":
            smoke = smoke_of(scene).difference(flames_of(scene), current_layout(scene).holes)
            return [smoke - _in_reach_of_flames(scene), smoke]
        case "near":
            # The floor above a fire is in its reach, but not beside it.
            storeys_alight = set(map(storey_of, flames_of(scene)))
            return [{square for square in _in_reach_of_flames(scene) if storey_of(square) in storeys_alight}]


@once_per_building
def _bare_ground(building: Building) -> set[Square]:
    return {
        square
        for square, tile in building.tiles.items()
        if tile.outdoors and tile.material == "earth" and storey_of(square) == 0
    }


def _inside(scene: Scene) -> Choices:
    """The dry floors of the building, best well clear of the flames."""
    layout = current_layout(scene)
    spend(len(scene.building.tiles) // 4)
    floors = _built_squares(scene.building).intersection(layout.cells.squares_of(layout.passable))
    well_clear = floors - layout.within(flames_of(scene), _CLEAR_OF_FLAMES_FEET) - smoke_of(scene)
    return [well_clear, *safest_of(scene, floors)]


@once_per_building
def _built_squares(building: Building) -> set[Square]:
    """All that is indoors and dry. A ship's deck counts, though it is outdoors."""
    return {
        square
        for square, tile in building.tiles.items()
        if not tile.outdoors or (storey_of(square) == 0 and building.fuel(square))
        if tile.material != "water"
    }


def _in_reach_of_flames(scene: Scene) -> set[Square]:
    """The squares where one can stand, and the flames can attack, that do not burn themselves."""
    layout = current_layout(scene)
    flames = set(flames_of(scene))
    return {
        place
        for place in layout.reach(flames) - flames
        if place in scene.building.tiles and layout.can_stand(place)
    }
