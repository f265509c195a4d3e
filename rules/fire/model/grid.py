"""Squares and the edges between them, named as the table names them: `C4`, and `C4|D4`.

Off the ground a name ends in its storey: `C4^1` is one flight up, and `C4^-1` is in the cellar.
"""

from collections.abc import Collection, Iterable, Iterator
from functools import cache

from rules.budget import spend

Square = str
Edge = str

FEET_PER_SQUARE = 5
FEET_PER_STOREY = 10
LARGEST_MAP = 100
MOST_STOREYS = 8
MOST_SQUARES = 20_000
STOREY_MARK = "^"
OUTSIDE: Square = "outside"  # where a character is who has left the map

# Steps east and south. The straight ones go north, west, east and south: much relies on that order.
STRAIGHT = ((0, -1), (-1, 0), (1, 0), (0, 1))
DIAGONAL = ((-1, -1), (1, -1), (-1, 1), (1, 1))
# Distances are counted in "steps" of half a square. Dropping the odd half at the end makes diagonals 5-10-5 ft.
STRAIGHT_STEP = 2
DIAGONAL_STEP = 3
STAIRS_STEP = 4

_LETTERS = 26


def column_name(x: int) -> str:
    """The letters of a column, from 0: `A` to `Z`, then `AA`.

    The column just off the left of the map is `@`, so that outer walls have edges too.
    """
    if x < 0:
        return "@"
    last = chr(ord("A") + x % _LETTERS)
    return last if x < _LETTERS else column_name(x // _LETTERS - 1) + last


@cache
def square_at(x: int, y: int, storey: int = 0) -> Square:
    """The name of the square at a column and a row, from 0: `square_at(2, 3)` is `C4`."""
    return f"{column_name(x)}{y + 1}" + (f"{STOREY_MARK}{storey}" if storey else "")


@cache
def position(square: Square) -> tuple[int, int]:
    """A square's column and row, from 0, whatever its storey: `C4^1` is at (2, 3)."""
    flat = square.partition(STOREY_MARK)[0]
    letters = flat.rstrip("0123456789")
    row = int(flat.removeprefix(letters))
    column = 0
    for letter in letters:
        column = column * _LETTERS + ord(letter) - ord("@")  # which comes just before `A`
    return column - 1, row - 1


def storey_of(square: Square) -> int:
    """How many flights above the ground a square is, or below it if negative."""
    return int(square.partition(STOREY_MARK)[2]) if STOREY_MARK in square else 0


def on_storey(square: Square, storey: int) -> Square:
    """The square straight above or below this one on a storey, whether or not a map has it."""
    return square_at(*position(square), storey)


@cache
def reading_order(square: Square) -> tuple[int, int, int]:
    """A key that sorts squares by storey from the lowest, then by row and column."""
    x, y = position(square)
    return storey_of(square), y, x


def edge_between(one: Square, other: Square) -> Edge:
    """The name of the edge that two squares share. The western or northern one comes first."""
    return f"{one}|{other}" if position(one) < position(other) else f"{other}|{one}"


def sides_of(edge: Edge) -> tuple[Square, Square]:
    """The two squares of an edge. Given a square, it returns that square and an empty name."""
    one, _, other = edge.partition("|")
    return one, other


def is_edge(place: Square | Edge) -> bool:
    """Whether a place is an edge, not a square."""
    return "|" in place


@cache
def beside(square: Square) -> tuple[Square, ...]:
    """The squares to the north, west, east and south of this one, on the map or just off it."""
    x, y = position(square)
    return tuple(square_at(x + dx, y + dy, storey_of(square)) for dx, dy in STRAIGHT)


def block_round(square: Square) -> list[Square]:
    """This square and the eight round it, on the map or just off it."""
    x, y = position(square)
    return [square, *(square_at(x + dx, y + dy, storey_of(square)) for dx, dy in STRAIGHT + DIAGONAL)]


def edges_of(square: Square) -> list[Edge]:
    """The four edges of a square."""
    return [edge_between(square, other) for other in beside(square)]


def rectangle(corner: Square, opposite: Square) -> Iterator[Square]:
    """The squares between two corners, in reading order, on the storey of the first."""
    storey = storey_of(corner)
    x1, y1 = position(corner)
    x2, y2 = position(opposite)
    left, right = sorted((x1, x2))
    top, bottom = sorted((y1, y2))
    spend((right - left + 1) * (bottom - top + 1))
    return (square_at(x, y, storey) for y in range(top, bottom + 1) for x in range(left, right + 1))


def steps_between(one: Square, other: Square) -> int:
    """The distance in half squares, through any walls, with a flight of stairs for each storey."""
    z1, y1, x1 = reading_order(one)
    z2, y2, x2 = reading_order(other)
    short, long = sorted((abs(x1 - x2), abs(y1 - y2)))
    return short * DIAGONAL_STEP + (long - short) * STRAIGHT_STEP + abs(z1 - z2) * STAIRS_STEP


def feet(steps: int) -> int:
    """Half squares as feet, without an odd half: one diagonal is 5 ft, and two are 15."""
    return steps // STRAIGHT_STEP * FEET_PER_SQUARE


def by_distance(squares: Iterable[Square], start: Square) -> list[Square]:
    """The squares sorted with the nearest to `start` first, and in reading order where they are as near."""
    listed = list(squares)
    spend(3 * len(listed))
    return sorted(listed, key=lambda square: (steps_between(start, square), reading_order(square)))


def nearest(squares: Collection[Square], start: Square, count: int = 1) -> list[Square]:
    """The `count` squares nearest to `start`, in the order of `by_distance`.

    To spare sorting them all, it looks in ever larger boxes round the start, while a box is the smaller search.
    """
    x, y = position(start)
    radius = 2
    while (2 * radius + 1) ** 2 < len(squares):
        corner = square_at(max(0, x - radius), max(0, y - radius), storey_of(start))
        box = rectangle(corner, square_at(x + radius, y + radius))
        near = [at for at in box if at in squares and steps_between(start, at) <= radius * STRAIGHT_STEP]
        if len(near) >= count:
            return by_distance(near, start)[:count]
        radius *= 4
    return by_distance(squares, start)[:count]


def middle(squares: Iterable[Square]) -> Square:
    """The one of these squares that is nearest their centre."""
    listed = set(squares)
    storey, y, x = (sum(axis) // len(listed) for axis in zip(*map(reading_order, listed), strict=True))
    return nearest(listed, square_at(x, y, storey))[0]
