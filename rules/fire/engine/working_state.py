"""The working copy on which the rules play. A scene goes in, and a new scene and its events come out."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from rules.dice import Dice
from rules.fire.engine.layout import Layout, layout_of
from rules.fire.model import events as ev
from rules.fire.model.character import Character
from rules.fire.model.grid import Edge, Square
from rules.fire.model.materials import Fuel
from rules.fire.model.scene import Scene, smouldering
from rules.fire.model.size import HIT_DIE, bonus_hp, max_hp, size_of

Outcome = tuple[Scene, tuple[ev.Event, ...]]


class WorkingState:
    """Mutable, so that 600 rounds need not copy the scene 600 times. It never outlives one rule's call."""

    def __init__(self, scene: Scene, dice: Dice) -> None:
        state = self._before = scene.state
        self.building, self.dice = scene.building, dice
        self.events: list[ev.Event] = []
        self.round, self.lit, self.collapse = state.round, state.lit, state.collapse
        self.hp, self.beaten_back = state.hp, state.beaten_back
        self.burning, self.damage = dict(state.burning), dict(state.damage)
        self.rounds_burned, self.objects = dict(state.rounds_burned), dict(state.objects)
        self.gone, self.open, self.fallen = set(state.gone), set(state.open), set(state.fallen)
        self.characters = {character.id: character for character in state.characters}
        self.bucket_lines = {line.by: line for line in state.bucket_lines}
        self._was_burning, self._had_squares = self.burns, len(self.burning)
        self._smoke: tuple[Layout, set[Square], set[Square]] | None = None

    @cached_property
    def layout(self) -> Layout:
        return layout_of(self.building, self.gone, self.open)

    def reshape(self) -> None:
        """To be called when a wall or a door has changed."""
        vars(self).pop("layout", None)

    @property
    def burns(self) -> bool:
        return bool(self.burning or smouldering(self.objects))

    @property
    def max_hp(self) -> int:
        return max_hp(self.burning.values())

    def fuel_left(self, place: Square | Edge) -> Fuel | None:
        return None if place in self.gone else self.building.fuel(place)

    def smoke(self, flames: Iterable[Square]) -> set[Square]:
        """Where a fire of these squares puts its smoke and extreme heat."""
        sources = set(flames)
        if self._smoke is None or self._smoke[:2] != (self.layout, sources):
            self._smoke = self.layout, sources, smoke_from(self.layout, sources)
        return self._smoke[2]

    def in_water(self, square: Square) -> bool:
        tile = self.building.tiles.get(square)
        return tile is not None and tile.material == "water"

    def living(self) -> list[int]:
        return [character.id for character in self.characters.values() if character.alive]

    def update(self, who: int, **changes: Any) -> Character:
        character = self.characters[who] = replace(self.characters[who], **changes)
        return character

    def tell(self, event: ev.Event) -> None:
        self.events.append(event)

    def resize(self, caught: Iterable[Square] = (), lost: Iterable[Square] = ()) -> list[int]:
        """Add and remove burning squares, keeping the one pool of hit points. Returns the new Hit Dice."""
        before = len(self.burning)
        for square in lost:
            del self.burning[square]
        hit_dice = {square: self.dice.roll(HIT_DIE) for square in caught}
        self.burning.update(hit_dice)
        gained = sum(hit_dice.values()) + max(0, bonus_hp(len(self.burning)) - bonus_hp(before))
        self.hp = min(self.hp + gained, self.max_hp)
        if not self.burning:
            self.beaten_back = 0
        return list(hit_dice.values())

    def take_stock(self) -> None:
        """Close a round or an action."""
        burns, squares = self.burns, len(self.burning)
        size = size_of(squares)
        if size and size != size_of(self._had_squares):
            self.tell(ev.Resized(self.round, size.name, grew=squares > self._had_squares))
        if self._was_burning and not burns:
            self.bucket_lines.clear()
            self.tell(ev.WentOut(self.round))
        self._was_burning, self._had_squares = burns, squares
        self.lit = self.lit or burns
        self.tell(ev.Measured(self.round, squares, self.hp, self.max_hp))

    def outcome(self) -> Outcome:
        state = replace(
            self._before,
            round=self.round,
            lit=self.lit,
            hp=self.hp,
            burning=self.burning,
            damage=self.damage,
            rounds_burned=self.rounds_burned,
            gone=frozenset(self.gone),
            open=frozenset(self.open),
            fallen=frozenset(self.fallen),
            objects={square: things for square, things in self.objects.items() if things},
            characters=tuple(self.characters.values()),
            bucket_lines=tuple(self.bucket_lines.values()),
            beaten_back=self.beaten_back,
        )
        return Scene(self.building, state), tuple(self.events)

    def finish(self) -> Outcome:
        self.take_stock()
        return self.outcome()


def smoke_from(layout: Layout, flames: set[Square]) -> set[Square]:
    size = size_of(len(flames))
    return layout.within(flames, size.heat_feet) if size else set()


def current_layout(scene: Scene) -> Layout:
    return layout_of(scene.building, scene.state.gone, scene.state.open)


def smoke_of(scene: Scene) -> set[Square]:
    """The squares now in smoke and extreme heat."""
    return smoke_from(current_layout(scene), set(scene.state.burning))
