"""Clear lines, for what flies straight."""

from collections.abc import Collection

from rules.budget import spend
from rules.fire.engine.layout import Layout
from rules.fire.model.grid import OUTSIDE, Square, edge_between, on_storey, position, square_at, storey_of


def in_sight(layout: Layout, start: Square, squares: Collection[Square]) -> list[Square]:
    """Those of the squares to which there is a clear line. Off the map, that is whatever is open to the air."""
    if start != OUTSIDE and OUTSIDE not in squares:
        return [square for square in squares if _clear_between(layout, start, square)]
    visible = {OUTSIDE, *layout.cells.squares_of(layout.open_to_air)}
    return [square for square in squares if start in visible and square in visible]


def _clear_between(layout: Layout, one: Square, other: Square) -> bool:
    """Whether a clear line joins two squares.

    Between storeys the line runs on the higher one, and the lower end must be open all the way up to it: to the sky,
    through a hole or up the stairs.
    """
    low, high = sorted((one, other), key=storey_of)
    tiles = layout.building.tiles
    for storey in range(storey_of(low), storey_of(high)):
        tile = tiles.get(on_storey(low, storey))
        overhead = on_storey(low, storey + 1)
        open_sky = (tile is None or tile.outdoors) and overhead not in tiles
        stairs = tile is not None and tile.up
        if not (open_sky or stairs or overhead in layout.holes):
            return False
    return _clear_on_one_storey(layout, on_storey(low, storey_of(high)), high)


def _clear_on_one_storey(layout: Layout, start: Square, end: Square) -> bool:
    """Whether nothing stands on the line from one square's middle to another's. The end may be a thick wall.

    The line is followed square by square. From A1 to C2 it passes B1 and B2. From A1 to B2 it goes exactly through
    a corner, and then both ways round, by B1 and by A2, must be clear.
    """
    storey = storey_of(start)
    x, y = position(start)
    end_x, end_y = position(end)
    columns, rows = abs(end_x - x), abs(end_y - y)
    step_x = 1 if end_x > x else -1
    step_y = 1 if end_y > y else -1
    spend(4 * (columns + rows) + 2)

    def passes(one: Square, other: Square) -> bool:
        walled = other != end and other in layout.building.tiles and layout.solid(other)
        return not walled and not layout.blocks(edge_between(one, other))

    # How much sooner the line reaches the next column than the next row, scaled so as to be a whole number.
    lead = columns - rows
    here = start
    while here != end:
        next_column = square_at(x + step_x, y, storey)
        next_row = square_at(x, y + step_y, storey)
        if lead > 0:
            there = next_column
            clear = passes(here, there)
            lead -= 2 * rows
        elif lead < 0:
            there = next_row
            clear = passes(here, there)
            lead += 2 * columns
        else:
            there = square_at(x + step_x, y + step_y, storey)
            clear = all(passes(here, by) and passes(by, there) for by in (next_column, next_row))
            lead += 2 * (columns - rows)
        if not clear:
            return False
        here = there
        x, y = position(here)
    return True
