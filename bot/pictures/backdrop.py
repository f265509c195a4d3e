"""What never changes in a map: its floors or its art, its thick walls and its coordinates."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from math import ceil
from threading import Lock

from cachetools import LRUCache, cached
from msgspec import Struct
from PIL import Image, ImageDraw, ImageFilter

from bot.pictures import drawing
from bot.pictures.barriers import Stroke, strokes_of
from bot.pictures.bodies import draw_body, filled, shapes_of
from bot.pictures.floors import floor
from bot.pictures.frame import Frame
from bot.pictures.names import Label
from bot.pictures.sprites import lay
from bot.wording import Words
from rules.fire import FUELS, Building, Square, Tile, beside, column_name, position, square_at

_PIXELS_KEPT = 3_000_000
_PIXELS_A_STROKE = 50  # that take as much memory
_COORDINATES = 24
_BEVEL_LIT, _BEVEL_DARK, _OUTLINE = (255, 240, 220, 60), (0, 0, 0, 70), (14, 12, 12, 255)


class Backdrop(Struct, frozen=True):
    """`keys` are what it has for the legend. `labels` are filled in for each language that it is shown in."""

    building: Building  # held, so that its id is never reused while that is the key
    image: Image.Image
    keys: list[str]
    strokes: list[Stroke]
    thick_walls: list[Square]
    stairs: dict[Square, str]
    labels: dict[Words, list[Label]] = {}


_KEPT = LRUCache[object, Backdrop](
    _PIXELS_KEPT,
    lambda it: min(_PIXELS_KEPT, it.image.width * it.image.height + _PIXELS_A_STROKE * len(it.strokes)),
)


@cached(_KEPT, key=lambda building, art, frame: (id(building), art, frame), lock=Lock())
def backdrop(building: Building, art: bytes | None, frame: Frame) -> Backdrop:
    """It is shared, so its image must be copied before it is drawn on."""
    image = Image.new("RGB", frame.size, drawing.PAPER)
    art = None if frame.storey else art
    if art:
        _lay_art(image, art, building, frame)
    tiles = {square: building.tiles.get(square) for square in frame.squares()}
    # What the GM has changed is not in the art.
    painted = {at: _floor_of(tile) for at, tile in tiles.items() if not art or not tile or tile.uniform}
    walls = {at: material for at, material in painted.items() if material.endswith("wall")}
    for square, material in painted.items():
        image.paste(floor(material, frame.cell, *position(square)), frame.corner(square))
    water = {at for at, material in painted.items() if material == "water"}
    beyond = {near for at in water for near in beside(at) if near not in tiles}
    shore = shapes_of(water | beyond, {}, frame)
    draw_body(image, "shore", shore, frame, filled(shore))
    rafters = [at for at, tile in tiles.items() if tile and _burns_overhead(building, at, tile)]
    for square in rafters:
        lay(image, "rafters", square, frame)
    _grid(image, frame, 70 if art else 44)
    strokes = strokes_of(building, frame)
    if not art:
        _shadows(image, strokes, list(walls), frame)
    _thick_walls(image, walls, frame)
    _coordinates(image, frame)
    stairs = dict(_stairs(building, tiles))
    keys = [*dict.fromkeys(painted.values()), *["rafters"] * bool(rafters)]
    solid = [at for at, tile in tiles.items() if tile and tile.solid]
    return Backdrop(building, image, [key for key in keys if key != "earth"], strokes, solid, stairs)


def _floor_of(tile: Tile | None) -> str:
    if tile is None:
        return "air"
    if tile.solid:
        return "timber_wall" if tile.material in FUELS else "stone_wall"
    return "plank" if tile.material == "door" else tile.material


def _burns_overhead(building: Building, square: Square, tile: Tile) -> bool:
    """Such a floor would otherwise pass for a firebreak."""
    return tile.material not in FUELS and not (tile.outdoors or tile.solid) and bool(building.fuel(square))


def _stairs(building: Building, tiles: dict[Square, Tile | None]) -> Iterator[tuple[Square, str]]:
    for square, tile in tiles.items():
        if tile is None:
            continue
        below = building.below(square)
        down = below is not None and building.tiles[below].up
        if tile.up or down:
            yield square, "stairs_both" if tile.up and down else "stairs_up" if tile.up else "stairs_down"
        elif tile.stairs:
            yield square, "stairs"


def _grid(image: Image.Image, frame: Frame, strength: int) -> None:
    pen, (left, top, right, bottom) = ImageDraw.Draw(image, "RGBA"), frame.box
    for x in range(left, right, frame.cell):
        pen.line([(x, top), (x, bottom - 1)], (0, 0, 0, strength))
    for y in range(top, bottom, frame.cell):
        pen.line([(left, y), (right - 1, y)], (0, 0, 0, strength))


def _shadows(image: Image.Image, strokes: Sequence[Stroke], walls: Sequence[Square], frame: Frame) -> None:
    """Walls stand up from the floor by the shadow that they cast to the lower right."""
    boxes = [(*frame.corner(at), frame.cell, frame.cell) for at in walls]
    boxes += [
        (it.x, it.y, frame.cell * (not it.upright), frame.cell * it.upright)
        for it in strokes
        if it.kind != "door"
    ]
    if not boxes:
        return
    shade, near, far = Image.new("L", image.size), frame.cell / 12, frame.cell / 5
    pen = ImageDraw.Draw(shade)
    for x, y, width, height in boxes:
        pen.rectangle((x - near, y - near, x + width + far, y + height + far), 104)
    image.paste((8, 6, 10), frame.box, shade.crop(frame.box).filter(ImageFilter.BoxBlur(frame.cell // 9)))


def _thick_walls(image: Image.Image, walls: dict[Square, str], frame: Frame) -> None:
    """One mass, with its courses along its run, outlined only where it ends."""
    pen, cell, line = ImageDraw.Draw(image, "RGBA"), frame.cell, max(1, frame.cell // 16)
    for square, material in walls.items():
        north, west, east, south = (at in walls for at in beside(square))
        (x, y), (column, row) = frame.corner(square), position(square)
        if (north or south) and not (west or east):
            image.paste(floor(material, cell, row, column).transpose(Image.Transpose.TRANSPOSE), (x, y))
        else:
            image.paste(floor(material, cell, column, row), (x, y))
        right, bottom = x + cell - 1, y + cell - 1
        for width, lit, ink in ((2 * line, _BEVEL_LIT, _BEVEL_DARK), (line, _OUTLINE, _OUTLINE)):
            for joined, box, colour in (
                (north, (x, y, right, y + width - 1), lit),
                (west, (x, y, x + width - 1, bottom), lit),
                (east, (right - width + 1, y, right, bottom), ink),
                (south, (x, bottom - width + 1, right, bottom), ink),
            ):
                if not joined:
                    pen.rectangle(box, colour)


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
    size = frame.columns * frame.cell, frame.rows * frame.cell
    image.paste(source.resize(size, Image.Resampling.BILINEAR, box), frame.box)


def _coordinates(image: Image.Image, frame: Frame) -> None:
    """Where not every label fits at a legible size, every second or fifth is given."""
    size, middle = int(_COORDINATES * frame.zoom), frame.margin / 2 - 2
    widest = drawing.text_width("W" if frame.left + frame.columns <= 26 else "BW", size, True)
    for x in range(frame.left, frame.left + frame.columns, ceil(widest / frame.cell)):
        drawing.write(image, (frame.centre(square_at(x, 0))[0], middle), column_name(x), size, bold=True)
    for y in range(frame.top, frame.top + frame.rows, ceil(size / frame.cell)):
        drawing.write(image, (middle, frame.centre(square_at(0, y))[1]), str(y + 1), size, bold=True)
