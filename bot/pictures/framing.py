"""Which storeys a picture shows, and how they are arranged in it."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import filterfalse

from msgspec import Struct
from msgspec.structs import replace
from PIL import Image

from bot.pictures import drawing
from bot.pictures.frame import LARGEST_CELL, MOST_ACROSS, SMALLEST_CELL, Frame, extents_of, frame_on
from bot.wording import Words
from bot.wording.places import storey_name, words_for
from rules.fire.model.building import Building
from rules.fire.model.grid import LARGEST_MAP, OUTSIDE, Square, storey_of
from rules.fire.queries.places import flames_of, smoke_of
from rules.fire.queries.views import SeenScene

_TALLEST = 1080  # a phone narrows a picture that is any taller for its width
_CAPTION_HEIGHT = 38
_CAPTION_WIDTH = 210
_CAPTION_RISE = 14  # from the top of a storey's picture to the middle of its name
_CAPTION_LETTERING = 27
_LEGIBLE_CELL = 31
_MOST_OF_SEVERAL = 20  # squares across a storey that shares a round's picture
# Each zoom and cell to try, the best first. Storeys that do not fit in the smallest squares get a larger picture, to
# be pinched open; and past the largest picture, smaller squares still.
_SCALES = [
    *((1, cell) for cell in range(LARGEST_CELL, SMALLEST_CELL, -1)),
    *((zoom, SMALLEST_CELL) for zoom in (1, 1.25, 1.5, 1.75)),
    *((2, cell) for cell in range(SMALLEST_CELL, 2, -1)),
]


class Framing(Struct, frozen=True):
    """Which parts of a map a picture shows, and where in it each goes."""

    frames: tuple[Frame, ...]  # one for each storey that is shown, from the highest
    size: tuple[int, int]  # of the picture in pixels, without its legend
    # The pixel at each frame's top left. Empty on a map of one storey, which fills the picture and has no caption.
    corners: tuple[tuple[int, int], ...] = ()

    @property
    def zoom(self) -> float:
        """How much larger than usual the lettering is."""
        return self.frames[0].zoom

    def is_all_of(self, building: Building) -> bool:
        """Whether no storey is left out or cropped."""
        return {frame.storey: frame.extent for frame in self.frames} == extents_of(building)

    def cuts_off(self, scene: SeenScene) -> bool:
        """Whether any flames, smoke or characters are left out of the picture."""
        if self.is_all_of(scene.building):
            return False
        left_out = {*scene.state.burning, *scene.state.burning_objects, *_occupied(scene), *smoke_of(scene)}
        for frame in self.frames:
            left_out = set(filterfalse(frame.shows, left_out))
        return bool(left_out)


def whole_framing(building: Building, action: Collection[Square] = ()) -> Framing:
    """Frame every storey. Given the squares of the `action`, a big storey is cropped to all that it has of them."""
    action_on = _by_storey(action)
    frames = [
        frame_on(building, action_on.get(storey, action), storey=storey, most=LARGEST_MAP)
        for storey in extents_of(building)
    ]
    return _laid_out(building, frames)


def present_framing(scene: SeenScene, changed: Collection[Square] = ()) -> Framing:
    """Frame the storeys with flames, smoke, characters or changes; or all, at the opening or if all is still."""
    building = scene.building
    flames = flames_of(scene)
    also = [*changed, *_occupied(scene)]
    if len(building.storeys) == 1:
        return _laid_out(building, [frame_on(building, flames or changed, also)])
    if not flames and not changed:
        return whole_framing(building)
    if scene.state.round == 0:
        return whole_framing(building, [*flames, *also])
    also_on = _by_storey(also)
    # Each storey is framed on the last of these that it has: smoke matters least, and flames most.
    action_on = (
        _by_storey(smoke_of(scene)) | also_on | _by_storey(scene.state.burning_objects) | _by_storey(flames)
    )
    most = _MOST_OF_SEVERAL if len(action_on) > 1 else MOST_ACROSS
    frames = [
        frame_on(building, action_on[storey], also_on.get(storey, ()), storey=storey, most=most)
        for storey in extents_of(building)
        if storey in action_on
    ]
    return _laid_out(building, frames) if frames else whole_framing(building)


def arranged(framing: Framing, building: Building, storeys: Sequence[Image.Image], say: Words) -> Image.Image:
    """Join the pictures of a framing's frames into one, each under its storey's name."""
    if not framing.corners:
        return storeys[0]
    sheet = Image.new("RGB", framing.size, drawing.PAPER)
    size = int(_CAPTION_LETTERING * framing.zoom)
    for frame, image, (x, y) in zip(framing.frames, storeys, framing.corners, strict=True):
        sheet.paste(image, (x, y))
        name = storey_name(frame.storey, words_for(building, say)).capitalize()
        at = (x + frame.margin, y - _CAPTION_RISE * framing.zoom)
        drawing.write(sheet, at, name, size, drawing.GOLD, align=drawing.LEFT, bold=True)
    return sheet


def _occupied(scene: SeenScene) -> list[Square]:
    """The square of each character who is on the map."""
    return [character.at for character in scene.state.characters if character.at != OUTSIDE]


def _by_storey(squares: Iterable[Square]) -> dict[int, list[Square]]:
    found: dict[int, list[Square]] = {}
    for square in squares:
        found.setdefault(storey_of(square), []).append(square)
    return found


def _laid_out(building: Building, frames: list[Frame]) -> Framing:
    """Give each frame its place in the picture. The only storey of a map is the whole picture."""
    if len(building.storeys) == 1:
        return Framing((frames[0],), frames[0].size)
    return _fitted(tuple(frames))


@lru_cache(maxsize=64)
def _fitted(frames: tuple[Frame, ...]) -> Framing:
    """Lay storeys out at one scale: the largest at which they fit, or a slightly smaller one that saves a row."""

    def scaled(zoom: float, cell: int) -> Framing:
        return _in_rows([replace(frame, cell=cell, zoom=zoom, least_width=0) for frame in frames])

    for zoom, cell in _SCALES:
        largest = scaled(zoom, cell)
        width, height = largest.size
        if width <= drawing.WIDTH * zoom and height <= _TALLEST * zoom:
            break
    smallest_worth_it = max(_LEGIBLE_CELL, cell * 5 // 6)
    for smaller_cell in reversed(range(smallest_worth_it, cell)):
        smaller = scaled(zoom, smaller_cell)
        if _rows_of(smaller) < _rows_of(largest):
            return _lined_up(smaller)
    return _lined_up(largest)


def _rows_of(framing: Framing) -> int:
    """How many rows of storeys it has."""
    return len({y for _, y in framing.corners})


def _in_rows(frames: list[Frame]) -> Framing:
    """Lay frames out from left to right like words, with room for captions above each row."""
    zoom = frames[0].zoom
    room = int(drawing.WIDTH * zoom)
    widths = [_width_with_caption(frame) for frame in frames]
    corners = []
    top = right = bottom = 0
    for frame, width, (x, _) in zip(frames, widths, drawing.flow(widths, room, gap=0), strict=True):
        if x == 0:  # a new row
            top = bottom + int(_CAPTION_HEIGHT * zoom)
        corners.append((x, top))
        right = max(right, x + width)
        bottom = max(bottom, top + frame.size[1])
    # A tall picture is kept fairly wide, or its legend would make it taller still.
    least_width = max(room * 3 // 4, min(room, bottom * 3 // 5))
    return Framing(tuple(frames), size=(max(right, least_width), bottom), corners=tuple(corners))


def _lined_up(framing: Framing) -> Framing:
    """Centre storeys that stand in one column, with each square over the one below it, if there is room."""
    if any(x for x, _ in framing.corners):
        return framing
    leftmost = min(frame.left for frame in framing.frames)
    indents = [(frame.left - leftmost) * frame.cell for frame in framing.frames]
    needed = max(
        indent + _width_with_caption(frame) for frame, indent in zip(framing.frames, indents, strict=True)
    )
    spare = framing.size[0] - needed
    if spare < 0:
        return framing
    corners = ((indent + spare // 2, y) for indent, (_, y) in zip(indents, framing.corners, strict=True))
    return replace(framing, corners=tuple(corners))


def _width_with_caption(frame: Frame) -> int:
    return max(frame.size[0], frame.margin + int(_CAPTION_WIDTH * frame.zoom))
