"""The names of rooms, each put where it hides least."""

from collections.abc import Iterator, Mapping, Sequence, Set
from math import ceil
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.pictures import drawing
from bot.pictures.frame import Frame
from bot.pictures.kept import kept
from bot.pictures.sprites import centred
from bot.wording import Words, room_title
from rules.fire.model.building import Building, is_numbered
from rules.fire.model.grid import Square, position, square_at

_SIZES = (26, 23, 20)
_SIZES_ON_SMALL_SQUARES = (23, 20)
_LAST_SIZES = (20, 17)  # for a name that fits in no ordinary way
_LETTERS_KEPT = (6, 4, 3)  # of a name that has to be cut short
_SMALL_CELL = 40  # a square under so many pixels is small
_NARROWEST = 0.84  # lettering is squeezed so far before it is made smaller
_LONGEST_NAME = 40
_MOST_LABELS = 60
# For each size and wrapping of a name.
_MOST_SPOTS = 24
_MOST_SPOTS_TRIED = 240
# In pixels.
_OUTLINE = 3
_PADDING = 8
_LEAST_PADDING = 2


class Spot(NamedTuple):
    """One way in which a name fits in its room."""

    text: str  # on one line or two
    size: int
    most_width: int
    x: float  # of its middle, as is `y`
    y: float
    squares: tuple[Square, ...]  # that it would lie on
    turned: bool  # to read upwards


Label = list[Spot]  # all for one room, the best first


def labels_of(building: Building, frame: Frame, stairs: Set[Square], say: Words) -> list[Label]:
    """The spots for each named room that a frame shows: the largest first, and from its middle outwards."""
    sizes = _SIZES_ON_SMALL_SQUARES if frame.cell < _SMALL_CELL else _SIZES
    labels: list[Label] = []
    for room in building.named_places:
        if len(labels) == _MOST_LABELS:
            break
        name = room.name if is_numbered(room.name) else room_title(room.name, say)
        free = set(filter(frame.shows, room.squares)) - stairs
        if free and 0 < len(name) <= _LONGEST_NAME and drawing.can_letter(name):
            spots = [
                spot
                for size in sizes
                for text in _wrappings(name)
                for spot in _spots(text, int(size * frame.zoom), free, frame)
            ]
            labels.append(spots or _last_resort(name, free, frame))
    return labels


def draw_names(
    image: Image.Image, labels: Sequence[Label], *, taken: Set[Square], worth: Mapping[Square, int]
) -> None:
    """Write each name at its best spot, and never on what is `taken`.

    `worth` says how much is lost by covering any other square.
    """
    for label in labels:
        if spot := _best_spot(label, taken, worth):
            centred(image, _lettered(spot.text, spot.size, spot.most_width, spot.turned), spot.x, spot.y)


def _best_spot(label: Label, taken: Set[Square], worth: Mapping[Square, int]) -> Spot | None:
    """The first spot that loses least: the worth of what it covers, and 1 for each pixel by which it is smaller."""
    best = None
    least_lost = 0
    for spot in label:
        shrinkage = label[0].size - spot.size
        if best and least_lost <= shrinkage:  # the rest are no larger, so none can do better
            break
        if taken.isdisjoint(spot.squares):
            lost = shrinkage + sum([worth.get(square, 0) for square in spot.squares])
            if best is None or lost < least_lost:
                best = spot
                least_lost = lost
    return best


def _last_resort(name: str, free: Set[Square], frame: Frame) -> Label:
    """The spots in a room that is too narrow for its name: from wall to wall, turned, smaller, or else cut short."""
    for wording in _shortenings(name):
        spots = [
            spot
            for size in _LAST_SIZES
            for turned in (False, True)
            for text in _wrappings(wording)
            for spot in _spots(
                text, int(size * frame.zoom), free, frame, turned=turned, padding=_LEAST_PADDING
            )
        ]
        if spots:
            return spots
    return []


def _shortenings(name: str) -> list[str]:
    """The name, and then ever shorter forms of it: `Bedroom 2`, `Bedr. 2`, `Bed. 2`."""

    def cut(word: str, letters: int) -> str:
        return f"{word[:letters]}." if len(word) > letters + 1 and not word.isdigit() else word

    shorter = [" ".join(cut(word, letters) for word in name.split()) for letters in _LETTERS_KEPT]
    return list(dict.fromkeys([name, *shorter]))


def _wrappings(name: str) -> Iterator[str]:
    """The name on one line and, if it has a space, on two that are as even as can be."""
    yield name
    if spaces := [index for index, sign in enumerate(name) if sign == " "]:
        middle = min(spaces, key=lambda index: abs(2 * index - len(name)))
        yield f"{name[:middle]}\n{name[middle + 1 :]}"


def _spots(
    text: str, size: int, free: Set[Square], frame: Frame, *, turned: bool = False, padding: int = _PADDING
) -> list[Spot]:
    """The blocks of `free` squares that can hold this text, from the middle of them all outwards."""
    lines = text.split("\n")
    squeezed_width = max(drawing.text_width(line, size) for line in lines) * _NARROWEST + padding
    height = size * (len(lines) - 0.2)  # letters do not fill their line
    along = ceil(squeezed_width / frame.cell)
    across = ceil(height / frame.cell)
    columns, rows = (across, along) if turned else (along, across)

    xs, ys = zip(*map(position, free), strict=True)
    middle_x = (min(xs) + max(xs) + 1) / 2
    middle_y = (min(ys) + max(ys) + 1) / 2
    # Each top left corner that a block could have, after how far off the middle that would put it.
    corners = sorted(
        (abs(left + columns / 2 - middle_x) + abs(top + rows / 2 - middle_y), left, top)
        for left, top in zip(xs, ys, strict=True)
    )
    spots = []
    for _, left, top in corners[:_MOST_SPOTS_TRIED]:
        squares = [square_at(left + x, top + y, frame.storey) for y in range(rows) for x in range(columns)]
        if all(square in free for square in squares):
            x, y = frame.corner(squares[0])
            spot = Spot(
                text,
                size,
                most_width=along * frame.cell - padding,
                x=x + columns * frame.cell / 2,
                y=y + rows * frame.cell / 2,
                squares=tuple(squares),
                turned=turned,
            )
            spots.append(spot)
    return spots[:_MOST_SPOTS]


@kept
def _lettered(text: str, size: int, most_width: int, turned: bool) -> Image.Image:
    """A name in pale letters with a dark outline, squeezed if it is wider than `most_width`."""
    lines = text.split("\n")
    width = max(drawing.text_width(line, size) for line in lines) + 2 * _OUTLINE
    height = size * len(lines) + size // 2 + _OUTLINE
    image = Image.new("RGBA", (width, height), (*drawing.DARK, 0))
    pen = ImageDraw.Draw(image)
    for ink, outline in (((*drawing.DARK, 215), _OUTLINE), ((255, 248, 232, 255), 0)):
        for row, line in enumerate(lines):
            lines_below_the_middle = row - (len(lines) - 1) / 2
            y = height / 2 + lines_below_the_middle * size * 0.95 - 1
            pen.text((width / 2, y), line, ink, drawing.font(size), anchor="mm", stroke_width=outline)
    image = image.resize((min(width, most_width + _OUTLINE), height), Image.Resampling.HAMMING)
    return image.transpose(Image.Transpose.ROTATE_90) if turned else image
