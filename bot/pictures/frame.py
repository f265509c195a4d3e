"""Which part of a storey a picture shows, and where each square falls in it."""

from collections.abc import Collection, Iterator
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct

from bot.pictures.drawing import WIDTH
from rules.fire import (
    Building,
    Square,
    middle,
    once_per_building,
    position,
    reading_order,
    square_at,
    storey_of,
)

_SHOWN_WHOLE = 20
_LEAST_COLUMNS, _LEAST_ROWS, _MOST = 16, 12, 26
_AROUND = 2
LARGEST_CELL, SMALLEST_CELL = 64, 14
_USUAL_WIDTH = 660  # twice what a phone shows; every further pixel is drawn, encoded and sent each round
_AMPLE_CELL = 36  # squares smaller than this get the whole width
_MARGIN = 38


class Extent(NamedTuple):
    """A rectangle of squares."""

    left: int
    top: int
    columns: int
    rows: int


class Frame(Struct, frozen=True):
    """`cell` is a square's side in pixels. `zoom` enlarges the lettering of a picture wider than usual."""

    left: int
    top: int
    columns: int
    rows: int
    cell: int
    zoom: float = 1
    storey: int = 0
    least_width: int = WIDTH * 3 // 4  # room for a legend

    @property
    def extent(self) -> Extent:
        """The rectangle in view."""
        return Extent(self.left, self.top, self.columns, self.rows)

    @property
    def margin(self) -> int:
        """The pixels kept at the top and left for the squares' letters and numbers."""
        return int(_MARGIN * self.zoom)

    @property
    def size(self) -> tuple[int, int]:
        """The picture's width and height in pixels."""
        width = max(self.least_width, self.margin + self.columns * self.cell + 10)
        return width, self.margin + self.rows * self.cell + 8

    @property
    def box(self) -> tuple[int, int, int, int]:
        """The pixels that the squares fill: left, top, right and bottom."""
        margin = self.margin
        return margin, margin, margin + self.columns * self.cell, margin + self.rows * self.cell

    def squares(self) -> Iterator[Square]:
        """The squares in view, in reading order, open air included."""
        for y in range(self.top, self.top + self.rows):
            yield from (square_at(x, y, self.storey) for x in range(self.left, self.left + self.columns))

    def shows(self, square: Square) -> bool:
        """Whether a square is in view."""
        storey, y, x = reading_order(square)
        return storey == self.storey and 0 <= x - self.left < self.columns and 0 <= y - self.top < self.rows

    def corner(self, square: Square) -> tuple[int, int]:
        """The pixel at a square's top left."""
        (x, y), margin = position(square), int(_MARGIN * self.zoom)
        return margin + (x - self.left) * self.cell, margin + (y - self.top) * self.cell

    def centre(self, square: Square) -> tuple[float, float]:
        """The pixel at a square's middle."""
        x, y = self.corner(square)
        return x + self.cell / 2, y + self.cell / 2


@once_per_building
def extents_of(building: Building) -> dict[int, Extent]:
    """The rectangle round what exists of each storey, from the highest storey down."""
    extents = {0: Extent(0, 0, building.width, building.height)}
    if len(building.storeys) == 1:
        return extents
    for storey, squares in groupby(sorted(building.tiles, key=storey_of), storey_of):
        (left, right), (top, bottom) = _spans(list(squares))
        extents[storey] = Extent(left, top, right - left + 1, bottom - top + 1)
    return dict(sorted(extents.items(), reverse=True))


def frame_on(
    building: Building,
    action: Collection[Square] = (),
    also: Collection[Square] = (),
    *,
    storey: int = 0,
    most: int = _MOST,
) -> Frame:
    """Round the action, taking in `also` if it fits. With no action, or on a small storey, the whole of it."""
    whole = extents_of(building)[storey]
    if not action or max(whole.columns, whole.rows) <= _SHOWN_WHOLE:
        return _sized(whole, storey)
    spans = _spans([*action, *also])
    if any(high - low + 1 > most for low, high in spans):
        spans = _spans(action)
    # Scattered flames may have nothing at the centre of their span, so the frame goes to one of them.
    focus = position(middle(action))
    left, columns = _window(*spans[0], focus[0], _LEAST_COLUMNS, most, whole.left, whole.columns)
    top, rows = _window(*spans[1], focus[1], _LEAST_ROWS, most, whole.top, whole.rows)
    return _sized(Extent(left, top, columns, rows), storey)


def _spans(squares: Collection[Square]) -> list[tuple[int, int]]:
    return [(min(axis), max(axis)) for axis in zip(*map(position, squares), strict=True)]


def _window(
    low: int, high: int, focus: int, least: int, most: int, first: int, count: int
) -> tuple[int, int]:
    """In steps of two squares, so that the view holds still from round to round."""
    wanted = high - low + 1 + 2 * _AROUND
    length = min(most, count, max(least, wanted + wanted % 2))
    centre = (low + high + 1) // 2 if high - low < min(most, count) else focus
    start = centre - length // 2
    return max(first, min(first + count - length, start - start % 2 * (wanted <= length))), length


def _sized(extent: Extent, storey: int) -> Frame:
    left, top, columns, rows = extent
    usual, widest = ((width - _MARGIN - 10) // columns for width in (_USUAL_WIDTH, WIDTH))
    fitting = min(max(usual, min(widest, _AMPLE_CELL)), 800 // rows)
    cell = max(SMALLEST_CELL, min(LARGEST_CELL, fitting))
    return Frame(left, top, columns, rows, cell, max(1, round(columns * cell / WIDTH, 1)), storey)
