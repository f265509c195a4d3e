"""Where an actor can get to, and what is left of their turn: what each kind of action needs to know to offer itself."""

from functools import cached_property

from msgspec.structs import replace

from rules.dice.source import seeded
from rules.fire.actions.act import check_action, goals_for_walk
from rules.fire.actions.action import Action, why_not_now
from rules.fire.actions.actor import Actor
from rules.fire.actions.offer import Offer
from rules.fire.actions.prospect import Prospect, prospect_of
from rules.fire.engine.routes import within_walk
from rules.fire.engine.ways import length_of, plan_route, with_doors_open
from rules.fire.engine.working_state import WorkingState
from rules.fire.model.building import Room
from rules.fire.model.character import NOBODY, Character, held_by
from rules.fire.model.grid import OUTSIDE, Square, feet, storey_of
from rules.fire.model.rooms import proper_rooms
from rules.fire.model.safety import is_out_of_harm
from rules.fire.model.scene import Choices, Scene
from rules.fire.model.turns import MOVE_FEET, can_only_stumble
from rules.fire.queries.places import how_far, is_at_hand
from rules.refusal import Refusal

# So that a mansion leaves room for the rest of the offers.
_MOST_ROOMS = 16


class Situation:
    """One actor in the scene that they see. A route is slow to find on a large map, so each is sought only if asked."""

    def __init__(self, scene: Scene, actor: Actor) -> None:
        self.scene = actor.view_of(scene)
        self.actor = actor
        self.limits = actor.limits_in(scene)

    @cached_property
    def character(self) -> Character:
        """The character who acts. The GM's own hand has none."""
        return self.scene.character(self.actor.character)

    @cached_property
    def can_move(self) -> bool:
        """Whether the character can take another step this round."""
        return why_not_now(self.scene, self.actor, "move") is None

    @property
    def can_walk(self) -> bool:
        """Whether the character can move, and by more than a stumble."""
        return self.can_move and not self.stumbles

    @property
    def can_act(self) -> bool:
        """Whether the actor still has an action."""
        return why_not_now(self.scene, self.actor, "action") is None

    @property
    def stumbles(self) -> bool:
        """Whether the character is choking, and held to one square."""
        return can_only_stumble(self.character, self.limits)

    @cached_property
    def others(self) -> list[Character]:
        """Everyone else, those in most need first and the dead last."""
        others = [other for other in self.scene.state.characters if other.id != self.actor.character]
        return sorted(
            others,
            key=lambda other: (not other.alive, other.conscious, not other.alight, other.can_act, other.hp),
        )

    @cached_property
    def others_within_walk(self) -> list[Character]:
        """Those of the others who are on the map, where the character can get to them."""
        return [other for other in self.others if other.at != OUTSIDE and other.at in self.walkable]

    @cached_property
    def load(self) -> Character | None:
        """Whom the character holds."""
        return held_by(self.character, self.scene.state.characters)

    @cached_property
    def safe(self) -> set[int]:
        """The ids of those who are out of harm's way."""
        work = self.work
        return {
            other.id
            for other in self.scene.state.characters
            if is_out_of_harm(work.building, other, work.smoke(), work.fires.burning.keys())
        }

    @property
    def is_in_unsearched_room(self) -> bool:
        """Whether the character is in a room in which smoke may still hide someone."""
        room = self.scene.building.room_of.get(self.character.at)
        return room is not None and room.squares[0] not in self.scene.state.searched

    @cached_property
    def work(self) -> WorkingState:
        """The scene as the engine holds it, for finding routes. Nothing is played on it."""
        no_dice = seeded("")
        return WorkingState(self.scene, no_dice, no_dice)

    @cached_property
    def walkable(self) -> set[Square]:
        """The squares, and perhaps the outside, that the character could get to by opening doors."""
        return within_walk(with_doors_open(self.work), self.character.at)

    @cached_property
    def nearby(self) -> set[Square]:
        """Those of the walkable squares that are within one move."""
        return within_walk(with_doors_open(self.work), self.character.at, MOVE_FEET)

    @cached_property
    def other_rooms(self) -> list[Room]:
        """The nearest few other rooms that can be walked to."""
        here = self.character.at
        rooms = [
            room
            for room in proper_rooms(self.scene.building)
            if here not in room.squares and not self.walkable.isdisjoint(room.squares)
        ]
        if here == OUTSIDE:
            rooms.sort(key=lambda room: abs(storey_of(room.squares[0])))
        else:
            rooms.sort(key=lambda room: how_far(here, room.squares[0]))
        return rooms[:_MOST_ROOMS]

    def can_get_to(self, place: Choices) -> bool:
        """Whether the character can walk to some square of a place."""
        return any(not squares.isdisjoint(self.walkable) for squares in place)

    def feet_moved_after(self, *stops: Choices) -> int:
        """How far the character will have moved this round, on walking to each of these places in turn."""
        route = plan_route(self.work, self.character.at, stops, open_doors=True)
        return feet(self.character.turn.steps + length_of(self.character.at, route))

    def nearest_first(self, people: list[Character]) -> list[Character]:
        """People, sorted: those at hand, then the rest by distance, and last any who are off the map."""
        here = self.character.at
        if here == OUTSIDE:
            return list(people)
        on_the_map = [other for other in people if other.at != OUTSIDE]
        on_the_map.sort(key=lambda other: (not self.is_at_hand(other), how_far(here, other.at)))
        return on_the_map + [other for other in people if other.at == OUTSIDE]

    def is_at_hand(self, other: Character) -> bool:
        """Whether someone is in the character's room or, out of doors, beside them."""
        return is_at_hand(self.scene, self.character, other)

    def allows(self, action: Action) -> bool:
        """Whether nothing but distance stands in the way of an action."""
        try:
            check_action(self.scene, self.actor, action)
        except Refusal:
            return False
        return True

    def weighed(self, offer: Offer) -> Offer | None:
        """The offer with its prospect; or None, if `act` would refuse it."""
        if offer.prospect != Prospect():
            return offer
        try:
            check_action(self.scene, self.actor, offer.action)
            return replace(offer, prospect=prospect_of(self.work, self.actor, offer.action, walk=offer.walk))
        except Refusal:
            return None

    def can_walk_and_do(self, action: Action) -> bool:
        """Whether the actor could do it this round, from where they stand or after a walk."""
        if not self.allows(action):
            return False
        if self.actor.character == NOBODY:
            return True
        squares = action.where_from(self.scene, self.character.at)
        if squares is None or self.character.at in squares:
            return True
        goals = goals_for_walk(self.scene, squares)
        if not self.can_move or goals.isdisjoint(self.walkable):
            return False
        if self.limits != "strict":
            return True
        return not goals.isdisjoint(self.nearby) and self.feet_moved_after([goals]) <= MOVE_FEET
