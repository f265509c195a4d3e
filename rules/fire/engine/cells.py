"""Squares as numbers, and sets of squares as the bits of one integer.

A square's number is its *cell*. On a map of 3×2 squares, with the spare cells in brackets:

    A1=0   B1=1   C1=2   (3)
    A2=4   B2=5   C2=6   (7)
    (8)    (9)    (10)   (11, which stands for OUTSIDE)

A *mask* has bit n set for each cell n in the set, so {A1, C1} is 0b101. Then `|` is union, `&` is intersection and
`& ~` is difference, each for a whole map at once. And a shift moves every square by one step:

    mask << 1      east          mask << row    south          mask << storey    up
    mask >> 1      west          mask >> row    north          mask >> storey    down

{A1, C1} << 1 is {B1, (3)}: C1 steps onto a spare cell, and not round onto A2. `& everywhere` drops the spare cells.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import compress

from rules.budget import spend
from rules.fire.model.building import Building
from rules.fire.model.grid import OUTSIDE, STOREY_MARK, Square, position, square_at, storey_of

Mask = int

# Masks are built and read as text of binary digits, since each change to a large integer copies the whole of it.
# The lowest bit is written last, so that text is reversed (`[::-1]`) to put cell n at index n.
_DIGIT_ONE = ord("1")
_DIGITS_TO_FLAGS = bytes.maketrans(b"01", b"\0\1")
_FLAGS_TO_DIGITS = bytes.maketrans(b"\0\1", b"01")
_SPARSE = 12  # with fewer than one cell in so many, it is quicker to look for each than to go through all


class Cells:
    """The squares of a map, numbered in reading order, one storey after another from the lowest.

    A spare cell ends each row and a spare row each storey, so that shifting a mask never wraps round.
    """

    def __init__(self, width: int, height: int, off_the_ground: tuple[Square, ...]) -> None:
        storeys = {0, *map(storey_of, off_the_ground)}
        lowest = min(storeys)
        self.row = width + 1  # what a step south adds to a number
        self.storey = self.row * (height + 1)  # what a flight up adds
        self.count = self.storey * (max(storeys) - lowest + 1)
        self.numbers: dict[Square, int] = {}
        ground = (square_at(x, y) for y in range(height) for x in range(width))
        for square in (*ground, *off_the_ground):
            x, y = position(square)
            self.numbers[square] = (storey_of(square) - lowest) * self.storey + y * self.row + x
        self.numbers[OUTSIDE] = self.count - 1
        self.names = [""] * self.count  # by number; empty for a spare cell, and where a storey has no square
        for square, number in self.numbers.items():
            self.names[number] = square
        self.everywhere = self.mask_of(self.numbers.keys() - {OUTSIDE})

    def mask_of(self, squares: Iterable[Square]) -> Mask:
        """These squares as a mask."""
        if isinstance(squares, dict | set) and len(squares) > self.count // 2:
            # For most of the map, it is quicker to ask of each cell whether it is among them.
            flags = bytes(map(squares.__contains__, self.names))
            return int(flags[::-1].translate(_FLAGS_TO_DIGITS), 2)
        numbers = self.numbers
        digits = bytearray(b"0") * self.count
        for square in squares:
            digits[numbers[square]] = _DIGIT_ONE
        return int(digits[::-1], 2)

    def squares_of(self, mask: Mask) -> list[Square]:
        """The squares of a mask, in reading order."""
        spend(self.count // 200 + mask.bit_count() // 4)
        if mask.bit_count() > self.count // _SPARSE:
            return list(compress(self.names, self.flags_of(mask)))
        digits = f"{mask:b}"[::-1]
        squares = []
        number = digits.find("1")
        while number >= 0:
            squares.append(self.names[number])
            number = digits.find("1", number + 1)
        return squares

    def flags_of(self, mask: Mask) -> bytes:
        """A byte for each cell, 1 where the mask holds it. `flags[number]` is quicker to ask than a shift."""
        digits = f"{mask:0{self.count}b}"[::-1]
        return digits.encode().translate(_DIGITS_TO_FLAGS)

    def bits_of(self, masks: Iterable[Mask]) -> bytes:
        """A byte for each cell, whose bit n is set where mask n of up to eight holds it."""
        bits = sum(int.from_bytes(self.flags_of(mask)) << bit for bit, mask in enumerate(masks))
        return bits.to_bytes(self.count)


_shared_cells = lru_cache(maxsize=32)(Cells)


def cells_of(building: Building) -> Cells:
    """The numbering of a building, which all buildings of its shape share."""
    flat = len(building.tiles) == building.width * building.height
    off_the_ground = () if flat else tuple(square for square in building.tiles if STOREY_MARK in square)
    return _shared_cells(building.width, building.height, off_the_ground)
