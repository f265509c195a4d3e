"""Telling foes what to do. `rules/fire/foes.py` has them do it."""

from rules.fire.actions.action import Ruling
from rules.fire.actions.actor import Actor
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.character import Orders
from rules.fire.model.scene import Scene
from rules.refusal import Refusal


class GiveOrders(Ruling, frozen=True):
    """Give these `foes` new `orders`. That gives away any who are hidden."""

    tag = "GiveOrders"

    foes: tuple[int, ...]
    orders: Orders

    def check(self, scene: Scene, actor: Actor) -> None:
        if not self.foes:
            raise Refusal("no-foes")
        for character in map(scene.character, self.foes):
            if character.role != "foe":
                raise Refusal("not-a-foe", name=character.name)

    def perform(self, work: WorkingState, actor: Actor) -> None:
        for who in self.foes:
            work.tell(ev.Ordered(work.round, work.name_of(who), self.orders, who_id=who))
            work.update(who, orders=self.orders)
