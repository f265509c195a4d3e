"""Telling a file's encoding and format from its content."""

import re
from pathlib import Path, PurePath

from msgspec import Raw, Struct
from msgspec.structs import replace

from bot.maps.dungeon import read_dungeon
from bot.maps.dwelling import read_dwelling
from bot.maps.export import read_export
from bot.maps.foundry import read_foundry
from bot.maps.picture import read_picture
from bot.maps.plan import Plan, decoded
from bot.maps.text import read_text
from bot.maps.uvtt import read_uvtt
from bot.parsing.encoding import WINDOWS_1251, decode
from bot.store.records import Note
from rules.refusal import Refusal

LARGEST_FILE = 50 * 2**20
# Apart from its art a map is small. The cap keeps a file of a million tiny entries from filling memory.
LARGEST_PART = 3 * 2**20
# An export names each wall and each burning square of every storey. Its reader counts the entries too.
_LARGEST_PART_OF_AN_EXPORT = 20 * 2**20

# How files begin: PNG, JPEG and WebP.
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP", re.DOTALL)
# GIF, BMP, SVG, TIFF, Photoshop, WebM; and HEIC, AVIF or MP4.
_OTHER_PICTURE = re.compile(
    rb"GIF8|BM....\0\0\0\0|(?:<\?xml.{0,500}?)?<svg|II\*\0|MM\0\*|8BPS|\x1aE\xdf\xa3|\0...ftyp", re.DOTALL
)
_TILED_XML = re.compile(rb"(?:<\?xml[^>]{0,99}>\s*+)?<map\s")
# A zip (as .docx is), RTF, PDF and an old Office file.
_DOCUMENTS = (b"PK\x03\x04", b"{\\rtf", b"%PDF", b"\xd0\xcf\x11\xe0")
# Any other file that is not text has a zero byte near its start.
_BYTES_SEARCHED_FOR_A_ZERO = 200
# What may stand before JSON's first bracket: lines such as "// my map", and a code fence such as "```json".
# Each run is possessive, or a row of slashes could be split in countless ways.
_BEFORE_JSON = re.compile(rb"\s*+(?:(?:```[^\n{\[]*+|//[^\n]*+)\s*+){0,9}(?=[{\[]\s*+(?:[\"{\[\]}0-9]|$))")
# The files in which map editors keep their own work. Each refusal says what to export instead.
_REFUSAL_OF_EXTENSION = {
    ".ds": "map-dungeon-scrawl",
    ".dungeondraft_map": "map-dungeondraft",
    ".tmx": "map-tiled",
    ".tmj": "map-tiled",
}


class _Keys(Struct):
    """The keys by which the formats are told apart; their values stay unread."""

    strayfire: Raw = Raw()
    resolution: Raw = Raw()
    floors: Raw = Raw()
    rects: Raw = Raw()
    image: Raw = Raw()
    art: Raw = Raw()
    # Foundry's
    grid: Raw = Raw()
    walls: Raw = Raw()
    levels: Raw = Raw()
    regions: Raw = Raw()
    # Dungeondraft's
    header: Raw = Raw()
    world: Raw = Raw()
    # Tiled's
    tilewidth: Raw = Raw()


def check_file_size(size: int) -> None:
    """Refuse a file of too many bytes, or of none."""
    if size > LARGEST_FILE:
        raise Refusal("file-too-big", limit=LARGEST_FILE // 2**20)
    if size == 0:
        raise Refusal("file-empty")


def check_extension(filename: str) -> None:
    """Refuse a file whose name says that it is of a format which is known, and not read."""
    if reason := _REFUSAL_OF_EXTENSION.get(PurePath(filename).suffix.lower()):
        raise Refusal(reason)


def read_map_file(
    path: Path, floor: int | None, title: str = "", size: tuple[int, int] | None = None
) -> Plan:
    """The same as `read_map`, for a file on disk."""
    return read_map(path.read_bytes(), floor, title, size)


def read_map(
    data: bytes, floor: int | None = None, title: str = "", size: tuple[int, int] | None = None
) -> Plan:
    """Read a file of any known format, told by its content rather than its name.

    A picture's squares are `size`, or else those in `title`, which is the file's name.
    """
    check_file_size(len(data))
    if _PICTURE.match(data):
        plan = read_picture(data, title, size)
        _check_no_floor_is_chosen(plan, floor)
        return plan
    data, encoding = _as_utf8(data)
    if size:
        raise Refusal("size-needs-picture")
    before_json = _BEFORE_JSON.match(data)
    if before_json is None:
        plan = read_text(data[:LARGEST_PART].decode(errors="replace"))
        _check_no_floor_is_chosen(plan, floor)
    else:
        plan = _read_json(_bare_json(data, before_json), floor)
    if encoding == WINDOWS_1251:  # a guess: a file in any other code page reads as this one too
        return replace(plan, notes=(Note("windows-1251"), *plan.notes))
    return plan


def _as_utf8(data: bytes) -> tuple[bytes, str]:
    """Return the file in UTF-8, and the encoding that it came in. Refuses one that is not plain text."""
    if _OTHER_PICTURE.match(data):
        raise Refusal("map-picture")
    if _TILED_XML.match(data):
        raise Refusal("map-tiled")
    if data.startswith(_DOCUMENTS):
        raise Refusal("map-binary")
    try:
        text, encoding = decode(data)
    except UnicodeError:
        raise Refusal("map-binary") from None
    if "\0" in text[:_BYTES_SEARCHED_FOR_A_ZERO]:
        raise Refusal("map-binary")
    if not text or text.isspace():
        raise Refusal("file-empty")
    return text.encode(), encoding


def _bare_json(data: bytes, before_json: re.Match[bytes]) -> bytes:
    """Take away the comments and the code fence round JSON. Refuses a bare list, which no format is."""
    from_the_bracket = data[before_json.end() :]
    if before_json[0].strip():
        return from_the_bracket.rstrip().removesuffix(b"```")
    if from_the_bracket.startswith(b"["):
        raise Refusal("map-other-json")
    return data  # with its blank lines, so that a mistake's line is counted rightly


def _read_json(data: bytes, floor: int | None) -> Plan:
    """Hand JSON to the reader of the format whose key it has."""
    keys = decoded(data, _Keys)
    if keys.header and keys.world:
        raise Refusal("map-dungeondraft")
    if keys.tilewidth:
        raise Refusal("map-tiled")
    if keys.grid and keys.walls and not (keys.resolution or keys.floors or keys.rects):
        # Its tokens, tiles and lights may be most of the file, and are passed over.
        if len(keys.walls) + len(keys.levels) + len(keys.regions) > LARGEST_PART:
            raise Refusal("map-too-detailed")
        return read_foundry(data, floor)
    size_without_art = len(data) - len(keys.image) - len(keys.art)
    if size_without_art > (_LARGEST_PART_OF_AN_EXPORT if keys.strayfire else LARGEST_PART):
        raise Refusal("map-too-detailed")
    if keys.floors:
        return read_dwelling(data, floor)
    if keys.strayfire:
        plan = read_export(data)
    elif keys.resolution:
        plan = read_uvtt(data)
    elif keys.rects:
        plan = read_dungeon(data)
    else:
        raise Refusal("map-other-json")
    _check_no_floor_is_chosen(plan, floor)
    return plan


def _check_no_floor_is_chosen(plan: Plan, floor: int | None) -> None:
    """Refuse the `floor` option for a map that can only be played whole."""
    if floor is not None and len(plan.scene.building.storeys) > 1:
        raise Refusal("floor-needs-map")
    if floor:
        raise Refusal("map-floor", floor=floor, floors=(0,))
