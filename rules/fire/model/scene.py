"""A fire and everything in it, at one moment."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from rules.dice import DiceExpression
from rules.fire.model.building import Building
from rules.fire.model.character import Character
from rules.fire.model.grid import Edge, Square
from rules.fire.model.materials import OBJECT_FUELS, Fuel, ObjectKind
from rules.fire.model.size import Size, max_hp, size_of

Collapse = Literal["on", "beams", "off"]
Pace = Literal["live", "post", "auto"]
Agent = Literal["water", "blanket", "cold", "quench"]

MOST_OBJECTS_IN_A_SQUARE = 10
MOST_OBJECTS = 20_000  # that edits may bring a scene to, since every command reads them all
DAMAGE_PER_SQUARE = 10  # the dousing that puts out one square


class Object(Struct, frozen=True, omit_defaults=True):
    """Something unattended that stands in a square."""

    kind: ObjectKind
    damage: int = 0
    alight: bool = False
    figures: Fuel | None = None

    @property
    def fuel(self) -> Fuel:
        return self.figures or OBJECT_FUELS[self.kind]

    @property
    def hp(self) -> int:
        return max(0, self.fuel.hp - self.damage)


class Dousing(Struct, frozen=True, omit_defaults=True):
    """`count` gallons or blankets, or `cold` damage; aimed `at` a square, or at the nearest flames."""

    agent: Agent
    count: int = 1
    cold: DiceExpression | None = None
    at: Square | None = None
    by: int | None = None
    by_gm: bool = False  # a bucket line that the GM gave a character, which `strict` does not hold


class State(Struct, frozen=True, omit_defaults=True):
    """All that changes as a fire is played. Squares that nothing has touched appear nowhere."""

    round: int = 0
    lit: bool = False
    hp: int = 0
    burning: Mapping[Square, int] = {}  # each square's Hit Die
    damage: Mapping[Square | Edge, int] = {}
    rounds_burned: Mapping[Square, int] = {}
    gone: frozenset[Square | Edge] = frozenset()  # squares burnt out, barriers that gave way
    open: frozenset[Edge] = frozenset()
    fallen: frozenset[Square] = frozenset()  # under a ceiling that came down
    objects: Mapping[Square, tuple[Object, ...]] = {}
    characters: tuple[Character, ...] = ()
    bucket_lines: tuple[Dousing, ...] = ()
    beaten_back: int = 0  # damage towards putting out the next square
    collapse: Collapse = "on"
    pace: Pace = "live"
    strict: bool = False  # whether players are held to the limits of a round

    @property
    def size(self) -> Size | None:
        return size_of(len(self.burning))

    @property
    def max_hp(self) -> int:
        return max_hp(self.burning.values())

    @property
    def burning_objects(self) -> list[Square]:
        return smouldering(self.objects)

    @property
    def objects_alight(self) -> int:
        return sum(thing.alight for things in self.objects.values() for thing in things)

    @property
    def out(self) -> bool:
        """It was lit, and now no square or object burns."""
        return self.lit and not self.burning and not self.burning_objects

    @property
    def over(self) -> bool:
        """It is out, and nobody is left alight."""
        return self.out and not any(character.alight for character in self.characters)


class Scene(Struct, frozen=True):
    """A `building`, such as `plain_room` makes, and the `state` of its fire, which starts unlit and empty.

    It never changes: each rule returns a new scene, with the events that led to it.
    """

    building: Building
    state: State = State()

    def hp(self, place: Square | Edge) -> int:
        """What is left of a square or a barrier; 0 if it never burns."""
        fuel = self.building.fuel(place)
        return 0 if fuel is None or place in self.state.gone else fuel.hp - self.state.damage.get(place, 0)


def smouldering(objects: Mapping[Square, tuple[Object, ...]]) -> list[Square]:
    """The squares that hold a burning object."""
    return sorted({square for square, things in objects.items() for thing in things if thing.alight})
