"""Opening and shutting doors and windows."""

from collections.abc import Iterator

from rules.fire.actions.action import Action
from rules.fire.actions.actor import Actor
from rules.fire.actions.offer import Offer, Urgency
from rules.fire.actions.situation import Situation
from rules.fire.engine.walking import swing
from rules.fire.engine.working_state import WorkingState
from rules.fire.model.grid import OUTSIDE, Edge, Square, block_round, sides_of, storey_of
from rules.fire.model.scene import Scene
from rules.fire.queries.places import doors_of, how_far
from rules.refusal import Refusal


class SwingDoor(Action, frozen=True):
    """Leave the door or window on an edge `opened`, or shut. If that is not given, swing it the other way."""

    tag = "SetDoor"
    doer = "character_or_gm"

    edge: Edge
    opened: bool | None = None

    def check(self, scene: Scene, actor: Actor) -> None:
        if self.edge not in doors_of(scene):
            raise Refusal("no-door", text=self.edge)
        if self.opened == (self.edge in scene.state.open):
            raise Refusal("already-open" if self.opened else "already-shut", door=self.edge)

    def where_from(self, scene: Scene, stands: Square) -> set[Square]:
        """It is reached from 5 ft away, but whoever must walk to it goes right up to it."""
        sides = set(sides_of(self.edge))
        if stands != OUTSIDE and not sides.isdisjoint(block_round(stands)):
            return {stands}
        return sides & scene.building.tiles.keys()

    def perform(self, work: WorkingState, actor: Actor) -> None:
        swing(work, self.edge, actor.character)


def offers(situation: Situation) -> Iterator[Offer]:
    """Swinging the nearest door, if it is on the character's own storey."""
    scene = situation.scene
    here = situation.character.at
    if here == OUTSIDE or not situation.can_act:
        return
    doors = [
        edge
        for edge in doors_of(scene)
        if scene.building.barriers[edge].kind == "door" and not situation.walkable.isdisjoint(sides_of(edge))
    ]
    door = min(doors, key=lambda edge: (how_far(here, edge), edge), default=None)
    if door is None or storey_of(sides_of(door)[0]) != storey_of(here):
        return
    action = SwingDoor(door, opened=door not in scene.state.open)
    if situation.can_walk_and_do(action):
        label = "go.open_door" if action.opened else "go.shut_door"
        yield Offer(
            action=action,
            walk=True,
            verb="move",
            urgency=Urgency.DOOR,
            label=label,
            facts={"nearby": door},
            subject=door,
        )
