"""What goes into the store and comes out of it. Blobs are compressed JSON, whose shapes only gain optional fields.

Nothing here loads the database's libraries, which the worker process has no use for.
"""

import zlib
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct

from bot.wording import Language
from rules.dice import Roll
from rules.fire import Event, Scene, State, Summary
from rules.shooting.shot import Shot, ShotResult

T = TypeVar("T")

Kind = Literal["shot", "roll", "start", "tick", "action", "undo", "gm", "end"]


class Snapshot(Struct, frozen=True):
    """A fire at one step. `building` is the key of its file, and `depth` counts the steps that led here."""

    building: str
    state: State
    story: Summary
    depth: int = 0
    format: Literal[1] = 1


class Shots(Struct, frozen=True):
    """One shot, a volley or a stray check. `spare_die` is a die from the table that the shot had no use for."""

    shot: Shot
    results: tuple[ShotResult, ...]
    spare_die: int | None = None


class Rolled(Struct, frozen=True):
    roll: Roll
    label: str = ""


class Origin(Struct, frozen=True):
    """Who did something, where and when."""

    interaction_id: int
    home_id: int
    channel_id: int
    user_id: int
    user_name: str
    made_at: int


class Entry(Struct, frozen=True):
    kind: Kind
    made_at: int
    user_id: int | None
    user_name: str
    secret: bool
    undone: bool
    record: bytes
    fire_id: int | None
    fire_name: str | None


class Fire(Struct, frozen=True):
    """`version` rises with every step, undo included; `round_version` is where this round began."""

    id: int
    channel_id: int
    gm_id: int | None
    name: str
    language: Language
    seed: str
    scene: Scene
    story: Summary
    art: bytes | None = None
    version: int = 0
    round_version: int = 0
    depth: int = 0
    building_key: str = ""

    @property
    def snapshot(self) -> bytes:
        return pack(Snapshot(self.building_key, self.scene.state, self.story, self.depth))


class Step(Struct, frozen=True):
    """A change to commit. `sheet_of` is a character who joins or is edited, whose figures are to be remembered."""

    kind: Kind
    scene: Scene
    story: Summary
    events: bytes
    sheet_of: int | None = None


def pack(value: object) -> bytes:
    return zlib.compress(msgspec.json.encode(value), 3)


def unpack(blob: bytes, shape: type[T]) -> T:
    return msgspec.json.decode(zlib.decompress(blob), type=shape)


def unpack_events(blob: bytes) -> tuple[Event, ...]:
    return unpack(blob, tuple[Event, ...])
