"""The file that `/fire export` writes and `/fire start` takes back. It holds no seed."""

from base64 import b64encode

import msgspec
from msgspec import Struct

from bot.maps.art import read_art
from bot.maps.plan import Plan, check_size, decoded
from bot.maps.validation import check_scene, check_values
from bot.store.formats import EXPORT
from rules.fire import Barrier, Building, Edge, Scene, State, Summary, Tile, square_at
from rules.refusal import Refusal

_LARGEST_ID = 2**63 - 1


class _Version(Struct):
    strayfire: int


class _File(Struct, forbid_unknown_fields=True):
    """`rows` index into `tiles`. `players` gives each character's Discord user."""

    strayfire: int
    name: str
    tiles: list[Tile]
    rows: list[list[int]]
    barriers: dict[Edge, Barrier]
    state: State
    story: Summary
    players: dict[str, str]
    art: str = ""


def write_export(plan: Plan) -> bytes:
    """The file for a plan, the same bytes whenever the plan is the same."""
    building = plan.scene.building
    kinds = {tile: index for index, tile in enumerate(dict.fromkeys(building.tiles.values()))}
    rows = [
        [kinds[building.tiles[square_at(x, y)]] for x in range(building.width)]
        for y in range(building.height)
    ]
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
    if any(len(row) != width or not all(0 <= kind < len(file.tiles) for kind in row) for row in file.rows):
        raise Refusal("export-unsound", part="rows")
    if not all(
        user.isascii() and user.isdigit() and len(user) < 20 and int(user) <= _LARGEST_ID
        for user in file.players.values()
    ):
        raise Refusal("export-unsound", part="players")
    for part in ("name", "tiles", "barriers", "state", "story"):
        check_values(msgspec.to_builtins(getattr(file, part)), part)
    tiles = {
        square_at(x, y): file.tiles[kind] for y, row in enumerate(file.rows) for x, kind in enumerate(row)
    }
    scene = Scene(Building(width, height, tiles, file.barriers), file.state)
    check_scene(scene, file.story)
    present = {str(character.id) for character in file.state.characters}
    players = {int(who): int(user) for who, user in file.players.items() if who in present}
    art = read_art(file.art, width, height) if file.art else None
    return Plan(scene, art=art, name=file.name, summary=file.story, players=players)
