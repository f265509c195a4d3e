"""Every stored shape, its version, and how an older one is brought up to date.

A field with a default may be added to a shape as it is. For any other change, give its format one more upgrade: a
function from the JSON of the last version to the JSON of the next.
"""

import zlib
from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

import msgspec
from msgspec.structs import replace

from bot.store.records import Rolled, RosterChange, Shots, Snapshot, Undoable
from rules.fire import Building, Event, Sheet, State
from rules.shooting.casualties import Roster

T = TypeVar("T")

Upgrade = Callable[[Any], Any]

# A blob is compressed JSON. From version 2 it begins with this mark and its version, as no zlib stream does.
_MARK = b"v"


class NewerFormat(Exception):
    """It was written by a later version of the bot."""


class Format:
    """The versions of one kind of JSON document."""

    def __init__(self, *upgrades: Upgrade) -> None:
        self._upgrades, self.version = upgrades, len(upgrades) + 1

    def upgraded(self, document: bytes, version: int) -> bytes:
        """A document of that version, as this one would have written it."""
        if version > self.version:
            raise NewerFormat(version)
        if version == self.version:
            return document
        data = msgspec.json.decode(document)
        for upgrade in self._upgrades[version - 1 :]:
            data = upgrade(data)
        return msgspec.json.encode(data)


class Blob(Format, Generic[T]):
    """A shape that is kept in a column of the database."""

    def __init__(self, shape: type[T], *upgrades: Upgrade) -> None:
        super().__init__(*upgrades)
        self._decoder = msgspec.json.Decoder(shape)

    def pack(self, value: T) -> bytes:
        """The value as it is stored."""
        mark = _MARK + bytes([self.version]) if self.version > 1 else b""
        return mark + zlib.compress(msgspec.json.encode(value), 3)

    def unpack(self, blob: bytes) -> T:
        """The value, whichever version stored it."""
        return self._decoder.decode(self.json(blob))

    def json(self, blob: bytes) -> bytes:
        """What is stored, as the JSON of this version."""
        version, packed = (blob[1], blob[2:]) if blob.startswith(_MARK) else (1, blob)
        return self.upgraded(zlib.decompress(packed), version)


SNAPSHOT = Blob(Snapshot)
OPENING = Blob(State)
BUILDING = Blob(Building)
EVENTS = Blob(tuple[Event, ...])
SHOTS = Blob(Shots)
ROLLED = Blob(Rolled)
ROSTER = Blob(Roster)
HISTORY = Blob(tuple[Undoable, ...])
ROSTER_CHANGE = Blob(RosterChange)
SHEET = Blob(Sheet)
EXPORT = Format()
LOG = Format()


def record_format(kind: str) -> Blob[Any]:
    """How the record of a log entry of this kind is stored."""
    formats: dict[str, Blob[Any]] = {"shot": SHOTS, "roll": ROLLED, "roster": ROSTER_CHANGE}
    return formats.get(kind, EVENTS)


def with_bystanders(snapshot: Snapshot, gm_id: int | None, players: Mapping[int, int | None]) -> State:
    """A snapshot with no `round` marks no bystanders. They are the characters that no player brought in."""
    if snapshot.round is not None:
        return snapshot.state
    marked = (replace(it, bystander=players.get(it.id) in (None, gm_id)) for it in snapshot.state.characters)
    return replace(snapshot.state, characters=tuple(marked))
