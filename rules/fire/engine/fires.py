"""All the fires of a scene: which one a square belongs to, and when two become one.

A square that catches joins the fire that it touches, or that burns in its house. If there are several, they merge;
if there is none, it begins a new fire.

Most scenes only ever have one fire, and pay nothing for there being more. `first`, which may be empty, owns every
burning square that none of the `others` claims. Until a second fire begins, `Fires.burning` and `Fires.stale` are not
copies of the first fire's, but the very same dict and set.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from rules.budget import spend
from rules.fire.engine.board import Board
from rules.fire.engine.cells import Mask
from rules.fire.engine.fire import Fire
from rules.fire.engine.layout import Layout
from rules.fire.model.building import House
from rules.fire.model.grid import Edge, Square
from rules.fire.model.scene import LesserFire, State
from rules.fire.model.size import size_of


class Fires:
    """The fires of a scene while it is played."""

    def __init__(self, board: Board, layout: Layout, state: State) -> None:
        self.board = board
        self.layout = layout
        self.burning = dict(state.burning)  # the Hit Die of every burning square, whichever fire it is in
        self.flames = layout.cells.mask_of(self.burning)  # the same squares
        self.others: dict[Fire, None] = {}  # a set that keeps its order
        self.merged = False  # whether two fires have become one since this was last cleared
        self._owners: dict[Square, Fire] = {}  # a square that is missing here is the first fire's
        # What `in_house` last found: a square that burned in a house, or that none did.
        self._burned_in: dict[House, Square] = {}
        self._unlit_houses: set[House] = set()

        if state.lesser_fires:
            squares = dict(state.largest)
            flames = layout.cells.mask_of(squares)
        else:
            squares = self.burning
            flames = self.flames
        self.first = Fire(
            squares, layout.next_to(flames), hp=state.hp, since=state.since, beaten_back=state.beaten_back
        )
        self.first.front.stale -= state.gone.difference(state.objects)  # nothing there is worth filing
        # Whatever may change a place's effort adds the place to this. See `hand_out_stale`.
        self.stale = set() if state.lesser_fires else self.first.front.stale
        for stored in state.lesser_fires:
            self._restore(stored)

    def at(self, square: Square) -> Fire:
        """The fire of a burning square."""
        return self._owners.get(square, self.first)

    def in_order(self) -> list[Fire]:
        """The fires, the largest first and then by their squares' names: an order that storing a scene keeps."""
        fires = [self.first] if self.first.burning else []
        if not self.others:
            return fires
        spend(2 * len(self.others) + len(self.burning) // 20)
        return sorted([*fires, *self.others], key=lambda fire: (-len(fire.burning), min(fire.burning)))

    def largest(self) -> Fire:
        """The largest fire, or an empty one if no square burns."""
        return self.in_order()[0] if self.others else self.first

    def lesser(self) -> tuple[LesserFire, ...]:
        """All but the largest, as they are stored."""
        return tuple(
            LesserFire(
                tuple(sorted(fire.burning)), hp=fire.hp, since=fire.since, beaten_back=fire.beaten_back
            )
            for fire in self.in_order()[1:]
        )

    def in_house(self, house: House) -> Fire | None:
        """The fire that burns in a house, if any. There is never more than one."""
        square = self._burned_in.get(house, "")
        if square not in self.burning:
            if house in self._unlit_houses:
                return None
            spend(1 + len(house.squares) // 30)
            square = self._burned_in[house] = next(filter(self.burning.__contains__, house.squares), "")
            if not square:
                self._unlit_houses.add(house)
                return None
        return self._owners.get(square, self.first)

    def can_strike(self, at: Square, fire: Fire | None = None) -> bool:
        """Whether a fire, or any, can attack a creature here. It cannot through a whole floor."""
        burning = fire.burning if fire else self.burning
        asking_of_one_fire = fire or not self.others
        if asking_of_one_fire and at not in (fire or self.first).front.reach:
            return False
        # With one fire on one storey, to be in reach is enough.
        if at in burning or not (self.board.below or self.others):
            return True
        tiles = self.board.building.tiles
        if at not in tiles:
            return False
        below = self.board.below.get(at)
        return any(
            source in burning and (source != below or tiles[source].up)
            for source in self.layout.attackers[at]
        )

    def plumes(self, flames: Mask) -> list[tuple[int, Mask]]:
        """Group some of the flames by how many feet they send their smoke: `[(15, mask), (5, mask)]`.

        That distance follows from a fire's size, which here counts only those of its squares that are in `flames`.
        """
        if not self.others:
            size = size_of(flames.bit_count())
            return [(size.heat_feet, flames)] if size else []
        cells = self.layout.cells
        left_out: Mapping[Fire, int] = {}
        if flames != self.flames:
            left_out = Counter(map(self.at, cells.squares_of(self.flames & ~flames)))
        by_feet: dict[int, list[Square]] = {}
        spend(len(self.others) + len(self.burning) // 10 + cells.count // 100)
        for fire in (self.first, *self.others):
            if size := size_of(len(fire.burning) - left_out.get(fire, 0)):
                by_feet.setdefault(size.heat_feet, []).extend(fire.burning)
        return [(feet, cells.mask_of(squares) & flames) for feet, squares in by_feet.items()]

    def hand_out_stale(self) -> None:
        """Pass each stale place on to the fronts of the fires that can attack it.

        This is only for when `stale` is no longer the first fire's own set.
        """
        spend(2 * len(self.stale))
        for place in self.stale:
            for fire in self._fires_on(self.layout.attackers[place]):
                fire.front.stale.add(place)
        self.stale.clear()

    def resize(self, caught: Mapping[Square, int], lost: Collection[Square], round: int) -> list[Fire]:
        """Gain the squares `caught`, each with its Hit Die, and lose those `lost`.

        Returns the fires that have begun while another was burning.
        """
        layout = self.layout
        numbers = layout.cells.numbers
        first = self.first
        since = round if self.burning else 0  # a scene's only fire counts from the start of play
        changed: dict[Fire, None] = {}
        for square, hit_die in caught.items():
            joins_the_only_fire = square in first.front.reach and not self.others
            fire = first if joins_the_only_fire else self._fire_for(square, since)
            fire.gain(layout, square, hit_die)
            changed[fire] = None
            self.burning[square] = hit_die
            self.flames |= 1 << numbers[square]
            if fire is not first:
                self._owners[square] = fire
            if self._unlit_houses:
                self._unlit_houses.discard(self.board.house_of.get(square))
        if lost:
            changed.update(dict.fromkeys(self._lose(lost)))
        begun = []
        for fire in changed:
            if fire is not first and fire not in self.others:  # another has absorbed it since
                continue
            if since and fire.size is None and fire.burning:  # it has squares, but no size as yet
                begun.append(fire)
            fire.refit()
            if fire.size is None:
                self.others.pop(fire, None)
        return begun

    def reshape(self, layout: Layout, places: Collection[Square | Edge]) -> None:
        """Take a new layout, which differs round these places. Fires may reach more or less, and may now touch."""
        self.layout = layout
        if not self.others:
            self.first.front.review(layout, places)
            return
        spend(5 * len(places))
        squares = [place for place in places if place in self.burning]
        for square in squares:
            touching = self._fires_on((square, *layout.around[square]))
            self._unite(touching).refit()
        for fire in self._fires_on(squares):
            fire.front.review(layout, [place for place in places if place in fire.front.reach])
        for square in squares:
            self.at(square).front.extend(layout, square)

    def unite_neighbours(self) -> None:
        """Merge the fires that touch, or share a house, after the GM has rebuilt."""
        if self.others:
            for square in list(self.burning):
                self._fire_for(square, since=0).refit()

    def _restore(self, stored: LesserFire) -> None:
        """Add a stored fire to the `others`."""
        spend(15 + 10 * len(stored.squares))
        squares = {square: self.burning[square] for square in stored.squares}
        next_to = {place for square in squares for place in self.layout.around[square]}.difference(squares)
        fire = Fire(squares, next_to, hp=stored.hp, since=stored.since, beaten_back=stored.beaten_back)
        self.others[fire] = None
        self._owners.update(dict.fromkeys(squares, fire))

    def _fire_for(self, square: Square, since: int) -> Fire:
        """The fire that a square joins, merged from all that touch it or burn in its house; or else a new one."""
        spend(8)
        fires = self._fires_on((square, *self.layout.around[square], *self.layout.attackers[square]))
        house = self.board.house_of.get(square) if self.burning else None
        if house and (indoors := self.in_house(house)) and indoors not in fires:
            fires.append(indoors)
        if fires:
            return self._unite(fires)
        if not self.first.burning:
            self.first.since = since
            return self.first
        if self.burning is self.first.burning:  # this is the second fire, so the sharing ends
            self.burning = dict(self.burning)
            self.stale = set()
        fire = Fire({}, since=since)
        self.others[fire] = None
        return fire

    def _fires_on(self, places: Iterable[Square | Edge]) -> list[Fire]:
        """The fires that burn in any of these places, each once."""
        return list({self._owners.get(place, self.first): None for place in places if place in self.burning})

    def _unite(self, fires: list[Fire]) -> Fire:
        """Merge fires into one, and return it: `first` if that is among them, and else the largest."""
        host = self.first if self.first in fires else max(fires, key=lambda fire: len(fire.burning))
        for fire in fires:
            if fire is host:
                continue
            spend(5 * len(fire.burning))
            if host.size and fire.size:  # one with no size began only just now, and nobody has heard of it
                self.merged = True
            host.absorb(self.layout, fire)
            self._owners.update(dict.fromkeys(fire.burning, host))
            del self.others[fire]
        return host

    def _lose(self, lost: Collection[Square]) -> Iterable[Fire]:
        """Take these squares from their fires, and return those fires."""
        by_fire: dict[Fire, list[Square]] = {}
        for square in lost:
            by_fire.setdefault(self._owners.pop(square, self.first), []).append(square)
            self.flames ^= 1 << self.layout.cells.numbers[square]
        for fire, squares in by_fire.items():
            fire.lose(self.layout, squares)
        for square in lost:
            self.burning.pop(square, None)  # gone already, if the first fire shares this dict
        return by_fire
