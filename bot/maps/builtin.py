"""The built-in scenes, kept as TOML in `scenes/`.

`floor` is a text map, with `-` for a space. `rooms` lies over it with a letter for each room, and walls of `wall`
stand wherever two letters differ. Squares with no letter are under the open sky. A table such as `storeys.1`
gives another storey in the same way.
"""

from functools import cache
from importlib.resources import files
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.maps.legend import plan_of
from bot.maps.plan import Plan, walls_between
from rules.fire import (
    DOOR,
    WINDOW,
    Barrier,
    Edge,
    Material,
    Object,
    Scene,
    Square,
    State,
    Wind,
    edge_between,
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


class _File(_Storey, kw_only=True):
    names: dict[str, str]
    wall: Material
    lit: tuple[Square, ...]
    ceiling: Material | None = None
    wind: Wind | None = None
    storeys: dict[int, _Storey] = {}


@cache
def builtin(name: SceneName) -> Plan:
    """One of the scenes that come with the bot."""
    file = msgspec.toml.decode((files("bot.maps") / "scenes" / f"{name}.toml").read_bytes(), type=_File)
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


def _raised(edges: tuple[Edge, ...], level: int) -> list[Edge]:
    return [edge_between(*(on_storey(side, level) for side in sides_of(edge))) for edge in edges]
