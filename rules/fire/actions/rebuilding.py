"""What the GM's edits and a character's blows share: opening thick walls, and keeping the fire true to a change."""

from collections.abc import Collection, Sequence, Set

from msgspec.structs import replace

from rules.budget import spend
from rules.fire.actions.dousing import put_out_squares
from rules.fire.engine.falling import fall
from rules.fire.engine.spread import bring_to_half
from rules.fire.engine.working_state import WorkingState
from rules.fire.model.building import Building, Tile
from rules.fire.model.grid import Edge, Square, beside, edge_between


def way_through(work: WorkingState, wall: Square, opened: Set[Square]) -> Edge:
    """The face of a thick wall where a door would hang: across the wall's run, and on its outer side."""
    spend(20)
    tiles, (north, west, east, south) = work.building.tiles, beside(wall)

    def clear(square: Square) -> int:
        return 1 if square in opened else 0 if square in tiles and work.layout.solid(square) else 2

    faces = max((south, north), (east, west), key=lambda pair: (all(map(clear, pair)), sum(map(clear, pair))))
    return edge_between(wall, max(faces, key=lambda at: (clear(at), at not in tiles or tiles[at].outdoors)))


def open_walls(building: Building, walls: Sequence[Square]) -> Building:
    """The building with a floor in place of each of these thick walls, like that of the room beside it."""
    if not walls:
        return building
    tiles = dict(building.tiles)
    for wall in walls:
        spend(20)
        near = [
            at for at in beside(wall) if at in tiles and not tiles[at].solid and tiles[at].material != "water"
        ]
        near.sort(key=lambda at: (tiles[at].outdoors, edge_between(wall, at) in building.barriers))
        like = tiles[near[0]] if near else Tile("plank" if tiles[wall].floor_burns else "stone")
        tiles[wall] = replace(like, stairs=False, up=False, figures=None)
    return replace(building, tiles=tiles)


def make_new(work: WorkingState, places: Collection[Square | Edge]) -> None:
    """These places are whole again, and shut if they are doors."""
    for place in places:
        work.damage.pop(place, None)
        work.battered.pop(place, None)
    work.gone.difference_update(places)
    work.open.difference_update(places)


def fit_to_building(work: WorkingState, rebuilt: Set[Square]) -> None:
    """A new wall or floor can change what any square of the room is made of, and what holds up the floor above."""
    put_out_squares(work, sorted(square for square in work.fires.burning if not work.building.fuel(square)))
    for place in [*work.damage, *(square for square in rebuilt if square in work.fires.burning)]:
        fuel = work.building.fuel(place)
        if fuel is None:
            work.damage.pop(place, None)
        elif place in work.fires.burning:
            bring_to_half(work, place, fuel)
        else:
            work.damage[place] = min(work.damage[place], fuel.hp - 1)
    for character in list(work.characters.values()):
        if character.at in work.layout.holes:
            fall(work, character.id)
