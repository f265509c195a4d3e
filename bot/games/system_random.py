"""The operating system's randomness."""

import os
from collections.abc import Iterator
from random import SystemRandom


class BufferedSystemRandom(SystemRandom):
    """Asks for it a block at a time: a system call for each die would cost more than the rest of a roll."""

    def __init__(self) -> None:
        super().__init__()
        self.random = _fractions().__next__  # type: ignore[method-assign]


def _fractions() -> Iterator[float]:
    while True:
        for bits in memoryview(os.urandom(4096)).cast("Q"):
            yield (bits >> 11) / 2**53
