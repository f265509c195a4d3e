"""Which storeys a picture shows, and how they are arranged in it."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import filterfalse

from msgspec import Struct
from msgspec.structs import replace
from PIL import Image

from bot.pictures import drawing
from bot.pictures.frame import (
    LARGEST_CELL,
    MOST_ACROSS,
    SMALLEST_CELL,
    USUAL_WIDTH,
    Frame,
    extents_of,
    frame_on,
)
from bot.wording import Words
from bot.wording.places import storey_name, words_for
from rules.fire.model.building import Building
from rules.fire.model.grid import LARGEST_MAP, OUTSIDE, Square, storey_of
from rules.fire.model.safety import is_safe_ground
from rules.fire.queries.places import flames_of, roof_of, smoke_of
from rules.fire.queries.views import SeenScene

# The tallest that the storeys may be laid out: to be opened and studied, and to be seen in the chat over a legend.
_TALLEST_TO_STUDY = 1080
_TALLEST_AT_A_GLANCE = 662
_CAPTION_HEIGHT = 38
_TOP_CAPTION_HEIGHT = 28  # which needs no gap above it
_CAPTION_WIDTH = 185
_CAPTION_RISE = 14  # from the top of a storey's picture to the middle of its name
_CAPTION_LETTERING = 27
_LEGIBLE_CELL = 31
_LEGEND_HEIGHT = 50  # of one row
_MOST_SMALL = 3  # storeys beside a large one
_MOST_ACROSS_SMALL = 20  # squares
_SMALL_SIDE = 132  # the most pixels that a small storey takes from the large one
_SMALL_CAPTION_HEIGHT = 26
_SMALL_CAPTION_LETTERING = 19
_AMPLE_MAIN_CELL = 40  # 18 px on a phone
_LARGEST_MAIN_CELL = 48  # any larger only makes the card taller
# Each zoom and cell to try, the best first. Storeys that do not fit in the smallest squares get a larger picture, to
# be pinched open; and past the largest picture, smaller squares still.
_SCALES = [
    *((1, cell) for cell in range(LARGEST_CELL, SMALLEST_CELL, -1)),
    *((zoom, SMALLEST_CELL) for zoom in (1, 1.25, 1.5, 1.75)),
    *((2, cell) for cell in range(SMALLEST_CELL, 2, -1)),
]


class Framing(Struct, frozen=True):
    """Which parts of a map a picture shows, and where in it each goes."""

    # One for each storey that is shown, from the highest; but a large one comes first.
    frames: tuple[Frame, ...]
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
        """Whether any flames or characters are left out of the picture."""
        if self.is_all_of(scene.building):
            return False
        left_out = {*scene.state.burning, *scene.state.burning_objects, *_occupied(scene)}
        for frame in self.frames:
            left_out = set(filterfalse(frame.shows, left_out))
        return bool(left_out)


def whole_framing(building: Building, action: Collection[Square] = ()) -> Framing:
    """Frame every storey, in a picture that may be tall, to be opened and studied.

    Given the squares of the `action`, a big storey is cropped to all that it has of them.
    """
    return _every_storey(building, action, _TALLEST_TO_STUDY)


def glance_framing(building: Building, action: Collection[Square] = ()) -> Framing:
    """Frame every storey as `whole_framing` does, but side by side, since a phone's chat narrows a tall picture."""
    framing = _every_storey(building, action, _TALLEST_AT_A_GLANCE)
    if not framing.corners:
        return framing
    width, height = framing.size
    wider = max(0, height + int((drawing.WIDTH - _TALLEST_AT_A_GLANCE) * framing.zoom) - width)
    corners = tuple((x + wider // 2, y) for x, y in framing.corners)
    return replace(framing, size=(width + wider, height), corners=corners)


def present_framing(scene: SeenScene, changed: Collection[Square] = ()) -> Framing:
    """Frame one storey large, where the players most need to look, and a few others small.

    Until play begins, every storey is shown alike.
    """
    building = scene.building
    flames = flames_of(scene)
    also = [*changed, *_occupied(scene)]
    if len(building.storeys) == 1:
        return _alone(building, frame_on(building, flames or changed, also))
    if scene.state.round == 0 and not scene.state.has_players:
        return glance_framing(building, [*flames, *also] if flames or changed else ())
    flames_on = _by_storey([*scene.state.burning, *scene.state.burning_objects])
    also_on = _by_storey(also)

    def frame(storey: int, most: int) -> Frame:
        action = flames_on.get(storey) or also_on.get(storey) or flames
        return frame_on(building, action, also_on.get(storey, ()), storey=storey, most=most)

    main, *others = _by_need(scene, flames_on)
    small = [frame(storey, _MOST_ACROSS_SMALL) for storey in sorted(others[:_MOST_SMALL], reverse=True)]
    return _one_large(frame(main, MOST_ACROSS), tuple(small))


def framing_round(scene: SeenScene, at: Square) -> Framing:
    """Frame only the storey of someone who is `at` a place, with them in view. From off the map, that is the ground."""
    storey = storey_of(at)
    flames = [square for square in flames_of(scene) if storey_of(square) == storey]
    action = flames if at == OUTSIDE else [at]
    frame = frame_on(scene.building, action, flames, storey=storey, most=_MOST_ACROSS_SMALL)
    return _alone(scene.building, frame)


def _by_need(scene: SeenScene, flames_on: Mapping[int, list[Square]]) -> list[int]:
    """The storeys, by how much the players need to see each: for the living who are on it, and then for its flames."""
    building = scene.building
    smoke = smoke_of(scene)
    has_fight = scene.state.has_fight
    need = Counter[int]()
    for character in scene.state.characters:
        is_in_a_fight = has_fight and character.role == "player" and character.at != OUTSIDE
        if character.alive and (is_in_a_fight or not is_safe_ground(building, character.at, smoke)):
            in_trouble = character.at in smoke or character.alight or not character.conscious
            need[storey_of(character.at)] += (3 if character.role == "player" else 1) * (
                2 if in_trouble else 1
            )
    roof = roof_of(building)

    def rank(storey: int) -> tuple[int, bool, bool, int, int]:
        burning = len(flames_on.get(storey, ()))
        return need[storey], burning > 0, storey != roof, burning, -abs(storey)

    return sorted(building.storeys, key=rank, reverse=True)


def _alone(building: Building, frame: Frame) -> Framing:
    """A picture of one storey, which is named if the building has others."""
    if len(building.storeys) > 1:
        return _one_large(frame, ())
    frame = _no_taller_than(frame, USUAL_WIDTH - _LEGEND_HEIGHT) if frame.size[1] > frame.size[0] else frame
    frame = replace(
        frame, least_width=max(frame.least_width, frame.size[1] + int(_LEGEND_HEIGHT * frame.zoom))
    )
    return Framing((frame,), frame.size)


def _no_taller_than(frame: Frame, height: int) -> Frame:
    """A frame with smaller squares, if that is needed and they would still be legible."""
    fits_down = (height - _margins_of(frame)[1]) // frame.rows
    return replace(frame, cell=min(frame.cell, max(SMALLEST_CELL, fits_down)))


def _margins_of(frame: Frame) -> tuple[int, int]:
    """The pixels of a frame's width, and of its height, that are not its squares."""
    return replace(frame, cell=0, least_width=0).size


@lru_cache(maxsize=64)
def _one_large(main: Frame, small: tuple[Frame, ...]) -> Framing:
    """Put the small storeys beside the large one, or under it if that leaves it much larger.

    Discord shrinks a picture that is taller than it is wide, so this one never is.
    """
    room = USUAL_WIDTH - _LEGEND_HEIGHT - _TOP_CAPTION_HEIGHT
    taken = _SMALL_SIDE if small else 0
    largest_cell = _LARGEST_MAIN_CELL if small else LARGEST_CELL
    beside = _scaled(main, USUAL_WIDTH - taken, room, largest_cell)
    above = _scaled(main, USUAL_WIDTH, room - taken, largest_cell)
    are_beside = beside.cell >= min(_AMPLE_MAIN_CELL, above.cell)
    main = beside if are_beside else above
    width = _width_with_caption(main)
    bottom = _TOP_CAPTION_HEIGHT + main.size[1]
    frames = [main]
    corners = [(0, _TOP_CAPTION_HEIGHT)]
    for place, frame in enumerate(small):
        if are_beside:
            share = max(_SMALL_SIDE * 3 // 4, bottom // len(small))
            frames.append(_small(frame, USUAL_WIDTH - width, share))
            corners.append((width, place * share + _SMALL_CAPTION_HEIGHT))
        else:
            share = USUAL_WIDTH // len(small)
            frames.append(_small(frame, share - main.margin, _SMALL_SIDE))
            corners.append((main.margin + place * share, bottom + _SMALL_CAPTION_HEIGHT))
    lowest = max(y + frame.size[1] for frame, (_, y) in zip(frames, corners, strict=True))
    return Framing(tuple(frames), size=(USUAL_WIDTH, lowest), corners=tuple(corners))


def _small(frame: Frame, width: int, height: int) -> Frame:
    """A frame without lettering that fits, with its caption, in so many pixels."""
    return _scaled(replace(frame, zoom=0), width, height - _SMALL_CAPTION_HEIGHT, SMALLEST_CELL)


def _scaled(frame: Frame, width: int, height: int, largest_cell: int) -> Frame:
    """A frame with the largest squares that fit in so many pixels."""
    across, down = _margins_of(frame)
    cell = min(largest_cell, (width - across) // frame.columns, (height - down) // frame.rows)
    return replace(frame, cell=max(2, cell), least_width=0)


def arranged(framing: Framing, building: Building, storeys: Sequence[Image.Image], say: Words) -> Image.Image:
    """Join the pictures of a framing's frames into one, each under its storey's name."""
    if not framing.corners:
        return storeys[0]
    sheet = Image.new("RGB", framing.size, drawing.PAPER)
    for frame, image, (x, y) in zip(framing.frames, storeys, framing.corners, strict=True):
        sheet.paste(image, (x, y))
        name = storey_name(frame.storey, words_for(building, say)).capitalize()
        at = (x + frame.margin, y - _CAPTION_RISE * framing.zoom)
        if frame.is_small:
            drawing.write(sheet, at, name, _SMALL_CAPTION_LETTERING, drawing.FAINT, align=drawing.LEFT)
        else:
            drawing.write(
                sheet, at, name, _caption_size(name, frame), drawing.GOLD, align=drawing.LEFT, bold=True
            )
    return sheet


def _caption_size(name: str, frame: Frame) -> int:
    """The size of a storey's name: the usual one, or smaller if it would run past its frame."""
    size = int(_CAPTION_LETTERING * frame.zoom)
    room = _width_with_caption(frame) - frame.margin
    return min(size, size * room // drawing.text_width(name, size, bold=True))


def _occupied(scene: SeenScene) -> list[Square]:
    """The square of each character who is on the map."""
    return [character.at for character in scene.state.characters if character.at != OUTSIDE]


def _by_storey(squares: Iterable[Square]) -> dict[int, list[Square]]:
    found: dict[int, list[Square]] = {}
    for square in squares:
        found.setdefault(storey_of(square), []).append(square)
    return found


def _every_storey(building: Building, action: Collection[Square], tallest: int) -> Framing:
    """Frame each storey, and give it its place in the picture. The only storey of a map is the whole picture."""
    action_on = _by_storey(action)
    frames = [
        frame_on(building, action_on.get(storey, action), storey=storey, most=LARGEST_MAP)
        for storey in extents_of(building)
    ]
    if len(building.storeys) == 1:
        return Framing((frames[0],), frames[0].size)
    return _fitted(tuple(frames), tallest)


@lru_cache(maxsize=64)
def _fitted(frames: tuple[Frame, ...], tallest: int) -> Framing:
    """Lay storeys out at one scale: the largest at which they fit, or a slightly smaller one that saves a row."""

    def scaled(zoom: float, cell: int) -> Framing:
        return _in_rows([replace(frame, cell=cell, zoom=zoom, least_width=0) for frame in frames])

    for zoom, cell in _SCALES:
        largest = scaled(zoom, cell)
        width, height = largest.size
        if width <= drawing.WIDTH * zoom and height <= tallest * zoom:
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
