"""The built-in scenes, kept as TOML in `scenes/`.

`floor` is a text map. `rooms` lies over it with a letter for each room, and walls of `wall` stand wherever
two letters differ. Squares with no letter are under the open sky.
"""

from functools import cache
from importlib.resources import files
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.maps.plan import Plan, walls_between
from bot.maps.text import plan_of
from rules.fire import DOOR, WINDOW, Barrier, Edge, Material, Object, Scene, Square, square_at

SceneName = Literal["tavern", "barn", "warehouse", "ship", "library", "keep"]


class _File(Struct, forbid_unknown_fields=True):
    floor: str
    rooms: str
    names: dict[str, str]
    wall: Material
    lit: tuple[Square, ...]
    ceiling: Material | None = None
    open_doors: tuple[Edge, ...] = ()
    shut_doors: tuple[Edge, ...] = ()
    windows: tuple[Edge, ...] = ()
    furniture: tuple[Square, ...] = ()
    lamps: tuple[Square, ...] = ()


@cache
def builtin(name: SceneName) -> Plan:
    """One of the scenes that come with the bot."""
    file = msgspec.toml.decode((files("bot.maps") / "scenes" / f"{name}.toml").read_bytes(), type=_File)
    plain = plan_of(file.floor.replace("_", " ").splitlines()).scene
    rows = enumerate(file.rooms.splitlines())
    rooms = {
        square_at(x, y): file.names[sign] for y, row in rows for x, sign in enumerate(row) if sign != "_"
    }
    tiles = {
        square: replace(tile, room=rooms[square], ceiling=file.ceiling)
        if square in rooms
        else replace(tile, outdoors=True)
        for square, tile in plain.building.tiles.items()
    }
    barriers = walls_between(rooms, Barrier("wall", file.wall))
    barriers |= dict.fromkeys(file.open_doors + file.shut_doors, DOOR) | dict.fromkeys(file.windows, WINDOW)
    objects = {
        **plain.state.objects,
        **dict.fromkeys(file.furniture, (Object("furniture"),)),
        **dict.fromkeys(file.lamps, (Object("lamp"),)),
    }
    state = replace(plain.state, objects=objects, open=frozenset(file.open_doors))
    return Plan(Scene(replace(plain.building, tiles=tiles, barriers=barriers), state), file.lit)
