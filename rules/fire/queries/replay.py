"""A fire's earlier rounds, rebuilt from its events, exactly enough to be drawn.

Exact: what burns, what is gone, open or fallen, the objects, and each character's place, marks, hit points and flames.
Left out: which fire a square is part of, the damage that a square takes while it burns, gear, choking, who holds whom,
the hazards' clocks, buckets, journeys, who is stable and which rooms are searched.
"""

from collections.abc import Container, Iterable, Iterator, Mapping
from itertools import groupby
from typing import assert_never

from msgspec.structs import replace

from rules.fire.model import events as ev
from rules.fire.model.building import Building
from rules.fire.model.character import Character
from rules.fire.model.events import OpenEvent
from rules.fire.model.grid import Edge, Square, edges_of, is_edge
from rules.fire.model.materials import OBJECT_FUELS, ObjectKind
from rules.fire.model.scene import Object, Scene, State
from rules.fire.model.tokens import without
from rules.fire.queries.views import SeenScene


def replay(
    start: SeenScene,
    events: Iterable[OpenEvent],
    end: SeenScene,
    rounds: Container[int],
    earlier: Mapping[int, SeenScene] = {},
) -> Iterator[SeenScene]:
    """The scene at the close of each of `rounds`, given the `events` that led from the state of `start` to `end`.

    `earlier` has, for each round in which the building was changed, a scene with the building as that round found it.
    """

    def building_before(round: int) -> Building:
        changes = [changed for changed in earlier if changed >= round]
        return earlier[min(changes)].building if changes else end.building

    replayed = _Replay(start.state, end)
    for round, same_round in groupby(events, key=lambda event: event.round):
        replayed.building = building_before(round)
        for event in same_round:
            replayed.follow(event)
        if round in rounds:
            yield replace(end, building=building_before(round + 1), state=replayed.state(round))


