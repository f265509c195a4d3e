"""Leaving by a window, or over an edge."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from msgspec.structs import replace

from rules.budget import spend
from rules.dice import Dice, seeded
from rules.fire.actions.carrying import keep_hold, load_of
from rules.fire.actions.doors import swing
from rules.fire.actions.movement import close_move, follow, length_of, set_out, way_to, with_doors_open
from rules.fire.actions.turns import bar_to_moving, limits_apply, most_feet, note
from rules.fire.engine.falling import fall
from rules.fire.engine.layout import Layout
from rules.fire.engine.working_state import Outcome, WorkingState
from rules.fire.model.building import GROUND, Building
from rules.fire.model.grid import (
    FEET_PER_STOREY,
    OUTSIDE,
    STRAIGHT_STEP,
    Square,
    beside,
    edge_between,
    feet,
    sides_of,
    storey_of,
)
from rules.fire.model.memo import once_per_building
from rules.fire.model.scene import Scene
from rules.refusal import Refusal


class WayOut(NamedTuple):
    """A walk of `feet`, through so many squares of `flames`, and then a `drop` in feet, which may be none."""

    feet: int
    flames: int
    drop: int = 0
    window: bool = False
    water: bool = False


class _Leap(NamedTuple):
    """One steps from a square `over` its edge, and comes down `on` another."""

    start: Square
    over: Square
    on: Square


def jump(
    scene: Scene,
    who: int,
    dice: Dice,
    *,
    check: int = 0,
    carry: int | None = None,
    towards: Set[Square] | None = None,
    by_gm: bool = True,
) -> Outcome:
    """Go to the nearest window or edge and jump, first fetching whoever is to be carried.

    `towards` keeps to the jumps that begin or end on one of those squares. `check` is the Jump or Tumble bonus.
    """
    work = WorkingState(scene, dice)
    named, carry = carry is not None, load_of(work, who, carry, by_gm=by_gm)
    jumper, fetch = work.characters[who], set_out(work, who, carry, True, by_gm)
    start = fetch[-1] if fetch else jumper.at
    if not (found := _nearest_leap(work, start, towards)):
        raise Refusal("nowhere-to-jump" if towards is None else "no-jump-there", name=jumper.name)
    route, leap = found
    if storey_of(leap.on) == storey_of(leap.start):  # a window on the ground is only climbed through
        follow(work, who, fetch, [*route, leap.on], carry, by_gm)
    elif follow(work, who, fetch, route, carry, by_gm):
        _step_off(work, who, carry, leap, check, by_gm)
    keep_hold(work, who, carry, arrived=work.characters[who].at == leap.on, named=named)
    close_move(work, who, carry)
    return work.finish()


def way_out(scene: Scene, start: Square, towards: Set[Square] | None = None) -> WayOut | None:
    """What `jump` would do from here; None if it would refuse."""
    work = WorkingState(scene, seeded(""))
    if not (found := _nearest_leap(work, start, towards)):
        return None
    route, leap = found
    barriers, edges = scene.building.barriers, [edge_between(leap.start, at) for at in beside(leap.start)]
    return WayOut(
        feet(length_of(start, route) + STRAIGHT_STEP),
        sum(square in scene.state.burning for square in (*route, leap.on)),
        (storey_of(leap.start) - storey_of(leap.on)) * FEET_PER_STOREY,
        any(edge in barriers and barriers[edge].kind == "window" for edge in edges),
        work.in_water(leap.on),
    )


def way_on_foot(scene: Scene, start: Square) -> WayOut | None:
    """The way to open ground by doors and stairs, to compare a jump with; None if there is none."""
    work, tiles = WorkingState(scene, seeded("")), scene.building.tiles
    spend(len(tiles))
    ground = {at for at, tile in tiles.items() if tile.outdoors and not storey_of(at)}
    route = way_to(work, with_doors_open(work), start, [ground | {OUTSIDE}])
    if route is None:
        return None
    return WayOut(feet(length_of(start, route)), sum(square in scene.state.burning for square in route))


def _step_off(work: WorkingState, who: int, carry: int | None, leap: _Leap, check: int, by_gm: bool) -> None:
    jumper = work.characters[who]
    turn = replace(jumper.turn, steps=jumper.turn.steps + STRAIGHT_STEP)
    spent = limits_apply(work, by_gm=by_gm) and feet(turn.steps) > most_feet(jumper)
    if spent or (not by_gm and bar_to_moving(jumper, strict=False)):
        note(work, who, "fell_short")
        return
    if work.layout.blocks(edge := edge_between(leap.start, leap.over)):
        swing(work, edge, who)
    work.update(who, turn=turn)
    for faller in [who] if carry is None else [who, carry]:
        fall(work, faller, leap.over, check=check)


def _nearest_leap(
    work: WorkingState, start: Square, towards: Set[Square] | None
) -> tuple[list[Square], _Leap] | None:
    """On this storey. Open ground that is not alight is best, and a hole in the floor is the last resort."""
    if start == OUTSIDE:
        return None
    layout, tiles, storey = with_doors_open(work, windows=True), work.building.tiles, storey_of(start)
    leaps = [*_drops(layout, storey), *_ground_windows(layout, start)]
    if towards is not None:
        leaps = [leap for leap in leaps if leap.start in towards or leap.on in towards]

    def rank(leap: _Leap) -> int:
        indoors = not tiles.get(leap.on, GROUND).outdoors and not work.in_water(leap.on)
        return 2 * (leap.over in layout.holes) + (indoors or leap.on in work.fires.burning)

    # Of a square's own leaps, the best is taken, and water before earth.
    best = {it.start: it for it in sorted(leaps, key=lambda it: (-rank(it), work.in_water(it.on), it))}
    ranks = sorted(set(map(rank, best.values())))
    choices = [{at for at, leap in best.items() if rank(leap) == each} for each in ranks]
    route = way_to(work, layout, start, choices)
    return None if route is None else (route, best[route[-1] if route else start])


def _drops(layout: Layout, storey: int) -> Iterator[_Leap]:
    building = layout.building
    spend(len(layout.holes) + len(building.tiles) // 10)
    holes = [(at, hole) for hole in layout.holes if storey_of(hole) == storey for at in beside(hole)]
    for start, over in *_open_sides(building).get(storey, ()), *holes:
        spend(20)
        if (
            start in building.tiles
            and layout.can_stand(start)
            and not layout.blocks(edge_between(start, over))
        ):
            yield _Leap(start, over, layout.floor_under(over))


def _ground_windows(layout: Layout, stands: Square) -> Iterator[_Leap]:
    """For someone indoors on the ground: the windows that open on the outdoors, or on a sill that does."""
    tiles, barriers = layout.building.tiles, layout.building.barriers
    if storey_of(stands) or tiles[stands].outdoors:
        return
    spend(len(barriers))
    for edge, barrier in barriers.items():
        sides = sides_of(edge)
        if barrier.kind != "window" or storey_of(sides[0]):
            continue
        for start, over in sides, sides[::-1]:
            if start in tiles and not tiles[start].outdoors and layout.can_stand(start):
                if over not in tiles:
                    yield _Leap(start, over, OUTSIDE)
                elif layout.can_stand(over) and (tiles[over].outdoors or _is_sill(layout.building, over)):
                    yield _Leap(start, over, over)


def _is_sill(building: Building, square: Square) -> bool:
    """Whether it is the gap in a thick wall, with the window on its inner side."""
    room = building.room_of.get(square)
    return bool(room and len(room.squares) == 1) and any(
        building.tiles.get(at, GROUND).outdoors and edge_between(square, at) not in building.barriers
        for at in beside(square)
    )


@once_per_building
def _open_sides(building: Building) -> dict[int, list[tuple[Square, Square]]]:
    """For each storey above the ground: its squares that have open air beside them, each with that air."""
    found: dict[int, list[tuple[Square, Square]]] = {}
    spend(3 * len(building.tiles))
    for square in building.tiles:
        if (storey := storey_of(square)) > 0:
            found.setdefault(storey, []).extend(
                (square, at) for at in beside(square) if at not in building.tiles
            )
    return found
