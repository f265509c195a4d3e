"""Characters coming into a fire, and leaving it."""

import itertools
from collections.abc import Collection, Iterable, Iterator, Mapping

from msgspec.structs import replace

from rules.dice.source import seeded
from rules.fire.actions.action import Action, Cost
from rules.fire.actions.actor import Actor
from rules.fire.engine.arriving import arrive
from rules.fire.engine.checks import check_standing
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.character import (
    MOST_CHARACTERS,
    MOST_WITH_THE_HIDDEN,
    Character,
    Orders,
    Sheet,
)
from rules.fire.model.scene import Choices, Scene
from rules.fire.model.tokens import without
from rules.fire.queries.places import spot_in
from rules.names import name_key
from rules.refusal import Refusal

# The hidden get ids at random from a range of their own, lest a gap in the others' ids count them.
FIRST_SECRET_ID = 1_000_000
_SECRET_IDS = 9_000_000


class Join(Action, frozen=True, kw_only=True):
    """Bring in characters with one `sheet`, each on a free square of the `place`. `names` gives each its id.

    A player brings in one of their own. The rest is for the GM: the marks mean what a character's own do.
    Whoever is hidden is a bystander, unless they have a foe's `orders`.
    """

    tag = "Join"
    doer = "anyone"

    names: Mapping[int, str]
    sheet: Sheet
    place: Choices
    bystander: bool = False
    asleep: bool = False
    hidden: bool = False
    flees: bool = False
    orders: Orders | None = None

    def cost(self, scene: Scene) -> Cost:
        return "free"

    def check(self, scene: Scene, actor: Actor) -> None:
        marks = self.bystander, self.asleep, self.hidden, self.flees, self.orders
        if (len(self.names) > 1 or any(marks)) and not actor.is_gm:
            raise Refusal("not-gm")
        for square in self.place[0]:
            check_standing(scene.building, square)
        if len(scene.state.characters) + len(self.names) > MOST_CHARACTERS:
            raise Refusal("too-many-characters", limit=MOST_CHARACTERS)

    def perform(self, work: WorkingState, actor: Actor) -> None:
        if len(work.characters) + len(self.names) > MOST_WITH_THE_HIDDEN:
            raise Refusal("too-many-characters", limit=MOST_CHARACTERS)
        for who, name in self.names.items():
            self._bring_in(work, who, name)

    def _bring_in(self, work: WorkingState, who: int, name: str) -> None:
        if not self.hidden:
            work.record(work.secrets.make_way_for(work.round, name))
        for other in work.characters.values():
            if name_key(other.name) == name_key(name):
                raise Refusal("name-taken", name=other.name)
        # Only the hidden keep off the squares of the hidden, or a newcomer's place would tell of them.
        at = spot_in(
            work.opening, self.place, among=work.characters.values() if self.hidden else work.known()
        )
        bystander = (self.bystander or self.hidden) and not self.orders
        joined = ev.Joined(
            work.round, name, at, self.sheet, bystander, self.asleep, self.flees, self.orders, who_id=who
        )
        newcomer = work.characters[who] = replace(joined.newcomer(work.game), hidden=self.hidden)
        work.secrets.admit(newcomer)
        work.tell(joined)
        arrive(work, who, at)


class TakeOver(Action, frozen=True):
    """Become the player of a character who has none. The character stays as they stand."""

    tag = "Join"
    doer = "anyone"

    who: int

    def cost(self, scene: Scene) -> Cost:
        return "free"

    def check(self, scene: Scene, actor: Actor) -> None:
        scene.character(self.who)  # refuses one who is not there

    def perform(self, work: WorkingState, actor: Actor) -> None:
        work.note(self.who, "taken_over")


class Leave(Action, frozen=True):
    """Take a character out of the scene, with their bucket line."""

    tag = "Leave"
    doer = "character"

    def cost(self, scene: Scene) -> Cost:
        return "free"

    def perform(self, work: WorkingState, actor: Actor) -> None:
        who = actor.character
        work.tell(ev.Left(work.round, work.name_of(who), who_id=who))
        work.bucket_lines.pop(who, None)
        work.secrets.forget(who)
        staying = without(list(work.characters.values()), who)
        del work.characters[who]
        work.characters.update({character.id: character for character in staying})


def free_ids(used: Collection[int], seed: str, *, hidden: bool) -> Iterator[int]:
    """Ids for newcomers, without end, given all those `used` so far in a fire with this seed."""
    if not hidden:
        yield from itertools.count(max((who for who in used if who < FIRST_SECRET_ID), default=0) + 1)
    dice = seeded(seed, "ids")
    taken = set(used)
    while True:
        who = FIRST_SECRET_ID + dice.draw(_SECRET_IDS)
        if who not in taken:
            taken.add(who)
            yield who


def free_names(others: Iterable[Character], stem: str, count: int) -> list[str]:
    """The first so many of `Guest 1`, `Guest 2`, … that none of the others bears."""
    taken = {name_key(other.name) for other in others}
    numbered = (f"{stem} {number}" for number in range(1, len(taken) + count + 1))
    return [name for name in numbered if name_key(name) not in taken][:count]
