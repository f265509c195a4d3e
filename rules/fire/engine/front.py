"""The edge of a fire, kept up to date as squares catch and go out."""

from bisect import bisect_left, insort
from collections.abc import Iterable, Mapping

from rules.fire.engine.cells import Mask
from rules.fire.engine.layout import Layout
from rules.fire.model.grid import Edge, Square


class Front:
    """What a fire can reach, filed by the effort that each place would take to light.

    Whatever may change a place's effort adds it to `stale`, and it is filed anew before the fire next chooses.
    """

    def __init__(self, layout: Layout, burning: Mapping[Square, int], flames: Mask) -> None:
        self.stale: set[Square | Edge] = set(layout.next_to(flames))
        self.reach = self.stale.union(burning)
        self._burning = burning.keys()
        self._efforts: dict[Square | Edge, int] = {}
        self._by_effort: dict[int, list[Square | Edge]] = {}

    def extend(self, layout: Layout, square: Square) -> None:
        """A square has caught."""
        reach, stale = self.reach, self.stale
        reach.add(square)
        stale.add(square)
        for place in layout.around[square]:
            if place not in reach:
                reach.add(place)
                stale.add(place)

    def review(self, layout: Layout, places: Iterable[Square | Edge]) -> None:
        """Flames have gone or a wall has changed near these places, so each may be in reach or out of it."""
        for place in places:
            if place not in self._burning:
                self.stale.add(place)
                if self._burning.isdisjoint(layout.around[place]):
                    self.reach.discard(place)
                else:
                    self.reach.add(place)

    def file(self, place: Square | Edge, effort: int) -> None:
        """Record a place's effort. One that needs none is not worth attacking, and is left out."""
        if filed := self._efforts.pop(place, 0):
            peers = self._by_effort[filed]
            del peers[bisect_left(peers, place)]
            if not peers:
                del self._by_effort[filed]
        if effort > 0:
            self._efforts[place] = effort
            insort(self._by_effort.setdefault(effort, []), place)

    def easiest(self) -> list[Square | Edge]:
        """The places of least effort, by name: seeded fires draw their lots in that order."""
        return self._by_effort[min(self._by_effort)] if self._by_effort else []
