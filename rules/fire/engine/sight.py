"""Clear lines, for what flies straight."""

from collections.abc import Collection

from rules.budget import spend
from rules.fire.engine.layout import Layout
from rules.fire.model.grid import OUTSIDE, Square, edge_between, on_storey, position, square_at, storey_of


def in_sight(layout: Layout, start: Square, squares: Collection[Square]) -> list[Square]:
    """Those of the squares to which there is a clear line. Off the map, that is whatever is open to the air."""
    if start != OUTSIDE and OUTSIDE not in squares:
        return [square for square in squares if _clear(layout, start, square)]
    visible = {OUTSIDE, *layout.cells.squares_of(layout.open_to_air)}
    return [square for square in squares if start in visible and square in visible]


def _clear(layout: Layout, one: Square, other: Square) -> bool:
    """Between storeys, the line runs on the higher one, and the lower end must be open to it."""
    low, high = sorted((one, other), key=storey_of)
    tiles = layout.building.tiles
    for storey in range(storey_of(low), storey_of(high)):
        under, over = tiles.get(on_storey(low, storey)), on_storey(low, storey + 1)
        open_above = (under is None or under.outdoors) and over not in tiles
        if not (open_above or over in layout.holes or (under and under.up)):
            return False
    return _traced(layout, on_storey(low, storey_of(high)), high)


def _traced(layout: Layout, start: Square, end: Square) -> bool:
    """From middle to middle. Exactly through a corner, both ways round it must be clear."""
    (x, y), (end_x, end_y), storey = position(start), position(end), storey_of(start)
    across, down = abs(end_x - x), abs(end_y - y)
    east, south = (1 if end_x > x else -1), (1 if end_y > y else -1)
    spend(4 * (across + down) + 2)

    def passes(one: Square, other: Square) -> bool:
        walled = other != end and other in layout.building.tiles and layout.solid(other)
        return not walled and not layout.blocks(edge_between(one, other))

    here, lead = start, across - down  # above 0, the line next crosses a column's edge
    while here != end:
        sideways, onward = square_at(x + east, y, storey), square_at(x, y + south, storey)
        if lead >= 0:
            x += east
        if lead <= 0:
            y += south
        there = square_at(x, y, storey)
        ways = (sideways, onward) if lead == 0 else ()
        if not (all(passes(here, by) and passes(by, there) for by in ways) if ways else passes(here, there)):
            return False
        here, lead = there, lead - 2 * down * (lead >= 0) + 2 * across * (lead <= 0)
    return True
