"""What the menus offer a character, and the action behind each offer."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal, get_args

from msgspec import Struct

from bot.games.fire.access import FireAccess
from bot.games.fire.action import Action
from bot.games.fire.breaking_out import Break, Jump
from bot.games.fire.dousing import Douse, Extinguish, StopBucketLine
from bot.games.fire.moving import Move, RoomOf, SetDoor, Storey, SwingDoor
from bot.games.fire.people import Wake
from rules.fire import (
    FEET_PER_SQUARE,
    MOVE_FEET,
    OUTSIDE,
    Agent,
    Character,
    PlaceWord,
    Scene,
    Square,
    WayOut,
    bar_to_acting,
    bar_to_moving,
    carrier_of,
    doors_of,
    feet_after_walk,
    flames_of,
    how_far,
    most_feet,
    neighbours_of,
    on_storey,
    places_at_door,
    places_to_douse,
    places_to_help,
    places_to_rouse,
    places_to_strike,
    places_within_walk,
    rounds_to_carry,
    sides_of,
    squares_called,
    storey_of,
    way_on_foot,
    way_out,
    worth_breaking,
)
from rules.refusal import Refusal

Verb = Literal["move", "douse", "extinguish"]

MOST_OFFERS = 25
# So that a crowd or a mansion leaves room for the rest.
_MOST_CARRIED, _MOST_NAMELESS_ROOMS, _MOST_HELPED, _MOST_JUMPED_WITH = 6, 10, 6, 2
_MOST_WOKEN = 3
# What a full menu gives up to keep its rooms, the first first.
_SPARE = ("go.carry_body", "go.fire", "go.meet", "go.smoke", "break.wall", "go.near", "break.window")
_NO_NAME = ("", "room")
_AGENTS: tuple[Agent, ...] = ("water", "blanket")


class Offer(Struct, frozen=True):
    """One line of a menu. Its label is the message `key` with `facts`; a `room` or `storey` is still raw.

    `rounds` is how long a carry takes by the rules.
    """

    value: str
    key: str
    facts: dict[str, str | int] = {}
    rounds: int = 1


def offers(access: FireAccess, verb: Verb, actor: Character | None) -> list[Offer]:
    """What `actor`, or the GM's own hand, can do now: the most urgent first, and perhaps nothing."""
    if actor is None:
        found = _gm_dousing(access) if verb == "douse" else iter(())
    else:
        turn = _Turn(access, actor)
        found = {"move": turn.moving, "douse": turn.dousing, "extinguish": turn.extinguishing}[verb]()
    return _fitted(list(found))


def all_offers(access: FireAccess, actor: Character | None) -> dict[str, list[Offer]]:
    """The offers of each verb that has any."""
    return {verb: found for verb in get_args(Verb) if (found := offers(access, verb, actor))}


def why_no_offers(access: FireAccess, verb: Verb, actor: Character | None) -> Refusal:
    """What to say in place of an empty menu."""
    if actor is None or (verb == "douse" and not flames_of(access.scene)):
        return Refusal("nothing-burns")
    turn = _Turn(access, actor)
    if verb == "move":
        return turn.bar_to_moving or Refusal("nowhere-to-go", name=actor.name)
    if verb == "douse":
        return turn.bar_to_acting() or Refusal("cannot-get-near", name=actor.name)
    if not actor.alight:
        return Refusal("not-alight", name=actor.name)
    return turn.bar_to_acting(full_round=True) or Refusal("already-rolled", name=actor.name)


def is_at_hand(scene: Scene, actor: Character, other: Character) -> bool:
    """Whether the other is on the map, and in the actor's room or beside them."""
    if OUTSIDE in (actor.at, other.at):
        return False
    room = scene.building.room_of.get(actor.at)
    return other.at in (room.squares if room else (actor.at, *neighbours_of(scene, actor.at)))


def action_for(who: int, value: str) -> Action:
    """What an offer's value stands for. Values are posted in menus, so none ever changes its meaning."""
    verb, _, what = value.partition(":")
    match verb:
        case "bucket" | "line" | "gallon" | "blanket":
            return _throw(who, verb, walk=False)
        case "walk":
            return _throw(who, what, walk=True)
        case "beat":
            return Douse(who, "blanket", at=int(what))
        case "help_water" | "help_blanket":
            return Douse(who, "water" if verb == "help_water" else "blanket", at=int(what), walk=True)
        case "stop":
            return StopBucketLine(who)
        case "door":
            return SwingDoor(who, what)
        case "open" | "shut":
            return SetDoor(who, what, opened=verb == "open")
        case "extinguish":
            return Extinguish(who, what)
        case "carry":
            return Move(who, "outside", int(what), open_doors=True)
        case "wake":
            return Wake(who, int(what))
        case "storey":
            return Move(who, Storey(int(what)), open_doors=True)
        case "break":
            return Break(who, what, walk=True)
        case "jump" | "dive":
            return Jump(who, carry=int(what) if what else None, at="water" if verb == "dive" else None)
    return Move(
        who, RoomOf(what) if verb == "room" else int(what) if verb == "meet" else what, open_doors=True
    )


