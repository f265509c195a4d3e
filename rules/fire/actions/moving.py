"""Going somewhere, alone or carrying another. `going.py` has the moves that are offered."""

from msgspec import Struct
from msgspec.structs import replace

from rules.fire.actions.action import Action, Cost
from rules.fire.actions.actor import Actor
from rules.fire.engine.arriving import leave_here
from rules.fire.engine.checks import check_squares, check_standing
from rules.fire.engine.trips import Trip, plan_walk, this_rounds_part
from rules.fire.engine.walking import end_trip, follow
from rules.fire.engine.working_state import WorkingState
from rules.fire.model.character import NOBODY
from rules.fire.model.destinations import Beside, Journey, Place, RoomOf, Spot, Storey, Waterside
from rules.fire.model.grid import OUTSIDE, Square
from rules.fire.model.safety import would_sink
from rules.fire.model.scene import Choices, Scene
from rules.fire.model.turns import can_only_stumble
from rules.fire.queries.places import floor_of, places_beside, safest_of, squares_called, waterside_of
from rules.refusal import Refusal


class Route(Struct, frozen=True):
    """Places to pass through in turn, as they were typed."""

    stops: list[Choices]


class Move(Action, frozen=True):
    """Walk by the safest short route, first fetching whoever is named to `carry`.

    A `watchful` walk stops when it finds someone. Any that stops short is remembered, as the character's journey.
    """

    tag = "Move"
    doer = "character"

    to: Place | Route
    carry: int = NOBODY
    open_doors: bool = True
    watchful: bool = False

    def cost(self, scene: Scene) -> Cost:
        return "move"

    def check(self, scene: Scene, actor: Actor) -> None:
        if isinstance(self.to, Beside):
            scene.character(self.to.who)  # refuses one who is not there
        elif isinstance(self.to, RoomOf | Spot):
            check_squares(scene.building, [self.to.square])
        elif isinstance(self.to, Route):
            for square in {square for place in self.to.stops for squares in place for square in squares}:
                check_standing(scene.building, square)
        check_carrying(scene, actor, self.carry)

    def trip(self, work: WorkingState, actor: Actor) -> Trip:
        stops = self.to.stops if isinstance(self.to, Route) else [_squares_of(work.opening, self.to)]
        limits = actor.limits_in(work.opening)
        trip = plan_walk(
            work,
            actor.character,
            stops,
            limits,
            carry=self.carry,
            open_doors=self.open_doors,
            step_aside=True,
        )
        # The choking can stumble towards a place, but an exact square that was typed is refused if it is further off.
        walker = work.characters[actor.character]
        typed_squares = isinstance(self.to, Route) and all(map(_is_one_square, stops))
        if typed_squares and len(trip.route) > 1 and can_only_stumble(walker, limits):
            raise Refusal("choking", name=walker.name)
        return _ended_in_room(work, trip, self.to.square) if isinstance(self.to, RoomOf) else trip

    def perform(self, work: WorkingState, actor: Actor) -> None:
        trip = self.trip(work, actor)
        # Whoever has their arms full, or is on fire, can do nothing for someone else.
        watchful = self.watchful and not trip.load and not work.characters[trip.walker].alight
        arrived = follow(work, trip, watchful=watchful)
        was_bound_here = self.carry or isinstance(self.to, Route | Spot)
        if (
            arrived
            and trip.load
            and was_bound_here
            and not would_sink(work.building, work.characters[trip.load])
        ):
            leave_here(work, trip.load)
            if not self.carry and trip.route[-1] != OUTSIDE:  # they may have forgotten whom they held
                work.note(trip.load, "set_down")
        work.update(trip.walker, journey=None if arrived else self._journey(trip))
        end_trip(work, trip)

    def _journey(self, trip: Trip) -> Journey:
        """What is to be remembered of this move. Someone who is dropped in a stumble is not forgotten."""
        if not isinstance(self.to, Route):
            return Journey(self.to, self.carry or trip.left_behind)
        end = trip.route[-1]
        return Journey("outside" if end == OUTSIDE else Spot(end), self.carry or trip.left_behind)


def check_carrying(scene: Scene, actor: Actor, load: int) -> None:
    """Refuse to carry oneself, someone whom the actor may not pick up, or another while one held would sink."""
    if load == NOBODY:
        return
    other = scene.character(load)
    if load == actor.character:
        raise Refusal("carry-self", name=other.name)
    if other.carried_by != actor.character and not actor.may_carry(other):
        raise Refusal("can-walk", name=other.name)
    for held in scene.state.characters:
        if (
            held.carried_by == actor.character
            and held.id != load
            and held.alive
            and would_sink(scene.building, held)
        ):
            raise Refusal("would-sink", name=held.name)


def _ended_in_room(work: WorkingState, trip: Trip, square: Square) -> Trip:
    """Cut a trip to the room of a square where this round's part ends, if that is in the room already."""
    room = work.board.room_of.get(square)
    steps = this_rounds_part(work, trip)[len(trip.fetch) :]
    if room and steps and steps[-1] in room.squares and steps[-1] not in work.fires.burning:
        return replace(trip, route=steps)
    return trip


def _is_one_square(place: Choices) -> bool:
    return len(place[0]) == 1 and OUTSIDE not in place[0]


def _squares_of(scene: Scene, place: Place) -> Choices:
    """The squares that a place now stands for. Refuses one that has nowhere to stand."""
    match place:
        case Beside():
            return places_beside(scene, scene.character(place.who))
        case Storey():
            return safest_of(scene, floor_of(scene.building, place.number))
        case RoomOf():
            room = scene.building.room_of.get(place.square)
            return safest_of(scene, room.squares if room else [place.square])
        case Spot():
            return [{place.square}]
        case Waterside():
            return waterside_of(scene)
    if squares := squares_called(scene, place):
        return squares
    raise Refusal("place-missing", text=place)
