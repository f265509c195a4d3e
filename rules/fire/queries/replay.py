"""A fire's earlier rounds, rebuilt from its events, exactly enough to be drawn.

Exact: what burns, what is gone, open or fallen, the objects, and each character's place, hit points and flames.
Left out: which fire a square is part of, the damage that a square takes while it burns, gear, choking,
the hazards' clocks and bucket lines.
"""

from collections.abc import Container, Iterable, Iterator, Mapping
from itertools import groupby

from msgspec.structs import replace

from rules.fire.model import events as ev
from rules.fire.model.building import Building
from rules.fire.model.character import Character
from rules.fire.model.grid import Square, edges_of, is_edge
from rules.fire.model.materials import OBJECT_FUELS, ObjectKind
from rules.fire.model.scene import Object, Scene, State


def replay(
    start: State,
    events: Iterable[ev.Event],
    end: Scene,
    rounds: Container[int],
    earlier: Mapping[int, Building] = {},
) -> Iterator[Scene]:
    """The scene at the close of each of `rounds`, given the `events` that led from `start` to `end`.

    `earlier` has, for each round in which the building was changed, the building as that round found it.
    """

    def building_before(round: int) -> Building:
        changes = [it for it in earlier if it >= round]
        return earlier[min(changes)] if changes else end.building

    fire = _Replay(start, end)
    for round, same_round in groupby(events, key=lambda event: event.round):
        fire.building = building_before(round)
        for event in same_round:
            fire.follow(event)
        if round in rounds:
            yield Scene(building_before(round + 1), fire.state(round))


class _Replay:
    def __init__(self, start: State, end: Scene) -> None:
        self.building, self.start, self.wind = end.building, start, start.wind
        self.gone_at_last, self.barriers_at_last = end.state.gone, end.building.barriers
        self.hp, self.burning, self.damage = start.hp, dict(start.burning), dict(start.damage)
        self.gone, self.open, self.fallen = set(start.gone), set(start.open), set(start.fallen)
        self.objects = {square: list(things) for square, things in start.objects.items()}
        self.characters = {character.name: character for character in start.characters}
        # Events know a character by name alone.
        self.ids = {it.name: it.id for it in (*start.characters, *end.state.characters)}

    def state(self, round: int) -> State:
        objects = {square: tuple(things) for square, things in self.objects.items() if things}
        return State(
            round=round,
            lit=True,
            hp=self.hp,
            burning=dict(self.burning),
            damage=dict(self.damage),
            gone=frozenset(self.gone),
            open=frozenset(self.open),
            fallen=frozenset(self.fallen),
            objects=objects,
            characters=tuple(self.characters.values()),
            collapse=self.start.collapse,
            wind=self.wind,
        )

    def follow(self, event: ev.Event) -> None:
        match event:
            case ev.Measured():
                self.hp = event.hp
            case ev.Scorched() | ev.Seared() if event.damage:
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
            case ev.Spark(glows=True):
                self.objects.setdefault(event.at, []).append(Object("torch", alight=True))
            case ev.Landed(lies=True):
                self.objects.setdefault(event.at, []).append(Object(event.object))
            case ev.OilBurned():
                self._damage_object(ev.ObjectDamaged(event.round, event.at, "spill", False, 0, 1, event.left))
            case ev.WindSet():
                self.wind = event.wind
            case ev.CeilingRolled(fell=True) if event.at in self.building.room_of:
                self.fallen.update(self.building.room_of[event.at].squares)
            case ev.Struck(hp=0) if is_edge(event.at):
                self.open.discard(event.at)
                self.gone.add(event.at)
            case ev.Struck(hp=0):  # a thick wall leaves a broken face
                faces = self.barriers_at_last.keys() & edges_of(event.at)
                self.gone.update(faces & self.gone_at_last)
            case ev.DoorMoved():
                (self.open.add if event.opened else self.open.discard)(event.at)
            case ev.ObjectCaught() | ev.ObjectPutOut():
                self._set_flames(event.at, event.object, alight=isinstance(event, ev.ObjectCaught))
            case ev.ObjectDamaged():
                self._damage_object(event)
            case ev.Edited():
                self._edit(event)
            case ev.Joined():
                who = self.ids.setdefault(event.who, max(self.ids.values(), default=0) + 1)
                self.characters[event.who] = Character(who, event.who, event.at, event.sheet, event.sheet.hp)
            case ev.Found():
                self.characters[event.who] = event.character
            case ev.Renamed():
                names = {event.who: event.to, event.to: event.who}
                renamed = (replace(it, name=names.get(name, name)) for name, it in self.characters.items())
                self.characters = {it.name: it for it in renamed}
            case ev.Left():
                self.characters.pop(event.who, None)
            case ev.Personal() if event.who in self.characters:
                self.characters[event.who] = _after(self.characters[event.who], event)

    def _destroy(self, place: Square) -> None:
        self.burning.pop(place, None)
        self.damage.pop(place, None)
        self.open.discard(place)
        self.gone.add(place)

    def _set_flames(self, square: Square, kind: ObjectKind, *, alight: bool) -> None:
        things = self.objects.get(square, [])
        for index, thing in enumerate(things):
            if thing.kind == kind and thing.alight != alight:
                things[index] = replace(thing, alight=alight)
                return

    def _damage_object(self, event: ev.ObjectDamaged) -> None:
        """Of several alike in a square, it is the one whose hit points fit."""
        things = self.objects.get(event.at, [])
        alike = [it for it in things if it.kind == event.object and (event.hit or it.alight)]
        if not alike:
            return
        thing = min(alike, key=lambda it: abs(max(0, it.hp - event.damage) - event.hp))
        if event.hp:
            things[things.index(thing)] = replace(thing, damage=thing.fuel.hp - event.hp)
        else:
            things.remove(thing)

    def _edit(self, event: ev.Edited) -> None:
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


def _after(character: Character, event: ev.Personal) -> Character:
    match event:
        case ev.Moved():
            return replace(character, at=event.route[-1])
        case ev.Fell():
            return replace(character, at=event.at)
        case ev.Revised():
            hp = character.hp + event.sheet.hp - character.sheet.hp
            return replace(character, at=event.at, sheet=event.sheet, hp=hp)
        case ev.Hurt(lethal=True):
            return replace(character, hp=character.hp - event.damage)
        case ev.Hurt():
            return replace(character, nonlethal=character.nonlethal + event.damage)
        case ev.Healed():
            return character.healed(event.amount)
        case ev.Became(condition="alight"):
            return replace(character, alight_since=event.round)
        case ev.Became(condition="put_out" | "dead"):
            return replace(character, alight_since=None)
    return character
