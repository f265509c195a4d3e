"""Telling a file's encoding and format from its content."""

import re
from pathlib import Path

from msgspec import Raw, Struct

from bot.maps.dungeon import read_dungeon
from bot.maps.dwelling import read_dwelling
from bot.maps.export import read_export
from bot.maps.plan import Plan, decoded
from bot.maps.text import read_text
from bot.maps.uvtt import read_uvtt
from bot.parsing.encoding import as_utf8
from rules.refusal import Refusal

LARGEST_FILE = 50 * 2**20
# Apart from its art a map is small. The cap keeps a file of a million tiny entries from filling memory.
# An export may have twice as much, since it names each wall and each burning square of every storey.
LARGEST_PART = 3 * 2**20

_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"BM6", b"<svg")
_DOCUMENTS = (b"PK\x03\x04", b"{\\rtf", b"%PDF", b"\xd0\xcf\x11\xe0")
# Comments and a code fence. Each run is possessive, or a row of slashes could be split in countless ways.
_BEFORE_JSON = re.compile(rb"\s*+(?:(?:```[^\n{\[]*+|//[^\n]*+)\s*+){0,9}(?=[{\[]\s*+(?:[\"{\[\]}0-9]|$))")


class _Keys(Struct):
    """The keys by which the formats are told apart; their values stay unread."""

    strayfire: Raw = Raw()
    resolution: Raw = Raw()
    floors: Raw = Raw()
    rects: Raw = Raw()
    image: Raw = Raw()
    art: Raw = Raw()


def check_file_size(size: int) -> None:
    """Refuse a file of too many bytes."""
    if size > LARGEST_FILE:
        raise Refusal("file-too-big", limit=LARGEST_FILE // 2**20)


def read_map_file(path: Path, floor: int | None) -> Plan:
    """The same as `read_map`, for a file on disk."""
    return read_map(path.read_bytes(), floor)


def read_map(data: bytes, floor: int | None = None) -> Plan:
    """A plan from a file of any known format, told by its content rather than its name."""
    check_file_size(len(data))
    if data.startswith(_PICTURES):
        raise Refusal("map-picture")
    if data.startswith(_DOCUMENTS):
        raise Refusal("map-binary")
    try:
        data = as_utf8(data)
    except UnicodeError:
        raise Refusal("map-binary") from None
    start = _BEFORE_JSON.match(data)
    if start is None:
        return _whole(read_text(data[:LARGEST_PART].decode(errors="replace")), floor)
    if start[0].strip():
        data = data[start.end() :].rstrip().removesuffix(b"```")
    elif data[start.end()] == ord("["):
        raise Refusal("map-other-json")
    keys = decoded(data, _Keys)
    if len(data) - len(keys.image) - len(keys.art) > LARGEST_PART * (2 if len(keys.strayfire) else 1):
        raise Refusal("map-too-detailed")
    if len(keys.floors):
        return read_dwelling(data, floor)
    for key, reader in (
        (keys.strayfire, read_export),
        (keys.resolution, read_uvtt),
        (keys.rects, read_dungeon),
    ):
        if len(key):
            return _whole(reader(data), floor)
    raise Refusal("map-other-json")


def _whole(plan: Plan, floor: int | None) -> Plan:
    if floor is not None and len(plan.scene.building.storeys) > 1:
        raise Refusal("floor-needs-map")
    if floor:
        raise Refusal("map-floor", floor=floor, floors="0")
    return plan
