"""Ending a turn."""

from collections.abc import Iterator

from rules.fire.actions.action import Action, Cost
from rules.fire.actions.actor import Actor
from rules.fire.actions.offer import Offer, Urgency
from rules.fire.actions.situation import Situation
from rules.fire.engine.closing import is_in_danger
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.character import Character
from rules.fire.model.scene import Scene
from rules.fire.model.turns import why_helpless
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
            raise why_not_awaited(character)

    def perform(self, work: WorkingState, actor: Actor) -> None:
        work.update_turn(actor.character, done=True)
        work.tell(ev.Finished(work.round, work.name_of(actor.character), who_id=actor.character))


class StandBy(Action, frozen=True):
    """Say that no round need wait for a character, until they act or danger reaches them."""

    tag = "Done"
    doer = "character"

    def cost(self, scene: Scene) -> Cost:
        return "free"

    def check(self, scene: Scene, actor: Actor) -> None:
        character = scene.character(actor.character)
        if character.helpless or character.role != "player" or character.standing_by:
            raise why_not_awaited(character)

    def perform(self, work: WorkingState, actor: Actor) -> None:
        character = work.characters[actor.character]
        if is_in_danger(work, character):
            raise Refusal("in-danger-already", name=character.name)
        work.update(character.id, standing_by=True)
        work.note(character.id, "stands_by")


def why_not_awaited(character: Character) -> Refusal:
    """Why the round does not wait for a character."""
    if character.helpless:
        return why_helpless(character)
    if character.role != "player":
        return Refusal("never-awaited", name=character.name)
    return Refusal("standing-by" if character.standing_by else "already-done", name=character.name)


def offers(situation: Situation) -> Iterator[Offer]:
    """Being done, while the round waits for the character; and standing by, while they are out of danger."""
    if situation.scene.state.over:
        return
    yield Offer(action=Done(), verb="done", urgency=Urgency.DONE, label="button.done")
    if not is_in_danger(situation.work, situation.character):
        yield Offer(action=StandBy(), verb="done", urgency=Urgency.STAND_BY, label="deed.stand_by")
