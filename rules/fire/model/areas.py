"""Circles and cones on the grid, whatever walls there may be."""

from functools import lru_cache

from rules.fire.model.grid import FEET_PER_SQUARE, Square, feet, position, square_at, steps_between, storey_of


@lru_cache(maxsize=256)
def circle(centre: Square, radius_feet: int) -> tuple[Square, ...]:
    """The squares of a storey within so many feet of `centre`, in reading order. Some may be off the map."""
    x, y = position(centre)
    radius = radius_feet // FEET_PER_SQUARE
    box = (
        square_at(column, row, storey_of(centre))
        for row in range(max(0, y - radius), y + radius + 1)
        for column in range(max(0, x - radius), x + radius + 1)
    )
    return tuple(square for square in box if feet(steps_between(centre, square)) <= radius_feet)


def cone(start: Square, towards: Square, length_feet: int) -> list[Square]:
    """The quarter of the circle round `start` that faces `towards`, with both its rims."""
    aim = _offset(start, towards)
    return [square for square in circle(start, length_feet) if within_45_degrees(_offset(start, square), aim)]


def within_45_degrees(offset: tuple[int, int], aim: tuple[int, int]) -> bool:
    """Whether one direction is that near to another. Each is in columns east and rows south."""
    east, south = offset
    aim_east, aim_south = aim
    ahead = east * aim_east + south * aim_south
    aside = east * aim_south - south * aim_east
    return ahead > 0 and ahead >= abs(aside)


def _offset(start: Square, end: Square) -> tuple[int, int]:
    """How many columns east and rows south of `start` the `end` lies."""
    start_x, start_y = position(start)
    end_x, end_y = position(end)
    return end_x - start_x, end_y - start_y
