"""All the fires of a scene: which one a square belongs to, and when two become one."""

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
    """`burning` gives the Hit Die of every burning square, and `flames` is the same squares as a mask.

    Most scenes have one fire, so `first`, which may be empty, owns every square that no other claims, and until
    there is another it shares `burning` and `stale`. Whatever may change a place's effort adds it to `stale`.
    """

    def __init__(self, board: Board, layout: Layout, state: State) -> None:
        self.board, self.layout = board, layout
        self.burning = dict(state.burning)
        self.flames = flames = layout.cells.mask_of(self.burning)
        self.others: dict[Fire, None] = {}  # a set that keeps its order
        self.merged = False  # whether two fires have become one since this was last cleared
        self._owners: dict[Square, Fire] = {}
        self._found_in: dict[House, Square] = {}  # a square that burned there when last asked
        self._none_in: set[House] = set()
        own = self.burning
        if state.lesser_fires:
            own = dict(state.largest)
            flames = layout.cells.mask_of(own)
        self.first = Fire(own, layout.next_to(flames), state.hp, state.since, state.beaten_back)
        self.first.front.stale -= state.gone.difference(state.objects)  # nothing there is worth filing
        self.stale = set() if state.lesser_fires else self.first.front.stale
        for stored in state.lesser_fires:
            spend(15 + 10 * len(stored.squares))
            own = {square: self.burning[square] for square in stored.squares}
            next_to = {place for square in own for place in layout.around[square]}.difference(own)
            fire = Fire(own, next_to, stored.hp, stored.since, stored.beaten_back)
            self.others[fire] = None
            self._owners.update(dict.fromkeys(own, fire))

    def at(self, square: Square) -> Fire:
        """The fire of a burning square."""
        return self._owners.get(square, self.first)

    def in_order(self) -> list[Fire]:
        """The largest first, and then by their squares' names: an order that storing a scene keeps."""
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
        fires = self.in_order()[1:]
        return tuple(LesserFire(tuple(sorted(it.burning)), it.hp, it.since, it.beaten_back) for it in fires)

    def in_house(self, house: House) -> Fire | None:
        """The fire that burns in a house. There is never more than one."""
        square = self._found_in.get(house, "")
        if square not in self.burning:
            if house in self._none_in:
                return None
            spend(1 + len(house.squares) // 30)
            square = self._found_in[house] = next(filter(self.burning.__contains__, house.squares), "")
            if not square:
                self._none_in.add(house)
                return None
        return self._owners.get(square, self.first)

    def can_strike(self, at: Square, fire: Fire | None = None) -> bool:
        """Whether a fire, or any, can attack a creature here. It cannot through a whole floor."""
        burning = fire.burning if fire else self.burning
        if (fire or not self.others) and at not in (fire or self.first).front.reach:
            return False
        if at in burning or not (self.board.below or self.others):
            return True
        tiles, below = self.board.building.tiles, self.board.below.get(at)
        sources = self.layout.attackers[at] if at in tiles else ()
        return any(source in burning and (source != below or tiles[source].up) for source in sources)

    def plumes(self, flames: Mask) -> list[tuple[int, Mask]]:
        """These of the flames, grouped by how many feet their fire sends its smoke, were they all that it had."""
        if not self.others:
            size = size_of(flames.bit_count())
            return [(size.heat_feet, flames)] if size else []
        cells = self.layout.cells
        left_out = (
            Counter(map(self.at, cells.squares_of(self.flames & ~flames))) if flames != self.flames else {}
        )
        by_feet: dict[int, list[Square]] = {}
        spend(len(self.others) + len(self.burning) // 10 + cells.count // 100)
        for fire in (self.first, *self.others):
            if size := size_of(len(fire.burning) - left_out.get(fire, 0)):
                by_feet.setdefault(size.heat_feet, []).extend(fire.burning)
        return [(feet, cells.mask_of(squares) & flames) for feet, squares in by_feet.items()]

    def hand_out_stale(self) -> None:
        """Tell each fire which of the places in its reach have changed."""
        spend(2 * len(self.stale))
        for place in self.stale:
            for fire in self._beside(self.layout.attackers[place]):
                fire.front.stale.add(place)
        self.stale.clear()

    def resize(self, caught: Mapping[Square, int], lost: Collection[Square], round: int) -> list[Fire]:
        """Gain squares, each with its Hit Die, and lose others. Gives the fires that have begun beside another."""
        layout, numbers, first = self.layout, self.layout.cells.numbers, self.first
        since = round if self.burning else 0
        changed: dict[Fire, None] = {}
        for square, hit_die in caught.items():
            fire = first if square in first.front.reach and not self.others else self._host(square, since)
            fire.gain(layout, square, hit_die)
            changed[fire] = None
            self.burning[square] = hit_die
            self.flames |= 1 << numbers[square]
            if fire is not first:
                self._owners[square] = fire
            if self._none_in:
                self._none_in.discard(self.board.house_of.get(square))
        if lost:
            changed.update(dict.fromkeys(self._lose(lost)))
        begun = []
        for fire in changed:
            if fire is first or fire in self.others:
                if since and fire.size is None and fire.burning:
                    begun.append(fire)
                fire.refit()
                if fire.size is None:
                    self.others.pop(fire, None)
        return begun

    def reshape(self, layout: Layout, places: Collection[Square | Edge]) -> None:
        """Walls have changed round these places, so fires may reach more or less, and may touch."""
        self.layout = layout
        if not self.others:
            self.first.front.review(layout, places)
            return
        spend(5 * len(places))
        squares = [place for place in places if place in self.burning]
        for square in squares:
            self._unite(self._beside((square, *layout.around[square]))).refit()
        for fire in self._beside(squares):
            fire.front.review(layout, [place for place in places if place in fire.front.reach])
        for square in squares:
            self.at(square).front.extend(layout, square)

    def unite_neighbours(self) -> None:
        """After the GM has rebuilt: fires that now touch, or share a house, become one."""
        for square in list(self.burning) if self.others else ():
            self._host(square, 0).refit()

    def _host(self, square: Square, since: int) -> Fire:
        """The one fire that a square joins, made of all that touch it or burn in its house; or else a new one."""
        spend(8)
        near = (square, *self.layout.around[square], *self.layout.attackers[square])
        fires = self._beside(near)
        house = self.board.house_of.get(square) if self.burning else None
        if house and (indoors := self.in_house(house)) and indoors not in fires:
            fires.append(indoors)
        if fires:
            return self._unite(fires)
        if not self.first.burning:
            self.first.since = since
            return self.first
        if self.burning is self.first.burning:
            self.burning, self.stale = dict(self.burning), set()
        fire = Fire({}, since=since)
        self.others[fire] = None
        return fire

    def _beside(self, places: Iterable[Square | Edge]) -> list[Fire]:
        return list({self._owners.get(at, self.first): None for at in places if at in self.burning})

    def _unite(self, fires: list[Fire]) -> Fire:
        host = self.first if self.first in fires else max(fires, key=lambda fire: len(fire.burning))
        for fire in fires:
            if fire is not host:
                spend(5 * len(fire.burning))
                self.merged = self.merged or bool(host.size and fire.size)
                host.absorb(self.layout, fire)
                self._owners.update(dict.fromkeys(fire.burning, host))
                del self.others[fire]
        return host

    def _lose(self, lost: Collection[Square]) -> Iterable[Fire]:
        by_fire: dict[Fire, list[Square]] = {}
        for square in lost:
            by_fire.setdefault(self._owners.pop(square, self.first), []).append(square)
            self.flames ^= 1 << self.layout.cells.numbers[square]
        for fire, squares in by_fire.items():
            fire.lose(self.layout, squares)
        for square in lost:
            self.burning.pop(square, None)
        return by_fire
