"""How long each square has burned, without counting every one up in every round.

Nothing befalls a burning square with time except at a multiple of ten rounds. So the squares wait on a wheel of ten
slots, and each round looks at only the slot that has come due.

A burning square's *offset* is the rounds that it has burned, less the rounds that the clock has run. Both grow
together, so the offset never changes and nothing need be updated. Its last digit (`offset % 10`) picks the slot.

For example, a square catches when the clock has run 3 rounds. Its offset is -3, which puts it in slot 7. When the
clock reaches 13 it looks at slot `-13 % 10`, which is 7, and finds that the square has burned -3 + 13 = 10 rounds.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import groupby, repeat

from rules.fire.model.grid import Square

# Whatever befalls a square with time (a hit point lost, a ceiling weakened) does so at a multiple of this.
PERIOD = 10
BEAMS_AFTER = 10  # the rounds that a square burns before beams can fall


class BurnClock:
    """The rounds that each square has burned, from where a stored scene left off."""

    def __init__(self, rounds_burned: Mapping[Square, int], burning: Iterable[Square]) -> None:
        self._elapsed = 0
        # A burning square's offset; for any other, simply the rounds that it burned.
        self._counts = defaultdict(int, rounds_burned)
        # In each slot, the burning squares by their offset.
        self._wheel: list[dict[int, list[Square]]] = [{} for _ in range(PERIOD)]
        for offset, squares in groupby(burning, self._counts.__getitem__):
            self._squares_with(offset).extend(squares)

    def start(self, square: Square) -> None:
        """Start counting for a square that has caught. It goes on from however long it burned before."""
        offset = self._counts[square] = self._counts.get(square, 0) - self._elapsed
        self._squares_with(offset).append(square)

    def stop(self, squares: Iterable[Square]) -> None:
        """Stop counting for squares that no longer burn. They keep the rounds that they have."""
        stopped = set(squares)
        for offset in {self._counts[square] for square in stopped}:
            group = self._squares_with(offset)
            group[:] = [square for square in group if square not in stopped]
        for square in stopped:
            self._counts[square] += self._elapsed

    def advance(self) -> list[tuple[int, list[Square]]]:
        """Count one more round, and return the squares that have now burned for a multiple of `PERIOD` rounds.

        They are grouped by those rounds: `[(20, ["C4"]), (10, ["C5", "D4"])]`.
        """
        elapsed = self._elapsed = self._elapsed + 1
        due = self._wheel[-elapsed % PERIOD]
        return [(offset + elapsed, squares) for offset, squares in due.items()] if due else []

    def rounds_burned(self) -> dict[Square, int]:
        """The rounds of every square that has burned for any, as a scene stores them."""
        counts = dict(self._counts)
        for slot in self._wheel:
            for offset, squares in slot.items():
                counts.update(zip(squares, repeat(offset + self._elapsed)))
        if all(counts.values()):  # spares a second copy
            return counts
        return {square: rounds for square, rounds in counts.items() if rounds}

    def _squares_with(self, offset: int) -> list[Square]:
        """The wheel's own list of the burning squares that have this offset."""
        return self._wheel[offset % PERIOD].setdefault(offset, [])
