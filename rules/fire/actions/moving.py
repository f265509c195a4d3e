"""Going somewhere, alone or carrying another."""

from collections.abc import Iterator
from math import ceil

from msgspec import Struct

from rules.fire.actions.action import Action, Cost
from rules.fire.actions.actor import Actor
from rules.fire.actions.offer import Offer, Urgency
from rules.fire.actions.situation import Situation
from rules.fire.engine.checks import check_squares, check_standing
from rules.fire.engine.walking import is_one_square, travel
from rules.fire.engine.working_state import WorkingState
from rules.fire.model.building import NAMELESS_ROOMS
from rules.fire.model.character import NOBODY, Character
from rules.fire.model.grid import OUTSIDE, Square, storey_of
from rules.fire.model.safety import would_sink
from rules.fire.model.scene import Choices, Scene
from rules.fire.model.turns import DOUBLE_MOVE_FEET, most_feet
from rules.fire.queries.places import PlaceWord, floor_of, how_far, places_beside, safest_of, squares_called
from rules.refusal import Refusal

# So that a crowd or a mansion leaves room for the rest of the offers.
_MOST_CARRIED = 6
_MOST_NAMELESS_ROOMS = 10


class Route(Struct, frozen=True):
    """Places to pass through in turn."""

    stops: list[Choices]


class RoomOf(Struct, frozen=True):
    """The room that holds a square."""

    square: Square


class Storey(Struct, frozen=True):
    """A whole storey, by its number."""

    number: int


class Beside(Struct, frozen=True):
    """Next to a character."""

    who: int


Destination = PlaceWord | Route | RoomOf | Storey | Beside


class Move(Action, frozen=True):
    """Walk by the safest short route, first fetching whoever is named to `carry`."""

    tag = "Move"
    doer = "character"

    to: Destination
    carry: int = NOBODY
    open_doors: bool = True

    def cost(self, scene: Scene) -> Cost:
        return "move"

    def check(self, scene: Scene, actor: Actor) -> None:
        if isinstance(self.to, Beside):
            scene.character(self.to.who)  # refuses one who is not there
        elif isinstance(self.to, RoomOf):
            check_squares(scene.building, [self.to.square])
        elif isinstance(self.to, Route):
            for square in {square for place in self.to.stops for squares in place for square in squares}:
                check_standing(scene.building, square)
        check_carrying(scene, actor, self.carry)

    def perform(self, work: WorkingState, actor: Actor) -> None:
        stops = self.to.stops if isinstance(self.to, Route) else [_place(work.opening, self.to)]
        limits = actor.limits_in(work.opening)
        travel(
            work,
            actor.character,
            stops,
            limits,
            carry=self.carry,
            open_doors=self.open_doors,
            step_aside=True,
        )


def check_carrying(scene: Scene, actor: Actor, load: int) -> None:
    """Refuse to carry oneself, someone whom the actor may not pick up, or another while one held would sink."""
    if load == NOBODY:
        return
    other = scene.character(load)
    if load == actor.character:
        raise Refusal("carry-self", name=other.name)
    if not actor.may_carry(other):
        raise Refusal("can-walk", name=other.name)
    for held in scene.state.characters:
        if (
            held.carried_by == actor.character
            and held.id != load
            and held.alive
            and would_sink(scene.building, held)
        ):
            raise Refusal("would-sink", name=held.name)


def _place(scene: Scene, destination: PlaceWord | RoomOf | Storey | Beside) -> Choices:
    """The squares that a destination now stands for. Refuses one that has nowhere to stand."""
    match destination:
        case Beside():
            return places_beside(scene, scene.character(destination.who))
        case Storey():
            return safest_of(scene, floor_of(scene.building, destination.number))
        case RoomOf():
            room = scene.building.room_of.get(destination.square)
            return safest_of(scene, room.squares if room else [destination.square])
    if place := squares_called(scene, destination):
        return place
    raise Refusal("place-missing", text=destination)


def offers(situation: Situation) -> Iterator[Offer]:
    """Everywhere worth going, and everyone worth carrying out. Someone choking can only stumble towards safety."""
    if not situation.can_move:
        return
    alight = situation.character.alight
    if alight:
        yield from _to_places(situation, Urgency.WATER_WHEN_ALIGHT, "water")
    if situation.stumbles:
        yield from _to_places(situation, Urgency.GET_CLEAR, "outside", "inside")
        return
    yield from _carrying_out(situation)
    if not any(
        other.carried_by == situation.character.id for other in situation.others_within_walk if other.alive
    ):
        yield from _to_places(situation, Urgency.GET_CLEAR, "outside")  # or else that is to carry on
    yield from _to_places(situation, Urgency.GET_CLEAR, "inside")
    yield from _by_stairs(situation)
    yield from _to_places(situation, Urgency.TOWARDS_FLAMES, "near", "smoke")
    yield from _to_rooms(situation)
    yield from _to_others(situation)
    if not alight:
        yield from _to_places(situation, Urgency.ANYWHERE_ELSE, "water")
    yield from _to_places(situation, Urgency.ANYWHERE_ELSE, "fire")


