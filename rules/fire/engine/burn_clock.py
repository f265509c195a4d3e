"""How long each square has burned, without counting every one up in every round."""

from collections.abc import Iterable, Mapping

from rules.fire.model.grid import Square

# Whatever befalls a square with time (a hit point lost, a ceiling weakened) does so at a multiple of this.
PERIOD = 10


class BurnClock:
    """Burning squares wait on a wheel of `PERIOD` slots, and each round looks at one slot."""

    def __init__(self, rounds_burned: Mapping[Square, int], burning: Iterable[Square]) -> None:
        self._elapsed = 0
        self._counts = counts = dict(rounds_burned)  # out of date for the squares on the wheel
        # A square on the wheel has burned for its count there plus `_elapsed`.
        self._wheel: list[dict[Square, int]] = [{} for _ in range(PERIOD)]
        wheel = self._wheel
        for square in burning:
            count = counts.get(square, 0)
            wheel[count % PERIOD][square] = count

    def start(self, square: Square) -> None:
        """A square has caught. It goes on from however long it burned before."""
        count = self._counts.get(square, 0) - self._elapsed
        self._wheel[count % PERIOD][square] = count

    def stop(self, square: Square) -> None:
        """A square no longer burns."""
        for slot in self._wheel:
            if square in slot and (rounds := slot.pop(square) + self._elapsed):
                self._counts[square] = rounds

    def advance(self) -> list[tuple[Square, int]]:
        """One more round. Gives the squares that have now burned a multiple of `PERIOD`, with their rounds."""
        elapsed = self._elapsed = self._elapsed + 1
        due = self._wheel[-elapsed % PERIOD]
        return [(square, count + elapsed) for square, count in due.items()] if due else []

    def rounds_burned(self) -> dict[Square, int]:
        """The rounds of every square that has burned for any."""
        counts, elapsed = self._counts.copy(), self._elapsed
        for slot in self._wheel if elapsed else ():
            for square, count in slot.items():
                if rounds := count + elapsed:
                    counts[square] = rounds
        return counts
