"""What every action is, and has to say of itself."""

from fractions import Fraction
from typing import ClassVar, Literal

from msgspec import Struct

from rules.fire.actions.actor import Actor
from rules.fire.engine.trips import Trip
from rules.fire.engine.working_state import WorkingState
from rules.fire.model.character import NOBODY
from rules.fire.model.destinations import Journey
from rules.fire.model.grid import FEET_PER_SQUARE, Square
from rules.fire.model.scene import Scene
from rules.fire.model.turns import why_cannot_act, why_cannot_move
from rules.refusal import Refusal

# Who can do it: only a character; a character, or the GM's own hand; only the GM; or anyone, with no character.
Doer = Literal["character", "character_or_gm", "gm", "anyone"]
# What it takes of a character's turn. A "move" is measured by the foot, as it is walked.
Cost = Literal["action", "full_round", "move", "free"]


class Chances(Struct, frozen=True):
    """How likely an attack is to `hit` its target, and to hit a `friend` instead."""

    hit: Fraction
    friend: Fraction = Fraction()


class Action(Struct, frozen=True):
    """Something done between two ticks, as a value.

    A kind of action gives its `tag` and `doer`, and says how to `perform` it. The rest is for those that need it.
    None of them bars an actor, walks them into reach, spends their turn or refuses them for distance: `act` does.
    """

    # It names the run of dice that the action rolls, so changing it changes seeded games. Like actions share one.
    tag: ClassVar[str]
    doer: ClassVar[Doer]
    # Whether a player at a lax table may do it from out of reach, with a remark.
    works_from_afar: ClassVar[bool] = True

    def cost(self, scene: Scene) -> Cost:
        """What it takes of a character's turn."""
        return "action"

    def check(self, scene: Scene, actor: Actor) -> None:
        """Refuse it, if it cannot be done from anywhere. The `scene` is only what the actor knows of."""

    def where_from(self, scene: Scene, stands: Square) -> set[Square] | None:
        """The squares from which it can be done, for someone who now `stands` there. None if it reaches anywhere."""
        return None

    def is_in_reach(self, work: WorkingState, who: int) -> bool:
        """Whether a character can do it from where they stand."""
        stands = work.characters[who].at
        squares = self.where_from(work.scene(), stands)
        return squares is None or stands in squares

    def reach_feet(self) -> int:
        """How far it reaches, for a refusal to say."""
        return FEET_PER_SQUARE

    def journey(self) -> Journey | None:
        """What to remember, if the walk into reach leaves no time for it."""
        return None

    def trip(self, work: WorkingState, actor: Actor) -> Trip | None:
        """The plan that `perform` will follow, if the action is itself a move. It may refuse, but changes nothing."""
        return None

    def chances(self, work: WorkingState, actor: Actor) -> Chances | None:
        """How it may turn out, if it is an attack on someone. It changes nothing."""
        return None

    def perform(self, work: WorkingState, actor: Actor) -> None:
        """Do it, and tell its events."""
        raise NotImplementedError


class Ruling(Action, frozen=True):
    """What the GM alone decides. It is no character's deed, so it costs nothing."""

    doer = "gm"

    def cost(self, scene: Scene) -> Cost:
        return "free"


def why_not_now(scene: Scene, actor: Actor, cost: Cost) -> Refusal | None:
    """Why the actor's character has nothing of this cost left in their turn; None if they have."""
    if actor.character == NOBODY or cost == "free":
        return None
    character = scene.character(actor.character)
    if cost == "move":
        return why_cannot_move(character, actor.limits_in(scene))
    return why_cannot_act(character, actor.limits_in(scene), full_round=cost == "full_round")
