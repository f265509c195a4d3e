"""The working copy on which the rules play. A scene goes in, and a new scene and its events come out."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from rules.budget import spend
from rules.dice import Dice
from rules.fire.engine.board import board_of, current_layout
from rules.fire.engine.burn_clock import BurnClock
from rules.fire.engine.finding import as_told, look_round, uncover_rooms
from rules.fire.engine.fires import Fires
from rules.fire.engine.kindling import Kindling
from rules.fire.engine.layout import Layout
from rules.fire.model import events as ev
from rules.fire.model.building import Building, Room
from rules.fire.model.character import Character
from rules.fire.model.grid import Edge, Square, block_round, sides_of
from rules.fire.model.materials import Fuel
from rules.fire.model.memo import OnDemand
from rules.fire.model.scene import Object, Scene, smouldering
from rules.fire.model.size import HIT_DIE, Size, size_of

Outcome = tuple[Scene, tuple[ev.Event, ...]]

_WORK_OF_AN_EVENT = 10  # it will also be summed up and packed


class WorkingState:
    """Mutable, so that 600 rounds need not copy the scene 600 times. It never outlives one rule's call.

    Its tables are keyed by name, as the scene's are, so that coming in and going out are plain copies.
    Flames, objects and walls change only through `resize`, `set_objects` and `reshape`, which keep the
    fires' fronts true. With `telling` off no event is kept, and the commonest are not even built.
    """

    def __init__(self, scene: Scene, dice: Dice, *, telling: bool = True) -> None:
        state = self.before = scene.state
        spend(len(state.burning) + len(state.damage) + len(state.objects))
        self.building, self.dice, self.telling = scene.building, dice, telling
        self.events: list[ev.Event] = []
        self.round, self.lit, self.collapse = state.round, state.lit, state.collapse
        self.damage, self.battered = dict(state.damage), dict(state.battered)
        self.objects = dict(state.objects)
        self.gone, self.open, self.fallen = set(state.gone), set(state.open), set(state.fallen)
        self.characters = {character.id: character for character in state.characters + state.unknown}
        self.hidden = {it.name: it.id for it in self.characters.values() if it.hidden}
        self.secret, self.secret_dice = state.secret, dice
        self._searched: Layout | None = None  # the last in which ways into the secret areas were sought
        self.fleeing = [character.id for character in state.characters if character.flees]
        self.bucket_lines = {line.by: line for line in state.bucket_lines}
        self.board = board_of(scene.building)
        self.layout = self.board.layout(self.gone, self.open)
        self.fires, self.wind = Fires(self.board, self.layout, state), state.wind
        self.kindling = self._kindling()
        self.clock = BurnClock(state.rounds_burned, state.burning)
        self.smouldering = set(smouldering(state.objects))  # the squares that hold a burning object
        self.sums: dict[Square | Edge, list[int]] = {}  # the d6s dealt to each place so far this round
        self.oiled: list[Square] = []  # where oil has burned this round
        self.caught: list[Square] = []  # every square that has caught since the scene came in
        self.charred: list[Square] = []  # squares that have burned long enough to weaken a ceiling
        self.weak_rooms: list[Room] | None = None  # worked out from those when first needed
        self._was_burning, self._had_size = self.burns, self.fires.largest().size
        self._smoke: tuple[Layout, int, set[Square]] | None = None

    @property
    def burns(self) -> bool:
        """Whether any square or object is alight."""
        return bool(self.fires.burning or self.smouldering)

    def fuel_left(self, place: Square | Edge) -> Fuel | None:
        """What a place burns as, or None if it never does or is gone."""
        return None if place in self.gone else self.building.fuel(place)

    def smoke(self) -> set[Square]:
        """Where the fires put their smoke and extreme heat."""
        if self._smoke is None or self._smoke[:2] != (self.layout, self.fires.flames):
            smoke = _smoke_from(self.layout, [fire.burning for fire in self.fires.in_order()])
            self._smoke = self.layout, self.fires.flames, smoke
        return self._smoke[2]

    def in_water(self, square: Square) -> bool:
        """Whether a square is deep water."""
        tile = self.building.tiles.get(square)
        return tile is not None and tile.material == "water"

    def living(self) -> list[int]:
        """The ids of the characters who are not dead."""
        return [character.id for character in self.characters.values() if character.alive]

    def update(self, who: int, **changes: Any) -> Character:
        """Change some of a character's fields."""
        character = self.characters[who] = replace(self.characters[who], **changes)
        return character

    def tell(self, event: ev.Event) -> None:
        """Record what happened."""
        if self.telling:
            spend(_WORK_OF_AN_EVENT)
            if self.hidden or self.secret:
                self.events.extend(as_told(self, event))
            else:
                self.events.append(event)

    def each(self, ids: Iterable[int]) -> Iterable[int]:
        """These characters in turn. The hidden roll dice of their own, so that nothing else depends on them."""
        return self._with_own_dice(ids) if self.hidden else ids

    def _with_own_dice(self, ids: Iterable[int]) -> Iterator[int]:
        dice = self.dice
        for who in ids:
            self.dice = self.secret_dice if self.characters[who].hidden else dice
            yield who
        self.dice = dice

    def resize(self, caught: Iterable[Square] = (), lost: Collection[Square] = ()) -> None:
        """Add burning squares, rolling a Hit Die for each, and remove others."""
        if lost:
            self.clock.stop(lost)
        hit_dice = {}
        for square in caught:
            hit_dice[square] = self.dice.roll(HIT_DIE)
            self.clock.start(square)
        spend(10 * (len(hit_dice) + len(lost)))
        self.caught += hit_dice
        fires = self.fires
        begun = fires.resize(hit_dice, lost, self.round)
        if self.board.above:
            for square in (*hit_dice, *lost):
                if overhead := self.board.above.get(square):
                    self.kindling.pop(overhead, None)
                    fires.stale.add(overhead)
        for fire in begun:
            self.tell(ev.BrokeOut(self.round, min(fire.burning)))

    def set_objects(self, square: Square, things: Iterable[Object]) -> None:
        """Replace all that stands in a square."""
        standing = self.objects[square] = tuple(things)
        spend(5 + 3 * len(standing))
        self.fires.stale.add(square)
        self.smouldering.discard(square)
        for thing in standing:
            if thing.alight:
                self.smouldering.add(square)

    def reshape(self, *changed: Square | Edge) -> None:
        """To be called when walls or floors have gone, or a door has moved."""
        spend(50 + (len(self.building.tiles) + len(self.gone)) // 20 + len(self.layout.holes) // 2)
        before, self.layout = self.layout, self.board.layout(self.gone, self.open)
        walls = [place for place in changed if place in self.board.obstacles]
        if not walls:
            self.fires.layout = self.layout
            return
        near = [at for wall in walls for at in block_round(sides_of(wall)[0]) if at in self.building.tiles]
        places = dict.fromkeys([*walls, *near])
        self.layout.learn_from(before, places)
        self.fires.reshape(self.layout, places)

    def rebuild(self, building: Building) -> None:
        """Go on in a building that the GM has changed."""
        spend(5 * len(building.tiles))
        state = self.outcome()[0].state
        self.building, self.board, self.weak_rooms = building, board_of(building), None
        self.layout = self.board.layout(self.gone, self.open)
        self.fires = Fires(self.board, self.layout, state)
        self.kindling = self._kindling()
        self.fires.unite_neighbours()

    def _kindling(self) -> dict[Square | Edge, Kindling | None]:
        """What each place burns as now. `resize` forgets the floors that it may have changed."""
        board, fires = self.board, self.fires
        if not board.above:
            return board.kindling
        kindling: dict[Square | Edge, Kindling | None] = OnDemand(
            lambda place: board.kindling_over(fires.burning, place)
        )
        kindling.update(board.kindling)
        for floor in filter(None, map(board.above.get, fires.burning)):
            kindling.pop(floor, None)
        return kindling

    def close_step(self) -> None:
        """Close a round or an action: bring secrets to light, and tell how the fire now stands."""
        if self.secret:
            uncover_rooms(self, reshaped=self._searched is not self.layout)
            self._searched = self.layout
        if self.hidden:
            for character in list(self.characters.values()):
                look_round(self, character)
        fires, had = self.fires, self._had_size
        fire = fires.largest() if fires.others else fires.first
        burns = fire.size is not None or self.burns
        if fires.merged:
            fires.merged = False
            self.tell(ev.Merged(self.round, len(fires.in_order())))
        if fire.size and fire.size is not had:
            grew = had is None or fire.size.least_squares > had.least_squares
            self.tell(ev.Resized(self.round, fire.size.name, grew))
        if self._was_burning and not burns:
            self.bucket_lines.clear()
            self.tell(ev.WentOut(self.round))
        self._was_burning, self._had_size = burns, fire.size
        self.lit = self.lit or burns
        if self.telling:
            others = fires.in_order()[1:]
            apart = len(others), len(fires.burning) - len(fire.burning), sum(other.hp for other in others)
            self.tell(ev.Measured(self.round, len(fire.burning), fire.hp, fire.max_hp, *apart))

    def outcome(self) -> Outcome:
        """The scene as it now stands, and all that was told."""
        largest = self.fires.largest()
        state = replace(
            self.before,
            round=self.round,
            lit=self.lit,
            hp=largest.hp,
            burning=self.fires.burning,
            damage=self.damage,
            battered=self.battered,
            rounds_burned=self.clock.rounds_burned(),
            gone=frozenset(self.gone),
            open=frozenset(self.open),
            fallen=frozenset(self.fallen),
            objects={square: things for square, things in self.objects.items() if things},
            characters=tuple(sorted(self.characters.values(), key=lambda it: it.hidden)),
            unknown=(),
            secret=self.secret,
            bucket_lines=tuple(self.bucket_lines.values()),
            beaten_back=largest.beaten_back,
            since=largest.since,
            lesser_fires=self.fires.lesser(),
        )
        return Scene(self.building, state), tuple(self.events)

    def finish(self) -> Outcome:
        """Close an action, and give its outcome."""
        self.close_step()
        return self.outcome()


def by_size(fires: Iterable[Collection[Square]]) -> dict[Size, list[Square]]:
    """The squares of all the fires of each size, so that thousands of small ones cost no more than one."""
    squares: dict[Size, list[Square]] = {}
    for fire in fires:
        if size := size_of(len(fire)):
            squares.setdefault(size, []).extend(fire)
    return squares


def _smoke_from(layout: Layout, fires: Iterable[Collection[Square]]) -> set[Square]:
    return set().union(*(layout.within(squares, size.heat_feet) for size, squares in by_size(fires).items()))


def smoke_of(scene: Scene) -> set[Square]:
    """The squares now in smoke and extreme heat."""
    state = scene.state
    return _smoke_from(current_layout(scene), [state.largest, *(fire.squares for fire in state.lesser_fires)])
