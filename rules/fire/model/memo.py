"""Keeping what is worked out from a building, without hanging it on the building."""

from collections.abc import Callable, Sized
from typing import Protocol, TypeVar

SQUARES_KEPT = 60_000
_OVERHEAD = 100  # what even the smallest building weighs, in squares


class _Map(Protocol):
    """As much of a building as is needed here, since `building.py` imports this module."""

    @property
    def tiles(self) -> Sized: ...


B = TypeVar("B", bound=_Map)
K = TypeVar("K")
V = TypeVar("V")

_CLEARERS: list[Callable[[], None]] = []  # one for each function that remembers


def once_per_building(work_out: Callable[[B], V]) -> Callable[[B], V]:
    """Make a function of a building remember its answers for the latest ones, up to `SQUARES_KEPT` squares in all.

    A building is known by its identity, as comparing two costs as much as reading one.
    """
    kept: dict[int, tuple[B, V]] = {}  # holding the building keeps its id from being reused
    _CLEARERS.append(kept.clear)

    def make_room_for(building: B) -> None:
        """Forget the oldest buildings that do not fit beside this one."""
        squares_left = SQUARES_KEPT - len(building.tiles)
        newest_first = reversed(kept.copy().items())  # a copy, as other threads may be asking too
        for key, (older, _) in newest_first:
            squares_left -= len(older.tiles) + _OVERHEAD
            if squares_left < 0:
                kept.pop(key, None)

    def answer(building: B) -> V:
        entry = kept.get(id(building))
        if entry is None:
            make_room_for(building)
            entry = kept[id(building)] = (building, work_out(building))
        return entry[1]

    return answer


def forget_buildings() -> None:
    """Drop all that `once_per_building` has kept. It changes no result, only what is worked out again."""
    for clear in _CLEARERS:
        clear()


class OnDemand(dict[K, V]):
    """A table whose entries are worked out when first looked up, so a big map costs only what is asked.

    Only `table[key]` works one out; `get` and `in` see just those that have been.
    """

    def __init__(self, work_out: Callable[[K], V]) -> None:
        self._work_out = work_out

    def __missing__(self, key: K) -> V:
        value = self[key] = self._work_out(key)
        return value