def worth_carrying(situation: Situation) -> list[Character]:
    """The few living who most need to be carried, and whom nobody holds yet."""
    free = [
        other
        for other in situation.others_within_walk
        if other.alive and not other.carried_by and (other.bystander or not other.can_act)
    ]
    by_need = sorted(
        situation.nearest_first(free), key=lambda other: (other.conscious, not other.alight, other.can_act)
    )
    return by_need[:_MOST_CARRIED]


def _offer(to: Destination, urgency: Urgency, label: str, subject: str | int, **facts: str | int) -> Offer:
    return Offer(action=Move(to), verb="move", urgency=urgency, label=label, facts=facts, subject=subject)


def _to_places(situation: Situation, urgency: Urgency, *words: PlaceWord) -> Iterator[Offer]:
    """Going to each of these kinds of place that can be reached, unless the character is there already."""
    for word in words:
        place = squares_called(situation.scene, word)
        goals = next((squares for squares in place if not squares.isdisjoint(situation.walkable)), None)
        if goals is None or situation.character.at in goals:
            continue
        if not situation.stumbles:
            yield _offer(word, urgency, f"go.{word}", word)
        elif not is_one_square(place):
            yield _offer(word, urgency, f"go.stumble_{word}", word)


def _carrying_out(situation: Situation) -> Iterator[Offer]:
    """Carrying outside whoever is held already, those who most need it, and the dead."""
    if not situation.others_within_walk or not situation.can_get_to(
        squares_called(situation.scene, "outside")
    ):
        return
    for other in situation.others_within_walk:
        if not other.alive:
            yield from _carry(situation, other, Urgency.CARRY_BODY, "go.carry_body")
        elif other.carried_by == situation.character.id:
            yield from _carry(situation, other, Urgency.CARRY_ON, "to-rescue.carry_on")
    for other in worth_carrying(situation):
        urgency = Urgency.CARRY_AT_HAND if situation.is_at_hand(other) else Urgency.CARRY
        yield from _carry(
            situation, other, Urgency.CARRY_WHO_CAN_WALK if other.can_act else urgency, "go.carry"
        )


def _carry(situation: Situation, other: Character, urgency: Urgency, label: str) -> Iterator[Offer]:
    """Carrying one person outside, with the rounds that it takes, unless they can be fetched from outside already."""
    beside_them = [situation.work.layout.within_touch(other.at)]
    to_them = situation.feet_moved_after(beside_them)
    in_all = situation.feet_moved_after(beside_them, squares_called(situation.scene, "outside"))
    if in_all == to_them:
        return
    beyond_this_round = max(0, in_all - most_feet(situation.character))
    yield Offer(
        action=Move("outside", carry=other.id),
        verb="move",
        urgency=urgency,
        label=label,
        facts={"name": other.name},
        subject=other.id,
        rounds=1 + ceil(beyond_this_round / DOUBLE_MOVE_FEET),
    )


def _by_stairs(situation: Situation) -> Iterator[Offer]:
    """Going one storey down, or up. "Downstairs" and "upstairs" say enough near the ground; other storeys are named."""
    building = situation.scene.building
    if len(building.storeys) == 1:
        return
    here = storey_of(situation.character.at)
    for storey, direction, needs_no_name in (here - 1, "down", (0, 1)), (here + 1, "up", (1,)):
        if not situation.walkable.isdisjoint(floor_of(building, storey)):
            label = f"go.{direction}" if storey in needs_no_name else f"go.{direction}_to"
            yield _offer(Storey(storey), Urgency.STAIRS, label, storey, storey=storey)


def _to_rooms(situation: Situation) -> Iterator[Offer]:
    """Going to each other room, the nearest first. A nameless one goes by its first square, unless a doorway."""
    here = situation.character.at
    all_rooms = situation.scene.building.rooms
    rooms = [
        room
        for room in all_rooms
        if here not in room.squares and not situation.walkable.isdisjoint(room.squares)
    ]
    if here == OUTSIDE:
        rooms.sort(key=lambda room: abs(storey_of(room.squares[0])))
    else:
        rooms.sort(key=lambda room: how_far(here, room.squares[0]))
    for room in rooms:
        if room.name not in NAMELESS_ROOMS:
            first = room.squares[0]
            elsewhere = "" if storey_of(first) == storey_of(here) else first
            yield _offer(RoomOf(first), Urgency.ROOM, "go.room", first, room=room.name, at=elsewhere)
    if len(all_rooms) > 1:
        nameless = [
            room.squares[0] for room in rooms if room.name in NAMELESS_ROOMS and len(room.squares) > 1
        ]
        for first in nameless[:_MOST_NAMELESS_ROOMS]:
            yield _offer(RoomOf(first), Urgency.ROOM, "go.room_at", first, square=first)


def _to_others(situation: Situation) -> Iterator[Offer]:
    """Going to each of the living whom the character is not yet beside."""
    for other in situation.others_within_walk:
        if other.alive and situation.character.at not in situation.work.layout.within_touch(other.at):
            yield _offer(Beside(other.id), Urgency.MEET, "go.meet", other.id, name=other.name)
