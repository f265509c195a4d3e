"""Which storeys a picture shows, and how they are arranged in it."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import filterfalse

from msgspec import Struct
from msgspec.structs import replace
from PIL import Image

from bot.pictures import drawing
from bot.pictures.frame import LARGEST_CELL, SMALLEST_CELL, Frame, extents_of, frame_on
from bot.wording import Words
from bot.wording.places import storey_name
from rules.fire import LARGEST_MAP, OUTSIDE, Building, Scene, Square, flames_of, smoke_of, storey_of

_TALLEST = 1080  # a phone narrows a picture that is any taller for its width
_CAPTION, _CAPTION_WIDTH, _CAPTION_SIZE = 38, 210, 27
_LEGIBLE_CELL = 31
_MOST_OF_SEVERAL = 20  # squares across a storey that shares a round's picture
# Storeys that do not fit get a larger picture, to be pinched open; and past the largest, smaller squares.
_SCALES = [
    *((1, cell) for cell in range(LARGEST_CELL, SMALLEST_CELL, -1)),
    *((zoom, SMALLEST_CELL) for zoom in (1, 1.25, 1.5, 1.75)),
    *((2, cell) for cell in range(SMALLEST_CELL, 2, -1)),
]


class View(Struct, frozen=True):
    """The storeys in a picture, from the highest. The only storey of a map has no `corners`, and no caption."""

    frames: tuple[Frame, ...]
    size: tuple[int, int]
    corners: tuple[tuple[int, int], ...] = ()

    @property
    def zoom(self) -> float:
        """How much larger than usual the lettering is."""
        return self.frames[0].zoom

    def is_all_of(self, building: Building) -> bool:
        """Whether no storey is left out or cropped."""
        return {frame.storey: frame.extent for frame in self.frames} == extents_of(building)

    def cuts_off(self, scene: Scene) -> bool:
        """Whether any flames, smoke or characters are out of view."""
        if self.is_all_of(scene.building):
            return False
        state = scene.state
        people = [it.at for it in state.characters if it.at != OUTSIDE]
        unseen = {*state.burning, *state.burning_objects, *people, *smoke_of(scene)}
        for frame in self.frames:
            unseen = set(filterfalse(frame.shows, unseen))
        return bool(unseen)


def whole_view(building: Building, action: Collection[Square] = ()) -> View:
    """Every storey. Given the `action`, a big storey is cropped to take in all that it has of it."""
    on = _by_storey(action)
    frames = [
        frame_on(building, on.get(storey, action), storey=storey, most=LARGEST_MAP)
        for storey in extents_of(building)
    ]
    return _view(building, frames)


def present_view(scene: Scene, changed: Collection[Square] = ()) -> View:
    """The storeys with flames, smoke, characters or changes; or every storey, at the opening or if all is still."""
    building, flames = scene.building, flames_of(scene)
    also = [*changed, *(it.at for it in scene.state.characters if it.at != OUTSIDE)]
    if len(building.storeys) == 1:
        return _view(building, [frame_on(building, flames or changed, also)])
    if not flames and not changed:
        return whole_view(building)
    if not scene.state.round:
        return whole_view(building, [*flames, *also])
    near = _by_storey(also)
    action = _by_storey(smoke_of(scene)) | near | _by_storey(scene.state.burning_objects) | _by_storey(flames)
    most = {"most": _MOST_OF_SEVERAL} if len(action) > 1 else {}
    frames = [
        frame_on(building, action[storey], near.get(storey, ()), storey=storey, **most)
        for storey in extents_of(building)
        if storey in action
    ]
    return _view(building, frames) if frames else whole_view(building)


def arranged(view: View, building: Building, storeys: Sequence[Image.Image], say: Words) -> Image.Image:
    """The pictures of a view's frames as one, each under its storey's name."""
    if not view.corners:
        return storeys[0]
    sheet, zoom = Image.new("RGB", view.size, drawing.PAPER), view.zoom
    for frame, image, (x, y) in zip(view.frames, storeys, view.corners, strict=True):
        sheet.paste(image, (x, y))
        at, name = (x + frame.margin, y - 14 * zoom), storey_name(frame.storey, say, building).capitalize()
        drawing.write(sheet, at, name, int(_CAPTION_SIZE * zoom), drawing.GOLD, align=0, bold=True)
    return sheet


def _by_storey(squares: Iterable[Square]) -> dict[int, list[Square]]:
    found: dict[int, list[Square]] = {}
    for square in squares:
        found.setdefault(storey_of(square), []).append(square)
    return found


def _view(building: Building, frames: list[Frame]) -> View:
    """All storeys get one scale: the largest at which they fit."""
    if len(building.storeys) == 1:
        return View((frames[0],), frames[0].size)
    return _fitted(tuple(frames))


@lru_cache(maxsize=64)
def _fitted(frames: tuple[Frame, ...]) -> View:
    """Slightly smaller squares are worth it if they save a row of storeys."""

    def at(zoom: float, cell: int) -> View:
        return _in_rows([replace(frame, cell=cell, zoom=zoom, least_width=0) for frame in frames])

    for zoom, cell in _SCALES:
        view = at(zoom, cell)
        if view.size[0] <= drawing.WIDTH * zoom and view.size[1] <= _TALLEST * zoom:
            break
    smaller = (at(zoom, it) for it in range(cell - 1, max(_LEGIBLE_CELL, cell * 5 // 6) - 1, -1))
    rows = len({y for _, y in view.corners})
    return _lined_up(next((it for it in smaller if len({y for _, y in it.corners}) < rows), view))


def _in_rows(frames: list[Frame]) -> View:
    zoom = frames[0].zoom
    width, caption = int(drawing.WIDTH * zoom), int(_CAPTION * zoom)
    widths = [_width(frame) for frame in frames]
    corners, top, bottom = [], 0, 0
    for frame, (x, _) in zip(frames, drawing.flow(widths, width, 0), strict=True):
        top = top if x else bottom + caption
        bottom = max(bottom, top + frame.size[1])
        corners.append((x, top))
    used = max(x + it for (x, _), it in zip(corners, widths, strict=True))
    least = max(width * 3 // 4, min(width, bottom * 3 // 5))  # or the legend would make it taller still
    return View(tuple(frames), (max(used, least), bottom), tuple(corners))


def _lined_up(view: View) -> View:
    """Storeys in one column are centred, if there is room, with each square over the one below it."""
    if any(x for x, _ in view.corners):
        return view
    first = min(frame.left for frame in view.frames)
    shifts = [(frame.left - first) * frame.cell for frame in view.frames]
    spare = view.size[0] - max(x + _width(frame) for frame, x in zip(view.frames, shifts, strict=True))
    if spare < 0:
        return view
    corners = ((x + spare // 2, y) for x, (_, y) in zip(shifts, view.corners, strict=True))
    return replace(view, corners=tuple(corners))


def _width(frame: Frame) -> int:
    """With room for its caption."""
    return max(frame.size[0], frame.margin + int(_CAPTION_WIDTH * frame.zoom))
