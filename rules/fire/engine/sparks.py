"""The sparks that a wind carries from a Huge fire, or a larger one."""

from collections.abc import Set
from itertools import filterfalse

from rules.budget import spend
from rules.dice import pick
from rules.fire.engine.board import Board
from rules.fire.engine.cells import Mask
from rules.fire.engine.fire import Fire
from rules.fire.engine.layout import Layout
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.grid import Square, position, square_at
from rules.fire.model.scene import MOST_OBJECTS_IN_A_SQUARE, Object
from rules.fire.model.wind import SPARKS_FROM, Wind, downwind

_SPARK = Object("torch", alight=True)


def throw_sparks(work: WorkingState, wind: Wind) -> None:
    """Throw one spark downwind from each fire that is large enough, and open to the air."""
    if len(work.fires.burning) < SPARKS_FROM.least_squares:
        return
    sources: dict[Fire, list[Square]] = {}
    for square in spark_sources(work.board, work.layout, work.fires.flames, work.fallen):
        sources.setdefault(work.fires.at(square), []).append(square)
    for fire in work.fires.in_order():
        if fire.size and len(fire.burning) >= SPARKS_FROM.least_squares and fire in sources:
            start = pick(work.dice, sources[fire])
            east, south = pick(work.dice, downwind(wind, fire.size.heat_feet))
            x, y = position(start)
            _land(work, start, _topmost(work, x + east, y + south))


def spark_sources(board: Board, layout: Layout, flames: Mask, fallen: Set[Square]) -> list[Square]:
    """Those of the flames that are open to the air, or under a top ceiling that has `fallen`, in reading order."""
    exposed = layout.open_to_air
    if fallen:
        spend(len(fallen) // 5)
        exposed |= layout.cells.mask_of(filterfalse(board.above.__contains__, fallen))
    return layout.cells.squares_of(flames & exposed)


def _topmost(work: WorkingState, x: int, y: int) -> Square:
    """The highest floor at a column and a row. It is empty off the map."""
    building = work.building
    if not (0 <= x < building.width and 0 <= y < building.height):
        return ""
    return work.layout.floor_under(square_at(x, y, building.storeys[-1]))


def _land(work: WorkingState, start: Square, at: Square) -> None:
    """Lay a spark on a square as a burning torch, but only where it could light something. Elsewhere it dies."""
    things = work.objects.get(at, ())
    on_a_floor = at != "" and not work.layout.solid(at)
    could_catch = on_a_floor and at not in work.fires.burning and work.fuel_left(at) is not None
    glows = could_catch and len(things) < MOST_OBJECTS_IN_A_SQUARE
    work.tell(ev.Spark(work.round, start, at, glows))
    if glows:
        work.set_objects(at, (*things, _SPARK))
