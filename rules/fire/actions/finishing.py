"""Ending a turn."""

from collections.abc import Iterator

from rules.fire.actions.action import Action, Cost
from rules.fire.actions.actor import Actor
from rules.fire.actions.offer import Offer, Urgency
from rules.fire.actions.situation import Situation
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.scene import Scene
from rules.refusal import Refusal


class Done(Action, frozen=True):
    """Say that the round need not wait for a character. It forbids them nothing."""

    tag = "Done"
    doer = "character"

    def cost(self, scene: Scene) -> Cost:
        return "free"

    def check(self, scene: Scene, actor: Actor) -> None:
        character = scene.character(actor.character)
        if not character.waiting:
            raise Refusal("already-done", name=character.name)

    def perform(self, work: WorkingState, actor: Actor) -> None:
        work.update_turn(actor.character, done=True)
        work.tell(ev.Finished(work.round, work.name_of(actor.character), who_id=actor.character))


def offers(situation: Situation) -> Iterator[Offer]:
    """Being done, while the round waits for the character."""
    yield Offer(action=Done(), verb="done", urgency=Urgency.DONE, label="button.done")
