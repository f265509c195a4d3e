"""How long each square has burned, without counting every one up in every round."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import groupby, repeat

from rules.fire.model.grid import Square

# Whatever befalls a square with time (a hit point lost, a ceiling weakened) does so at a multiple of this.
PERIOD = 10
BEAMS_AFTER = 10


class BurnClock:
    """Squares that have burned equally long wait together on a wheel, and each round looks at one slot of it.

    While a square burns, its count is its group's key: the rounds it has burned, less those this clock has run.
    """

    def __init__(self, rounds_burned: Mapping[Square, int], burning: Iterable[Square]) -> None:
        self._elapsed = 0
        self._counts = defaultdict(int, rounds_burned)
        self._wheel: list[dict[int, list[Square]]] = [{} for _ in range(PERIOD)]
        for key, squares in groupby(burning, self._counts.__getitem__):
            self._group(key).extend(squares)

    def start(self, square: Square) -> None:
        """A square has caught. It goes on from however long it burned before."""
        key = self._counts[square] = self._counts.get(square, 0) - self._elapsed
        self._group(key).append(square)

    def stop(self, squares: Iterable[Square]) -> None:
        """These no longer burn."""
        stopped = set(squares)
        for key in {self._counts[square] for square in stopped}:
            group = self._group(key)
            group[:] = [square for square in group if square not in stopped]
        for square in stopped:
            self._counts[square] += self._elapsed

    def advance(self) -> list[tuple[int, list[Square]]]:
        """One more round. Gives each multiple of `PERIOD` rounds that squares have now burned, with those squares."""
        elapsed = self._elapsed = self._elapsed + 1
        due = self._wheel[-elapsed % PERIOD]
        return [(key + elapsed, squares) for key, squares in due.items()] if due else []

    def rounds_burned(self) -> dict[Square, int]:
        """The rounds of every square that has burned for any."""
        counts = dict(self._counts)
        for slot in self._wheel:
            for key, squares in slot.items():
                counts.update(zip(squares, repeat(key + self._elapsed)))
        return counts if all(counts.values()) else {square: n for square, n in counts.items() if n}

    def _group(self, key: int) -> list[Square]:
        return self._wheel[key % PERIOD].setdefault(key, [])
