"""Setting down someone who is carried."""

from collections.abc import Iterator

from rules.fire.actions.action import Action, Cost
from rules.fire.actions.actor import Actor
from rules.fire.actions.offer import Offer, Urgency
from rules.fire.actions.situation import Situation
from rules.fire.engine.arriving import leave_here, load_of
from rules.fire.engine.working_state import WorkingState
from rules.fire.model.character import held_by
from rules.fire.model.safety import would_sink
from rules.fire.model.scene import Scene
from rules.refusal import Refusal


class SetDown(Action, frozen=True):
    """Leave whoever the character holds on the square where they stand."""

    tag = "SetDown"
    doer = "character"

    def cost(self, scene: Scene) -> Cost:
        return "free"

    def check(self, scene: Scene, actor: Actor) -> None:
        character = scene.character(actor.character)
        load = held_by(character, scene.state.characters)
        if load is None:
            raise Refusal("carries-nobody", name=character.name)
        if load.alive and would_sink(scene.building, load):
            raise Refusal("would-sink", name=load.name)

    def perform(self, work: WorkingState, actor: Actor) -> None:
        load = load_of(work, actor.character)
        leave_here(work, load)
        work.update(actor.character, journey=None)
        work.note(load, "set_down")


def offers(situation: Situation) -> Iterator[Offer]:
    """Setting down whoever is held."""
    if load := situation.load:
        yield Offer(
            action=SetDown(),
            verb="move",
            urgency=Urgency.SET_DOWN,
            label="deed.set_down",
            facts={"name": load.name},
        )
