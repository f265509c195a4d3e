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
from bot.pictures.bodies import GRID_OPACITY, draw_body
from bot.pictures.floors import floor
from bot.pictures.frame import Frame
from bot.pictures.names import Label
from bot.pictures.shapes import shapes_of, surrounded
from bot.pictures.sprites import lay
from bot.wording import Words
from rules.fire.model.building import Building, Tile
from rules.fire.model.grid import Square, beside, column_name, position, square_at
from rules.fire.model.materials import FUELS

_PIXELS_KEPT = 3_000_000
_PIXELS_A_STROKE = 50  # that take as much memory as a stroke does
_COORDINATES = 24  # the size of their lettering
GRID_OPACITY_ON_ART = 70
_SHADOW = (8, 6, 10)
_SHADOW_OPACITY = 104
# Round a thick wall.
_BEVEL_LIT = (255, 240, 220, 60)
_BEVEL_DARK = (0, 0, 0, 70)
_OUTLINE = (14, 12, 12, 255)


class Backdrop(Struct, frozen=True):
    """One frame of a building with no fire in it, and what else about that frame is worth working out only once."""

    building: Building  # held, so that its id is never reused while that is the key
    image: Image.Image
    keys: list[str]  # what it has for the legend to explain
    strokes: list[Stroke]
    thick_walls: list[Square]
    stairs: dict[Square, str]  # the sprite of each flight
    labels: dict[Words, list[Label]] = {}  # the rooms' names, filled in for each language that it is shown in


def _weight_of(kept: Backdrop) -> int:
    """The memory that a backdrop takes, in pixels. It is capped, so that even the largest can be kept."""
    return min(_PIXELS_KEPT, kept.image.width * kept.image.height + _PIXELS_A_STROKE * len(kept.strokes))


_KEPT = LRUCache[object, Backdrop](_PIXELS_KEPT, getsizeof=_weight_of)
_LOCK = Lock()  # pictures are drawn in threads


def forget_backdrops() -> None:
    """Drop the backdrops that are kept, and the buildings that they hold."""
    with _LOCK:
        _KEPT.clear()


@cached(_KEPT, key=lambda building, art, frame: (id(building), art, frame), lock=_LOCK)
def backdrop(building: Building, art: bytes | None, frame: Frame) -> Backdrop:
    """Draw one frame of a building. The result is shared, so its image must be copied before it is drawn on."""
    image = Image.new("RGB", frame.size, drawing.PAPER)
    if frame.storey != 0:  # art shows only the ground
        art = None
    tiles = {square: building.tiles.get(square) for square in frame.squares()}
    if art:
        _draw_art(image, art, building, frame)
    # What the GM has changed, which is `uniform`, is not in the art.
    floors = {
        square: _floor_of(tile) for square, tile in tiles.items() if not art or not tile or tile.uniform
    }
    for square, material in floors.items():
        image.paste(floor(material, frame.cell, *position(square)), frame.corner(square))
    _draw_shores(image, {square for square, material in floors.items() if material == "water"}, frame)
    rafters = [
        square for square, tile in tiles.items() if tile and _burns_only_overhead(building, square, tile)
    ]
    for square in rafters:
        lay(image, "rafters", square, frame)
    _draw_grid(image, frame, GRID_OPACITY_ON_ART if art else GRID_OPACITY)

    strokes = strokes_of(building, frame)
    walls = {square: material for square, material in floors.items() if material.endswith("wall")}
    if not art:
        _draw_shadows(image, strokes, list(walls), frame)
    _draw_thick_walls(image, walls, frame)
    if not frame.is_small:
        _draw_coordinates(image, frame)

    keys = [material for material in dict.fromkeys(floors.values()) if material != "earth"]
    if rafters:
        keys.append("rafters")
    return Backdrop(
        building,
        image,
        keys=keys,
        strokes=strokes,
        thick_walls=[square for square, tile in tiles.items() if tile and tile.solid],
        stairs=dict(_stairs(building, tiles)),
    )


def _floor_of(tile: Tile | None) -> str:
    """The name of the texture that a square is painted with."""
    if tile is None:
        return "air"
    if tile.solid:
        return "timber_wall" if tile.material in FUELS else "stone_wall"
    return "plank" if tile.material == "door" else tile.material


def _burns_only_overhead(building: Building, square: Square, tile: Tile) -> bool:
    """Whether a square can burn though its floor cannot. Without rafters, it would pass for a firebreak."""
    return tile.material not in FUELS and not (tile.outdoors or tile.solid) and bool(building.fuel(square))


def _stairs(building: Building, tiles: dict[Square, Tile | None]) -> Iterator[tuple[Square, str]]:
    """Each square that has stairs, with the sprite for the way that they lead."""
    for square, tile in tiles.items():
        if tile is None:
            continue
        below = building.below(square)
        down = below is not None and building.tiles[below].up
        if tile.up and down:
            yield square, "stairs_both"
        elif tile.up:
            yield square, "stairs_up"
        elif down:
            yield square, "stairs_down"
        elif tile.stairs:
            yield square, "stairs"


