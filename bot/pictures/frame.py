"""Which part of a map a picture shows, and where each square falls in it."""

from collections.abc import Collection, Iterator

from msgspec import Struct

from bot.pictures.drawing import WIDTH
from rules.fire import Building, Square, middle, position, square_at

_SHOWN_WHOLE = 20
_LEAST_COLUMNS, _LEAST_ROWS, _MOST = 16, 12, 26
_AROUND = 2
_LARGEST_CELL, _SMALLEST_CELL = 64, 14
_MARGIN = 38


class Frame(Struct, frozen=True):
    """`cell` is a square's side in pixels. `zoom` enlarges the lettering of a picture wider than usual."""

    left: int
    top: int
    columns: int
    rows: int
    cell: int
    zoom: float = 1

    @property
    def margin(self) -> int:
        """The pixels kept at the top and left for the squares' letters and numbers."""
        return int(_MARGIN * self.zoom)

    @property
    def size(self) -> tuple[int, int]:
        """The picture's width and height in pixels."""
        width = max(WIDTH * 3 // 4, self.margin + self.columns * self.cell + 10)
        return width, self.margin + self.rows * self.cell + 4

    def squares(self) -> Iterator[Square]:
        """The squares in view, in reading order."""
        return (square_at(self.left + x, self.top + y) for y in range(self.rows) for x in range(self.columns))

    def shows(self, square: Square) -> bool:
        """Whether a square is in view."""
        x, y = position(square)
        return 0 <= x - self.left < self.columns and 0 <= y - self.top < self.rows

    def corner(self, square: Square) -> tuple[int, int]:
        """The pixel at a square's top left."""
        x, y = position(square)
        return self.margin + (x - self.left) * self.cell, self.margin + (y - self.top) * self.cell

    def centre(self, square: Square) -> tuple[float, float]:
        """The pixel at a square's middle."""
        x, y = self.corner(square)
        return x + self.cell / 2, y + self.cell / 2

    def is_all_of(self, building: Building) -> bool:
        """Whether nothing of the building is cropped."""
        return (self.columns, self.rows) == (building.width, building.height)


def frame_on(
    building: Building, action: Collection[Square] = (), also: Collection[Square] = (), *, most: int = _MOST
) -> Frame:
    """Round the action, taking in `also` if it fits. With no action, or on a small map, the whole."""
    if not action or max(building.width, building.height) <= _SHOWN_WHOLE:
        return _sized(0, 0, building.width, building.height)
    spans = _spans([*action, *also])
    if any(high - low + 1 > most for low, high in spans):
        spans = _spans(action)
    # Scattered flames may have nothing at the centre of their span, so the frame goes to one of them.
    heart = position(middle(action))
    left, columns = _window(*spans[0], heart[0], _LEAST_COLUMNS, min(most, building.width), building.width)
    top, rows = _window(*spans[1], heart[1], _LEAST_ROWS, min(most, building.height), building.height)
    return _sized(left, top, columns, rows)


def _spans(squares: Collection[Square]) -> list[tuple[int, int]]:
    return [(min(axis), max(axis)) for axis in zip(*map(position, squares), strict=True)]


def _window(low: int, high: int, heart: int, least: int, most: int, limit: int) -> tuple[int, int]:
    """In steps of two squares, so that the view holds still from round to round."""
    wanted = high - low + 1 + 2 * _AROUND
    length = min(most, max(least, wanted + wanted % 2))
    centre = (low + high + 1) // 2 if high - low < most else heart
    start = centre - length // 2
    return max(0, min(limit - length, start - start % 2 * (wanted <= length))), length


def _sized(left: int, top: int, columns: int, rows: int) -> Frame:
    fitting = min((WIDTH - _MARGIN - 10) // columns, 800 // rows)
    cell = max(_SMALLEST_CELL, min(_LARGEST_CELL, fitting))
    return Frame(left, top, columns, rows, cell, max(1, round(columns * cell / WIDTH, 1)))
