"""The edge of a fire, kept up to date as squares catch and go out."""

from bisect import bisect_left, insort
from collections.abc import Iterable, Mapping

from rules.dice import Dice, pick
from rules.fire.engine.layout import Layout
from rules.fire.model.grid import Edge, Square


class Front:
    """What a fire can reach, filed by the effort that each place would take to light.

    Whatever may change a place's effort adds it to `stale`, and it is filed anew before the fire next chooses.
    """

    def __init__(self, burning: Mapping[Square, int], next_to: Iterable[Square | Edge]) -> None:
        self.stale = set(next_to)
        self.reach = self.stale.union(burning)
        self._burning = burning.keys()
        self._efforts: dict[Square | Edge, int] = {}
        self._by_effort: dict[int, list[Square | Edge]] = {}

    def extend(self, layout: Layout, square: Square) -> None:
        """A square has caught."""
        reach, stale = self.reach, self.stale
        reach.add(square)
        stale.discard(square)
        if square in self._efforts:
            self._unfile(square)
        for place in layout.around[square]:
            if place not in reach:
                reach.add(place)
                stale.add(place)

    def review(self, layout: Layout, places: Iterable[Square | Edge]) -> None:
        """Flames have gone or a wall has changed near these places, so each may be in reach or out of it."""
        for place in places:
            if place not in self._burning:
                self.stale.add(place)
                if self._burning.isdisjoint(layout.attackers[place]):
                    self.reach.discard(place)
                else:
                    self.reach.add(place)

    def file(self, place: Square | Edge, effort: int) -> None:
        """Record a place's effort. One that needs none is not worth attacking, and is left out."""
        if place in self._efforts:
            self._unfile(place)
        if effort > 0:
            self._efforts[place] = effort
            if effort in self._by_effort:
                insort(self._by_effort[effort], place)
            else:
                self._by_effort[effort] = [place]

    def take_easiest(self, dice: Dice) -> tuple[Square | Edge, int] | None:
        """A place of least effort, with that effort. Seeded fires draw among equals in the order of their names."""
        if not self._by_effort:
            return None
        effort = min(self._by_effort)
        place = pick(dice, self._by_effort[effort])
        self._unfile(place)
        self.stale.add(place)
        return place, effort

    def _unfile(self, place: Square | Edge) -> None:
        effort = self._efforts.pop(place)
        peers = self._by_effort[effort]
        if len(peers) == 1:
            del self._by_effort[effort]
        else:
            del peers[bisect_left(peers, place)]
