"""The file that `/fire export` writes and `/fire start` takes back. It holds no seed."""

from base64 import b64encode

import msgspec
from msgspec import UNSET, Struct, UnsetType

from bot.maps.art import read_art
from bot.maps.plan import Plan, check_size, check_storeys, decoded
from bot.maps.validation import check_scene, check_values
from bot.store.formats import EXPORT
from rules.fire import Barrier, Building, Edge, Scene, Square, State, Summary, Tile, square_at
from rules.refusal import Refusal

_LARGEST_ID = 2**63 - 1

_Rows = list[list[int | None]]


class _Version(Struct):
    strayfire: int


class _Storey(Struct, forbid_unknown_fields=True):
    floor: int
    rows: _Rows


class _File(Struct, forbid_unknown_fields=True):
    """`rows` index into `tiles`, as do those of other `storeys`, with null where there is no square.

    `players` gives each character's Discord user.
    """

    strayfire: int
    name: str
    tiles: list[Tile]
    rows: _Rows
    barriers: dict[Edge, Barrier]
    state: State
    story: Summary
    players: dict[str, str]
    art: str = ""
    storeys: list[_Storey] | UnsetType = UNSET


def write_export(plan: Plan) -> bytes:
    """The file for a plan, the same bytes whenever the plan is the same."""
    building = plan.scene.building
    kinds = {tile: index for index, tile in enumerate(dict.fromkeys(building.tiles.values()))}
    indexes = {square: kinds[tile] for square, tile in building.tiles.items()}
    columns, lines = range(building.width), range(building.height)
    storeys = {
        level: [[indexes.get(square_at(x, y, level)) for x in columns] for y in lines]
        for level in building.storeys
    }
    rows = storeys.pop(0)
    # User ids are text because other JSON tools would round them.
    players = {str(who): str(user) for who, user in plan.players.items()}
    art = b64encode(plan.art or b"").decode()
    story = plan.summary or Summary()
    file = _File(
        EXPORT.version,
        plan.name,
        list(kinds),
        rows,
        dict(building.barriers),
        plan.scene.state,
        story,
        players,
        art,
        [_Storey(*storey) for storey in storeys.items()] or UNSET,
    )
    return msgspec.json.encode(file, order="deterministic")


def read_export(data: bytes) -> Plan:
    """The plan in an export. Refuses one from a newer release, or that play could not have made."""
    version = decoded(data, _Version).strayfire
    if version > EXPORT.version:
        raise Refusal("export-newer")
    file = decoded(EXPORT.upgraded(data, max(1, version)), _File)
    width, height = max(map(len, file.rows), default=0), len(file.rows)
    check_size(width, height)
    tiles = _tiles(file, width, height)
    if not all(
        user.isascii() and user.isdigit() and len(user) < 20 and int(user) <= _LARGEST_ID
        for user in file.players.values()
    ):
        raise Refusal("export-unsound", part="players")
    for part in ("name", "tiles", "barriers", "state", "story"):
        check_values(msgspec.to_builtins(getattr(file, part)), part)
    scene = Scene(Building(width, height, tiles, file.barriers), file.state)
    check_scene(scene, file.story)
    present = {str(character.id) for character in file.state.characters}
    players = {int(who): int(user) for who, user in file.players.items() if who in present}
    art = read_art(file.art, width, height) if file.art else None
    return Plan(scene, art=art, name=file.name, summary=file.story, players=players)


def _tiles(file: _File, width: int, height: int) -> dict[Square, Tile]:
    listed = [_Storey(0, file.rows), *(file.storeys or ())]
    storeys = {storey.floor: storey.rows for storey in listed}
    if len(storeys) < len(listed):
        raise Refusal("export-unsound", part="storeys")
    check_storeys(storeys, sum(len(row) - row.count(None) for rows in storeys.values() for row in rows))
    for level, rows in storeys.items():
        allowed = {*range(len(file.tiles)), *([None] if level else [])}
        whole = len(rows) == height and all(len(row) == width and allowed.issuperset(row) for row in rows)
        if not whole or all(row.count(None) == width for row in rows):
            raise Refusal("export-unsound", part=f"storeys.{level}" if level else "rows")
    return {
        square_at(x, y, level): file.tiles[kind]
        for level, rows in storeys.items()
        for y, row in enumerate(rows)
        for x, kind in enumerate(row)
        if kind is not None
    }
