"""What the GM's edits and a character's blows share: opening thick walls, and keeping the fire true to a change."""

from collections.abc import Collection, Sequence, Set

from msgspec.structs import replace

from rules.budget import spend
from rules.fire.engine.arriving import arrive
from rules.fire.engine.dousing import put_out_squares
from rules.fire.engine.falling import fall_through_holes
from rules.fire.engine.spread import bring_to_half
from rules.fire.engine.working_state import WorkingState
from rules.fire.model.building import GROUND, Building, Tile
from rules.fire.model.grid import Edge, Square, beside, edge_between

# How well a square beside a thick wall serves as one end of a way through it.
_WALL, _ALSO_OPENED, _CLEAR = range(3)


def way_through(work: WorkingState, wall: Square, opened: Set[Square]) -> Edge:
    """The face of a thick wall where a door would hang: across the wall's run, and on its outer side.

    `opened` are all the thick walls that are being opened together.
    """
    spend(20)
    tiles = work.building.tiles

    def openness(square: Square) -> int:
        if square in opened:
            return _ALSO_OPENED
        return _WALL if square in tiles and work.layout.solid(square) else _CLEAR

    def how_good_a_way(ends: tuple[Square, Square]) -> tuple[bool, int]:
        return all(openness(end) != _WALL for end in ends), sum(map(openness, ends))

    north, west, east, south = beside(wall)
    ends = max((south, north), (east, west), key=how_good_a_way)
    outer = max(ends, key=lambda end: (openness(end), tiles.get(end, GROUND).outdoors))
    return edge_between(wall, outer)


def open_walls(building: Building, walls: Sequence[Square]) -> Building:
    """The building with a floor in place of each of these thick walls, like that of the room beside it."""
    if not walls:
        return building
    tiles = dict(building.tiles)
    for wall in walls:
        spend(20)
        floors = [
            at for at in beside(wall) if at in tiles and not tiles[at].solid and tiles[at].material != "water"
        ]
        # Best is a floor indoors, with no door between it and the wall.
        floors.sort(key=lambda at: (tiles[at].outdoors, edge_between(wall, at) in building.barriers))
        plain_floor = Tile("plank" if tiles[wall].floor_burns else "stone")
        model = tiles[floors[0]] if floors else plain_floor
        tiles[wall] = replace(model, stairs=False, up=False, figures=None)
    return replace(building, tiles=tiles)


def make_new(work: WorkingState, places: Collection[Square | Edge]) -> None:
    """Make these places whole again, and shut if they are doors."""
    for place in places:
        work.damage.pop(place, None)
        work.battered.pop(place, None)
    work.gone.difference_update(places)
    work.open.difference_update(places)


def fit_to_building(work: WorkingState, rebuilt: Set[Square]) -> None:
    """Bring flames, damage and people into line with a building in which these squares have changed.

    A new wall or floor can change what any square of its room is made of, and what holds up the floor above.
    """
    put_out_squares(work, sorted(square for square in work.fires.burning if not work.building.fuel(square)))
    for place in [*work.damage, *(square for square in rebuilt if square in work.fires.burning)]:
        fuel = work.building.fuel(place)
        if fuel is None:
            work.damage.pop(place, None)
        elif place in work.fires.burning:
            bring_to_half(work, place, fuel)
        else:
            work.damage[place] = min(work.damage[place], fuel.hp - 1)
    fall_through_holes(work)
    for character in list(work.characters.values()):
        if character.at in rebuilt and not character.carried_by:
            arrive(work, character.id, character.at)  # it may be water now
