"""The working copy on which the rules play. A scene goes in, and a new scene and its events come out."""

from collections.abc import Collection, Hashable, Iterable
from typing import Any

from msgspec.structs import replace

from rules.budget import spend
from rules.dice.source import Dice
from rules.fire.engine.board import Board, board_of
from rules.fire.engine.burn_clock import BurnClock
from rules.fire.engine.ceilings import Ceilings
from rules.fire.engine.cells import Mask
from rules.fire.engine.fires import Fires
from rules.fire.engine.kindling import Kindling
from rules.fire.engine.layout import Layout
from rules.fire.engine.routes import Routes
from rules.fire.engine.secrets import Secrets
from rules.fire.engine.smoke import shared_smoke
from rules.fire.model import events as ev
from rules.fire.model.building import Building
from rules.fire.model.character import NOBODY, Character
from rules.fire.model.events import Event, OpenEvent
from rules.fire.model.grid import Edge, Square, block_round, sides_of
from rules.fire.model.materials import Fuel
from rules.fire.model.memo import OnDemand
from rules.fire.model.rooms import with_numbers
from rules.fire.model.scene import Object, Scene, State, smouldering
from rules.fire.model.size import HIT_DIE
from rules.fire.model.windows import loose_windows

Outcome = tuple[Scene, tuple[Event, ...]]

_WORK_OF_AN_EVENT = 10  # it will also be summed up and packed


