"""The edge of a fire, kept up to date as squares catch and go out.

A fire attacks what it can light most easily. A place's *effort* is how many pips of the dice that would still take.
Working it out for every place in reach in every round would be slow, so the places stay filed by effort:

    {5: ["C5", "D4"], 20: ["B4"], 40: ["C3|C4"]}

Whatever may change a place's effort (damage, dousing, a door opened) only adds the place to `stale`. Before the fire
next chooses, the round works out the effort of each stale place and hands it to `file`.
"""

from bisect import bisect_left, insort
from collections.abc import Iterable, Mapping

from rules.dice import Dice, pick
from rules.fire.engine.layout import Layout
from rules.fire.model.grid import Edge, Square


class Front:
    """What a fire can reach, filed by the effort that each place would take to light."""

    def __init__(self, burning: Mapping[Square, int], next_to: Iterable[Square | Edge]) -> None:
        self.stale = set(next_to)  # to be filed anew
        self.reach = self.stale.union(burning)  # its own squares, and every place that they can attack
        self._burning = burning.keys()  # a live view, which follows the fire's own squares
        self._efforts: dict[Square | Edge, int] = {}  # under which effort each place is filed
        self._by_effort: dict[int, list[Square | Edge]] = {}  # each list is sorted, and none is empty

    def extend(self, layout: Layout, square: Square) -> None:
        """Move the front past a square that has caught, to the places round it."""
        reach = self.reach
        stale = self.stale
        reach.add(square)
        stale.discard(square)
        if square in self._efforts:
            self._unfile(square)
        for place in layout.around[square]:
            if place not in reach:
                reach.add(place)
                stale.add(place)

    def review(self, layout: Layout, places: Iterable[Square | Edge]) -> None:
        """Work out afresh whether each place is in reach, after flames have gone or a wall has changed near it."""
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
        """Take a place of least effort out of the file, and return it with that effort; None if none is filed.

        The dice choose among equals, which are sorted by name so that a seed always makes the same choice. The
        place is left stale, since it is about to be attacked.
        """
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
