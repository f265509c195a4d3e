"""Emptying a bucket over someone whose metal is heating up."""

from collections.abc import Iterator

from rules.fire.actions.action import Action
from rules.fire.actions.actor import Actor
from rules.fire.actions.dousing import check_amount, squares_in_reach_of
from rules.fire.actions.offer import Offer, Urgency, foes_last, urgency_of_helping
from rules.fire.actions.situation import Situation
from rules.fire.engine.buckets import empty_bucket
from rules.fire.engine.dousing import REACH_FEET
from rules.fire.engine.harm import cool_metal
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.grid import Square
from rules.fire.model.scene import GALLONS_PER_BUCKET, Scene
from rules.refusal import Refusal

_MOST_OFFERED = 4


class CoolMetal(Action, frozen=True):
    """End heat metal on the `wearer`, who may be the thrower, with so many `gallons`. It takes a bucket at least."""

    tag = "Douse"
    doer = "character_or_gm"

    wearer: int
    gallons: int = GALLONS_PER_BUCKET

    def check(self, scene: Scene, actor: Actor) -> None:
        wearer = scene.character(self.wearer)
        if not wearer.has_hot_metal:
            raise Refusal("friend-not-alight", name=wearer.name)
        if self.gallons < GALLONS_PER_BUCKET:
            raise Refusal("too-little-to-cool", name=wearer.name, gallons=GALLONS_PER_BUCKET)
        check_amount(scene, actor, "water", self.gallons)

    def where_from(self, scene: Scene, stands: Square) -> set[Square]:
        return squares_in_reach_of(scene, self.wearer, "water")

    def reach_feet(self) -> int:
        return REACH_FEET["water"]

    def perform(self, work: WorkingState, actor: Actor) -> None:
        who = actor.character
        work.tell(
            ev.Drenched(
                work.round, work.name_of(who), work.name_of(self.wearer), who_id=who, whom_id=self.wearer
            )
        )
        empty_bucket(work, who)
        cool_metal(work, self.wearer)


def offers(situation: Situation) -> Iterator[Offer]:
    """A bucket for each of the first few whose metal is hot, the character included."""
    wearers = [other for other in situation.scene.state.characters if other.alive and other.has_hot_metal]
    for wearer in foes_last(wearers)[:_MOST_OFFERED]:
        if situation.can_walk_and_do(CoolMetal(wearer.id)):
            yield Offer(
                action=CoolMetal(wearer.id),
                walk=True,
                verb="douse",
                urgency=urgency_of_helping(wearer, Urgency.COOL_METAL),
                label="deed.cool_self" if wearer.id == situation.actor.character else "deed.cool",
                facts={"name": wearer.name},
                subject=wearer.id,
            )