class _Replay:
    """The parts of a state that events tell of, kept up one event at a time."""

    def __init__(self, start: State, end: Scene) -> None:
        self._end = end
        self.building = end.building
        self.collapse = start.collapse
        self.wind = start.wind
        self.game = start.game
        self.hp = start.hp
        self.burning = dict(start.burning)
        self.damage = dict(start.damage)
        self.gone = set(start.gone)
        self.open = set(start.open)
        self.fallen = set(start.fallen)
        self.objects = {square: list(things) for square, things in start.objects.items()}
        self.characters = {character.id: character for character in start.characters}

    def state(self, round: int) -> State:
        """The state as it now stands."""
        return State(
            round=round,
            lit=True,
            hp=self.hp,
            burning=dict(self.burning),
            damage=dict(self.damage),
            gone=frozenset(self.gone),
            open=frozenset(self.open),
            fallen=frozenset(self.fallen),
            objects={square: tuple(things) for square, things in self.objects.items() if things},
            characters=tuple(self.characters.values()),
            collapse=self.collapse,
            wind=self.wind,
            system=self.game.name,
        )

    def follow(self, event: OpenEvent) -> None:
        """Apply one event. Every kind is named here, so that a new one cannot be forgotten."""
        match event:
            case ev.Measured():
                self.hp = event.hp
            case ev.Scorched() | ev.Seared():
                if event.damage:
                    self.damage[event.at] = self.damage.get(event.at, 0) + event.damage
            case ev.Lit():
                self.burning.update(zip(event.squares, event.hit_dice, strict=True))
            case ev.Caught():
                self.burning[event.at] = event.hit_die
            case ev.PutOut():
                for square in event.squares:
                    self.burning.pop(square, None)
            case ev.BurntOut() | ev.GaveWay():
                self._destroy(event.at)
            case ev.Holed():
                for square in event.squares:
                    self._destroy(square)
                    self.objects.pop(square, None)
            case ev.CeilingRolled():
                if event.fell and event.at in self.building.room_of:
                    self.fallen.update(self.building.room_of[event.at].squares)
            case ev.Struck():
                if event.hp == 0:
                    self._break(event.at)
            case ev.DoorMoved():
                if event.opened:
                    self.open.add(event.at)
                else:
                    self.open.discard(event.at)
            case ev.WindSet():
                self.wind = event.wind
            case ev.Edited():
                self._edit(event)
            case ev.Spark():
                if event.glows:
                    self.objects.setdefault(event.at, []).append(Object("torch", alight=True))
            case ev.Landed():
                if event.lies:
                    self.objects.setdefault(event.at, []).append(Object(event.object))
            case ev.ObjectCaught() | ev.ObjectPutOut():
                self._set_flames(event.at, event.object, alight=isinstance(event, ev.ObjectCaught))
            case ev.ObjectDamaged():
                self._damage_object(
                    event.at, event.object, event.damage, event.hp, burning_only=not event.hit
                )
            case ev.OilBurned():
                self._damage_object(event.at, "spill", 1, event.left, burning_only=True)
            case ev.Joined():
                self.characters[event.who_id] = event.newcomer(self.game)
            case ev.Found():
                self.characters[event.who_id] = event.character
            case ev.Left():
                staying = without(list(self.characters.values()), event.who_id)
                self.characters = {character.id: character for character in staying}
            case ev.Renamed():
                for who, name in (event.who_id, event.to), (event.swapped_id, event.who):
                    if who in self.characters:
                        self.characters[who] = replace(self.characters[who], name=name)
            case (
                ev.Moved() | ev.Fell() | ev.Revised() | ev.Hurt() | ev.Healed() | ev.Became() | ev.Ordered()
                | ev.DeathSaved()
            ):  # fmt: skip
                if event.who_id in self.characters:
                    self.characters[event.who_id] = _after(self.characters[event.who_id], event)
            case (
                ev.Resized() | ev.WentOut() | ev.BrokeOut() | ev.Merged() | ev.Blasted() | ev.Chilled() | ev.Loosed()
                | ev.Doused() | ev.OptionSet() | ev.Uncovered() | ev.Resumed() | ev.Attacked() | ev.StoodInFire()
                | ev.BeamRolled() | ev.Saved() | ev.ItemBurned() | ev.ShotAt() | ev.Finished() | ev.Helped()
                | ev.Roused() | ev.Noted() | ev.Searched() | ev.Tended() | ev.Drenched() | ev.Bled() | ev.Swung()
                | ev.Marked() | ev.DeadEnd()
            ):  # fmt: skip
                pass
            case _:
                assert_never(event)

    def _destroy(self, place: Square | Edge) -> None:
        self.burning.pop(place, None)
        self.damage.pop(place, None)
        self.open.discard(place)
        self.gone.add(place)

    def _break(self, place: Square | Edge) -> None:
        """Take away a barrier. A thick wall becomes a floor with one broken face, which only the end can tell."""
        if is_edge(place):
            self._destroy(place)
        else:
            faces = self._end.building.barriers.keys() & edges_of(place)
            self.gone.update(faces & self._end.state.gone)

    def _set_flames(self, square: Square, kind: ObjectKind, *, alight: bool) -> None:
        """Light, or put out, the first object of this kind in the square that is not so already."""
        things = self.objects.get(square, [])
        for index, thing in enumerate(things):
            if thing.kind == kind and thing.alight != alight:
                things[index] = replace(thing, alight=alight)
                return

    def _damage_object(
        self, square: Square, kind: ObjectKind, damage: int, hp_left: int, *, burning_only: bool
    ) -> None:
        """Bring an object down to `hp_left`. Of several alike in a square, it is the one whose hit points fit."""
        things = self.objects.get(square, [])
        alike = [thing for thing in things if thing.kind == kind and (thing.alight or not burning_only)]
        if not alike:
            return
        damaged = min(alike, key=lambda thing: abs(max(0, thing.hp - damage) - hp_left))
        if hp_left:
            things[things.index(damaged)] = replace(damaged, damage=damaged.fuel.hp - hp_left)
        else:
            things.remove(damaged)

    def _edit(self, event: ev.Edited) -> None:
        """Follow what an edit did to the state. What it did to the building comes from `earlier`."""
        for place in event.places:
            if event.to in OBJECT_FUELS:
                self.objects.setdefault(place, []).append(Object(event.to))
                continue
            if event.to in ("empty", "wall", "stone_wall", "water"):
                self.objects.pop(place, None)
            if event.to != "empty" or is_edge(place):
                self.damage.pop(place, None)
                self.gone.discard(place)
                self.open.discard(place)


def _after(
    character: Character,
    event: ev.Moved | ev.Fell | ev.Revised | ev.Hurt | ev.Healed | ev.Became | ev.Ordered | ev.DeathSaved,
) -> Character:
    """The character as this event leaves them."""
    match event:
        case ev.Moved():
            return replace(character, at=event.route[-1])
        case ev.Fell():
            return replace(character, at=event.at)
        case ev.Revised():
            hp = character.hp + event.sheet.hp - character.sheet.hp
            return replace(character, at=event.at, sheet=event.sheet).with_hp(hp)
        case ev.Hurt():
            character = replace(character, asleep=character.asleep and not event.damage)
            if event.lethal:
                return character.wounded(event.damage)
            return replace(character, nonlethal=character.nonlethal + event.damage)
        case ev.Healed():
            return character.healed(event.amount)
        case ev.Ordered():
            return replace(character, orders=event.orders)
        case ev.DeathSaved():
            return character.after_death_save(event.die)
        case ev.Became(condition="stable"):
            return character.stabilised()
        case ev.Became(condition="alight"):
            return replace(character, alight_since=event.round)
        case ev.Became(condition="put_out" | "dead"):
            return replace(character, alight_since=None)
        case ev.Became(condition="awake"):
            return replace(character, asleep=False)
    return character