def _fitted(found: list[Offer]) -> list[Offer]:
    """No more than a menu holds. The spare ones go, then all but the first two of each rescue, then the last."""
    spare = [it for key in _SPARE for it in reversed(found) if it.key == key]
    for verb in "carry:", "wake:":
        spare += [it for it in found if it.value.startswith(verb) and it not in spare][:1:-1]
    dropped = spare[: max(0, len(found) - MOST_OFFERS)]
    return [it for it in found if it not in dropped][:MOST_OFFERS]


def _throw(who: int, way: str, *, walk: bool) -> Douse:
    agent: Agent = "blanket" if way == "blanket" else "water"
    return Douse(who, agent, "1" if way == "gallon" else None, repeat=way == "line" or None, walk=walk)


def _gm_dousing(access: FireAccess) -> Iterator[Offer]:
    for friend in _burning_friends(access, None):
        yield from (_help(friend, agent) for agent in _AGENTS)
    if flames_of(access.scene):
        last = "stop" if _in_line(access, None) else "line"
        yield from (Offer(way, f"douse-by.{way}") for way in ("bucket", "gallon", "blanket", last))


def _burning_friends(access: FireAccess, actor: Character | None) -> list[Character]:
    """Those who have not had this round's extra save."""
    alight = [it for it in _others(access, actor) if it.alight and not it.turn.rolled]
    return alight[:_MOST_HELPED]


def _others(access: FireAccess, actor: Character | None) -> list[Character]:
    """Everyone else, those in most need first and the dead last."""
    others = [it for it in access.scene.state.characters if actor is None or it.id != actor.id]
    return sorted(others, key=lambda it: (not it.alive, it.conscious, not it.alight, it.can_act, it.hp))


def _help(friend: Character, agent: Agent) -> Offer:
    return Offer(f"help_{agent}:{friend.id}", f"douse-by.help_{agent}", {"name": friend.name})


def _bare(place: str) -> str:
    """A square or an edge on a character's own storey needs no more than its place on the grid."""
    return "|".join(on_storey(side, 0) for side in place.split("|"))


def _in_line(access: FireAccess, who: int | None) -> bool:
    return any(line.by == who for line in access.scene.state.bucket_lines)


class _Turn:
    """One character's prospects. Routes are dear on a great map, so one is sought only where feet matter."""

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
            it for it in _others(self.access, self.actor) if it.at != OUTSIDE and it.at in self._walkable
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

    def dousing(self) -> Iterator[Offer]:
        """Burning friends, then the flames."""
        in_line = _in_line(self.access, self.actor.id)
        if not self.bar_to_acting():
            for friend in _burning_friends(self.access, self.actor):
                for agent in _AGENTS:
                    if self._can_act_from(places_to_help(self.scene, friend.at, agent)):
                        yield _help(friend, agent)
            if flames_of(self.scene):
                yield from self._throws(["bucket"] if in_line else ["bucket", "line"])
        if in_line:
            yield Offer("stop", "douse-by.stop")

    def extinguishing(self) -> Iterator[Offer]:
        """Deep water first if it can be reached this round, as it always works."""
        if not self.actor.alight:
            return
        can_roll = not self.actor.turn.rolled and not self.bar_to_acting(full_round=True)
        rolling = [Offer("extinguish:roll", "how.roll")] if can_roll else []
        water = squares_called(self.scene, "water")
        if not water:
            yield from rolling
            if not self.bar_to_acting():
                yield Offer("extinguish:water", "how.water")
        elif self.bar_to_moving or water[0].isdisjoint(self._walkable):
            yield from rolling
        else:
            total = feet_after_walk(self.scene, self.actor, water)
            away = total - feet_after_walk(self.scene, self.actor, [{self.actor.at}])
            dive = Offer("extinguish:water", "douse-by.dive", {"feet": away})
            if total <= (FEET_PER_SQUARE if self.stumbles else most_feet(self.actor)):
                yield from (dive, *rolling)
            else:
                yield from rolling if self.strict or self.stumbles else (*rolling, dive)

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
        sleepers = [it for it in _others(self.access, self.actor) if it.asleep and not it.hidden]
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
                yield Offer(f"break:{place}", f"break.{kind}", {"at": _bare(place), "hp": str(hp)})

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
            yield Offer(f"{verb}:{door}", f"go.{verb}_door", {"at": _bare(door)})

    def _throws(self, ways: list[str]) -> Iterator[Offer]:
        water, blanket = (places_to_douse(self.scene, agent) for agent in _AGENTS)
        burning = self.scene.state.burning.keys()
        if self.actor.at in water:
            yield from (Offer(way, f"douse-by.{way}") for way in (*ways, "gallon"))
        elif self._can_act_from(water - burning or water):
            yield from (Offer(f"walk:{way}", f"douse-by.walk_{way}") for way in ways)
        elif not self.bar_to_moving and not self._walkable.isdisjoint(water - burning or water):
            yield Offer("walk:bucket", "douse-by.run")
        if self.actor.at in blanket:
            yield Offer("blanket", "douse-by.blanket")
        elif self._can_act_from(blanket - burning or blanket):
            yield Offer("walk:blanket", "douse-by.walk_blanket")
        if self.actor.at not in water and not self.strict:
            yield Offer("bucket", "douse-by.from_afar")
