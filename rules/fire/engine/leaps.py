"""Where one can jump down, or climb out of a window."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from rules.budget import spend
from rules.fire.engine.layout import Layout
from rules.fire.engine.ways import way_to, with_doors_open
from rules.fire.engine.working_state import WorkingState
from rules.fire.model.building import GROUND, Building
from rules.fire.model.grid import OUTSIDE, Square, beside, edge_between, sides_of, storey_of
from rules.fire.model.memo import once_per_building


class Leap(NamedTuple):
    """One steps from `start` over its edge into the square or the open air `over`, and comes down `on` another."""

    start: Square
    over: Square
    on: Square


def nearest_leap(
    work: WorkingState, start: Square, towards: Set[Square] | None
) -> tuple[list[Square], Leap] | None:
    """The best leap on this storey that can be walked to, with the way to it. None if there is none.

    `towards` keeps to the leaps that begin or end on one of those squares.
    """
    if start == OUTSIDE:
        return None
    layout = with_doors_open(work, windows=True)
    leaps = [*_drops(layout, storey_of(start)), *_ground_windows(layout, start)]
    if towards is not None:
        leaps = [leap for leap in leaps if leap.start in towards or leap.on in towards]
    # The worst go in first, so that each square is left with its best: the least risk, and water before earth.
    worst_first = sorted(leaps, key=lambda leap: (-_risk(work, leap), work.building.is_water(leap.on), leap))
    best_from = {leap.start: leap for leap in worst_first}
    starts_by_risk: dict[int, set[Square]] = {}
    for square, leap in best_from.items():
        starts_by_risk.setdefault(_risk(work, leap), set()).add(square)
    route = way_to(work, layout, start, [starts_by_risk[risk] for risk in sorted(starts_by_risk)])
    if route is None:
        return None
    return route, best_from[route[-1] if route else start]


def _risk(work: WorkingState, leap: Leap) -> int:
    """A rank from 0 to 3. Landing indoors or in flames is bad, and going through a hole in the floor is worse."""
    indoors = not work.building.tiles.get(leap.on, GROUND).outdoors and not work.building.is_water(leap.on)
    bad_landing = 1 if indoors or leap.on in work.fires.burning else 0
    return bad_landing + (2 if leap.over in work.layout.holes else 0)


def _drops(layout: Layout, storey: int) -> Iterator[Leap]:
    """The leaps from a storey into the open air beside it, or into a hole in its floor."""
    building = layout.building
    spend(len(layout.holes) + len(building.tiles) // 10)
    holes = [hole for hole in layout.holes if storey_of(hole) == storey]
    into_holes = [(square, hole) for hole in holes for square in beside(hole)]
    for start, over in *_open_sides(building).get(storey, ()), *into_holes:
        spend(20)
        if (
            start in building.tiles
            and layout.can_stand(start)
            and not layout.blocks(edge_between(start, over))
        ):
            yield Leap(start, over, layout.floor_under(over))


def _ground_windows(layout: Layout, stands: Square) -> Iterator[Leap]:
    """For someone indoors on the ground: the windows that open on the outdoors, or on a sill that does."""
    building = layout.building
    if storey_of(stands) != 0 or building.tiles[stands].outdoors:
        return
    spend(len(building.barriers))
    for edge, barrier in building.barriers.items():
        one, other = sides_of(edge)
        if barrier.kind != "window" or storey_of(one) != 0:
            continue
        for start, over in (one, other), (other, one):
            if building.tiles.get(start, GROUND).outdoors or not layout.can_stand(start):
                continue
            if over not in building.tiles:
                yield Leap(start, over, OUTSIDE)
            elif layout.can_stand(over) and (building.tiles[over].outdoors or _is_sill(building, over)):
                yield Leap(start, over, over)


def _is_sill(building: Building, square: Square) -> bool:
    """Whether a square is the gap in a thick wall, with the window on its inner side and the outdoors on another."""
    room = building.room_of.get(square)
    if room is None or len(room.squares) > 1:
        return False
    return any(
        building.tiles.get(other, GROUND).outdoors and edge_between(square, other) not in building.barriers
        for other in beside(square)
    )


@once_per_building
def _open_sides(building: Building) -> dict[int, list[tuple[Square, Square]]]:
    """For each storey above the ground: its squares that have open air beside them, each with that air."""
    found: dict[int, list[tuple[Square, Square]]] = {}
    spend(3 * len(building.tiles))
    for square in building.tiles:
        if (storey := storey_of(square)) > 0:
            sides = [(square, other) for other in beside(square) if other not in building.tiles]
            found.setdefault(storey, []).extend(sides)
    return found
