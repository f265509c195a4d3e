"""Squares as numbers, and sets of squares as the bits of one integer."""

from collections.abc import Iterable
from functools import lru_cache

from rules.budget import spend
from rules.fire.model.building import Building
from rules.fire.model.grid import OUTSIDE, STOREY_MARK, Square, position, square_at, storey_of

Mask = int

_ONE = ord("1")
_DIGITS_TO_FLAGS = bytes.maketrans(b"01", b"\0\1")
_FLAGS_TO_DIGITS = bytes.maketrans(b"\0\1", b"01")


class Cells:
    """The squares of a map, numbered in reading order, one storey after another.

    A step east adds 1 and a step south adds `row`. A spare cell ends each row and a spare row each storey,
    so that shifting a mask never wraps round. The last cell, a spare one, stands for `OUTSIDE`.
    """

    def __init__(self, width: int, height: int, off_the_ground: tuple[Square, ...]) -> None:
        storeys = {0, *map(storey_of, off_the_ground)}
        self.row = width + 1
        self.storey = self.row * (height + 1)
        self.count = self.storey * (max(storeys) - min(storeys) + 1)
        self.numbers: dict[Square, int] = {}
        for square in (*(square_at(x, y) for y in range(height) for x in range(width)), *off_the_ground):
            x, y = position(square)
            self.numbers[square] = (storey_of(square) - min(storeys)) * self.storey + y * self.row + x
        self.numbers[OUTSIDE] = self.count - 1
        self.names = [""] * self.count
        for square, number in self.numbers.items():
            self.names[number] = square
        self.everywhere = self.mask_of(self.numbers.keys() - {OUTSIDE})

    def mask_of(self, squares: Iterable[Square]) -> Mask:
        """These squares as a mask."""
        if isinstance(squares, dict | set) and len(squares) > self.count // 2:  # quicker to ask of each cell
            return int(bytes(map(squares.__contains__, self.names))[::-1].translate(_FLAGS_TO_DIGITS), 2)
        digits, numbers = bytearray(b"0") * self.count, self.numbers
        for square in squares:
            digits[numbers[square]] = _ONE
        return int(digits[::-1], 2)

    def squares_of(self, mask: Mask) -> list[Square]:
        """The squares of a mask, in reading order."""
        spend(self.count // 200 + mask.bit_count() // 4)
        digits, squares, number = f"{mask:b}"[::-1], [], -1
        while (number := digits.find("1", number + 1)) >= 0:
            squares.append(self.names[number])
        return squares

    def flags_of(self, mask: Mask) -> bytes:
        """A byte for each cell, 1 where the mask holds it: quicker than a shift for asking about one cell."""
        return f"{mask:0{self.count}b}"[::-1].encode().translate(_DIGITS_TO_FLAGS)


_shared = lru_cache(maxsize=32)(Cells)


def cells_of(building: Building) -> Cells:
    """The numbering of a building, which all buildings of its shape share."""
    width, height, tiles = building.width, building.height, building.tiles
    flat = len(tiles) == width * height
    return _shared(width, height, () if flat else tuple(at for at in tiles if STOREY_MARK in at))