class WorkingState:
    """Mutable, so that 600 rounds need not copy the scene 600 times. It never outlives one rule's call.

    Its tables are keyed by name, as the scene's are, so that coming in and going out are plain copies.
    Flames, objects and walls change only through `resize`, `set_objects` and `reshape`, which keep the
    fires' fronts true. With `telling` off no event is kept, and the commonest are not even built.

    A rule that chooses among people chooses among those `known`. Only hazards go through all the `characters`.
    """

    def __init__(self, scene: Scene, dice: Dice, secret_dice: Dice, *, telling: bool = True) -> None:
        state = scene.state
        spend(len(state.burning) + len(state.damage) + len(state.objects))
        self.opening = scene
        self.dice = dice
        self.secret_dice = secret_dice
        self.telling = telling
        self.events: list[Event] = []

        # Copies of the scene's own fields.
        self.building = scene.building
        self.round = state.round
        self.lit = state.lit
        self.collapse = state.collapse
        self.pace = state.pace
        self.strict = state.strict
        self.wind = state.wind
        self.bleeding = state.bleeding
        self.water = state.water
        self.game = state.game
        self.searched = state.searched
        self.entrance = state.entrance
        self.damage = dict(state.damage)
        self.battered = dict(state.battered)
        self.objects = dict(state.objects)
        self.gone = set(state.gone)
        self.open = set(state.open)
        self.fallen = set(state.fallen)
        self.characters = {character.id: character for character in state.characters}
        self.bucket_lines = {line.by: line for line in state.bucket_lines}

        # What is worked out from those, and kept up as they change.
        self.secrets = Secrets(self.characters, state.secret)
        self.fleeing = [
            character.id for character in state.characters if character.flees and character.role != "foe"
        ]
        self.smouldering = set(smouldering(state.objects))  # the squares that hold a burning object
        self.clock = BurnClock(state.rounds_burned, state.burning)
        self._compile(state)
        self.layout_last_searched: Layout | None = None  # for ways into the secret areas
        self.searches: dict[Hashable, Routes] = {}  # for ways on foot; see `ways.py`
        self._smoke: tuple[Layout, Mask, set[Square]] | None = None

        # What has happened so far.
        self.sums: dict[Square | Edge, list[int]] = {}  # the d6s dealt to each place this round
        self.oiled: list[Square] = []  # where oil has burned this round
        self.caught: list[Square] = []  # every square that has caught since the scene came in
        self.was_burning = self.burns  # when the last step closed
        self.last_size = self.fires.largest().size

    def _compile(self, state: State) -> None:
        """Work out all that depends on the building."""
        self.board = board_of(self.building)
        self.layout = self.board.layout(self.gone, self.open)
        self.fires = Fires(self.board, self.layout, state)
        self.ceilings = Ceilings(self.board, state.rounds_burned)
        self.kindling = _kindling_under_way(self.board, self.fires)

    @property
    def burns(self) -> bool:
        """Whether any square or object is alight."""
        return bool(self.fires.burning or self.smouldering)

    @property
    def is_over(self) -> bool:
        """Whether the fire was over when the scene came in, so that there are no more rounds to keep to."""
        return self.opening.state.over

    def fuel_left(self, place: Square | Edge) -> Fuel | None:
        """What a place burns as, or None if it never does or is gone."""
        return None if place in self.gone else self.building.fuel(place)

    def smoke(self) -> set[Square]:
        """Where the fires put their smoke and extreme heat. It is kept until the walls or the flames change."""
        if self._smoke is None or self._smoke[:2] != (self.layout, self.fires.flames):
            smoke = shared_smoke(self.layout, [fire.burning for fire in self.fires.in_order()])
            self._smoke = self.layout, self.fires.flames, smoke
        return self._smoke[2]

    def known(self) -> Collection[Character]:
        """The characters that the players know of."""
        if not self.secrets.hidden:
            return self.characters.values()
        hidden = set(self.secrets.hidden)
        return [character for who, character in self.characters.items() if who not in hidden]

    def dice_of(self, who: int) -> Dice:
        """The dice for what befalls a character. The hidden have their own, so that nothing else depends on them."""
        return self.secret_dice if who in self.secrets.hidden else self.dice

    def name_of(self, who: int) -> str:
        """A character's name. It is empty for the GM's own hand."""
        return "" if who == NOBODY else self.characters[who].name

    def update(self, who: int, **changes: Any) -> Character:
        """Change some of a character's fields, and give the character as they now are."""
        character = self.characters[who] = replace(self.characters[who], **changes)
        return character

    def update_turn(self, who: int, **changes: Any) -> None:
        """Change some of what a character has done this round."""
        self.update(who, turn=replace(self.characters[who].turn, **changes))

    def tell(self, event: OpenEvent, *, position: int | None = None) -> None:
        """Record what happened, as far as it is no secret. With a `position`, it goes in among the earlier events."""
        if self.telling:
            has_secrets = self.secrets.hidden or self.secrets.areas
            self.record(self.secrets.as_told(event) if has_secrets else [event], position)

    def record(self, events: list[Event], position: int | None = None) -> None:
        """Keep events that have come from `secrets`."""
        if self.telling:
            spend(_WORK_OF_AN_EVENT * len(events))
            if position is None:
                self.events += events
            else:
                self.events[position:position] = events

    def note(self, who: int, remark: ev.Remark, *, position: int | None = None) -> None:
        """Tell a remark about a character, for the table to judge."""
        self.tell(ev.Noted(self.round, self.name_of(who), remark, who_id=who), position=position)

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
        begun = self.fires.resize(hit_dice, lost, self.round)
        if self.board.above:
            # A floor burns more easily while there are flames under it.
            for square in (*hit_dice, *lost):
                if overhead := self.board.above.get(square):
                    self.kindling.pop(overhead, None)
                    self.fires.stale.add(overhead)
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
        """Bring the layout up to date, after walls or floors have gone or a door has moved."""
        spend(50 + (len(self.building.tiles) + len(self.gone)) // 20 + len(self.layout.holes) // 2)
        walls = [place for place in changed if place in self.board.obstacles]
        walls += self.lose_windows_of(walls)
        before = self.layout
        self.layout = self.board.layout(self.gone, self.open)
        if not walls:
            self.fires.layout = self.layout
            return
        near = [at for wall in walls for at in block_round(sides_of(wall)[0]) if at in self.building.tiles]
        places = dict.fromkeys([*walls, *near])
        self.layout.learn_from(before, places)
        self.fires.reshape(self.layout, places)

    def lose_windows_of(self, walls: list[Square | Edge]) -> list[Edge]:
        """Take away the windows that these walls no longer hold, and give them. The layout is not yet changed."""
        windows = loose_windows(self.building, self.gone, walls)
        for window in windows:
            self.gone.add(window)
            self.open.discard(window)
            self.damage.pop(window, None)
            self.battered.pop(window, None)
            self.tell(ev.GaveWay(self.round, window, "window"))
        return windows

    def rebuild(self, building: Building) -> None:
        """Go on in a building that has been changed. Any room that is new gets a number."""
        spend(5 * len(building.tiles))
        state = self.scene().state
        self.building = with_numbers(building, self.secrets.areas)
        self._compile(state)
        self.fires.unite_neighbours()

    def scene(self) -> Scene:
        """The scene as it now stands. It shares this state's tables, so it holds only until they next change."""
        largest = self.fires.largest()
        hidden = [self.characters[who] for who in self.secrets.hidden]
        state = State(
            round=self.round,
            lit=self.lit,
            hp=largest.hp,
            burning=self.fires.burning,
            damage=self.damage,
            rounds_burned=self.clock.rounds_burned(),
            gone=frozenset(self.gone),
            open=frozenset(self.open),
            fallen=frozenset(self.fallen),
            objects={square: things for square, things in self.objects.items() if things},
            characters=(*self.known(), *hidden),
            bucket_lines=tuple(self.bucket_lines.values()),
            beaten_back=largest.beaten_back,
            collapse=self.collapse,
            pace=self.pace,
            strict=self.strict,
            since=largest.since,
            lesser_fires=self.fires.lesser(),
            wind=self.wind,
            secret=self.secrets.areas,
            battered=self.battered,
            bleeding=self.bleeding,
            water=self.water,
            peopled=self.opening.state.peopled,
            searched=self.searched,
            entrance=self.entrance,
            system=self.game.name,
        )
        return Scene(self.building, state)

    def outcome(self) -> Outcome:
        """The scene as it now stands, and all that was told."""
        return self.scene(), tuple(self.events)


def _kindling_under_way(board: Board, fires: Fires) -> dict[Square | Edge, Kindling | None]:
    """What each place burns as, given where the flames now are. `resize` forgets the floors that it may change."""
    if not board.above:
        return board.kindling
    kindling: dict[Square | Edge, Kindling | None] = OnDemand(
        lambda place: board.kindling_over(fires.burning, place)
    )
    kindling.update(board.kindling)
    for floor in filter(None, map(board.above.get, fires.burning)):
        kindling.pop(floor, None)
    return kindling
