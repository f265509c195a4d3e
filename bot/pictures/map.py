"""The map of a fire, layer by layer."""

from collections.abc import Collection, Iterable, Mapping, Set
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFilter

from bot.pictures import drawing
from bot.pictures.backdrop import backdrop, variant_of
from bot.pictures.barriers import barrier_swatch, draw_barriers
from bot.pictures.frame import Frame
from bot.pictures.sprites import SCORCH_LEVELS, sprite
from bot.pictures.tokens import draw_tokens
from bot.pictures.view import View, arranged
from bot.pictures.wind import wind_arrow, wind_entry
from bot.wording import Words, room_title
from rules.fire import Scene, Square, Wind, holes_of, is_edge, position, smoke_of

_GLOW: drawing.Colour = (255, 150, 50)
_GLOW_DETAIL = 4
# From unlikely to certain, growing lighter all the way.
_CHANCE_COLOURS: tuple[drawing.Colour, ...] = (
    (60, 30, 120),
    (140, 40, 130),
    (214, 76, 82),
    (248, 150, 40),
    (252, 236, 130),
)
_SWATCHES = {
    "flame": ("embers", "flame"),
    "scorch": ("dry", "scorch-3"),
    "burnt": ("burnt",),
    "hole": ("burnt", "hole"),
    "changed": ("burnt", "changed"),
    **{
        thing: ("plank", thing)
        for thing in ("smoke", "rubble", "furniture", "lamp", "torch", "arrow", "spill")
    },
    **{stairs: ("plank", stairs) for stairs in ("stairs", "stairs_up", "stairs_down", "stairs_both")},
    "rafters": ("stone", "rafters"),
}
_BARRIERS = ("timber_edge", "stone_edge", "door", "open_door", "window", "open_window")


def fire_map(
    scene: Scene, art: bytes | None, view: View, say: Words, changed: Collection[Square] = ()
) -> Image.Image:
    """The scene with its room names, tokens and legend. `changed` squares are pointed out."""
    storeys, keys, smoke = [], [], smoke_of(scene)
    for frame in view.frames:
        image, drawn = draw_storey(scene, art, frame, smoke, changed)
        _name_rooms(image, scene, frame, say)
        draw_tokens(image, scene.state.characters, frame)
        storeys.append(image)
        keys += drawn
    explained = dict.fromkeys([*(key for key in _SWATCHES if key in keys), *keys])
    sheet = arranged(view, scene.building, storeys, say)
    return drawing.stacked(sheet, _legend(tuple(explained), scene.state.wind, sheet.width, view.zoom, say))