def _draw_art(image: Image.Image, art: bytes, building: Building, frame: Frame) -> None:
    """Draw the part of a map's own picture that the frame shows."""
    source = Image.open(BytesIO(art))
    source.draft(
        "RGB", (building.width * frame.cell, building.height * frame.cell)
    )  # decodes no more than needed
    # The art's pixels to a square.
    across = source.width / building.width
    down = source.height / building.height
    shown = (
        frame.left * across,
        frame.top * down,
        min(source.width, (frame.left + frame.columns) * across),
        min(source.height, (frame.top + frame.rows) * down),
    )
    size = (frame.columns * frame.cell, frame.rows * frame.cell)
    image.paste(source.resize(size, Image.Resampling.BILINEAR, box=shown), frame.box)


def _draw_shores(image: Image.Image, water: set[Square], frame: Frame) -> None:
    """Draw the rim of each pool. Water that reaches the edge of the frame is taken to go on."""
    beyond = {near for square in water for near in beside(square) if not frame.shows(near)}
    pools = shapes_of(water | beyond, walls={}, frame=frame)
    draw_body(image, "shore", pools, frame, covered=surrounded(pools))


def _draw_grid(image: Image.Image, frame: Frame, opacity: int) -> None:
    pen = ImageDraw.Draw(image, "RGBA")
    left, top, right, bottom = frame.box
    for x in range(left, right, frame.cell):
        pen.line([(x, top), (x, bottom - 1)], (0, 0, 0, opacity))
    for y in range(top, bottom, frame.cell):
        pen.line([(left, y), (right - 1, y)], (0, 0, 0, opacity))


def _draw_shadows(
    image: Image.Image, strokes: Sequence[Stroke], walls: Sequence[Square], frame: Frame
) -> None:
    """Draw the shadows that walls cast to the lower right, by which they stand up from the floor."""
    boxes = [(x, y, x + frame.cell, y + frame.cell) for x, y in map(frame.corner, walls)]
    boxes += [stroke.span(frame.cell) for stroke in strokes if stroke.kind != "door"]
    if not boxes:
        return
    shade = Image.new("L", image.size)
    pen = ImageDraw.Draw(shade)
    lit_side = frame.cell / 12
    dark_side = frame.cell / 5
    for left, top, right, bottom in boxes:
        pen.rectangle(
            (left - lit_side, top - lit_side, right + dark_side, bottom + dark_side), _SHADOW_OPACITY
        )
    image.paste(_SHADOW, frame.box, shade.crop(frame.box).filter(ImageFilter.BoxBlur(frame.cell // 9)))


def _draw_thick_walls(image: Image.Image, walls: dict[Square, str], frame: Frame) -> None:
    """Draw thick walls as one mass, with its courses along its run, bevelled and outlined only where it ends."""
    pen = ImageDraw.Draw(image, "RGBA")
    cell = frame.cell
    line = max(1, cell // 16)
    for square, material in walls.items():
        north, west, east, south = (other in walls for other in beside(square))
        left, top = frame.corner(square)
        column, row = position(square)
        if (north or south) and not (west or east):
            face = floor(material, cell, row, column).transpose(Image.Transpose.TRANSPOSE)
        else:
            face = floor(material, cell, column, row)
        image.paste(face, (left, top))
        right, bottom = left + cell - 1, top + cell - 1
        for width, lit, dark in ((2 * line, _BEVEL_LIT, _BEVEL_DARK), (line, _OUTLINE, _OUTLINE)):
            if not north:
                pen.rectangle((left, top, right, top + width - 1), lit)
            if not west:
                pen.rectangle((left, top, left + width - 1, bottom), lit)
            if not east:
                pen.rectangle((right - width + 1, top, right, bottom), dark)
            if not south:
                pen.rectangle((left, bottom - width + 1, right, bottom), dark)


def _draw_coordinates(image: Image.Image, frame: Frame) -> None:
    """Letter the columns and number the rows. Where not every label fits at a legible size, some are skipped."""
    size = int(_COORDINATES * frame.zoom)
    in_the_margin = frame.margin / 2 - 2
    columns, rows = frame.extent.xs, frame.extent.ys
    one_letter_each = len(column_name(columns[-1])) == 1
    widest = drawing.text_width("W" if one_letter_each else "BW", size, bold=True)
    for column in columns[:: ceil(widest / frame.cell)]:
        x, _ = frame.centre(square_at(column, 0))
        drawing.write(image, (x, in_the_margin), column_name(column), size, bold=True)
    for row in rows[:: ceil(size / frame.cell)]:
        _, y = frame.centre(square_at(0, row))
        drawing.write(image, (in_the_margin, y), str(row + 1), size, bold=True)
