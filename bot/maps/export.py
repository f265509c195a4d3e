"""The file that `/fire export` writes and `/fire start` takes back. It holds no seed."""

from base64 import b64encode

import msgspec
from msgspec import UNSET, Raw, Struct, UnsetType

from bot.maps.art import read_art
from bot.maps.plan import Plan, check_size, check_storeys, decoded, refusing_bad_json
from bot.maps.validation import check_counts, check_scene, check_values
from bot.store.formats import EXPORT
from bot.store.old_scenes import without_leftovers
from rules.fire.model.building import Barrier, Building, Tile
from rules.fire.model.events import Summary
from rules.fire.model.grid import Edge, Square, square_at
from rules.fire.model.scene import Scene, State
from rules.refusal import Refusal

_LARGEST_USER_ID = 2**63 - 1
# The memory that a file takes to read follows the number of its entries, not its bytes. The fullest scene, with
# figures of its own on each of 20,000 squares, 20,000 objects and 60,000 doors, has about half as many as these.
_MOST_ENTRIES = 1_500_000
_MOST_LISTS_AND_RECORDS = 450_000
_LARGEST_STORY = 6 * 2**20  # bytes; it is the one large part that the size of the map does not bound

# A storey's squares, row by row. Each is an index into the file's `tiles`, or None where there is no square.
_Rows = list[list[int | None]]


class _ExportOutline(Struct):
    """What is looked at before the whole file is read."""

    strayfire: int
    story: Raw = Raw()


class _Storey(Struct, forbid_unknown_fields=True):
    floor: int
    rows: _Rows


class _ExportFile(Struct, forbid_unknown_fields=True):
    strayfire: int  # the format's version
    name: str
    tiles: list[Tile]  # each kind of square, once
    rows: _Rows  # of the ground
    barriers: dict[Edge, Barrier]
    state: State
    story: Summary
    players: dict[str, str]  # each character's Discord user, as text because other JSON tools would round it
    art: str = ""  # a JPEG, in base64
    storeys: list[_Storey] | UnsetType = UNSET  # all but the ground


def write_export(plan: Plan) -> bytes:
    """The file for a plan, the same bytes whenever the plan is the same."""
    building = plan.scene.building
    kinds = list(dict.fromkeys(building.tiles.values()))
    rows = _rows_by_storey(building, kinds)
    other_storeys = [_Storey(level, rows[level]) for level in building.storeys if level != 0]
    file = _ExportFile(
        strayfire=EXPORT.version,
        name=plan.name,
        tiles=kinds,
        rows=rows[0],
        barriers=dict(building.barriers),
        state=plan.scene.state,
        # msgspec sorts only keys that are text, so any ids among them become text first.
        story=msgspec.to_builtins(plan.summary or Summary(), str_keys=True),
        players={str(who): str(user) for who, user in plan.players.items()},
        art=b64encode(plan.art or b"").decode(),
        storeys=other_storeys or UNSET,
    )
    return msgspec.json.encode(file, order="deterministic")


def read_export(data: bytes) -> Plan:
    """The plan in an export. Refuses one from a newer release, or that play could not have made."""
    outline = decoded(data, _ExportOutline)
    if outline.strayfire > EXPORT.version:
        raise Refusal("export-newer")
    if _has_too_many_entries(data) or len(outline.story) > _LARGEST_STORY:
        raise Refusal("map-too-detailed")
    version = max(1, outline.strayfire)
    with refusing_bad_json(data):
        upgraded = EXPORT.upgraded(data, version)
    file = decoded(upgraded, _ExportFile)
    width = max(map(len, file.rows), default=0)
    height = len(file.rows)
    check_size(width, height)
    tiles = _tiles(file, width, height)
    players = _players(file)
    scene = Scene(Building(width, height, tiles, file.barriers), file.state)
    check_counts(scene, file.story)
    for part in ("name", "tiles", "barriers", "state", "story"):
        check_values(msgspec.to_builtins(getattr(file, part)), part)
    check_scene(scene, file.story)
    if version == 1:
        scene = without_leftovers(scene)
    art = read_art(file.art, width, height) if file.art else None
    return Plan(scene, art=art, name=file.name, summary=file.story, players=players)


def _rows_by_storey(building: Building, kinds: list[Tile]) -> dict[int, _Rows]:
    index_of_kind = {tile: index for index, tile in enumerate(kinds)}
    index_at = {square: index_of_kind[tile] for square, tile in building.tiles.items()}
    return {
        level: [
            [index_at.get(square_at(x, y, level)) for x in range(building.width)]
            for y in range(building.height)
        ]
        for level in building.storeys
    }


def _has_too_many_entries(data: bytes) -> bool:
    """Whether JSON holds more than any scene does, judged by its punctuation so that none of it need be read."""
    return data.count(b",") > _MOST_ENTRIES or data.count(b"[") + data.count(b"{") > _MOST_LISTS_AND_RECORDS


def _tiles(file: _ExportFile, width: int, height: int) -> dict[Square, Tile]:
    """The tile of each square. Refuses storeys that are repeated, empty or of another size than the ground."""
    listed = [_Storey(0, file.rows), *(file.storeys or ())]
    storeys = {storey.floor: storey.rows for storey in listed}
    if len(storeys) < len(listed):
        raise Refusal("export-unsound", part="storeys")
    squares = sum(len(row) - row.count(None) for rows in storeys.values() for row in rows)
    check_storeys(storeys, squares)
    for level, rows in storeys.items():
        allowed: set[int | None] = set(range(len(file.tiles)))
        if level != 0:  # only the ground must have every square
            allowed.add(None)
        whole = len(rows) == height and all(len(row) == width and allowed.issuperset(row) for row in rows)
        empty = all(row.count(None) == width for row in rows)
        if empty or not whole:
            raise Refusal("export-unsound", part=f"storeys.{level}" if level else "rows")
    return {
        square_at(x, y, level): file.tiles[kind]
        for level, rows in storeys.items()
        for y, row in enumerate(rows)
        for x, kind in enumerate(row)
        if kind is not None
    }


def _players(file: _ExportFile) -> dict[int, int]:
    """The Discord user of each character who is in the scene."""
    if not all(map(_is_user_id, file.players.values())):
        raise Refusal("export-unsound", part="players")
    present = {str(character.id) for character in file.state.characters}
    return {int(who): int(user) for who, user in file.players.items() if who in present}


def _is_user_id(text: str) -> bool:
    short_enough = len(text) <= len(str(_LARGEST_USER_ID))  # `int` raises an error at thousands of digits
    return text.isascii() and text.isdigit() and short_enough and int(text) <= _LARGEST_USER_ID
