"""Shaking a sleeper awake."""

from collections.abc import Iterator

from rules.fire.actions.action import Action
from rules.fire.actions.actor import Actor
from rules.fire.actions.offer import Offer, Urgency
from rules.fire.actions.situation import Situation
from rules.fire.engine.board import current_layout
from rules.fire.engine.harm import wake
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.character import Character
from rules.fire.model.grid import OUTSIDE, Square
from rules.fire.model.scene import Scene
from rules.refusal import Refusal

_MOST_OFFERED = 3


class Wake(Action, frozen=True):
    """Wake someone within touch."""

    tag = "Wake"
    doer = "character"

    sleeper: int

    def check(self, scene: Scene, actor: Actor) -> None:
        sleeper = scene.character(self.sleeper)
        if not sleeper.asleep:
            raise Refusal("not-asleep", name=sleeper.name)

    def where_from(self, scene: Scene, stands: Square) -> set[Square]:
        return current_layout(scene).within_touch(scene.character(self.sleeper).at)

    def perform(self, work: WorkingState, actor: Actor) -> None:
        who = actor.character
        work.tell(
            ev.Roused(
                work.round, work.name_of(who), work.name_of(self.sleeper), who_id=who, whom_id=self.sleeper
            )
        )
        wake(work, self.sleeper)


def will_run(sleeper: Character) -> bool:
    """Whether someone who is asleep would get out unaided, once woken."""
    runs = sleeper.role == "player" or (sleeper.role == "bystander" and sleeper.flees)
    return sleeper.asleep and sleeper.conscious and runs


def offers(situation: Situation) -> Iterator[Offer]:
    """Waking the nearest few sleepers. Nobody is offered a foe, and even the GM is not offered the hidden."""
    known = situation.scene.state.known
    sleepers = [
        other
        for other in situation.others
        if other.asleep and other.conscious and other.at != OUTSIDE and other in known
        if other.role != "foe"
    ]
    for sleeper in situation.nearest_first(sleepers)[:_MOST_OFFERED]:
        if situation.can_walk_and_do(Wake(sleeper.id)):
            yield Offer(
                action=Wake(sleeper.id),
                walk=True,
                verb="move",
                urgency=_urgency(situation, sleeper),
                label="to-rescue.wake",
                facts={"name": sleeper.name},
                subject=sleeper.id,
            )


def _urgency(situation: Situation, sleeper: Character) -> Urgency:
    """Waking comes before carrying only for someone who will then run by themself."""
    if not will_run(sleeper):
        return Urgency.WAKE
    return Urgency.WAKE_RUNNER_AT_HAND if situation.is_at_hand(sleeper) else Urgency.WAKE_RUNNER
