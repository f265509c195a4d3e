"""A fire and everything in it, at one moment."""

from collections.abc import Mapping, Set
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.dice import DiceExpression
from rules.fire.model.building import Building, survey_of
from rules.fire.model.character import Character, at_zero_of
from rules.fire.model.grid import Edge, Square
from rules.fire.model.materials import OBJECT_FUELS, Fuel, ObjectKind
from rules.fire.model.size import Size, max_hp, size_of
from rules.fire.model.wind import Wind
from rules.refusal import Refusal
from rules.systems import SYSTEMS, System, SystemName

Collapse = Literal["on", "beams", "off"]
Pace = Literal["live", "post", "auto"]
WaterSupply = Literal["free", "carried"]
Agent = Literal["water", "blanket", "cold", "quench"]
# A place to stand, as sets of squares with the best first: a room's clear air, then any of the room.
Choices = list[set[Square]]

MOST_OBJECTS_IN_A_SQUARE = 10
MOST_OBJECTS = 20_000  # that edits may bring a scene to, since every command reads them all
DAMAGE_PER_SQUARE = 10  # the dousing that puts out one square
GALLONS_PER_BUCKET = 3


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


class LesserFire(Struct, frozen=True, omit_defaults=True):
    """A fire other than the largest. Its fields mean what the state's own do."""

    squares: tuple[Square, ...]
    hp: int
    since: int = 0
    beaten_back: int = 0


class FireFigures(Struct, frozen=True):
    """One fire as it stands. `since` is the round from which its ten minutes to a falling ceiling run."""

    squares: tuple[Square, ...]
    size: Size
    hp: int
    max_hp: int
    since: int


class State(Struct, frozen=True, omit_defaults=True):
    """All that changes as a fire is played. Squares that nothing has touched appear nowhere.

    `burning` holds the squares of every fire. `hp`, `max_hp`, `size`, `since` and `beaten_back` are the largest
    fire's, whose squares are those that none of the `lesser_fires` claims.
    """

    round: int = 0
    lit: bool = False
    hp: int = 0
    burning: Mapping[Square, int] = {}  # each square's Hit Die
    damage: Mapping[Square | Edge, int] = {}
    rounds_burned: Mapping[Square, int] = {}
    gone: frozenset[Square | Edge] = frozenset()  # squares burnt out, barriers that gave way
    open: frozenset[Edge] = frozenset()  # doors and windows
    fallen: frozenset[Square] = frozenset()  # under a ceiling that came down
    objects: Mapping[Square, tuple[Object, ...]] = {}
    characters: tuple[Character, ...] = ()
    bucket_lines: tuple[Dousing, ...] = ()
    beaten_back: int = 0  # damage towards putting out the next square
    collapse: Collapse = "on"
    pace: Pace = "live"
    strict: bool = False  # whether players are held to the limits of a round
    since: int = 0  # the round from which the ten minutes to a falling ceiling run
    lesser_fires: tuple[LesserFire, ...] = ()
    wind: Wind | None = None
    secret: tuple[frozenset[Square], ...] = ()  # areas that the players take for rock
    battered: Mapping[Square | Edge, int] = {}  # by blows: thick walls, and barriers that never burn
    bleeding: bool = False  # whether the dying lose hit points, or that is left to the table
    water: WaterSupply = "free"
    peopled: bool = False  # the players have been told that there may be people to find
    searched: frozenset[Square] = frozenset()  # the first square of each room that has been searched
    entrance: Square = ""  # where players' characters join, if not indoors
    system: SystemName = "articles"

    @property
    def game(self) -> System:
        return SYSTEMS[self.system]

    @property
    def known(self) -> tuple[Character, ...]:
        """The characters that the players know of: all but the hidden."""
        return tuple(character for character in self.characters if not character.hidden)

    @property
    def has_secrets(self) -> bool:
        """Whether anyone is hidden, or any room is secret."""
        return bool(self.secret) or len(self.known) < len(self.characters)

    @property
    def may_hide_people(self) -> bool:
        """Whether the players have any reason to search. It does not depend on whether anyone is hidden."""
        return self.peopled or any(character.role == "bystander" for character in self.known)

    @property
    def largest(self) -> Mapping[Square, int]:
        """The squares of the largest fire, each with its Hit Die."""
        if not self.lesser_fires:
            return self.burning
        claimed = {square for fire in self.lesser_fires for square in fire.squares}
        return {square: die for square, die in self.burning.items() if square not in claimed}

    @property
    def size(self) -> Size | None:
        return size_of(len(self.largest))

    @property
    def max_hp(self) -> int:
        return max_hp(self.largest.values())

    @property
    def burning_objects(self) -> list[Square]:
        """The squares that hold a burning object."""
        return smouldering(self.objects)

    @property
    def objects_alight(self) -> int:
        """How many objects burn. Spilt oil counts as one only where nothing else burns in it."""
        total = 0
        for things in self.objects.values():
            if kinds := [thing.kind for thing in things if thing.alight]:
                total += max(1, len(kinds) - kinds.count("spill"))
        return total

    @property
    def out(self) -> bool:
        """It was lit, and now no square or object burns."""
        return self.lit and not self.burning and not self.burning_objects

    @property
    def over(self) -> bool:
        """It is out, and nobody is known to be left alight, bleeding or at large."""
        return self.out and not self._someone_needs_rounds

    @property
    def _someone_needs_rounds(self) -> bool:
        return any(needs_rounds(character, self.bleeding) for character in self.known)

    @property
    def has_players(self) -> bool:
        """Whether any player's character has joined."""
        return any(character.role == "player" for character in self.characters)

    @property
    def has_fight(self) -> bool:
        """Whether any foe is known to be at large."""
        return any(character.at_large for character in self.known)

    @property
    def in_play(self) -> bool:
        """Whether there is a next round. A fight needs no fire."""
        return not self.over if self.lit else self._someone_needs_rounds


