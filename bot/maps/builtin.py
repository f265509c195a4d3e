"""The built-in scenes, kept as TOML in `scenes/`.

`floor` is a text map, with `-` for a space. `rooms` lies over it with a letter for each room, and walls of `wall`
stand wherever two letters differ. Squares with no letter are under the open sky. A table such as `storeys.1`
gives another storey in the same way. `people` are those whom `/fire start people:true` adds. A scene with foes
among them always has its people. One that is `like` another has all of that one's keys but those that it gives itself.
"""

from collections import Counter
from functools import cache
from importlib.resources import files
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.maps.legend import plan_of
from bot.maps.plan import Plan, walls_between
from bot.parsing.sheet import SheetOptions
from bot.store.records import Note
from bot.wording import Words
from rules.dice import seeded
from rules.fire.actions.act import act
from rules.fire.actions.actor import THE_GM
from rules.fire.actions.joining import Join, free_ids, free_names
from rules.fire.model.building import DOOR, WINDOW, Barrier
from rules.fire.model.character import Orders, Sheet
from rules.fire.model.grid import Edge, Square, edge_between, on_storey, sides_of, square_at
from rules.fire.model.materials import Material
from rules.fire.model.scene import Object, Scene, State, WaterSupply
from rules.fire.model.wind import Wind

SceneName = Literal["tavern", "inn", "raid", "street", "barn", "warehouse", "ship", "library", "keep"]


class _Storey(Struct, forbid_unknown_fields=True, kw_only=True):
    floor: str
    rooms: str = ""
    wall: Material | None = None
    open_doors: tuple[Edge, ...] = ()
    shut_doors: tuple[Edge, ...] = ()
    windows: tuple[Edge, ...] = ()
    furniture: tuple[Square, ...] = ()
    lamps: tuple[Square, ...] = ()


class _People(Struct, forbid_unknown_fields=True):
    """One for each square of `at`. Unless it says otherwise they are hidden, and flee. Foes have `orders`."""

    role: str
    at: tuple[Square, ...]
    hp: int = 6
    ac: int | None = None
    attack: str | None = None
    bow: str | None = None
    orders: Orders | None = None
    asleep: bool = False
    hidden: bool = True
    flees: bool = True


class _File(_Storey, kw_only=True):
    names: dict[str, str]
    wall: Material
    lit: tuple[Square, ...]
    ceiling: Material | None = None
    wind: Wind | None = None
    storeys: dict[int, _Storey] = {}
    people: tuple[_People, ...] = ()
    lit_with_people: tuple[Square, ...] = ()  # lit as well, when the scene has its people
    entrance: Square = ""
    strict: bool = False
    bleeding: bool = False
    water: WaterSupply = "free"


@cache
def builtin(name: SceneName) -> Plan:
    """One of the scenes that come with the bot, without its people."""
    file = _file(name)
    storeys = {0: file, **file.storeys}
    floors = {level: storey.floor.replace("-", " ").splitlines() for level, storey in storeys.items()}
    bare = plan_of(floors).scene
    tiles = {square: replace(tile, outdoors=True) for square, tile in bare.building.tiles.items()}
    barriers: dict[Edge, Barrier] = {}
    objects = dict(bare.state.objects)
    opened = []
    for level, storey in storeys.items():
        rooms = _room_names(storey, level, file.names)
        for square, room in rooms.items():
            tiles[square] = replace(bare.building.tiles[square], room=room, ceiling=file.ceiling)
        barriers |= walls_between(rooms, Barrier("wall", storey.wall or file.wall))
        barriers |= dict.fromkeys(_raised(storey.open_doors + storey.shut_doors, level), DOOR)
        barriers |= dict.fromkeys(_raised(storey.windows, level), WINDOW)
        opened += _raised(storey.open_doors, level)
        objects |= {on_storey(square, level): (Object("furniture"),) for square in storey.furniture}
        objects |= {on_storey(square, level): (Object("lamp"),) for square in storey.lamps}
    state = State(
        objects=objects,
        open=frozenset(opened),
        wind=file.wind,
        entrance=file.entrance,
        strict=file.strict,
        bleeding=file.bleeding,
        water=file.water,
    )
    return Plan(Scene(replace(bare.building, tiles=tiles, barriers=barriers), state), file.lit)


def has_foes(name: SceneName) -> bool:
    """Whether a scene is a fight, and so is nothing without its people."""
    return any(group.orders for group in _file(name).people)


def peopled(name: SceneName, say: Words, seed: str) -> Plan:
    """A scene with those who would be there, named in one language. The fire's `seed` gives the hidden their ids."""
    plan = builtin(name)
    file = _file(name)
    people = [(group, at) for group in file.people for at in group.at]
    people.sort(key=lambda person: person[0].hidden)  # so that those in plain sight get the first numbers
    heads_by_role = Counter(group.role for group, _ in people)
    no_dice = seeded("")  # joining rolls none
    scene = plan.scene
    for group, at in people:
        present = scene.state.characters
        title = say(f"person.{group.role}")
        if heads_by_role[group.role] > 1:
            (title,) = free_names(present, title, count=1)
        who = next(free_ids([character.id for character in present], seed, hidden=group.hidden))
        join = Join(
            names={who: title},
            sheet=SheetOptions(hp=group.hp, ac=group.ac, attack=group.attack, bow=group.bow).over(Sheet()),
            place=[{at}],
            bystander=True,
            asleep=group.asleep,
            hidden=group.hidden,
            flees=group.flees,
            orders=group.orders,
        )
        scene, _ = act(scene, THE_GM, join, no_dice, secret_dice=no_dice)
    scene = replace(scene, state=replace(scene.state, peopled=True))
    note = Note("raid" if has_foes(name) else "people")
    return replace(plan, scene=scene, lit=plan.lit + file.lit_with_people, notes=(*plan.notes, note))


@cache
def _file(name: SceneName) -> _File:
    return msgspec.convert(_keys_of(name), _File, str_keys=True)


def _keys_of(name: str) -> dict[str, Any]:
    """A scene's TOML, over that of any scene that it is `like`."""
    keys: dict[str, Any] = msgspec.toml.decode((files("bot.maps") / "scenes" / f"{name}.toml").read_bytes())
    like = keys.pop("like", None)
    return _keys_of(like) | keys if like else keys


def _room_names(storey: _Storey, level: int, names: dict[str, str]) -> dict[Square, str]:
    """The name of the room that each of a storey's indoor squares is in. `names` has one for each letter."""
    return {
        square_at(x, y, level): names[letter]
        for y, row in enumerate(storey.rooms.splitlines())
        for x, letter in enumerate(row)
        if letter != "-"
    }


def _raised(edges: tuple[Edge, ...], level: int) -> list[Edge]:
    """Edges that were written without a storey, on this one."""
    return [edge_between(*(on_storey(side, level) for side in sides_of(edge))) for edge in edges]
