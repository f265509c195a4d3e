"""The working copy on which the rules play. A scene goes in, and a new scene and its events come out."""

from collections.abc import Collection, Iterable
from typing import Any

from msgspec.structs import replace

from rules.budget import spend
from rules.dice import Dice
from rules.fire.engine.board import board_of, current_layout
from rules.fire.engine.burn_clock import BurnClock
from rules.fire.engine.fire import Fire
from rules.fire.engine.layout import Layout
from rules.fire.model import events as ev
from rules.fire.model.building import Building, Room
from rules.fire.model.character import Character
from rules.fire.model.grid import Edge, Square, block_round, sides_of
from rules.fire.model.materials import Fuel
from rules.fire.model.scene import Object, Scene, smouldering
from rules.fire.model.size import HIT_DIE, size_of

Outcome = tuple[Scene, tuple[ev.Event, ...]]

_WORK_OF_AN_EVENT = 10  # it will also be summed up and packed


class WorkingState:
    """Mutable, so that 600 rounds need not copy the scene 600 times. It never outlives one rule's call.

    Its tables are keyed by name, as the scene's are, so that coming in and going out are plain copies.
    Flames, objects and walls change only through `resize`, `set_objects` and `reshape`, which keep the
    fire's front true. With `telling` off no event is kept, and the commonest are not even built.
    """

    def __init__(self, scene: Scene, dice: Dice, *, telling: bool = True) -> None:
        state = self.before = scene.state
        spend(len(state.burning) + len(state.damage) + len(state.objects))
        self.building, self.dice, self.telling = scene.building, dice, telling
        self.events: list[ev.Event] = []
        self.round, self.lit, self.collapse = state.round, state.lit, state.collapse
        self.damage, self.objects = dict(state.damage), dict(state.objects)
        self.gone, self.open, self.fallen = set(state.gone), set(state.open), set(state.fallen)
        self.characters = {character.id: character for character in state.characters}
        self.bucket_lines = {line.by: line for line in state.bucket_lines}
        self.board = board_of(scene.building)
        self.layout = self.board.layout(self.gone, self.open)
        self.fire = Fire(self.layout, state.burning, state.hp, state.beaten_back)
        self.clock = BurnClock(state.rounds_burned, state.burning)
        self.smouldering = set(smouldering(state.objects))  # the squares that hold a burning object
        self.sums: dict[Square | Edge, list[int]] = {}  # the d6s dealt to each place so far this round
        self.caught: list[Square] = []  # every square that has caught since the scene came in
        self.charred: list[Square] = []  # squares that have burned long enough to weaken a ceiling
        self.weak_rooms: list[Room] | None = None  # worked out from those when first needed
        self._was_burning, self._had_size = self.burns, self.fire.size
        self._smoke: tuple[Layout, int, set[Square]] | None = None

    @property
    def burns(self) -> bool:
        """Whether any square or object is alight."""
        return bool(self.fire.burning or self.smouldering)

    def fuel_left(self, place: Square | Edge) -> Fuel | None:
        """What a place burns as, or None if it never does or is gone."""
        return None if place in self.gone else self.building.fuel(place)

    def smoke(self) -> set[Square]:
        """Where the fire puts its smoke and extreme heat."""
        if self._smoke is None or self._smoke[:2] != (self.layout, self.fire.flames):
            self._smoke = self.layout, self.fire.flames, _smoke_from(self.layout, self.fire.burning)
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
            self.events.append(event)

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
        self.fire.resize(self.layout, hit_dice, lost)

    def set_objects(self, square: Square, things: Iterable[Object]) -> None:
        """Replace all that stands in a square."""
        standing = self.objects[square] = tuple(things)
        spend(5 + 3 * len(standing))
        self.fire.front.stale.add(square)
        self.smouldering.discard(square)
        for thing in standing:
            if thing.alight:
                self.smouldering.add(square)

    def reshape(self, obstacle: Square | Edge) -> None:
        """To be called when a wall has gone, or a door has moved."""
        spend(50 + (len(self.building.tiles) + len(self.gone)) // 20)
        self.layout = self.board.layout(self.gone, self.open)
        near = [at for at in block_round(sides_of(obstacle)[0]) if at in self.building.tiles]
        self.fire.front.review(self.layout, [obstacle, *near])

    def rebuild(self, building: Building) -> None:
        """Go on in a building that the GM has changed."""
        spend(5 * len(building.tiles))
        self.building, self.board, self.weak_rooms = building, board_of(building), None
        self.layout = self.board.layout(self.gone, self.open)
        self.fire = Fire(self.layout, self.fire.burning, self.fire.hp, self.fire.beaten_back)

    def take_stock(self) -> None:
        """Close a round or an action."""
        fire, had = self.fire, self._had_size
        burns = fire.size is not None or self.burns
        if fire.size and fire.size is not had:
            grew = had is None or fire.size.least_squares > had.least_squares
            self.tell(ev.Resized(self.round, fire.size.name, grew))
        if self._was_burning and not burns:
            self.bucket_lines.clear()
            self.tell(ev.WentOut(self.round))
        self._was_burning, self._had_size = burns, fire.size
        self.lit = self.lit or burns
        if self.telling:
            self.tell(ev.Measured(self.round, len(fire.burning), fire.hp, fire.max_hp))

    def outcome(self) -> Outcome:
        """The scene as it now stands, and all that was told."""
        state = replace(
            self.before,
            round=self.round,
            lit=self.lit,
            hp=self.fire.hp,
            burning=self.fire.burning,
            damage=self.damage,
            rounds_burned=self.clock.rounds_burned(),
            gone=frozenset(self.gone),
            open=frozenset(self.open),
            fallen=frozenset(self.fallen),
            objects={square: things for square, things in self.objects.items() if things},
            characters=tuple(self.characters.values()),
            bucket_lines=tuple(self.bucket_lines.values()),
            beaten_back=self.fire.beaten_back,
        )
        return Scene(self.building, state), tuple(self.events)

    def finish(self) -> Outcome:
        """Close an action, and give its outcome."""
        self.take_stock()
        return self.outcome()


def _smoke_from(layout: Layout, flames: Collection[Square]) -> set[Square]:
    size = size_of(len(flames))
    return layout.within(flames, size.heat_feet) if size else set()


def smoke_of(scene: Scene) -> set[Square]:
    """The squares now in smoke and extreme heat."""
    return _smoke_from(current_layout(scene), scene.state.burning)
