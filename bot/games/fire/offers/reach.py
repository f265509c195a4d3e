"""What a character may still do this round, and where they can get to."""

from functools import cached_property

from bot.games.fire.access import FireAccess
from rules.fire import (
    MOVE_FEET,
    OUTSIDE,
    Character,
    Scene,
    Square,
    bar_to_acting,
    bar_to_moving,
    feet_after_walk,
    neighbours_of,
    places_within_walk,
)
from rules.refusal import Refusal


def others_by_need(access: FireAccess, actor: Character | None) -> list[Character]:
    """Everyone else, those in most need first and the dead last."""
    others = [it for it in access.scene.state.characters if actor is None or it.id != actor.id]
    return sorted(others, key=lambda it: (not it.alive, it.conscious, not it.alight, it.can_act, it.hp))


def is_at_hand(scene: Scene, actor: Character, other: Character) -> bool:
    """Whether the other is on the map, and in the actor's room or beside them."""
    if OUTSIDE in (actor.at, other.at):
        return False
    room = scene.building.room_of.get(actor.at)
    return other.at in (room.squares if room else (actor.at, *neighbours_of(scene, actor.at)))


class Reach:
    """A route is slow to find on a large map, so one is sought only where feet matter."""

    def __init__(self, access: FireAccess, actor: Character) -> None:
        self.access, self.scene, self.actor = access, access.scene, actor
        self.strict = access.scene.state.strict and not access.is_gm
        self.stumbles = actor.choking and not access.is_gm
        self.bar_to_moving = None if access.is_gm else bar_to_moving(actor, strict=self.strict)

    def bar_to_acting(self, *, full_round: bool = False) -> Refusal | None:
        """Why they cannot act, if they cannot."""
        return (
            None
            if self.access.is_gm
            else bar_to_acting(self.actor, strict=self.strict, full_round=full_round)
        )

    @cached_property
    def _walkable(self) -> set[Square]:
        return places_within_walk(self.scene, self.actor)

    @cached_property
    def _nearby(self) -> set[Square]:
        return places_within_walk(self.scene, self.actor, MOVE_FEET)

    def _can_act_from(self, goals: set[Square]) -> bool:
        """Whether they could be on one of these squares with their action still to take."""
        if self.actor.at in goals:
            return True
        if self.bar_to_moving or goals.isdisjoint(self._walkable):
            return False
        if not self.strict:
            return True
        clear = goals - self.scene.state.burning.keys() or goals
        return (
            not clear.isdisjoint(self._nearby)
            and feet_after_walk(self.scene, self.actor, [clear]) <= MOVE_FEET
        )
