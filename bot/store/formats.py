"""Every stored shape, its version, and how an older one is brought up to date.

A field with a default may be added to a shape as it is. For any other change, give its format one more upgrade: a
function from the JSON of the last version to the JSON of the next.
"""

import zlib
from collections.abc import Callable, Container, Sequence
from typing import Any, Generic, TypeVar

import msgspec
from msgspec.structs import replace

from bot.store.records import Entry, LastShot, Rolled, RosterChange, SavedScene, Shots, Snapshot, Undoable
from bot.store.upgrades import Cast, upgrade_events, upgrade_export, upgrade_snapshot
from rules.fire.model.building import Building
from rules.fire.model.character import Character, Sheet
from rules.fire.model.events import Event
from rules.fire.model.scene import State
from rules.shooting.casualties import Roster
from rules.shooting.references import Reference

T = TypeVar("T")

Upgrade = Callable[[Any], Any]

# A blob is compressed JSON. From version 2 it begins with this mark and its version, as no zlib stream does.
_MARK = b"v"


class NewerFormat(Exception):
    """It was written by a later version of the bot."""


class Format:
    """The versions of one kind of JSON document."""

    def __init__(self, *upgrades: Upgrade) -> None:
        self._upgrades = upgrades
        self.version = len(upgrades) + 1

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
        return self.upgraded(json_as_stored(blob), version_of(blob))


def version_of(blob: bytes) -> int:
    """The version of its format in which a blob was stored."""
    return blob[1] if blob.startswith(_MARK) else 1


def json_as_stored(blob: bytes) -> bytes:
    """The JSON in a blob, in the version that stored it."""
    return zlib.decompress(blob[2:] if blob.startswith(_MARK) else blob)


SNAPSHOT = Blob(Snapshot, upgrade_snapshot)
OPENING = Blob(State)
BUILDING = Blob(Building)
EVENTS = Blob(tuple[Event, ...], upgrade_events)
SHOTS = Blob(Shots)
ROLLED = Blob(Rolled)
ROSTER = Blob(Roster)
HISTORY = Blob(tuple[Undoable, ...])
REFERENCES = Blob(dict[int, Reference])
LAST_SHOT = Blob(LastShot)
ROSTER_CHANGE = Blob(RosterChange)
SHEET = Blob(Sheet)
SAVED_SCENE = Blob(SavedScene)
EXPORT = Format(upgrade_export)
LOG = Format()


def record_format(kind: str) -> Blob[Any]:
    """How the record of a log entry of this kind is stored."""
    formats: dict[str, Blob[Any]] = {"shot": SHOTS, "roll": ROLLED, "roster": ROSTER_CHANGE}
    return formats.get(kind, EVENTS)


def identified(
    steps: Sequence[bytes], characters: Sequence[Character], undone: Container[int] = ()
) -> list[bytes]:
    """A fire's packed steps in this version, with each person under one id all through them.

    A step of version 1 has only names, and cannot tell by itself who was renamed later. `characters` are those after
    the last step, if they are known. `undone` are the positions of any steps that were taken back.
    """
    upgraded = list(steps)
    if all(version_of(step) > 1 for step in steps):
        return upgraded
    cast = Cast(msgspec.to_builtins(characters))
    for position, step in reversed(list(enumerate(steps))):
        is_old = version_of(step) == 1
        events = msgspec.json.decode(json_as_stored(step) if is_old else EVENTS.json(step))
        if position in undone:
            cast.identify_undone(events)
        else:
            cast.identify(events)
        if is_old:
            upgraded[position] = EVENTS.pack(msgspec.convert(events, tuple[Event, ...], str_keys=True))
    return upgraded


def identified_entries(entries: Sequence[Entry]) -> list[Entry]:
    """A page of the log, with the steps of each of its fires `identified`."""
    upgraded = list(entries)
    for fire_id in {entry.fire_id for entry in entries} - {None}:
        positions = [position for position, entry in enumerate(entries) if entry.fire_id == fire_id]
        steps = [entries[position] for position in positions]
        undone = {number for number, step in enumerate(steps) if step.undone}
        records = identified([step.record for step in steps], characters=(), undone=undone)
        for position, record in zip(positions, records, strict=True):
            upgraded[position] = replace(entries[position], record=record)
    return upgraded
