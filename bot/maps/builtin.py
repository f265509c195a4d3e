"""The built-in scenes, kept as TOML in `scenes/`.

`floor` is a text map, with `-` for a space. `rooms` lies over it with a letter for each room, and walls of `wall`
stand wherever two letters differ. Squares with no letter are under the open sky. A table such as `storeys.1`
gives another storey in the same way. `people` are those whom `/fire start people:true` adds.
"""

from functools import cache
from importlib.resources import files
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.maps.legend import plan_of
from bot.maps.plan import Plan, walls_between
from bot.store.records import Note
from bot.wording import Words
from rules.dice import seeded
from rules.fire import (
    DOOR,
    WINDOW,
    Barrier,
    Edge,
    Material,
    Object,
    Scene,
    Sheet,
    Square,
    State,
    Wind,
    edge_between,
    free_names,
    join,
    on_storey,
    sides_of,
    square_at,
    storey_of,
)

SceneName = Literal["tavern", "inn", "street", "barn", "warehouse", "ship", "library", "keep"]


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
    """One for each square of `at`. Unless it says otherwise they are hidden, and flee once they wake."""

    role: str
    at: tuple[Square, ...]
    hp: int = 6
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


@cache
def builtin(name: SceneName) -> Plan:
    """One of the scenes that come with the bot."""
    file = _file(name)
    storeys = {0: file, **file.storeys}
    plain = plan_of({level: it.floor.replace("-", " ").splitlines() for level, it in storeys.items()}).scene
    rooms = {
        square_at(x, y, level): file.names[sign]
        for level, storey in storeys.items()
        for y, row in enumerate(storey.rooms.splitlines())
        for x, sign in enumerate(row)
        if sign != "-"
    }
    tiles = {
        square: replace(tile, room=rooms[square], ceiling=file.ceiling)
        if square in rooms
        else replace(tile, outdoors=True)
        for square, tile in plain.building.tiles.items()
    }
    barriers: dict[Edge, Barrier] = {}
    objects, opened = dict(plain.state.objects), []
    for level, storey in storeys.items():
        own = {square: room for square, room in rooms.items() if storey_of(square) == level}
        barriers |= walls_between(own, Barrier("wall", storey.wall or file.wall))
        barriers |= dict.fromkeys(_raised(storey.open_doors + storey.shut_doors, level), DOOR)
        barriers |= dict.fromkeys(_raised(storey.windows, level), WINDOW)
        opened += _raised(storey.open_doors, level)
        objects |= {on_storey(square, level): (Object("furniture"),) for square in storey.furniture}
        objects |= {on_storey(square, level): (Object("lamp"),) for square in storey.lamps}
    state = State(objects=objects, open=frozenset(opened), wind=file.wind)
    return Plan(Scene(replace(plain.building, tiles=tiles, barriers=barriers), state), file.lit)


def peopled(name: SceneName, say: Words) -> Plan:
    """A scene with those who would be there, named in one language."""
    plan, places = builtin(name), [(group, at) for group in _file(name).people for at in group.at]
    places.sort(key=lambda it: it[0].hidden)  # or a gap in the others' ids would give the hidden away
    scene, roles = plan.scene, [group.role for group, _ in places]
    for who, (group, at) in enumerate(places, 1):
        title = say(f"person.{group.role}")
        title = free_names(scene, title, 1, hidden=True)[0] if roles.count(group.role) > 1 else title
        marks = {"asleep": group.asleep, "hidden": group.hidden, "flees": group.flees}
        scene, _ = join(scene, who, title, Sheet(hp=group.hp), at, seeded(""), bystander=True, **marks)
    return replace(
        plan, scene=scene, lit=plan.lit + _file(name).lit_with_people, notes=(*plan.notes, Note("people"))
    )


@cache
def _file(name: SceneName) -> _File:
    return msgspec.toml.decode((files("bot.maps") / "scenes" / f"{name}.toml").read_bytes(), type=_File)


def _raised(edges: tuple[Edge, ...], level: int) -> list[Edge]:
    return [edge_between(*(on_storey(side, level) for side in sides_of(edge))) for edge in edges]
