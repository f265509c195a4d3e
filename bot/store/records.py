"""What is kept in the database's blobs: compressed JSON, whose shapes only ever gain optional fields."""

import zlib
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct

from rules.dice import Roll
from rules.fire.events import Event
from rules.fire.scene import State
from rules.fire.story import Story
from rules.shooting.shot import Shot, ShotResult

T = TypeVar("T")

Kind = Literal["shot", "roll", "start", "tick", "action", "undo", "gm", "end"]


class Snapshot(Struct, frozen=True):
    """A fire at one step. `building` is the key of its file, and `depth` counts the steps that led here."""

    building: str
    state: State
    story: Story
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


class Stamp(Struct, frozen=True):
    """Who did something, where and when."""

    interaction_id: int
    home_id: int
    channel_id: int
    user_id: int
    user_name: str
    made_at: int


def pack(value: object) -> bytes:
    return zlib.compress(msgspec.json.encode(value), 3)


def unpack(blob: bytes, shape: type[T]) -> T:
    return msgspec.json.decode(zlib.decompress(blob), type=shape)


def unpack_events(blob: bytes) -> tuple[Event, ...]:
    return unpack(blob, tuple[Event, ...])
