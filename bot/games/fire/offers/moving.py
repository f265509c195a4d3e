"""The offers of Move: going somewhere, rescuing someone, doors, and breaking out."""

from collections.abc import Iterator
from functools import cached_property

from bot.games.fire.offers.reach import Reach, is_at_hand, others_by_need
from bot.games.fire.offers.values import Offer
from rules.fire import (
    FEET_PER_SQUARE,
    OUTSIDE,
    Character,
    PlaceWord,
    WayOut,
    carrier_of,
    doors_of,
    how_far,
    neighbours_of,
    on_storey,
    places_at_door,
    places_to_rouse,
    places_to_strike,
    rounds_to_carry,
    sides_of,
    squares_called,
    storey_of,
    way_on_foot,
    way_out,
    worth_breaking,
)

# So that a crowd or a mansion leaves room for the rest.
_MOST_CARRIED, _MOST_NAMELESS_ROOMS, _MOST_WOKEN, _MOST_JUMPED_WITH = 6, 10, 3, 2
_NO_NAME = ("", "room")


class MovingOffers(Reach):
    """Where one character can go, and with whom."""

    def moving(self) -> Iterator[Offer]:
        """Rescue and escape, then the door, then everywhere else; the dead come last."""
        if self.bar_to_moving:
            yield from self._waking()
            yield from self._door()
            yield from self._blows()
            return
        if self.actor.alight:
            yield from self._places("water")
        if self.stumbles:
            yield from self._places("outside", "inside")
            yield from self._jumps([])
            return
        others = [
            it
            for it in others_by_need(self.access, self.actor)
            if it.at != OUTSIDE and it.at in self._walkable
        ]
        living = [it for it in others if it.alive]
        everyone = self.scene.state.characters
        free = [it for it in living if (it.bystander or not it.can_act) and not carrier_of(it, everyone)]
        load = [it for it in living if carrier_of(it, everyone) == self.actor]
        by_need = sorted(self._nearest_first(free), key=lambda it: (it.conscious, not it.alight, it.can_act))
        carried, waking = by_need[:_MOST_CARRIED], list(self._waking())
        # Waking comes first only for those who will then run by themselves.
        runners = {f"wake:{it.id}" for it in living if it.flees or not it.bystander}
        yield from (self._carry(it, "to-rescue.carry_on") for it in load)
        for at_hand in True, False:
            group = [it for it in living if is_at_hand(self.scene, self.actor, it) == at_hand]
            wakes = [offer for offer in waking if offer.value in {f"wake:{it.id}" for it in group}]
            yield from (offer for offer in wakes if offer.value in runners)
            yield from self._jumps(carried) if at_hand and self._best_to_jump else ()
            yield from self._carrying([it for it in carried if not it.can_act and it in group])
            yield from (offer for offer in wakes if offer.value not in runners)
        yield from self._places("inside") if load else self._places("outside", "inside")
        yield from self._carrying([it for it in carried if it.can_act])
        yield from () if self._best_to_jump else self._jumps(carried)
        yield from self._stairs()
        yield from self._door()
        yield from self._blows()
        yield from self._places("near", "smoke")
        yield from self._rooms()
        for other in living:
            if self.actor.at not in (other.at, *neighbours_of(self.scene, other.at)):
                yield Offer(f"meet:{other.id}", "go.meet", {"name": other.name})
        yield from self._places("fire") if self.actor.alight else self._places("water", "fire")
        yield from self._carrying([it for it in others if not it.alive])

    def _places(self, *words: PlaceWord) -> Iterator[Offer]:
        for word in words:
            choices = squares_called(self.scene, word)
            goals = next((it for it in choices if not it.isdisjoint(self._walkable)), None)
            if goals is None or self.actor.at in goals:
                continue
            if not self.stumbles:
                yield Offer(f"go:{word}", f"go.{word}")
            elif word == "outside" or len(choices[0]) > 1:  # one exact square is no mere direction
                yield Offer(f"go:{word}", f"go.stumble_{word}")

    def _carrying(self, others: list[Character]) -> Iterator[Offer]:
        if others and any(not it.isdisjoint(self._walkable) for it in squares_called(self.scene, "outside")):
            for other in others:
                yield self._carry(other, "go.carry" if other.alive else "go.carry_body")

    def _carry(self, other: Character, key: str) -> Offer:
        rounds = rounds_to_carry(self.scene, self.actor, other, squares_called(self.scene, "outside"))
        return Offer(f"carry:{other.id}", key, {"name": other.name}, rounds)

    def _nearest_first(self, people: list[Character]) -> list[Character]:
        here = self.actor.at
        if here == OUTSIDE:
            return people
        return sorted(
            people, key=lambda it: (not is_at_hand(self.scene, self.actor, it), how_far(here, it.at))
        )

    def _waking(self) -> Iterator[Offer]:
        if self.bar_to_acting():
            return
        sleepers = [it for it in others_by_need(self.access, self.actor) if it.asleep and not it.hidden]
        for it in self._nearest_first([it for it in sleepers if it.at != OUTSIDE])[:_MOST_WOKEN]:
            if self._can_act_from(places_to_rouse(self.scene, it.at)):
                yield Offer(f"wake:{it.id}", "to-rescue.wake", {"name": it.name})

    def _rooms(self) -> Iterator[Offer]:
        """The nearest first. One with no name goes by its first square, unless it is a doorway or the only room."""
        here, rooms = self.actor.at, self.scene.building.rooms
        reached = [it for it in rooms if here not in it.squares and not self._walkable.isdisjoint(it.squares)]
        reached.sort(
            key=lambda it: abs(storey_of(it.squares[0])) if here == OUTSIDE else how_far(here, it.squares[0])
        )
        for room in reached:
            if room.name not in _NO_NAME:
                at = room.squares[0]
                facts: dict[str, str | int] = {} if storey_of(at) == storey_of(here) else {"at": at}
                yield Offer(f"room:{at}", "go.room", facts | {"room": room.name})
        nameless = [it.squares[0] for it in reached if it.name in _NO_NAME and len(it.squares) > 1]
        for at in nameless[:_MOST_NAMELESS_ROOMS] if len(rooms) > 1 else ():
            yield Offer(f"room:{at}", "go.room_at", {"square": at})

    def _stairs(self) -> Iterator[Offer]:
        here = storey_of(self.actor.at)
        reached = set(map(storey_of, self._walkable)) if len(self.scene.building.storeys) > 1 else ()
        for storey, way, plain in (here - 1, "down", (0, 1)), (here + 1, "up", (1,)):
            if storey in reached:
                key = f"go.{way}" if storey in plain else f"go.{way}_to"
                yield Offer(f"storey:{storey}", key, {"storey": storey})

    @cached_property
    def _way_out(self) -> WayOut | None:
        return way_out(self.scene, self.actor.at)

    @cached_property
    def _best_to_jump(self) -> bool:
        """Whether the doors and stairs lead through more flames or nowhere; or, on the ground, a longer way."""
        if not (out := self._way_out):
            return False
        on_foot = way_on_foot(self.scene, self.actor.at)
        if on_foot is None or out.flames != on_foot.flames:
            return on_foot is None or out.flames < on_foot.flames
        return not out.drop and out.feet < on_foot.feet

    def _jumps(self, carried: list[Character]) -> Iterator[Offer]:
        out, here = self._way_out, self.actor.at
        if not out or not (out.drop or self._best_to_jump):
            return
        water = squares_called(self.scene, "water") if out.drop and not out.water else None
        dive = way_out(self.scene, here, water[0]) if water else None
        with_them = [it for it in carried if storey_of(it.at) == storey_of(here)][:_MOST_JUMPED_WITH]
        for verb, way in ("dive", dive), ("jump", out):
            if not way or (self.stumbles and way.feet > FEET_PER_SQUARE):
                continue
            kind = (
                "water"
                if way.water and way.drop
                else "climb"
                if not way.drop
                else "window"
                if way.window
                else "edge"
            )
            key = f"jump.{kind}"
            yield Offer(f"{verb}:", key, {"feet": way.drop})
            for other in with_them:
                yield Offer(f"{verb}:{other.id}", f"{key}_with", {"feet": way.drop, "name": other.name})

    def _blows(self) -> Iterator[Offer]:
        if self.actor.at == OUTSIDE or self.bar_to_acting():
            return
        found = worth_breaking(self.scene, self.actor.at, self._nearby, self._walkable)
        for kind, (place, hp) in sorted(found.items()):
            if self._can_act_from(places_to_strike(self.scene, place)):
                yield Offer(f"break:{place}", f"break.{kind}", {"at": _without_storey(place), "hp": str(hp)})

    def _door(self) -> Iterator[Offer]:
        scene, here = self.scene, self.actor.at
        if here == OUTSIDE or self.bar_to_acting():
            return
        doors = [
            edge
            for edge in doors_of(scene)
            if scene.building.barriers[edge].kind == "door" and not self._walkable.isdisjoint(sides_of(edge))
        ]
        door = min(doors, key=lambda it: (how_far(here, it), it), default=None)
        if (
            door
            and storey_of(sides_of(door)[0]) == storey_of(here)
            and self._can_act_from(places_at_door(scene, door, here))
        ):
            verb = "shut" if door in scene.state.open else "open"
            yield Offer(f"{verb}:{door}", f"go.{verb}_door", {"at": _without_storey(door)})


def _without_storey(place: str) -> str:
    """A square or an edge on a character's own storey needs no more than its place on the grid."""
    return "|".join(on_storey(side, 0) for side in place.split("|"))