def draw_storey(
    scene: Scene, art: bytes | None, frame: Frame, smoke: Set[Square], changed: Collection[Square] = ()
) -> tuple[Image.Image, list[str]]:
    """Everything but the tokens and the words; and the keys of what is there to explain."""
    state = scene.state
    image, floors = backdrop(scene.building, art, frame)
    keys: list[str] = []

    def lay(name: str, squares: Iterable[Square], key: str = "") -> None:
        for square in squares:
            if not is_edge(square) and frame.shows(square):
                tile = sprite(name, frame.cell, variant_of(square))
                image.paste(tile, frame.corner(square), tile if tile.mode == "RGBA" else None)
                keys.append(key or name)

    holes = holes_of(scene)
    lay("burnt", state.gone - holes)
    for square in state.damage.keys() - state.burning.keys():
        if not is_edge(square) and frame.shows(square) and (fuel := scene.building.fuel(square)):
            level = min(SCORCH_LEVELS, -(-state.damage[square] * SCORCH_LEVELS // fuel.catches_at))
            lay(f"scorch-{level}", [square], "scorch")
    lay("rubble", state.fallen - holes)
    for square, things in state.objects.items():
        for thing in sorted(things, key=lambda it: it.kind != "spill")[:3]:
            lay(thing.kind, [square])
    lay("smoke", smoke - state.burning.keys())
    _glow(image, [*state.burning, *state.burning_objects], frame)
    lay("hole", holes)  # over the smoke and the glow, which would hide it
    lay("embers", state.burning, "flame")
    lay("flame", state.burning)
    small = sprite("flame", frame.cell * 2 // 3)
    for square in filter(frame.shows, set(state.burning_objects).difference(state.burning)):
        x, y = frame.corner(square)
        image.paste(small, (x + frame.cell // 6, y), small)
    lay("changed", changed)
    if state.wind:
        image.paste(wind_arrow(state.wind, frame.margin - 4), (1, 1))
    barriers = draw_barriers(image, scene, frame)
    return image, [*dict.fromkeys(keys), *floors, *barriers]


def heat_map(
    scene: Scene, art: bytes | None, view: View, chances: Mapping[Square, float], say: Words
) -> Image.Image:
    """Each square's chance of having caught, over the map as it is now."""
    smoke, bands, side = smoke_of(scene), len(_CHANCE_COLOURS), int(26 * view.zoom)
    sheet = arranged(
        view,
        scene.building,
        [_heat_of_storey(scene, art, frame, smoke, chances) for frame in view.frames],
        say,
    )
    scale = [
        (Image.new("RGB", (side, side), colour), f"{n * 100 // bands}–{(n + 1) * 100 // bands}%")
        for n, colour in enumerate(_CHANCE_COLOURS)
    ]
    entries = [
        (_swatch("flame", side), say("legend.flame")),
        *scale,
        *wind_entry(scene.state.wind, side, say),
    ]
    return drawing.stacked(sheet, drawing.legend(entries, sheet.width, int(21 * view.zoom)))


def _heat_of_storey(
    scene: Scene, art: bytes | None, frame: Frame, smoke: Set[Square], chances: Mapping[Square, float]
) -> Image.Image:
    image, _ = draw_storey(scene, art, frame, smoke)
    bands = len(_CHANCE_COLOURS)
    for square, chance in chances.items():
        if frame.shows(square) and square not in scene.state.burning:
            colour = _CHANCE_COLOURS[min(bands - 1, int(chance * bands))]
            x, y = frame.corner(square)
            image.paste(colour, (x + 1, y + 1, x + frame.cell, y + frame.cell))
            if frame.cell >= 26:
                label = str(max(1, round(chance * 100)))
                drawing.write(
                    image, frame.centre(square), label, frame.cell // 2, drawing.text_colour_on(colour)
                )
    draw_barriers(image, scene, frame)
    draw_tokens(image, scene.state.characters, frame)
    return image


def _glow(image: Image.Image, flames: list[Square], frame: Frame) -> None:
    """Blurred at a few pixels a square and enlarged, which costs little however large the fire."""
    cells = [(x - frame.left, y - frame.top) for x, y in map(position, filter(frame.shows, flames))]
    if not cells:
        return
    xs, ys = zip(*cells, strict=True)
    left, top = max(0, min(xs) - 1), max(0, min(ys) - 1)
    columns, rows = min(frame.columns, max(xs) + 2) - left, min(frame.rows, max(ys) + 2) - top
    light = Image.new("L", (columns, rows))
    for x, y in cells:
        light.putpixel((x - left, y - top), 255)
    light = light.resize((columns * _GLOW_DETAIL, rows * _GLOW_DETAIL), Image.Resampling.NEAREST)
    light = light.filter(ImageFilter.GaussianBlur(_GLOW_DETAIL * 0.4))
    light = light.resize((columns * frame.cell, rows * frame.cell), Image.Resampling.BILINEAR)
    image.paste(_GLOW, (frame.margin + left * frame.cell, frame.margin + top * frame.cell), light)


def _name_rooms(image: Image.Image, scene: Scene, frame: Frame, say: Words) -> None:
    """Along the foot of each room, where a name fits and would hide no flames."""
    for room in scene.building.rooms:
        name = room_title(room.name, say)
        if not name or not frame.shows(room.squares[-1]) or not drawing.can_letter(name):
            continue
        foot = [square for square in room.squares if position(square)[1] == position(room.squares[-1])[1]]
        fits = drawing.text_width(name, 19) < len(foot) * frame.cell and all(map(frame.shows, foot))
        if fits and not any(square in scene.state.burning for square in foot):
            x, y = frame.centre(foot[0])[0] + frame.centre(foot[-1])[0], frame.corner(foot[0])[1] + frame.cell
            drawing.write(image, (x / 2, y - 16), name, 19, outlined=True)


@lru_cache(maxsize=12)
def _legend(keys: tuple[str, ...], wind: Wind | None, width: int, zoom: float, say: Words) -> Image.Image:
    entries = [(_swatch(key, int(26 * zoom)), say(f"legend.{key}")) for key in keys]
    return drawing.legend([*wind_entry(wind, int(26 * zoom), say), *entries], width, int(20 * zoom))


def _swatch(key: str, size: int) -> Image.Image:
    if key in _BARRIERS:
        return barrier_swatch(key, size)
    floor, *over = _SWATCHES.get(key, (key,))
    swatch = sprite(floor, size).copy()
    for name in over:
        swatch.paste(sprite(name, size), mask=sprite(name, size))
    ImageDraw.Draw(swatch).rectangle((0, 0, size - 1, size - 1), outline=drawing.FAINT)
    return swatch