class Scene(Struct, frozen=True):
    """A `building`, such as `plain_room` makes, and the `state` of its fire, which starts unlit and empty.

    It never changes: each rule returns a new scene, with the events that led to it.
    """

    building: Building
    state: State = State()

    def hp(self, place: Square | Edge) -> int:
        """What is left of a square or a barrier; 0 if it never burns."""
        fuel = self.building.fuel(place)
        if fuel is None or place in self.state.gone:
            return 0
        return fuel.hp - self.state.damage.get(place, 0)

    def character(self, who: int) -> Character:
        """The character with this id. Refuses an id that nobody here has."""
        for character in self.state.characters:
            if character.id == who:
                return character
        raise Refusal("character-left")


def begun_in(state: State, system: SystemName) -> State:
    """The state of a scene that is yet to be played, as it begins in this system."""
    if system == state.system:
        return state
    game = SYSTEMS[system]
    characters = tuple(
        replace(character, at_zero=at_zero_of(game, character.orders)).with_hp(character.hp)
        for character in state.characters
    )
    return replace(
        state, system=system, characters=characters, bleeding=state.bleeding or game.starts_with_bleeding
    )


def with_people_announced(state: State) -> State:
    """The state with the players told that there may be people to find, if there are any bystanders, hidden or not."""
    has_bystanders = any(character.role == "bystander" for character in state.characters)
    return replace(state, peopled=state.peopled or has_bystanders)


def needs_rounds(character: Character, bleeding: bool) -> bool:
    """Whether rounds are worth playing for a character even with no fire: they burn, fight, or bleed if that counts."""
    return character.alight or character.at_large or (bleeding and character.bleeds)


def fires_of(scene: Scene) -> list[FireFigures]:
    """Every fire of a scene, the largest first."""
    state = scene.state
    largest = LesserFire(tuple(state.largest), state.hp, state.since)
    figures = []
    for fire in (largest, *state.lesser_fires):
        if size := size_of(len(fire.squares)):
            hit_dice = [state.burning[square] for square in fire.squares]
            figures.append(FireFigures(fire.squares, size, fire.hp, max_hp(hit_dice), fire.since))
    return figures


def holes_in(building: Building, gone: Set[Square | Edge]) -> set[Square]:
    """The floors that are gone, but for those that rested on a thick wall which still stands."""
    survey = survey_of(building)
    lost = set(survey.floors.intersection(gone))
    held_up = [square for square in lost & survey.on_walls if survey.below[square] not in gone]
    return lost.difference(held_up)


def holes_of(scene: Scene) -> set[Square]:
    """The squares whose floor has burnt through or come down."""
    return holes_in(scene.building, scene.state.gone)


def smouldering(objects: Mapping[Square, tuple[Object, ...]]) -> list[Square]:
    """The squares that hold a burning object."""
    return sorted({square for square, things in objects.items() for thing in things if thing.alight})
