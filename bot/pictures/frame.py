"""Which part of a storey a picture shows, and where each square falls in it."""

from collections.abc import Collection, Iterator
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct

from bot.pictures.drawing import WIDTH
from rules.fire.model.building import Building
from rules.fire.model.grid import Square, middle, position, reading_order, square_at, storey_of
from rules.fire.model.memo import once_per_building

# In squares.
_SHOWN_WHOLE = 20  # a storey that is no longer than this is never cropped
_LEAST_COLUMNS = 16
_LEAST_ROWS = 12
MOST_ACROSS = 26  # either way
_ROUND_THE_ACTION = 2

# In pixels. A "cell" is the side of one square.
LARGEST_CELL = 64
SMALLEST_CELL = 14
_AMPLE_CELL = 36  # squares smaller than this get the whole width
USUAL_WIDTH = 660  # twice what a phone shows; every further pixel is drawn, encoded and sent each round
_TALLEST = 800
_MARGIN = 38  # at the top and the left
_RIGHT_MARGIN = 10
_BOTTOM_MARGIN = 8


class Extent(NamedTuple):
    """A rectangle of squares."""

    left: int
    top: int
    columns: int
    rows: int

    @property
    def xs(self) -> range:
        """The numbers of its columns."""
        return range(self.left, self.left + self.columns)

    @property
    def ys(self) -> range:
        """The numbers of its rows."""
        return range(self.top, self.top + self.rows)


class Frame(Struct, frozen=True):
    """A rectangle of one storey's squares, and how large they are drawn."""

    left: int
    top: int
    columns: int
    rows: int
    cell: int  # a square's side in pixels
    zoom: float = 1  # enlarges the lettering of a picture that is wider than usual; 0 leaves it out
    storey: int = 0
    least_width: int = WIDTH * 3 // 4  # room for a legend

    @property
    def is_small(self) -> bool:
        """Whether it is drawn beside a large storey, with no room for any lettering."""
        return self.zoom == 0

    @property
    def extent(self) -> Extent:
        """The rectangle that is shown."""
        return Extent(self.left, self.top, self.columns, self.rows)

    @property
    def margin(self) -> int:
        """The pixels kept at the top and left for the squares' letters and numbers."""
        return int(_MARGIN * self.zoom)

    @property
    def size(self) -> tuple[int, int]:
        """The picture's width and height in pixels."""
        width = max(self.least_width, self.margin + self.columns * self.cell + _RIGHT_MARGIN)
        return width, self.margin + self.rows * self.cell + _BOTTOM_MARGIN

    @property
    def box(self) -> tuple[int, int, int, int]:
        """The pixels that the squares fill: left, top, right and bottom."""
        margin = self.margin
        return margin, margin, margin + self.columns * self.cell, margin + self.rows * self.cell

    def squares(self) -> Iterator[Square]:
        """The squares that are shown, in reading order, open air included."""
        columns = self.extent.xs
        return (square_at(x, y, self.storey) for y in self.extent.ys for x in columns)

    def shows(self, square: Square) -> bool:
        """Whether a square is within the frame."""
        storey, y, x = reading_order(square)
        return storey == self.storey and 0 <= x - self.left < self.columns and 0 <= y - self.top < self.rows

    def corner(self, square: Square) -> tuple[int, int]:
        """The pixel at a square's top left."""
        x, y = position(square)
        margin = int(_MARGIN * self.zoom)  # not the property, as this is asked of every square that is drawn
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
        extents[storey] = _extent_round(list(squares))
    return dict(sorted(extents.items(), reverse=True))


def frame_on(
    building: Building,
    action: Collection[Square] = (),
    also: Collection[Square] = (),
    *,
    storey: int = 0,
    most: int = MOST_ACROSS,
) -> Frame:
    """A frame round the squares of the `action`, of at `most` so many squares each way.

    It takes in those of `also` if they fit. With no action, or on a small storey, it shows the whole storey.
    """
    whole = extents_of(building)[storey]
    if not action or max(whole.columns, whole.rows) <= _SHOWN_WHOLE:
        return _sized(whole, storey)
    wanted = _extent_round([*action, *also])
    if max(wanted.columns, wanted.rows) > most:
        wanted = _extent_round(action)
    # Scattered flames may have nothing at the centre of their span, so the frame goes to one of them.
    x, y = position(middle(action))
    columns = _window(wanted.xs, within=whole.xs, focus=x, least=_LEAST_COLUMNS, most=most)
    rows = _window(wanted.ys, within=whole.ys, focus=y, least=_LEAST_ROWS, most=most)
    return _sized(Extent(columns.start, rows.start, len(columns), len(rows)), storey)


def _extent_round(squares: Collection[Square]) -> Extent:
    """The least rectangle that holds these squares, whatever their storeys."""
    xs, ys = zip(*map(position, squares), strict=True)
    left, top = min(xs), min(ys)
    return Extent(left, top, columns=max(xs) - left + 1, rows=max(ys) - top + 1)


def _window(wanted: range, *, within: range, focus: int, least: int, most: int) -> range:
    """The columns, or rows, to show: those `wanted` and a few round them or, if they are too many, those at `focus`.

    It grows and moves in steps of two squares, so that the picture holds still from round to round.
    """
    longest = min(most, len(within))
    padded = len(wanted) + 2 * _ROUND_THE_ACTION
    length = min(longest, max(least, padded + padded % 2))
    centre = (wanted.start + wanted.stop) // 2 if len(wanted) <= longest else focus
    start = centre - length // 2
    if padded <= length:  # there is room to move back to an even number
        start -= start % 2
    start = max(within.start, min(within.stop - length, start))
    return range(start, start + length)


def _sized(extent: Extent, storey: int) -> Frame:
    """A frame on these squares, drawn as large as fits. Past the smallest cell, the picture grows wider instead."""
    margins = _MARGIN + _RIGHT_MARGIN
    at_usual_width = (USUAL_WIDTH - margins) // extent.columns
    at_full_width = (WIDTH - margins) // extent.columns
    fits_across = max(at_usual_width, min(at_full_width, _AMPLE_CELL))
    fits_down = _TALLEST // extent.rows
    cell = max(SMALLEST_CELL, min(LARGEST_CELL, fits_across, fits_down))
    zoom = max(1, round(extent.columns * cell / WIDTH, 1))
    return Frame(*extent, cell=cell, zoom=zoom, storey=storey)
