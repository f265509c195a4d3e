"""What never changes in a map: its floors or its art, and its coordinates. It is drawn once and kept."""

from collections.abc import Iterator
from io import BytesIO
from math import ceil
from threading import Lock

from cachetools import LRUCache, cached
from PIL import Image, ImageDraw

from bot.pictures import drawing
from bot.pictures.frame import Frame
from bot.pictures.sprites import VARIANTS, sprite
from rules.fire import FUELS, Building, Square, Tile, column_name, position, square_at

_PIXELS_KEPT = 3_000_000

# Each entry holds on to its building, so that the building's id is never reused while it is the key.
_KEPT = LRUCache[object, tuple[Building, Image.Image, list[str]]](
    _PIXELS_KEPT, lambda it: it[1].width * it[1].height
)


def backdrop(building: Building, art: bytes | None, frame: Frame) -> tuple[Image.Image, list[str]]:
    """A copy to draw on, and the floors that need a place in the legend."""
    _, image, floors = _drawn(building, art, frame)
    return image.copy(), floors


def variant_of(square: Square) -> int:
    """Which variant of a sprite a square gets: always the same, and mixed over a floor."""
    x, y = position(square)
    return (x * 7 + y * 13 + x * y) % VARIANTS


def floor_of(tile: Tile) -> str:
    """The name of the sprite that a tile is drawn with."""
    if tile.solid:
        return "timber_wall" if tile.material in FUELS else "stone_wall"
    return "plank" if tile.material == "door" else tile.material


@cached(_KEPT, key=lambda building, art, frame: (id(building), art, frame), lock=Lock())
def _drawn(building: Building, art: bytes | None, frame: Frame) -> tuple[Building, Image.Image, list[str]]:
    image = Image.new("RGB", frame.size, drawing.PAPER)
    art = None if frame.storey else art
    if art:
        _lay_art(image, art, building, frame)
    floors: dict[str, None] = {}
    for square in frame.squares():
        for name in _layers(building, square, over_art=bool(art)):
            floors[name] = None
            layer = sprite(name, frame.cell, variant_of(square))
            image.paste(layer, frame.corner(square), layer if layer.mode == "RGBA" else None)
    _coordinates(image, frame)
    return building, image, [floor for floor in floors if floor != "earth"]


def _layers(building: Building, square: Square, *, over_art: bool) -> Iterator[str]:
    tile = building.tiles.get(square)
    if tile is None:
        yield "air"
        return
    if not over_art or tile.uniform:  # what the GM has changed is not in the art
        yield floor_of(tile)
    if tile.material not in FUELS and not (tile.outdoors or tile.solid) and building.fuel(square):
        yield "rafters"  # or it would pass for a firebreak
    below = building.below(square)
    down = below is not None and building.tiles[below].up
    if tile.up or down:
        yield "stairs_both" if tile.up and down else "stairs_up" if tile.up else "stairs_down"
    elif tile.stairs:
        yield "stairs"


def _lay_art(image: Image.Image, art: bytes, building: Building, frame: Frame) -> None:
    source = Image.open(BytesIO(art))
    source.draft("RGB", (building.width * frame.cell, building.height * frame.cell))
    across, down = source.width / building.width, source.height / building.height
    right, bottom = frame.left + frame.columns, frame.top + frame.rows
    box = (
        frame.left * across,
        frame.top * down,
        min(source.width, right * across),
        min(source.height, bottom * down),
    )
    width, height = frame.columns * frame.cell, frame.rows * frame.cell
    left = top = frame.margin
    image.paste(source.resize((width, height), Image.Resampling.BILINEAR, box), (left, top))
    pen = ImageDraw.Draw(image, "RGBA")
    pen.rectangle(
        (left, top, left + width - 1, top + height - 1), (225, 220, 210, 44)
    )  # so that smoke shows on it
    for x in range(left, left + width, frame.cell):
        pen.line([(x, top), (x, top + height)], (0, 0, 0, 80))
    for y in range(top, top + height, frame.cell):
        pen.line([(left, y), (left + width, y)], (0, 0, 0, 80))


def _coordinates(image: Image.Image, frame: Frame) -> None:
    """Where not every label fits at a legible size, every second or fifth is given."""
    size, middle = int(21 * frame.zoom), frame.margin / 2
    widest = drawing.text_width("W" if frame.left + frame.columns <= 26 else "BW", size, True)
    for x in range(frame.left, frame.left + frame.columns, ceil(widest / frame.cell)):
        drawing.write(image, (frame.centre(square_at(x, 0))[0], middle), column_name(x), size, bold=True)
    for y in range(frame.top, frame.top + frame.rows, ceil((size + 2) / frame.cell)):
        drawing.write(image, (middle, frame.centre(square_at(0, y))[1]), str(y + 1), size, bold=True)
